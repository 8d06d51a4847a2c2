"""A fault in a game's scenes never stops the table, now or at the next start."""

import pytest

from companion.games.trap.scenes import TrapScenes
from harness.rig import ENGLISH, Rig


def fail(*_):
    raise RuntimeError("a bug")


@pytest.mark.parametrize(
    ("method", "ask"),
    [("tell", "cell"), ("narrate", "cell"), ("plain", "menu"), ("__init__", "menu")],
)
def test_the_table_falls_back_and_keeps_the_move(method, ask, tmp_path, monkeypatch, caplog):
    with Rig(data=tmp_path) as rig:
        rig.start("trap").pick("c3")
        log = rig.log()
    monkeypatch.setattr(TrapScenes, method, fail)
    with Rig(data=tmp_path) as rig:
        rig.resume()
        assert (rig.ask, rig.log()) == (ask, log)
        assert "a bug" in caplog.text
        if ask == "menu":
            rig.pick("carry-on")
            assert ENGLISH(rig.moment.view.turn) == "This game has a fault"
            rig.pick("sirene", "start")
            assert rig.ask == "spin"
        else:
            rig.pick("c1")
            assert len(rig.log()) == len(log) + 1
