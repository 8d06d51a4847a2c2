"""Settings that change while the box runs."""

import pytest

from companion.app.application import Application
from companion.config.reading import read_settings
from companion.testing import SimulatedBox
from harness.rig import Rig

OWN = """language = "fr"
names.red = "Zoé"
[lights]
brightness = 0.2
max_milliamps = 300
[matrix]
rotation = 90
"""


@pytest.mark.parametrize(("entry", "spoken"), [("volume", "Voice: 60%"), ("language", "Français")])
def test_a_changed_setting_is_spoken_once_with_its_new_value(entry, spoken):
    with SimulatedBox() as box:
        box.speech.clear()
        box.send(f"pick {entry}")
        assert box.speech.count(spoken) == 1
        assert not {"Voice: 100%", "English"} & set(box.speech)


@pytest.mark.parametrize("settings", ["", 'language = "en"', 'language = "fr"'])
def test_the_menu_changes_the_language_that_the_command_line_gave(settings):
    with Rig(settings, lang="fr") as rig:
        for language in ("en", "fr", "en"):
            rig.resume().pick("language")
            assert rig.moment.status.language == rig.app.settings.translate.language == language


def test_another_change_leaves_the_command_lines_language():
    with Rig('language = "en"', lang="fr") as rig:
        rig.resume().app.change_settings({"sound.volume": 0.6})
        rig.settle()
        assert rig.moment.status.language == "fr"


@pytest.mark.parametrize("by", ["menu", "phone"])
def test_a_change_writes_a_deleted_settings_file_back_whole(by):
    with Rig(OWN) as rig:
        rig.resume().app.change_settings({"names.white": "Léa"})
        rig.settle()
        rig.settings_path.unlink()
        if by == "menu":
            rig.pick("language", "language")
        rig.app.change_settings({"sound.volume": 0.6})
        stored = read_settings(rig.settings_path)
        assert stored == rig.settings
    assert (stored.names, stored.language) == ({"red": "Zoé", "white": "Léa"}, "fr")
    assert (stored.lights.max_milliamps, stored.lights.brightness) == (300, 0.2)
    assert (stored.matrix.rotation, stored.sound.volume) == (90, 0.6)


def test_a_change_of_brightness_survives_a_failing_bus_and_shows_once_it_works():
    def fail(data):
        raise OSError("bus error")

    with Rig() as rig, Rig("lights.brightness = 0.1") as dimmer:
        rig.start("trap").simulator.bus.writebytes2 = fail
        rig.app.change_settings({"lights.brightness": 0.1})
        rig.choose("a1")
        del rig.simulator.bus.writebytes2
        dimmer.start("trap").choose("a1")
        for each in (rig, dimmer):
            each.press("down")
        assert rig.look() == dimmer.look()


def test_the_table_says_that_an_overlay_file_system_loses_the_games(monkeypatch):
    monkeypatch.setattr(Application, "_check_storage", lambda self: True)
    with SimulatedBox() as box:
        assert any("lost at switch-off" in sentence for sentence in box.speech)
        assert "Not saving!" in box.now["text"]


def test_a_gamepad_that_was_never_learnt_plays():
    with Rig('lights.build = "sense-hat"') as rig:
        rig.start("spinner")
        for is_down in (True, False):
            rig.simulator.inputs.set("key 304 on Any pad", is_down)
            rig.wait(0.1)
        assert rig.match.position.spins == 1
        assert rig.table.runner.session.scene_options.controls == "pad"


def test_a_name_for_no_player_is_pointed_out_at_the_start(capsys):
    with Rig('names.gren = "Léa"'):
        assert "names.gren names nobody" in capsys.readouterr().err


def test_only_the_loop_changes_the_games(tmp_path):
    (board := tmp_path / "coin.toml").write_text('spinner = [{face = "heads"}, {face = "tails"}]')
    with Rig() as rig:
        before = dict(rig.resume().games)
        rig.app.change_settings({"boards": [str(board)]})  # As the web thread does.
        assert rig.games == before
        rig.wait(0)
        assert rig.games["spinner"] is not before["spinner"]
