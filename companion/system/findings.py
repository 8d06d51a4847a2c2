"""What `companion doctor` finds, and how it reports it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from companion.system.dialogue import Dialogue
from companion.words.message import Value, say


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


Checks = Iterator[tuple[Value, Finding]]
"""Each topic with its finding. A check that depends on a failed one is left out."""


class PartTestError(Exception):
    """Ends a test of a part early. Its argument is the advice for the person."""


class DoctorDialogue(Dialogue):
    """A run of the doctor: a dialogue that also prints findings, and counts the faults."""

    faults = 0
    blocked = False

    def report(self, topic: Value, finding: Finding) -> None:
        """Print and count one finding."""
        self.faults += finding.verdict >= Verdict.FAULT
        self.blocked |= finding.verdict is Verdict.BLOCKER
        marks = {Verdict.FINE: say("ok"), Verdict.NOTE: say("note")}
        self.tell((self.translate(marks.get(finding.verdict, say("FAULT"))).ljust(6), topic))
        if finding.advice:
            self.tell(finding.advice, indent=7)
