"""The old name of `advice.explain`, until cli/main.py has switched."""

from companion.system.advice import explain

cure = explain
