"""Boxes on which every file is in its place, and which still do not work."""

import socket
import struct
import sys
from pathlib import Path

import pytest

from companion.config.options import RunOptions
from companion.config.schema import Settings
from companion.config.store import SettingsStore
from companion.system import config_txt, needs
from companion.system.checks import check_all
from companion.system.findings import Verdict
from companion.system.service import RULE_PATH
from companion.words.translator import Translator
from hardware.pi import has_volatile_storage
from harness.rig import settings_from
from harness.stand_in_devices import fit_eeprom, fit_framebuffer
from harness.stand_in_os import CMDLINE, CONFIG, FIRST_CONFIG, findings

PLAIN_RING = 'lights.build = "max7219"'


def boot_with(system, line):
    """Returns the line's number."""
    system.write(CONFIG, f"{system.read(CONFIG)}{line}\n")
    system.reboot()
    return system.read(CONFIG).count("\n")


def add_nodes(system, nodes):
    for node, properties in nodes.items():
        for name, value in properties.items():
            cells = isinstance(value, list)
            content = struct.pack(f">{len(value)}I", *value) if cells else f"{value}\0"
            system.write(f"proc/device-tree/{node}/{name}", content)


@pytest.mark.parametrize(
    ("state", "is_a_fault"),
    [
        ({"ActiveState": "activating", "SubState": "auto-restart"}, True),
        ({"ActiveState": "failed", "SubState": "failed"}, True),
        ({"ActiveState": "deactivating", "SubState": "stop-post", "NRestarts": 2}, True),
        ({"ActiveState": "inactive", "SubState": "dead", "NRestarts": 2}, False),
        ({"MainPID": 1, "NRestarts": 40, "ExecMainStartTimestampMonotonic": 598_000_000}, True),
        ({"MainPID": 1, "NRestarts": 2, "ExecMainStartTimestampMonotonic": 20_000_000}, False),
        ({"MainPID": 1, "NRestarts": 0, "ExecMainStartTimestampMonotonic": 598_000_000}, False),
    ],
)
def test_a_service_that_keeps_crashing_is_found_at_any_point_of_its_loop(system, state, is_a_fault):
    system.set_up()
    system.write("proc/uptime", "600.00 2000.00\n")
    system.set(**{"ActiveState": "active", "SubState": "running"} | state)
    assert ("keeps failing" in findings(system).get("Start at boot", "")) == is_a_fault


def test_only_the_service_goes_on_without_the_settings_that_it_was_given(system):
    system.set_up()
    system.settings.unlink()
    assert system.run("doctor", "--checks-only").exit_code == 2
    system.write("proc/self/cgroup", "0::/system.slice/tabletop-companion.service\n")
    assert RunOptions(config=system.settings, root=system.root).settings == Settings()
    assert "default settings" in findings(system, "note")[f"Settings in {system.settings}"]


def test_a_sense_hat_box_that_has_lost_its_settings_stays_a_sense_hat_box(system):
    system.set_up()
    fit_framebuffer(system.root)
    assert "not used" in findings(system, "note")["Sense HAT"]
    system.settings.unlink()
    system.write("proc/self/cgroup", "0::/system.slice/tabletop-companion.service\n")
    live = SettingsStore(RunOptions(config=system.settings, root=system.root))
    settings = live.current
    live.change({"sound.volume": 0.5})
    assert settings.lights.build == live.current.lights.build == "sense-hat"


def test_a_page_that_cannot_be_served_is_a_fault(system):
    system.set_up()
    with socket.create_server(("127.0.0.1", 0)) as rival:
        system.settings.write_text(f'web.address = "127.0.0.1:{rival.getsockname()[1]}"')
        assert "Another program" in findings(system)["Page for phones"]
    assert "Page for phones" not in findings(system)
    system.settings.write_text('web.address = "127.0.0.1:99999"')
    assert "cannot listen" in findings(system)["Page for phones"]


def test_settings_under_a_wrong_name_are_a_fault(system, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(system.root / "home"))
    system.write("home/tabletop-companion/settings.toml.txt", "")
    _, found = next(check_all(RunOptions(root=system.root)))
    assert found.verdict is Verdict.FAULT
    assert "settings.toml.txt" in Translator("en")(found.advice)


def test_a_lost_rule_and_a_damaged_boot_file_are_faults(system):
    system.set_up()
    (system.root / RULE_PATH).unlink()
    system.write(CMDLINE, "")
    found = findings(system)
    assert "`companion setup`" in found["Switching off"]
    assert "Do not reboot" in found["Boot files"]


@pytest.mark.parametrize("model", ["zero2w"])
def test_a_lowered_core_clock_is_named_and_setup_overrules_it(system):
    system.set_up()
    number = boot_with(system, "core_freq_min=100")
    assert f"`core_freq_min=100` (line {number} of" in findings(system)["Core clock"]
    system.set_up()
    assert findings(system) == {}


def test_a_clock_that_the_firmware_overruled_gets_no_second_reboot(system):
    system.set_up()
    boot_with(system, "hdmi_enable_4kp60=1")
    system.set(booted="core_freq=550")
    advice = findings(system)["Core clock"]
    assert ("`sudo reboot`" in advice, "Suspect `hdmi_enable_4kp60=1`" in advice) == (False, True)


@pytest.mark.parametrize(
    ("settings", "line", "pins"),
    [
        (PLAIN_RING, "dtoverlay=hifiberry-dac", "GPIO20, GPIO21"),
        (PLAIN_RING, "dtparam=i2s=on", "GPIO20, GPIO21"),
        ("buttons.go = 3", "dtparam=i2c_arm=on", "GPIO3"),
        ("", "dtoverlay=ads7846,penirq=5", "GPIO10"),
        ("", "dtoverlay=hifiberry-dac", None),
    ],
)
def test_an_overlay_that_takes_our_pins_is_named_by_its_line(system, settings, line, pins):
    system.set_up(settings)
    number = boot_with(system, line)
    found = findings(system)
    assert list(found) == ["Overlays"] * bool(pins)
    if pins:
        assert pins in found["Overlays"]
        assert f"`{line}` (line {number} of /{CONFIG})" in found["Overlays"]


def test_at_start_up_a_taken_bus_gets_the_same_cure(system):
    system.set_up()
    boot_with(system, "dtoverlay=ads7846")
    assert "Suspect `dtoverlay=ads7846`" in system.run("play", "trap").stderr


@pytest.mark.parametrize(
    ("compatible", "group"),
    [
        ("brcm,bcm2711-gpio", {"gpio@7e2/ours": {"brcm,pins": [18, 19, 20, 21]}}),
        ("raspberrypi,rp1-gpio", {"gpio@7e2/ours/data": {"pins": "gpio20\0gpio21"}}),
    ],
)
def test_an_unknown_overlay_is_found_in_the_tree_that_the_pi_booted(system, compatible, group):
    system.set_up(PLAIN_RING)
    boot_with(system, "dtoverlay=my-amplifier")
    nodes = {
        "gpio@7e2": {"compatible": compatible},
        "gpio@7e2/spi0_pins": {"phandle": [2], "brcm,pins": [9, 10, 11]},
        "gpio@7e2/bt_pins": {"phandle": [3], "brcm,pins": "-"},
        "pinctrl@7d5/not_the_header": {"phandle": [4], "pins": "gpio24"},
        "gpio@7e2/ours": {"phandle": [1]},
        "spi@7e204": {"pinctrl-0": [2], "status": "okay"},
        "serial@7d50": {"pinctrl-0": [3, 4]},
        "i2s@7e203": {"pinctrl-0": [1], "status": "disabled"},
    }
    add_nodes(system, nodes)
    add_nodes(system, group)
    assert findings(system) == {}
    add_nodes(system, {"i2s@7e203": {"status": "okay"}})
    advice = findings(system)["Overlays"]
    assert "GPIO20, GPIO21, which the boot settings give to i2s" in advice
    assert "Suspect `dtoverlay=my-amplifier` (" in advice


def test_another_driver_or_program_on_the_bus_is_named(system):
    system.set_up()
    system.occupy(8, "spi0 CS0")
    system.occupy(10, "their-script")
    assert "(GPIO10: their-script)" in findings(system)["Pins"]
    system.write("sys/bus/spi/devices/spi0.1/modalias", "spi:mcp3008\n")
    assert "give to mcp3008" in findings(system)["Overlays"]


def test_a_reboot_is_advised_only_while_it_can_help(system):
    system.set_up("matrix.size = 16")
    boot_with(system, "dtoverlay=mystery\ncmdline=other.txt")
    (system.root / "dev/spidev0.0").unlink()
    system.set_spi_buffer(4096)
    found = findings(system)
    assert "will not help. Suspect `dtoverlay=mystery`" in found["SPI"]
    assert "will not help. Suspect `cmdline=other.txt`" in found["SPI buffer"]


def test_a_word_on_the_second_line_of_the_command_line_does_not_count(system):
    system.set_up()
    system.settings.write_text("matrix.size = 16")
    system.write(CMDLINE, system.read(CMDLINE) + "spidev.bufsiz=32768\n")
    assert "the first line" in findings(system)["SPI buffer"]


def test_the_cure_for_a_file_that_ends_under_a_filter_works(system):
    system.write(CONFIG, FIRST_CONFIG.removesuffix("[all]\n"))
    lines = findings(system)["SPI"].partition(" add ")[2].partition(" at the end")[0]
    boot_with(system, lines.replace("`", "").replace(", ", "\n"))
    assert (system.root / "dev/spidev0.0").exists()


def test_a_running_game_gets_the_checks_as_data_and_no_device_is_opened(system, capsys):
    system.set_up()
    system.set(throttled="throttled=0x50005")
    checks = check_all(RunOptions(config=system.settings, root=system.root), playing=True)
    faults = [Translator("fr")(topic) for topic, found in checks if found.verdict >= Verdict.FAULT]
    assert (faults, "lgpio" in sys.modules, capsys.readouterr().out) == (
        ["Alimentation"],
        False,
        "",
    )


@pytest.mark.parametrize("settings", ["", 'lights.build = "sense-hat"'])
def test_a_sense_hat_with_no_framebuffer_is_a_fault(system, settings):
    system.set_up()
    system.settings.write_text(settings)
    fit_eeprom(system.root)
    output = system.run("doctor", "--checks-only").output
    assert "FAULT  Sense HAT\n" in output
    assert output.count("has not started its lights") == output.count("`dtoverlay=rpi-sense`") == 1


def test_the_sense_hats_overlay_is_needed_until_it_has_worked_and_then_kept(system):
    def lines():
        settings = settings_from('lights.build = "sense-hat"')
        return needs.config_lines(settings, config_txt.model_of(system.root), system.root)

    fit_eeprom(system.root)
    assert lines() == ["dtoverlay=rpi-sense"]
    fit_framebuffer(system.root)
    assert lines() == []
    system.write(CONFIG, FIRST_CONFIG + "[all]\ndtoverlay=rpi-sense\n")
    assert lines() == ["dtoverlay=rpi-sense"]


def test_the_overlay_file_system_is_a_fault(system):
    system.set_up()
    system.write("proc/cmdline", "overlayroot=tmpfs root=/dev/mmcblk0p2\n")
    assert "lost at power-off" in findings(system)["Memory card"]


@pytest.mark.parametrize(
    ("word", "card", "elsewhere"),
    [
        ("overlayroot=disabled", False, False),
        ("overlayroot=tmpfs", True, True),
        ("overlayroot=tmpfs:recurse=0", True, False),
    ],
)
def test_the_overlay_may_spare_another_partition(system, word, card, elsewhere):
    system.write("proc/cmdline", f"quiet {word}\n")
    folders = (system.root / "proc", Path("/dev"))
    assert [has_volatile_storage(system.root, folder) for folder in folders] == [card, elsewhere]
