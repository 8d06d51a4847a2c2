import itertools
import os
import sys

import pytest

from companion.config.reading import read_settings
from companion.errors import UserError
from companion.system.service import RULE_PATH, UNIT_PATH, WIFI_RULE_PATH, switch_off
from companion.system.setup.plan import RECORD_PATH
from companion.system.setup.system_files import FAILURE_REPORT, PORT_80, QUIET_CARD, WIFI
from harness.stand_in_devices import fit_eeprom
from harness.stand_in_os import (
    CMDLINE,
    CONFIG,
    FIRST_CMDLINE,
    FIRST_CONFIG,
    StandInOs,
    on_every_model,
)

EVERYTHING = '# Ours\n[matrix]\nsize = 16\n[display]\nport = "/dev/serial0"\n'
BOOT_LINES = {
    "zero2w": ["[pi02]", "dtparam=spi=on", "core_freq=250", "enable_uart=1"],
    "pi4": ["[pi4]", "dtparam=spi=on", "core_freq=500", "core_freq_min=500", "enable_uart=1"],
    "pi5": ["[pi5]", "dtparam=spi=on", "dtoverlay=uart0-pi5"],
}


@on_every_model
def test_it_shows_and_then_makes_the_changes_for_this_model(system, model):
    system.settings.write_text(EVERYTHING)
    before = system.files()
    result = system.run("setup", typed="1\nn\ny\n")
    assert result.exit_code == 0

    added = system.read(CONFIG).removeprefix(FIRST_CONFIG).splitlines()
    assert added[1:-1] == ["[all]", *BOOT_LINES[model], "[all]"]
    kernel = "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait spidev.bufsiz=32768\n"
    assert system.read(CMDLINE) == kernel
    assert system.read(f"{CONFIG}.before-companion") == FIRST_CONFIG
    assert system.read(f"{CMDLINE}.before-companion") == FIRST_CMDLINE
    assert system.groups() == {"sudo", "video", "gpio", "spi", "dialout", "audio", "input"}
    assert system.read("run/state/UnitFileState") == "enabled\n"
    assert f"--config {system.settings} --data {system.data}\n" in system.read(UNIT_PATH)
    assert read_settings(system.settings).language == "en"

    shown = result.output.partition("Make these changes?")[0]
    changed = {name for name, content in system.files().items() if before.get(name) != content}
    assert {name for name in changed if f"/{name}" not in shown} == {"etc/group"}
    assert all(f"+ {line}" in shown for line in [*added, kernel])
    assert "Add pi to the dialout group." in shown


def test_a_second_run_has_nothing_to_do(system):
    system.set_up(EVERYTHING)
    before = system.files()
    assert "set up already" in system.run("setup", typed="n\n").output
    assert (system.files(), system.changes()) == (before, [])


@on_every_model
def test_undoing_restores_every_byte(system):
    system.settings.write_text(EVERYTHING)
    system.set_groups("sudo", "gpio")
    before = system.files()
    system.run("setup", "--yes", "--lang", "en")
    system.run("setup", "--yes", "--lang", "fr")
    assert system.run("setup", "--undo", typed="oui\n").exit_code == 0
    assert system.files() == before
    assert system.read("run/state/UnitFileState") == "disabled\n"
    assert "nothing to undo" in system.run("setup", "--undo").output


def test_undoing_keeps_what_the_user_has_changed_since(system):
    system.set_up(EVERYTHING)
    system.write(CONFIG, system.read(CONFIG) + "dtparam=i2c_arm=on\n")
    system.write(CMDLINE, system.read(CMDLINE).replace("\n", " quiet\n"))
    system.settings.write_text('language = "fr"')
    system.run("setup", "--undo", "--yes")
    assert system.read(CONFIG) == FIRST_CONFIG + "dtparam=i2c_arm=on\n"
    assert system.read(CMDLINE) == FIRST_CMDLINE.replace("\n", " quiet\n")
    assert system.settings.read_text() == 'language = "fr"'


def test_broken_settings_stop_setup_but_not_undoing(system):
    system.set_up()
    system.settings.write_text("matrix.size = 7")
    result = system.run("setup", "--yes")
    assert (result.exit_code, system.changes()) == (2, [])
    assert "matrix.size" in result.stderr
    assert system.run("setup", "--undo", "--yes").exit_code == 0
    assert system.read(CONFIG) == FIRST_CONFIG


def test_new_settings_change_the_block_and_not_the_backup(system):
    system.set_up()
    system.set_up('lights.build = "apa102"')
    assert "core_freq" not in system.read(CONFIG)
    assert system.read(CONFIG).count("\ndtparam=spi=on") == 1
    assert system.read(f"{CONFIG}.before-companion") == FIRST_CONFIG


@pytest.mark.parametrize(
    "typed", ["", "1\n", "1\ny\n", "2\noui\nnon\n", "9\n\nenglish\n\nperhaps\nN\nN\n"]
)
def test_nothing_changes_without_a_yes(system, typed):
    before = system.files()
    system.run("setup", typed=typed)
    assert (system.files(), system.changes()) == (before, [])


def test_choosing_french_makes_a_settings_file_and_goes_on_in_french(system):
    system.settings = system.root / "home/pi/.config/new/settings.toml"
    result = system.run("setup", typed="2\nn\no\n")
    assert "Faire ces changements" in result.output
    assert read_settings(system.settings).language == "fr"
    assert "# Settings for Tabletop Companion" in system.settings.read_text()


@pytest.mark.parametrize("undo_at_once", [False, True])
def test_a_run_that_fails_at_any_step_can_be_finished_or_undone(tmp_path, undo_at_once):
    for allowed in itertools.count():
        system = StandInOs(tmp_path / str(allowed))
        system.settings.write_text("matrix.size = 16\nsound.speech = false\n")
        before = system.files()
        system.set(**{"changes-left": allowed})
        result = system.run("setup", "--yes")
        if result.exit_code == 0:
            break
        assert result.exit_code == 2
        assert "Input/output error" in result.stderr
        system.set(**{"changes-left": 1000})
        if not undo_at_once:
            system.run("setup", "--yes")
            assert "set up already" in system.run("setup", typed="n\n").output
        system.run("setup", "--undo", "--yes")
        assert system.files() == before
    assert allowed > 8


@pytest.mark.parametrize(
    ("path", "content", "words"),
    [
        ("proc/device-tree/model", None, "not a Raspberry Pi"),
        ("run/state/user", "root\n", "without sudo"),
        (CONFIG, None, "Bookworm or later"),
        ("run/state/no-sudo", "", "a password is required"),
        ("usr/bin/sudo", None, "sudo: command not found"),
        (RECORD_PATH, "{", "is damaged"),
        (RECORD_PATH, "", "is damaged"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(system, path, content, words):
    if content is None:
        (system.root / path).unlink()
    else:
        system.write(path, content)
    before = system.files()
    result = system.run("setup", "--yes")
    assert (result.exit_code, system.files()) == (2, before)
    assert words in result.stderr


def test_settings_that_cannot_be_written_are_named(system):
    system.settings = system.settings / "below-a-file.toml"
    result = system.run("setup", "--yes")
    assert result.exit_code == 2
    assert f"Cannot write {system.settings}" in result.stderr


def test_the_pi_switches_off_once_setup_has_allowed_it(system):
    with pytest.raises(UserError) as refused:
        switch_off(system.root)
    assert "authentication required" in refused.value.message.values["reason"]
    system.set_up()
    switch_off(system.root)
    assert system.changes() == ["poweroff"]


def test_a_lost_rule_is_written_again(system):
    system.set(python=sys.executable)
    system.set_up()
    before = system.files()
    (system.root / RULE_PATH).unlink()
    system.run("setup", "--yes")
    assert system.files() == before


@pytest.mark.parametrize("text", ["", "# Ours\n[ring]\nsize = 12\n", "[web]  # later\n"])
def test_the_page_is_served_to_phones_only_on_a_yes_and_that_is_undone(system, text):
    system.settings.write_text(text)
    before = system.files()
    for arguments, typed in ((["--yes"], ""), ([], "n\n")):
        assert system.run("setup", *arguments, typed=typed).exit_code == 0
        assert read_settings(system.settings).web.address is None
    assert "Connect a phone" in system.run("setup", typed="y\ny\n").output
    assert read_settings(system.settings).web.address == "0.0.0.0:8765"
    assert "phones" not in system.run("setup").output
    system.run("setup", "--undo", "--yes")
    assert system.files() == before


def test_the_first_release_s_record_is_still_undone(system):
    system.settings.write_text('language = "fr"\n')
    system.write(
        RECORD_PATH,
        f'{{"memberships":[["pi","video"]],"settings_file":"{system.settings}",'
        '"language_before":"en","language_set":"fr"}',
    )
    system.run("setup", "--undo", "--yes")
    assert (system.settings.read_text(), system.groups()) == ('language = "en"\n', {"sudo"})


@pytest.mark.parametrize(
    ("text", "arguments", "typed", "build"),
    [
        ("[matrix]\nsize = 16\nrotation = 90\n", [], "1\ny\nn\ny\n", "sense-hat"),
        ("", [], "1\nn\nn\ny\n", "ws2812"),
        ("", ["--yes"], "", "sense-hat"),
        ('lights.build = "apa102"\n', ["--yes"], "", "apa102"),
    ],
)
def test_a_sense_hat_is_noticed_and_offered(system, text, arguments, typed, build):
    system.write("sys/class/graphics/fb1/name", "RPi-Sense FB\n")
    system.settings.write_text(text)
    system.set_groups("sudo")
    before = read_settings(system.settings)
    assert system.run("setup", *arguments, typed=typed).exit_code == 0
    assert read_settings(system.settings).lights.build == build
    has_the_hat = build == "sense-hat"
    assert ("video" in system.groups(), "input" in system.groups()) == (has_the_hat, True)
    assert (system.read(CONFIG) == FIRST_CONFIG) == has_the_hat
    system.run("setup", "--undo", "--yes")
    assert read_settings(system.settings) == before


def test_a_sense_hat_with_no_framebuffer_is_chosen_and_given_its_overlay(system):
    fit_eeprom(system.root)
    system.set_up()
    assert read_settings(system.settings).lights.build == "sense-hat"
    assert "\ndtoverlay=rpi-sense\n" in system.read(CONFIG)
    system.write("sys/class/graphics/fb0/name", "RPi-Sense FB\n")
    assert "set up already" in system.run("setup", "--yes").output


@pytest.mark.parametrize("undo", [[], ["--undo"]])
def test_it_refuses_a_system_that_forgets_at_power_off(system, undo):
    system.write("proc/cmdline", f"overlayroot=tmpfs {FIRST_CMDLINE}")
    before = system.files()
    result = system.run("setup", "--yes", *undo)
    assert (result.exit_code, "overlay" in result.output.lower()) == (2, True)
    assert system.files() == before


def test_a_sense_hat_whose_eeprom_cannot_be_read_gets_its_overlay_once_named(system):
    system.set_up('lights.build = "sense-hat"')
    assert "\ndtoverlay=rpi-sense\n" in system.read(CONFIG)


PHONES = 'web.address = "0.0.0.0:8765"'
OWNERS_NETWORK = "etc/NetworkManager/system-connections/attic.nmconnection"


def test_the_hotspot_comes_only_with_phones_and_all_is_undone_but_the_networks(system):
    system.set(python=sys.executable)
    system.write("usr/bin/nmcli", "")
    system.write(OWNERS_NETWORK, "[wifi]\nssid=Attic\n")
    system.settings.write_text(f'language = "en"\n{PHONES}')
    before, for_phones = system.files(), {WIFI_RULE_PATH, PORT_80.path, *(f.path for f in WIFI)}
    system.set_up('language = "en"')
    assert system.files().keys() >= {file.path for file in (*QUIET_CARD, *FAILURE_REPORT)}
    assert not system.files().keys() & for_phones
    system.set_up(f'language = "en"\n{PHONES}')
    assert system.files().keys() >= for_phones
    assert all(os.access(system.root / file.path, os.X_OK) for file in WIFI)
    assert "set up already" in system.run("setup", "--yes").output
    system.run("setup", "--undo", "--yes")
    assert system.files() == before
    assert not (system.root / PORT_80.path).parent.exists()


@pytest.mark.parametrize(("user", "is_taken"), [(0, False), (1000, True)])
def test_port_80_is_left_to_the_owner_s_web_server(system, user, is_taken):
    system.set_up(PHONES)
    row = (
        f"   0: 00000000:0050 00000000:0000 0A 00000000:00000000 00:00000000 00000000 {user:5} 0 1"
    )
    system.write("proc/net/tcp", f"  sl  local_address\n{row}\n")
    system.run("setup", "--yes")
    assert (system.root / PORT_80.path).exists() == is_taken
