"""Runs the `companion` command, in this process or in another."""

import json
import subprocess
import sys

from click.testing import CliRunner

from companion.cli.main import main
from companion.config.options import RunOptions

COMMAND = [sys.executable, "-m", "companion"]
_MAIN = """
import pathlib, sys
from companion.config.options import RunOptions
from companion.cli.main import main
main(sys.argv[2:], obj=RunOptions(root=pathlib.Path(sys.argv[1])))
"""
ON_A_STAND_IN_PI = [sys.executable, "-c", _MAIN]
"""Its first argument is the stand-in's root."""


def companion(*arguments, given="", **options):
    words = list(map(str, arguments))
    return CliRunner().invoke(main, words, given, catch_exceptions=False, obj=RunOptions(**options))


def piped(*arguments, lines=()):
    """The reports that these lines of input get, after the first one."""
    result = companion(*arguments, "--pipe", given="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


class Conversation(subprocess.Popen):
    """Another process, played through its pipe. `line` is its latest report."""

    def __init__(self, *arguments, command=COMMAND, **options):
        words = [*command, *map(str, arguments), "--pipe"]
        super().__init__(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.line = json.loads(self.stdout.readline())

    def send(self, text):
        self.stdin.write(f"{text}\n".encode())
        self.stdin.flush()
        self.line = json.loads(self.stdout.readline())
        return self.line
