import math

import pytest

from companion.table.inputs import Stop
from companion.table.loop import VirtualClock
from harness.rig import Rig


def test_a_fault_in_one_output_is_logged_once_and_the_game_goes_on(caplog):
    class Broken:
        def show(self, moment, now):
            raise OSError("the wire came off")

    with Rig() as rig, Rig() as sound:
        rig.loop.outputs.insert(0, Broken())
        for each in (rig, sound):
            each.start("trap").choose("a1", "a5")
        assert rig.look() == sound.look()
    assert [record.getMessage() for record in caplog.records] == ["Broken failed; the game goes on"]


def test_the_lights_come_back_after_the_bus_has_failed():
    def fail(data):
        raise OSError("bus error")

    with Rig() as rig, Rig() as sound:
        rig.simulator.bus.writebytes2 = fail
        rig.start("trap").choose("a1")
        del rig.simulator.bus.writebytes2
        sound.start("trap").choose("a1")
        for each in (rig, sound):
            each.press("down")
        assert rig.look() == sound.look()


@pytest.mark.parametrize(("game", "most_a_second"), [("trap", 5), ("sirene", 5), (None, 0)])
def test_waiting_wakes_the_loop_only_to_draw_and_at_last_never(game, most_a_second):
    waits = []

    class Clock(VirtualClock):
        def wait(self, inbox, until):
            waits.append(until)
            return Stop() if until == math.inf else super().wait(inbox, until)

    with Rig(clock=Clock()) as rig:
        rig.start(game) if game else rig.resume()
        waits.clear()
        writes = rig.simulator.bus.writes
        rig.loop.run()
        assert waits[-1] == math.inf
        timers = 4 + 2 * len(rig.heard)  # Reminders, sleep, and each sentence's start and end.
        assert len(waits) - timers <= 600 * most_a_second
        assert 0 < rig.simulator.bus.writes - writes < len(waits)
