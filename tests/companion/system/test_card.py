"""What a card image does before the game starts. tests/pi/test_image.py boots the real thing."""

import itertools

import pytest

from companion.config.reading import read_settings
from companion.system.setup.card import IMPORTED_SETTINGS, NEW_SETTINGS, REPORT, SETTINGS, prepare
from harness.stand_in_devices import fit_eeprom
from harness.stand_in_os import CONFIG, FIRST_CONFIG, StandInOs, on_every_model

FAMILY = """language = "fr"
boards = ["boards/attic.toml"]
names.pink = "Léa"
lights.build = "sense-hat"
matrix.rotation = 90
web.address = "0.0.0.0:8765"
"""


@pytest.fixture(autouse=True)
def _as_built(system, monkeypatch):
    system.write(SETTINGS, '[web]\naddress = "0.0.0.0:8765"\n')
    monkeypatch.setattr("os.sync", lambda: None)


def settings(system):
    return read_settings(system.root / SETTINGS)


def fit_a_hat(system):
    system.write("sys/class/graphics/fb0/name", "RPi-Sense FB\n")


def test_a_sense_hat_is_chosen_with_no_reboot(system):
    fit_a_hat(system)
    assert not prepare(system.root)
    assert settings(system).lights.build == "sense-hat"
    assert system.read(CONFIG) == FIRST_CONFIG


def test_a_sense_hat_with_no_framebuffer_takes_one_reboot(system):
    fit_eeprom(system.root)
    assert prepare(system.root)
    assert "dtoverlay=rpi-sense" in system.read(CONFIG)
    assert not prepare(system.root)
    fit_a_hat(system)
    assert not prepare(system.root)


@on_every_model
def test_with_no_hat_it_is_the_reference_build_until_one_is_fitted(system):
    assert [prepare(system.root) for _ in range(2)] == [True, False]
    assert "\ndtparam=spi=on" in system.read(CONFIG)
    fit_a_hat(system)
    prepare(system.root)
    assert settings(system).lights.build == "sense-hat"


def test_a_dropped_file_replaces_the_wiring_and_keeps_the_family_s_choices(system):
    system.write(SETTINGS, FAMILY)
    fit_a_hat(system)
    (system.root / NEW_SETTINGS).write_text('boards = []\r\n[lights]\r\nbuild = "apa102"', "utf-16")
    assert prepare(system.root)
    now = settings(system)
    assert (now.lights.build, now.matrix.rotation) == ("apa102", 0)
    assert (now.language, now.names, now.boards) == ("fr", {"pink": "Léa"}, ("boards/attic.toml",))
    assert now.web.address
    assert system.read(f"{SETTINGS}.old") == FAMILY
    assert [(system.root / name).exists() for name in (NEW_SETTINGS, IMPORTED_SETTINGS)] == [
        False,
        True,
    ]


def test_a_dropped_file_that_names_no_build_leaves_the_hat_the_right_way_up(system):
    system.write(SETTINGS, FAMILY)
    fit_a_hat(system)
    system.write(NEW_SETTINGS, 'language = "en"')
    assert not prepare(system.root)
    now = settings(system)
    assert (now.language, now.lights.build, now.matrix.rotation) == ("en", "sense-hat", 90)


def test_a_dropped_file_cures_damaged_settings(system):
    system.write(SETTINGS, "\0\0\0")
    system.write(NEW_SETTINGS, 'language = "fr"')
    prepare(system.root)
    assert settings(system).language == "fr"


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("settings.toml", "[lights]\nbrightness = 7", "lights.brightness"),
        ("settings.toml", "[[[", "TOML"),
        ("settings.toml", "{\\rtf1", "RTF"),
        ("settings.toml.txt", 'language = "fr"', "Rename it settings.toml"),
    ],
)
def test_a_fault_is_reported_beside_the_file_and_the_box_still_plays(system, name, text, words):
    fit_a_hat(system)
    system.write(f"boot/firmware/{name}", text)
    assert not prepare(system.root)
    french, english = system.read(REPORT).strip().split("\n\n")
    assert words in english
    assert name in french != english
    assert "boot/firmware" not in english
    assert system.read(f"boot/firmware/{name}") == text
    assert settings(system).lights.build == "sense-hat"

    (system.root / "boot/firmware" / name).unlink()
    prepare(system.root)
    assert not (system.root / REPORT).exists()


def test_a_system_that_forgets_does_not_use_up_the_file(system):
    system.write("proc/cmdline", "overlayroot=tmpfs")
    system.write(NEW_SETTINGS, 'language = "fr"')
    prepare(system.root)
    assert "overlay" in system.read(REPORT).lower()
    assert (system.root / NEW_SETTINGS).exists()


def test_a_start_that_stops_at_any_step_is_finished_by_the_next(tmp_path):
    outcomes = []
    for allowed in itertools.count():
        with StandInOs(tmp_path / str(allowed)) as system:
            system.write(SETTINGS, FAMILY)
            system.write(NEW_SETTINGS, 'display.port = "/dev/serial0"')
            system.set(**{"changes-left": allowed})
            is_whole = prepare(system.root)
            assert is_whole != (system.root / REPORT).exists()
            system.set(**{"changes-left": 100})
            prepare(system.root)
            outcomes.append(system.files())
        if is_whole:
            break
    assert len(outcomes) > 3
    assert all(files == outcomes[-1] for files in outcomes)
