import errno
import os
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.config.options import RunOptions
from firmware_bridge.link import open_port
from hardware.faults import Fault
from harness.stand_in_os import CMDLINE, CONFIG, FIRST_CONFIG, findings, on_every_model

HEADER_PORTS = {"zero2w": "/dev/serial0", "pi4": "/dev/serial0", "pi5": "/dev/ttyAMA0"}
ADVICE = {
    Fault.SPI_OFF: ("SPI", "SPI is off."),
    Fault.SPI_PERMISSION: ("SPI", "the spi group"),
    Fault.SPI_BUFFER: ("SPI buffer", "add `spidev.bufsiz=32768`"),
    Fault.SPIDEV_MISSING: ("spidev", "sudo apt install python3-spidev"),
    Fault.GPIO_PERMISSION: ("GPIO chip", "the gpio group"),
    Fault.LGPIO_MISSING: ("lgpio", "sudo apt install python3-lgpio"),
    Fault.LGPIO_STUB: ("lgpio", "pip uninstall lgpio"),
    Fault.NO_GPIOCHIP: ("GPIO chip", "apt full-upgrade"),
    Fault.PIN_BUSY: ("Pins", "Something else is using a pin (GPIO17"),
    Fault.OTHER: ("lgpio", "out of order"),
}


def display_on(port):
    return f'[display]\nport = "{port}"\n'


@on_every_model
def test_a_new_card_has_faults_that_setup_and_a_reboot_advice(system, model):
    clock = set() if model == "pi5" else {"Core clock"}
    before = findings(system)
    assert set(before) == {"Groups", "GPIO chip", "SPI"} | clock
    assert "add `dtparam=spi=on` at the end of /boot/firmware/config.txt" in before["SPI"]
    assert "sudo usermod -aG gpio pi" in before["GPIO chip"]
    assert "sudo usermod -aG gpio,spi,audio pi" in before["Groups"]
    assert set(findings(system, "note")) == {"Start at boot", "Switching off"}

    system.run("setup", "--yes")
    between = findings(system)
    assert set(between) == set(before)
    assert all("`sudo reboot`" in between[topic] for topic in {"SPI"} | clock)
    assert "Log out and in again" in between["GPIO chip"]
    assert between["Groups"].count("Log out and in again") == 1

    system.reboot()
    assert findings(system) == {}
    assert list(findings(system, "note")) == ["Start at boot"]  # The stand-in starts no service.


@pytest.mark.parametrize("fault", ADVICE)
def test_each_fault_has_one_advice_in_the_doctor_and_at_start_up(system, fault):
    system.set_up()
    system.cause(fault)
    topic, words = ADVICE[fault]
    found = findings(system)
    assert list(found) == [topic]
    assert words in found[topic]

    start_up = system.run("play", "trap")
    assert start_up.exit_code == 2
    # Only the doctor goes on to ask who has a busy pin.
    assert start_up.stderr.strip().replace("'GPIO busy'", "lg") == found[topic]


@pytest.mark.parametrize("module", ["lgpio", "spidev"])
def test_a_module_that_the_environment_hides_is_told_from_a_missing_one(system, module):
    system.set_up()
    system.cause(Fault[f"{module.upper()}_MISSING"])
    name = {"lgpio": "lgpio.py", "spidev": "spidev.cpython-311-aarch64-linux-gnu.so"}[module]
    system.write(f"usr/lib/python3/dist-packages/{name}", "")
    assert "--system-site-packages" in findings(system)[module]


@pytest.mark.parametrize(
    ("model", "remedy"),
    [
        ("zero2w", "add `core_freq=250` at"),
        ("pi3", "add `core_freq=250` at"),
        ("pi4", "add `core_freq=500`, `core_freq_min=500` at"),
        ("pi5", None),
    ],
)
def test_each_model_is_told_its_own_core_clock(system, remedy):
    advice = findings(system).get("Core clock")
    assert remedy in advice if remedy else advice is None


@on_every_model
def test_a_later_line_that_overrides_the_clock_is_found(system, model):
    system.set_up()
    system.write(CONFIG, system.read(CONFIG) + "core_freq=550\n")
    assert list(findings(system)) == ([] if model == "pi5" else ["Core clock"])


@pytest.mark.parametrize("build", ["apa102", "max7219"])
def test_lights_with_a_clock_wire_need_no_steady_core(system, build):
    system.settings.write_text(f'lights.build = "{build}"')
    assert "Core clock" not in findings(system)


def test_a_plain_ring_alone_needs_no_spi(system):
    system.set_up('lights.build = "max7219"\nmatrix.size = 0')
    assert system.read(CONFIG) == FIRST_CONFIG
    assert findings(system) == {}


def test_a_large_matrix_needs_a_larger_buffer(system):
    system.set_up()
    system.settings.write_text("matrix.size = 16")
    assert list(findings(system)) == ["SPI buffer"]
    system.run("setup", "--yes")
    assert "`sudo reboot`" in findings(system)["SPI buffer"]
    system.reboot()
    assert findings(system) == {}


def test_all_busy_pins_are_named_with_their_users_and_none_is_kept(system):
    system.set_up('lights.build = "max7219"')
    for pin, user in ((4, "onewire@0"), (26, "lg"), (18, "not one of ours")):
        system.occupy(pin, user)
    assert "(GPIO26: lg, GPIO4: onewire@0)" in findings(system)["Pins"]
    assert sys.modules["lgpio"].handles == sys.modules["lgpio"].modes == {}


def test_our_own_service_holding_the_pins_is_no_fault(system):
    system.set_up()
    system.set(MainPID=1, ActiveState="active")
    system.occupy(17)
    assert findings(system) == {}
    assert "sudo systemctl stop tabletop-companion" in findings(system, "note")["Pins"]
    assert "sudo systemctl stop tabletop-companion" in system.run("play", "trap").stderr


def test_the_service_does_not_blame_itself(system):
    system.set_up()
    system.set(MainPID=os.getpid(), ActiveState="active")
    system.occupy(17)
    assert "Something else" in system.run("play", "trap").stderr


@pytest.mark.parametrize(
    ("flags", "words"), [(0x50005, "is too low"), (0x50000, "has been too low"), (0x80008, None)]
)
def test_undervoltage_is_told_from_heat(system, flags, words):
    system.set_up()
    system.set(throttled=f"throttled={flags:#x}")
    advice = findings(system).get("Power supply")
    assert words in advice if words else advice is None


def test_without_vcgencmd_the_kernel_s_alarm_serves(system):
    (system.root / "usr/bin/vcgencmd").unlink()
    assert "cannot be read" in findings(system, "note")["Power supply"]
    system.write("sys/class/hwmon/hwmon0/name", "cpu_thermal\n")
    system.write("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    for alarm in (0, 1):
        system.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", f"{alarm}\n")
        assert ("Power supply" in findings(system)) == alarm


@on_every_model
@pytest.mark.usefixtures("terminal")
def test_the_header_s_port_is_followed_from_off_to_working(system, model):
    line = "dtoverlay=uart0-pi5" if model == "pi5" else "enable_uart=1"
    system.set_up()
    system.settings.write_text(display_on(HEADER_PORTS[model]))
    assert f"add `{line}`" in findings(system)["Serial port"]

    system.write(CONFIG, system.read(CONFIG) + line + "\n")
    if model == "pi5":  # Its usual console is on another connector.
        system.write(CMDLINE, "console=ttyAMA0,115200 " + system.read(CMDLINE))
    system.reboot()
    advice = findings(system)["Serial port"]
    assert "login console" in advice
    assert "`companion setup`" in advice

    system.run("setup", "--yes")
    assert "`sudo reboot`" in findings(system)["Serial port"]
    system.reboot()
    assert findings(system) == {}


@on_every_model
@pytest.mark.usefixtures("terminal")
def test_another_model_s_port_is_corrected(system, model):
    (wrong,) = set(HEADER_PORTS.values()) - {HEADER_PORTS[model]}
    system.set_up(display_on(wrong))
    assert f'Write port = "{HEADER_PORTS[model]}"' in findings(system)["Serial port"]


@pytest.mark.usefixtures("terminal")
def test_a_usb_port_that_is_missing_busy_forbidden_or_no_port(system, monkeypatch):
    system.set_up(display_on("/dev/ttyACM0"))
    assert "Plug the display in" in findings(system)["Serial port"]

    port = system.root / "dev/ttyACM0"
    port.write_text("")
    assert "is not a serial port" in findings(system)["Serial port"]

    port.unlink()
    port.symlink_to(system.serial_device)
    with closing(open_port(str(port), 9600)):
        assert "Another program" in findings(system)["Serial port"]
        system.set(MainPID=1)
        assert "service has" in findings(system, "note")["Serial port"]

    def refuse(path, *more, usual=os.open, **options):  # No file's mode would stop root.
        if path == str(port):
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual(path, *more, **options)

    monkeypatch.setattr(os, "open", refuse)
    system.set_groups("gpio", "spi", "audio")
    system.set(**{"login-groups": "gpio spi audio"})
    assert "sudo usermod -aG dialout pi" in findings(system)["Serial port"]


def test_a_malformed_url_is_a_fault(system):
    system.set_up(display_on("socket://"))
    assert "not a valid serial URL" in findings(system)["Serial port"]


@pytest.mark.parametrize(
    ("program", "topic", "package"),
    [
        ("pico2wave", "Voice", "libttspico-utils"),
        ("aplay", "Speaker", "alsa-utils"),
        ("pkcheck", "Switching off", "polkitd"),
    ],
)
def test_a_missing_extra_names_its_package(system, program, topic, package):
    system.set_up()
    (system.root / "usr/bin" / program).unlink()
    assert f"sudo apt install {package}" in findings(system, "note")[topic]


def test_root_and_an_older_model_get_a_note(system):
    system.set(user="root")
    system.write("proc/device-tree/model", "Raspberry Pi 2 Model B Rev 1.1\0")
    assert {"Groups", "Raspberry Pi 2 Model B Rev 1.1"} <= set(findings(system, "note"))


@pytest.mark.parametrize(("port", "status"), [("loop://", 0), ("/dev/ttyACM0", 1)])
def test_on_another_computer_only_the_settings_and_port_are_checked(tmp_path, port, status):
    (tmp_path / "settings.toml").write_text(display_on(port))
    arguments = ["doctor", "--config", str(tmp_path / "settings.toml")]
    result = CliRunner().invoke(main, arguments, obj=RunOptions(root=tmp_path))
    assert result.exit_code == status
    assert "not a Raspberry Pi" in result.output
    assert "Serial port" in result.output


def test_the_doctor_speaks_french(system):
    assert "Le SPI est désactivé." in system.run("doctor", "--checks-only", "--lang", "fr").output


def test_the_tray_s_bus_is_followed_from_off_to_working_and_back(system):
    system.settings.write_text("tray.fitted = true\n")
    before = system.files()
    assert "Run `companion setup`" in findings(system)["I²C"]
    system.run("setup", "--yes")
    assert "`sudo reboot`" in findings(system)["I²C"]
    system.reboot()
    assert "i2c" in system.groups()
    assert not {"I²C", "Overlays", "Pins"} & set(findings(system))
    system.occupy(3, "shutdown")
    assert "GPIO3: shutdown" in findings(system)["Pins"]
    system.run("setup", "--undo", "--yes")
    assert system.files() == before


def test_a_sense_hat_that_is_missing_has_one_advice_in_the_doctor_and_at_start_up(system):
    system.set_up('lights.build = "sense-hat"')
    advice = findings(system)["Sense HAT"]
    assert "dtoverlay=rpi-sense" in advice
    assert advice in system.run("play", "trap").stderr


def test_the_tray_s_own_test_follows_those_of_the_lights_and_buttons(system, monkeypatch):
    monkeypatch.setattr("companion.system.doctor.command.calibrate", lambda wiring, *_: wiring)
    monkeypatch.setattr("companion.system.doctor.command.try_buttons", lambda *_: {})
    system.set_up("tray.fitted = true\nsound = {piezo = false, speech = false}")
    said = system.run("doctor", typed="y\nn\n").output
    assert "The tray does not answer" in said
    assert "Test the tray now?" in said
