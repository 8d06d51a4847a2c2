"""Lets `python -m companion` run the command."""

from companion.cli.main import main

main()
