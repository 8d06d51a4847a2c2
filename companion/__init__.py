"""Tabletop Companion. docs/programmers/README.md says what programs can rely on."""
