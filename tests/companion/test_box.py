"""Boxes whose buttons are not plain contacts on the header."""

import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from companion.outputs.frames import Frames
from companion.table.guards import LONG_HOLD
from harness.frames import seen
from harness.players import play_out
from harness.rig import Rig

SENSE_HAT = 'lights.build = "sense-hat"\n'
USB = """
[usb]
go = "key 288 on Arcade kit"
back = "key 1 on Keyboard"
up = "axis 1- on Arcade kit"
down = "axis 1+ on Arcade kit"
left = "axis 0- on Arcade kit"
right = "axis 0+ on Arcade kit"
"""
BOXES = {
    "Sense HAT": SENSE_HAT,
    "USB alone": "buttons.wired = false" + USB,
    "inverted": 'buttons.inverted = ["go", "left"]',
}


@pytest.mark.parametrize("game", ["trap", "sirene"])
@pytest.mark.parametrize("box", BOXES)
def test_a_whole_game_by_the_buttons(box, game):
    with Rig(BOXES[box]) as rig:
        rig.resume().choose(game, "start")
        play_out(rig, random.Random(2), rig.choose)
        assert rig.match.winner in rig.match.position.players


def test_an_inverted_button_is_pressed_by_opening_its_contact():
    with Rig(BOXES["inverted"]) as rig:
        rig.start("spinner").simulator.release(17)
        rig.wait(0.1)
        assert rig.match.position.spins == 1


def test_a_usb_button_that_is_unplugged_while_down_is_let_go():
    with Rig('buttons.wired = false\nusb.go = "key 28 on Big button"') as rig:
        asked = rig.start("trap").ask
        rig.buttons.press("go")
        rig.wait(0.3)
        assert rig.moment.hold
        rig.simulator.inputs.unplug("Big button")
        rig.wait(5)
        assert (rig.moment.hold, rig.ask) == (None, asked)


def test_usb_buttons_work_beside_the_wired_ones():
    with Rig(USB) as rig:
        rig.start("spinner").press("go")
        rig.simulator.inputs.set("key 288 on Arcade kit", True)
        rig.wait(0.1)
        assert rig.match.position.spins == 2


OPTIONAL = {"controls", "evdev", "framebuffer", "sense_hat", "tray", "virtual_devices"}


@pytest.mark.parametrize(
    ("settings", "imported"),
    [("", set()), (SENSE_HAT, {"controls", "sense_hat", "virtual_devices"})],
)
def test_a_box_imports_only_the_drivers_that_it_uses(tmp_path, settings, imported):
    (tmp_path / "box.toml").write_text(settings)
    command = [sys.executable, "-X", "importtime", "-m", "companion", "play", "trap", "--pipe"]
    command += ["--config", tmp_path / "box.toml"]
    run = subprocess.run(command, input="go\n", capture_output=True, text=True, check=True)
    assert {name for name in OPTIONAL if f" hardware.{name}\n" in run.stderr} == imported


@pytest.mark.parametrize("game", ["trap", "sirene"])
def test_colours_that_differ_in_a_picture_are_lit_and_differ_on_a_sense_hat(game):
    with Rig(SENSE_HAT) as rig:
        moments = rig.start(game, hints=True).record()
        play_out(rig, random.Random(2))
    wiring = rig.settings.wiring()
    for dimmer in (1, 0.25):
        frames, palettes = Frames(wiring), set()
        for moment in (moment for _, moment in moments if moment.view.prompt):
            frames.render(replace(moment, status=replace(moment.status, level=dimmer)))
            unlike = {colour & 0xF8F8F8: colour for colour in frames.at(0)[0] if colour}
            palettes.add(frozenset(unlike.values()))
        assert max(map(len, palettes)) >= 6
        for palette in palettes:
            shown, _ = seen(wiring, ([*palette, *[0] * (64 - len(palette))], []), frames.level)
            assert len(set(shown) - {0}) == len(palette), [hex(colour) for colour in palette]


@pytest.mark.parametrize("usb", ["", 'usb.back = "key 1 on Keyboard"'])
def test_a_long_press_of_the_stick_fills_the_edge_and_opens_the_menu(usb):
    with Rig(SENSE_HAT + usb) as rig:
        moves = rig.start("trap").log()
        rig.buttons.press("go")
        rig.wait(LONG_HOLD - 0.2)
        top, *_, bottom = rig.look().matrix
        assert len({*top[4:7], *bottom[1:7]}) == 1
        rig.wait(0.3)
        rig.buttons.release("go")
        rig.settle()
        assert (rig.ask, rig.log()) == ("menu", moves)


def test_a_usb_menu_button_works_on_a_sense_hat():
    with Rig(SENSE_HAT + 'usb.back = "key 1 on Keyboard"') as rig:
        rig.start("trap").press("back")
        assert rig.ask == "menu"
