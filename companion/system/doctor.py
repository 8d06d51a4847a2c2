"""`companion doctor`: check the system, test each part, and save what the tests found."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from companion.config.options import RunOptions
from companion.system import i2c, programs, service
from companion.system.checks import check_devices, check_installation
from companion.system.dialogue import Dialogue
from companion.system.findings import FINE, Findings
from companion.system.parts.examination import examine_parts
from companion.words.message import say
from hardware.pi import pi_model


def examine(options: RunOptions, *, ask: bool) -> bool:
    """Whether all is well."""
    root, settings = options.root, options.settings
    dialogue = Dialogue(options.translate)
    report = Findings(dialogue)
    report.add_all(check_installation(options))  # Before the service is stopped.
    is_a_pi = pi_model(root) is not None
    if not is_a_pi:
        dialogue.tell(say("This is not a Raspberry Pi, so the games use the simulator."))
    with _service_paused(root, dialogue) if ask and is_a_pi else nullcontext(False) as free:
        report.add_all(check_devices(root, settings))
        if ask and report.blocked:
            dialogue.tell(say("Once that is put right, run this again to test the parts."))
        elif free and dialogue.confirm(say("Test the lights, buttons and sound now?")):
            _test_the_parts(options, dialogue, report)
    faults = say("Faults found: {count}.", count=report.faults)
    dialogue.tell(faults if report.faults else say("No fault found."))
    return not report.faults


def _test_the_parts(options: RunOptions, dialogue: Dialogue, report: Findings) -> None:
    examine_parts(options, dialogue, report)
    if options.settings.tray.fitted and i2c.check_bus(options.root) is FINE:
        from companion.system.tray.examination import examine_tray

        examine_tray(options, dialogue, report)


@contextmanager
def _service_paused(root: Path, dialogue: Dialogue) -> Iterator[bool]:
    """Gives whether the service is out of the way. It starts again however the doctor ends."""
    if not service.is_started(root):
        yield True
    elif not dialogue.confirm(say("The game's service has the box. Stop it during the tests?")):
        yield False
    else:
        programs.insist(root, "systemctl", "stop", service.SERVICE)
        try:
            yield True
        finally:
            programs.insist(root, "systemctl", "start", service.SERVICE)
            dialogue.tell(say("The game's service has been started again."))
