"""The build guide and its diagrams agree with the software's pins, and with the real header."""

import re
from html import unescape

import pytest
from gpiozero.pins.pi import PiBoardInfo

from companion.config.reading import read_settings
from companion.config.schema import PI_MILLIAMPS
from companion.games.sirene.board_file import built_in_board
from hardware.wiring import BUILDS, BUTTON_PINS, PIEZO_PIN, PLAIN_RING_PINS, bus_pins
from harness.diagrams import DIAGRAMS, DOCS, SHIFTER, Diagram

GUIDE = (DOCS / "builders/build-guide.md").read_text(encoding="utf-8")
REVISIONS = {"Zero 2 W": 0x902120, "3 B+": 0xA020D3, "4": 0xC03114, "5": 0xC04170}

SIGNALS = {
    "DIN": "LED data",
    "DI": "LED data",
    "CI": "LED clock",
    "CLK": "LED clock",
    "CS": "LED chip select",
}


@pytest.mark.parametrize("model", REVISIONS)
@pytest.mark.parametrize("name", DIAGRAMS)
def test_header_pins_bear_their_real_names(name, model):
    header = PiBoardInfo.from_revision(REVISIONS[model]).headers["J8"].pins
    labels = Diagram(name).labels("Pi")
    assert labels == {number: header[number].name for number in labels}


@pytest.mark.parametrize("build", BUILDS)
def test_the_matrix_gets_its_signals_from_the_pins_that_the_driver_uses(build):
    diagram = Diagram(build)
    inputs = [pin for _, (part, pin) in diagram.wires if part == "Matrix"]
    power, ground, *signals = inputs
    assert (diagram.source("Matrix", power), diagram.source("Matrix", ground)) == ("5V", "GND")
    assert (power, ground) in (("5V", "GND"), ("VCC", "GND"))
    assert {diagram.source("Matrix", pin): SIGNALS[pin] for pin in signals} == {
        f"GPIO{pin}": use for pin, use in bus_pins(build).items() if use.startswith("LED")
    }


@pytest.mark.parametrize("build", BUILDS)
def test_the_shifter_is_powered_and_enabled_and_no_input_floats(build):
    diagram = Diagram(build)
    wired = diagram.labels("Shifter")
    grounded = {
        SHIFTER[int(pin) - 1] for pin in re.findall(r"\d+", diagram.parts["Shifter"]["notes"])
    }
    assert wired == {pin: SHIFTER[pin - 1] for pin in wired}
    assert (diagram.source("Shifter", 14), diagram.source("Shifter", 7)) == ("5V", "GND")
    assert grounded == {pin for pin in SHIFTER if pin.endswith(("A", "OE"))} - set(wired.values())


@pytest.mark.parametrize(
    ("build", "signals"), [("ws2812", {"DIN": "DOUT"}), ("apa102", {"DI": "DO", "CI": "CO"})]
)
def test_a_colour_ring_is_chained_after_the_matrix(build, signals):
    feeds = {end[1]: start for start, end in Diagram(build).wires if end[0] == "Ring"}
    expected = {"5V": "5V", "GND": "GND", **signals}
    assert feeds == {pin: ("Matrix", output) for pin, output in expected.items()}


def test_buttons_and_piezo_are_on_their_default_pins():
    diagram = Diagram("buttons")
    buttons = {name: f"GPIO{pin}" for name, pin in BUTTON_PINS.items()}
    assert diagram.sources("Buttons") == {**buttons, "GND": "GND"}
    assert list(diagram.sources("Piezo").values()) == [f"GPIO{PIEZO_PIN}", "GND"]


def test_plain_leds_are_on_their_default_pins():
    leds = {f"LED{led}": f"GPIO{pin}" for led, pin in enumerate(PLAIN_RING_PINS)}
    assert Diagram("plain-ring").sources("Ring") == {**leds, "GND": "GND"}


def test_arrows_and_plain_leds_have_the_colours_of_the_board():
    board = built_in_board("lagoon")
    buttons, leds = Diagram("buttons").labels("Buttons"), Diagram("plain-ring").labels("Ring")
    assert {buttons[side]: side for side in board.bands.values()} == board.bands
    assert list(leds.values())[:-1] == [sector.face for sector in board.spinner]


@pytest.mark.parametrize("build", BUILDS)
def test_no_header_pin_takes_two_wires(build):
    names = [build, "buttons", *(["plain-ring"] if build == "max7219" else [])]
    starts = [start for name in names for start, _ in Diagram(name).wires if start[0] == "Pi"]
    assert len(starts) == len(set(starts))


@pytest.mark.parametrize("name", DIAGRAMS)
def test_the_guide_shows_a_picture_that_was_drawn_from_todays_source(name):
    diagram = Diagram(name)
    picture = (DOCS / "wiring" / f"{name}.svg").read_text(encoding="utf-8")
    texts = [unescape(text).strip() for text in re.findall(r">([^<]+)</text>", picture)]
    drawn = [text for text in texts if text.partition(":")[0] in diagram.parts and ":" in text]

    def caption(part, pin):
        return ":".join(str(each) for each in (part, pin, diagram.labels(part)[pin]) if each)

    wires = [(caption(*start), caption(*end)) for start, end in diagram.wires]
    assert sorted(zip(drawn[::2], drawn[1::2], strict=True)) == sorted(wires), "run `make diagrams`"
    page = (DOCS / "builders/tray.md").read_text(encoding="utf-8") if name == "tray" else GUIDE
    assert f"(../wiring/{name}.svg)" in page


@pytest.mark.parametrize("lines", re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL))
def test_the_guides_settings_are_accepted_and_change_something(lines, tmp_path):
    (tmp_path / "settings.toml").write_text(lines)
    settings = read_settings(tmp_path / "settings.toml")
    assert settings != type(settings)()


@pytest.mark.parametrize("model", REVISIONS)
def test_the_power_budget_adds_up(model):
    (row,) = re.findall(rf"^\| {re.escape(model)} \|((?: \d+ \|){{5}})$", GUIDE, re.MULTILINE)
    board, lights, speaker, total, supply = map(int, re.findall(r"\d+", row))
    assert lights == PI_MILLIAMPS
    assert board + lights + speaker == total < supply


def test_the_guide_offers_no_shifter_whose_inputs_clamp_to_its_supply():
    mentions = re.findall(r"74HCT125[^.|]*", GUIDE)
    assert mentions
    assert all("lets a GPIO pin feed the LEDs" in mention for mention in mentions)
