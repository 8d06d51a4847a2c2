"""What `companion doctor` finds, and how it reports it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto

from companion.system.dialogue import Dialogue
from companion.words.message import Message, Value, say


class Verdict(IntEnum):
    """How serious a finding is."""

    FINE = auto()
    NOTE = auto()
    FAULT = auto()
    BLOCKER = auto()
    """A fault that keeps the lights and buttons from being tested."""


@dataclass(frozen=True)
class Finding:
    """The result of one check, with advice if something is wrong."""

    verdict: Verdict = Verdict.FINE
    advice: Value = ""


FINE = Finding()


def note(*advice: Value) -> Finding:
    """Return a finding that is worth knowing, but no fault."""
    return Finding(Verdict.NOTE, advice)


def fault(*advice: Value) -> Finding:
    """Return a finding that must be put right."""
    return Finding(Verdict.FAULT, advice)


def blocker(*advice: Value) -> Finding:
    """Return a fault that keeps the parts from being tested."""
    return Finding(Verdict.BLOCKER, advice)


class TrialError(Exception):
    """Ends a test of a part early, with advice for the person."""

    def __init__(self, advice: Message) -> None:
        self.advice = advice


_MARKS = {Verdict.FINE: say("ok"), Verdict.NOTE: say("note")}
_MARGIN = 7


class Findings:
    """Prints each finding as it comes, and keeps count."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self.faults = 0
        self.blocked = False

    def add(self, topic: Value, finding: Finding) -> None:
        """Print and count one finding."""
        self.faults += finding.verdict >= Verdict.FAULT
        self.blocked |= finding.verdict is Verdict.BLOCKER
        mark = self._dialogue.translate(_MARKS.get(finding.verdict, say("FAULT")))
        self._dialogue.tell((mark.ljust(_MARGIN - 1), topic))
        if finding.advice:
            self._dialogue.tell(finding.advice, indent=_MARGIN)

    def add_all(self, checks: Iterable[tuple[Value, Finding]]) -> None:
        """Print and count each finding as soon as it is made."""
        for topic, finding in checks:
            self.add(topic, finding)
