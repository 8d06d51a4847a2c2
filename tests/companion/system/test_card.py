"""What a card image does before the game starts. tests/pi/test_image.py boots the real thing."""

import itertools
import os
import re
import subprocess

import pytest

from companion.config.reading import board_path, read_settings
from companion.system.setup.card import (
    BOOT,
    HAS_WORK,
    IMPORTED_SETTINGS,
    NEW_SETTINGS,
    REPORT,
    SETTINGS,
    prepare,
)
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


def test_a_dropped_file_changes_the_build_and_keeps_the_family_s_choices(system):
    system.write(SETTINGS, FAMILY)
    fit_a_hat(system)
    (system.root / NEW_SETTINGS).write_text('boards = []\r\n[lights]\r\nbuild = "apa102"', "utf-16")
    assert prepare(system.root)
    now = settings(system)
    assert (now.lights.build, now.matrix.rotation) == ("apa102", 90)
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
    assert (settings(system).language, settings(system).web.address) == ("fr", "0.0.0.0:8765")
    assert system.read(f"{SETTINGS}.old") == "\0\0\0"


def drop(system, text, name=NEW_SETTINGS):
    system.write(name, text)
    prepare(system.root)
    return system.read(REPORT) if (system.root / REPORT).exists() else None


def test_a_file_changes_only_its_keys_and_no_earlier_copy_is_overwritten(system):
    system.write(SETTINGS, first := FAMILY + "sound.volume = 0.15  # Granny sleeps.\n")
    assert not drop(system, '[Names]\nrouge = "Tom"')
    second = system.read(SETTINGS)
    assert not drop(system, 'names.rose = "Ana"\nlanguage = ""')
    now = settings(system)
    assert (now.names, now.language) == ({"pink": "Ana", "red": "Tom"}, None)
    assert "sound.volume = 0.15  # Granny sleeps." in system.read(SETTINGS)
    assert [system.read(f"{SETTINGS}.{end}") for end in ("old", "old-2")] == [first, second]
    assert "Tom" in system.read(f"{BOOT}/earlier-settings.txt")


def test_a_file_is_checked_together_with_the_box_s_settings(system):
    assert "separate_supply" in drop(system, "lights.max_milliamps = 900")
    assert not drop(system, "lights.separate_supply = true\nmatrix.size = 5")
    assert not drop(system, "lights.max_milliamps = 900")
    assert "matrix.size" in drop(system, 'lights.build = "max7219"')
    assert not drop(system, 'lights.build = "Sense HAT"')
    assert settings(system).lights.max_milliamps == 900


def spinner(face):
    return f'spinner = [{{face = "{face}"}}, {{face = "other"}}]'


def test_a_file_brings_its_boards_and_the_earlier_ones_stay(system):
    system.write(SETTINGS, FAMILY)
    system.write(SETTINGS.replace("settings.toml", "boards/attic.toml"), spinner("ours"))
    for name in ("attic", "farm"):
        system.write(f"{BOOT}/{name}.toml", spinner(name))
    for _ in range(2):
        assert not drop(system, 'boards = ["attic.toml", "farm.toml", "boards/attic.toml"]')
        paths = (board_path(entry, system.root / SETTINGS) for entry in settings(system).boards)
        assert {path.stem: path.read_text() for path in paths} == {
            "attic": spinner("ours"),
            "attic (2)": spinner("attic"),
            "farm": spinner("farm"),
        }
        assert len(settings(system).boards) == 3


@pytest.mark.parametrize(
    ("boards", "words"),
    [
        ({}, "Cannot read 0.toml"),
        ({"0.toml.txt": spinner("a")}, "Rename it 0.toml"),
        ({"0.toml": "spinner = []"}, "from 2 to 60"),
        ({f"{number}.toml": spinner("a") for number in range(16)}, "room for 16"),
    ],
)
def test_a_board_that_cannot_be_taken_is_explained_and_nothing_changes(system, boards, words):
    system.write(SETTINGS, FAMILY)
    for name, text in boards.items():
        system.write(f"{BOOT}/{name}", text)
    listed = [f"{number}.toml" for number in range(len(boards) or 1)]
    assert words in drop(system, f'language = "en"\nboards = {listed}')
    assert [path.name for path in (system.root / SETTINGS).parent.iterdir()] == ["settings.toml"]
    assert system.read(SETTINGS) == FAMILY


def test_a_board_added_to_the_taken_file_brings_back_none_that_a_parent_removed(system):
    for name in ("coin", "cat"):
        system.write(f"{BOOT}/{name}.toml", spinner(name))
    assert not drop(system, 'boards = ["coin.toml"]')
    system.write(SETTINGS, "boards = []")  # On a phone.
    assert not drop(system, 'boards = ["coin.toml", "cat.toml"]', IMPORTED_SETTINGS)
    assert settings(system).boards == ("boards/cat.toml",)


def has_work(system):
    script = re.sub(r" /(?=boot|var)", f" {system.root}/", HAS_WORK)
    return subprocess.run(["/bin/sh", "-c", script], env={"PATH": os.defpath}).returncode == 0


def test_an_edit_of_the_taken_file_is_taken_and_undoes_no_later_choice(system):
    drop(system, 'sound.volume = 0.8\nnames.red = "Tomm"')
    system.write(SETTINGS, system.read(SETTINGS).replace("0.8", "0.2"))  # On a phone.
    assert not has_work(system)
    system.write(IMPORTED_SETTINGS, "sound.volume = 8")
    assert has_work(system)
    assert "taken-settings.toml: sound.volume" in drop(
        system, "sound.volume = 8", IMPORTED_SETTINGS
    )
    assert not drop(system, 'sound.volume = 0.8\nnames.red = "Tom"', IMPORTED_SETTINGS)
    assert (settings(system).sound.volume, settings(system).names) == (0.2, {"red": "Tom"})
    assert not has_work(system)
    for name in ("settings.toml", "SETTINGS.txt", "taken-settings.toml.txt"):
        system.write(f"{BOOT}/{name}", system.read(IMPORTED_SETTINGS))
        assert has_work(system)
        (system.root / BOOT / name).unlink()


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("settings.toml", "[lights]\nbrightness = 7", "lights.brightness"),
        ("settings.toml", "[[[", "TOML"),
        ("settings.toml", "{\\rtf1", "RTF"),
        ("taken-settings (1).toml", 'language = "fr"', "Rename it settings.toml"),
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
