"""Builds a box from its options: the same way for the Pi, the terminal, the pipe and the tests."""
