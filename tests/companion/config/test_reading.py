import tomllib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import companion.config
from companion.config.reading import own_pins, read_settings
from companion.config.schema import Settings
from companion.errors import UserError
from hardware.lights import open_lights
from hardware.simulator import Simulator
from harness.command import companion as run
from harness.rig import ENGLISH, settings_from

EXAMPLE = Path(companion.config.__file__).with_name("example.toml")
KEYS = [
    f"{section}.{key}" if isinstance(keys, dict) else section
    for section, keys in msgspec.to_builtins(
        Settings(names={"pink": "Léa"}, usb={"go": "key 1 on a pad"})
    ).items()
    for key in (keys if isinstance(keys, dict) else [None])
]
TIDY = 'language = "fr"\n[lights]\nbuild = "apa102"\ncolour_order = "grb"\n[buttons]\ngo = 18\n'


def test_the_example_gives_the_defaults():
    assert read_settings(EXAMPLE) == Settings()


def test_the_example_has_every_key_and_its_suggestions_work():
    text = EXAMPLE.read_text().split("\n\n", 1)[1].replace("\n# ", "\n").removeprefix("# ")
    table = tomllib.loads(text)
    written = [
        f"{name}.{key}" for name in table if isinstance(table[name], dict) for key in table[name]
    ]
    assert sorted(["language", "boards", *written]) == sorted(KEYS)
    assert settings_from(text).display.port == "/dev/ttyACM0"


@pytest.mark.parametrize(
    "saved",
    [
        TIDY.encode("utf-8-sig"),
        TIDY.encode("utf-16"),
        TIDY.replace("\n", "\r\n").encode(),
        TIDY.upper().encode(),
        TIDY.replace('"fr"', '" Fr "').replace("build", '" Build "').encode(),
        TIDY.replace("colour_order", "color-order").encode(),
        TIDY.replace("18", '"GPIO18"').encode(),
        TIDY.replace("18", '" gpio 18"').encode(),
        TIDY.replace("18", '"18"').encode(),
        f"# Réglages\n{TIDY}".encode("cp1252"),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    (tmp_path / "box.toml").write_bytes(saved)
    read = read_settings(tmp_path / "box.toml")
    assert (read.language, read.lights.build, read.buttons.go) == ("fr", "apa102", 18)
    assert read == settings_from(TIDY)


@pytest.mark.parametrize(
    ("text", "key", "cure"),
    [
        ("lights.brigthness = 1", "lights.brigthness", "Did you mean brightness?"),
        ("zebra = 1", "zebra", "The keys here are language, boards, names"),
        ("lights = 1", "lights", "must be a table"),
        ("lights.brightness = 30", "lights.brightness", "from 0.01 to 1"),
        ("lights.brightness = nan", "lights.brightness", "from 0.01 to 1"),
        ("lights.max_milliamps = 900", "lights.max_milliamps", "separate_supply = true"),
        ("lights.max_milliamps = 20", "lights.max_milliamps", "Allow more"),
        ('names.pink = " "', "names.pink", "1 to 24 characters"),
        ('names.pink = "Marie-Charlotte-Éléonore-Anne"', "names.pink", "24 letters at most"),
        ('names.pink = "L\\u001b[2J"', "names.pink", "cannot be shown"),
        ("sound.volume = 80", "sound.volume", "from 0 to 1"),
        ("buttons.go = 40", "buttons.go", "from 2 to 27"),
        ("buttons.go = true", "buttons.go", "from 2 to 27"),
        ("buttons.back = 17", "buttons.back", "also used by buttons.go"),
        ("buttons.up = 10", "buttons.up", "GPIO10 is also used"),
        ('buttons.up = 14\ndisplay.port = "/dev/serial0"', "buttons.up", "display.port (TX)"),
        ("buttons.go = 4\nbuttons.GO = 5", "buttons.GO", "given twice"),
        ("matrix.size = 7", "matrix.size", "one of 0, 5, 8, 16"),
        ('matrix.size = 5\nlights.build = "max7219"', "matrix.size", "Write 8 or 16"),
        ("matrix.size = 0\nring.size = 0", "ring.size", "needs a ring"),
        ('matrix.size = 16\nlights.build = "Sense HAT"', "matrix.size", "is 8×8"),
        ("matrix.tiles = 4", "matrix.tiles", "Write size = 16"),
        ('matrix = {size = 16, tiles = 2}\nlights.build = "max7219"', "matrix.tiles", "Write 4"),
        ("matrix.tile_rotation = 90", "matrix.tile_rotation", "Write tiles = 2"),
        ('buttons.inverted = ["menu"]', "buttons.inverted[1]", "one of go, up"),
        ("buttons.wired = false", "usb.go", "Remove [usb]"),
        ('buttons.only_go = true\nusb.up = "key 1 on Pad"', "usb.down", "Remove [usb]"),
        ('usb.go = "Enter"', "usb.go", "key 288 on"),
        ('usb.fire = "key 1 on Pad"', "usb.fire", "one of go, up"),
        ('usb.go = "key 1 on Pad"\nusb.up = "key 1 on  Pad"', "usb.up", "usb.go is the same"),
        ("tray.sensors = [1, 2]", "tray.sensors", "25 different"),
        ("tray.leds = [1, 2]", "tray.leds", "25 different"),
        ("tray.fitted = true\nbuttons.go = 2", "buttons.go", "I²C SDA"),
        ("ring.size = 7", "ring.size", "8 LEDs or more"),
        ("ring.first = 24", "ring.first", "from 0 to 23"),
        ('ring.pins = [4, 5]\nlights.build = "max7219"', "ring.pins", "one pin for each LED"),
        ('display.dialect = "serlcd"\ndisplay.rows = 9', "display.rows", "at most 4"),
        ('web.address = "everywhere"', "web.address", "HOST:PORT"),
        ('language = "fr', "line 1", "straight quotes"),
        ("#" * 65537, "64 KB", "right file"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_told_with_the_file_the_key_and_the_cure(tmp_path, text, key, cure):
    (path := tmp_path / "box.toml").write_text(text + "\n")
    result = run("--pipe", "--config", path)
    assert result.exit_code == 2
    assert [part for part in (str(path), key, cure) if part not in result.stderr] == []


def test_a_name_keeps_its_capitals_and_its_colour_need_not():
    names = settings_from('[names]\nPink = " Le\\u0301a "\ngreen = "Jean-Noël"').names
    assert names == {"pink": "Léa", "green": "Jean-Noël"}


def test_a_sense_hat_needs_one_line_and_ignores_what_another_build_left():
    hat = settings_from(EXAMPLE.read_text().replace('= "ws2812"', '= "sense-hat"'))
    assert hat == settings_from('lights.build = "sense-hat"')
    assert (own_pins(hat), hat.wiring().ring_size) == ([], 0)
    assert hat.fixed_buttons() == {"go", "up", "down", "left", "right"}


VALUES = st.one_of(
    st.integers(-2, 30),
    st.sampled_from([90, 256, 500, 10**30, 0.01, 0.5, True, False, [], [4, "x"], {}]),
    st.sampled_from(
        ["max7219", "APA102", "sense-hat", "GPIO9", "bridge", "bgr", "fr", ":1", "nan"]
    ),
    st.text(max_size=5),
)
FILES = st.one_of(
    st.binary(max_size=40),
    st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2).map(
        lambda keys: b"\n".join(
            key.encode() + b" = " + msgspec.json.encode(value) for key, value in keys.items()
        )
    ),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(FILES)
def test_any_file_lights_the_box_or_is_refused_by_name(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_bytes(content)
    try:
        wiring, refusal = read_settings(path).wiring(), None
    except UserError as error:
        wiring, refusal = None, ENGLISH(error.message)
    if wiring:
        simulator = Simulator()
        lights = open_lights(wiring, simulator)
        lights.show([0xFF0000] * wiring.matrix_leds, [0xFF0000] * wiring.ring_size)
        assert all(simulator.look(wiring).ring)
        lights.close()
        simulator.close()
    else:
        assert str(path) in refusal
