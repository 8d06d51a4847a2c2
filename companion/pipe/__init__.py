"""Lets a program play. docs/programmers/command-line.md describes the lines."""
