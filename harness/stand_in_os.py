"""Raspberry Pi OS in a folder, as it is first installed: boot files, a user, and programs."""

import os
import re
import time
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.config.options import RunOptions
from harness.stand_in_pi import StandInPi

on_every_model = pytest.mark.parametrize("model", ["zero2w", "pi4", "pi5"])

CONFIG, CMDLINE = "boot/firmware/config.txt", "boot/firmware/cmdline.txt"
GROUPS = ("sudo", "video", "audio", "dialout", "spi", "gpio", "input", "i2c")
FIRST_CONFIG = """\
# Uncomment some or all of these to enable the optional hardware interfaces
#dtparam=spi=on
dtparam=audio=on
dtoverlay=vc4-kms-v3d

[cm4]
otg_mode=1

[all]
"""
FIRST_CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"

_SCRIPT = Path(__file__).parent / "stand_ins" / "programs.sh"
_PROGRAMS = "sudo cat python3 rm sync id gpasswd systemctl vcgencmd aplay pico2wave pkcheck"


class StandInOs(StandInPi):
    def __init__(self, root, model="pi4"):
        super().__init__(root, model)
        self.model = model
        self.settings = self.root / "home/pi/settings.toml"
        self.data = self.root / "home/pi/games"
        self.serial_device = "/dev/null"  # what the header's port leads to, once it is on
        self.write(CONFIG, FIRST_CONFIG)
        self.write(CMDLINE, FIRST_CMDLINE)
        self.write("home/pi/settings.toml", "")
        self.write("run/changes", "")
        self.write("usr/bin/programs.sh", _SCRIPT.read_text())
        (self.root / "usr/bin/programs.sh").chmod(0o755)
        for program in _PROGRAMS.split():
            (self.root / "usr/bin" / program).symlink_to("programs.sh")
        self.set(user="pi", throttled="throttled=0x0", **{"changes-left": 1000})
        self.set(MainPID=0, ActiveState="inactive", UnitFileState="")
        self.set_groups("sudo", "video")
        self.reboot()

    def set(self, **state):
        for name, value in state.items():
            self.write(f"run/state/{name}", f"{value}\n")

    def set_groups(self, *joined):
        lines = (f"{name}:x:{n}:{'pi' * (name in joined)}\n" for n, name in enumerate(GROUPS, 27))
        self.write("etc/group", "".join(lines))

    def plug_in(self, number, name, *, usb=False, plays=True, axes=None):
        """Add a sound card. `axes` is the kernel's mask for an input on the same USB device."""
        cards = self.root / "proc/asound/cards"
        listed = cards.read_text() if cards.exists() else ""
        self.write("proc/asound/cards", f"{listed}{number:2} [{name:15}]: Driver - The {name}\n")
        self.write(f"proc/asound/card{number}/id", f"{name}\n")
        self.write(f"proc/asound/card{number}/pcm0{'p' if plays else 'c'}/info", "")
        if usb:
            self.write(f"proc/asound/card{number}/usbid", "0d8c:0014\n")
        if axes:
            device = f"sys/devices/usb1/1-{number}/1-{number}"
            self.write(f"{device}:1.3/0003:054C:0CE6.0001/input/input4/capabilities/abs", axes)
            (card := self.root / f"sys/class/sound/card{number}").mkdir(parents=True)
            (card / "device").symlink_to(self.root / f"{device}:1.0")

    def groups(self):
        return set(re.findall(r"^(\w+):.*:pi$", self.read("etc/group"), re.M))

    def read(self, path):
        return (self.root / path).read_text()

    def changes(self):
        """Each command so far that changed the system."""
        return self.read("run/changes").splitlines()

    def files(self):
        """All that would outlast a reboot."""
        paths = (
            p
            for top in ("boot", "etc", "usr/local", "var", "home")
            for p in (self.root / top).rglob("*")
        )
        return {str(p.relative_to(self.root)): p.read_bytes() for p in paths if p.is_file()}

    def reboot(self):
        """Do what the firmware, the kernel and udev would, with no code from the application."""
        ours = {"zero2w": "[pi02]", "pi3": "[pi3]", "pi4": "[pi4]"}.get(self.model, "[pi5]")
        section, lines = "[all]", []
        for line in self.read(CONFIG).splitlines():
            section = line if line.startswith("[") else section
            lines += [line] * (section in ("[all]", ours))
        clock = {"core_freq": 400, "core_freq_min": 200 if self.model == "pi4" else 250}
        clock |= dict(line.split("=") for line in lines if line.startswith("core_freq"))
        self.set(booted="\n".join(f"{key}={mhz}" for key, mhz in clock.items()))
        self.set(**{"login-groups": " ".join(self.groups())})
        self.set_spi_buffer([4096, *re.findall(r"spidev.bufsiz=(\d+)", self.read(CMDLINE))][-1])
        for node in [*self.root.glob("dev/[st]*")]:
            node.unlink()
        if "dtparam=spi=on" in lines and not any("ads7846" in line for line in lines):
            self.write("dev/spidev0.0", "")
        for pattern, group in (("dev/spidev*", "spi"), ("dev/gpiochip*", "gpio")):
            for node in self.root.glob(pattern):
                node.chmod(0o600 if group in self.groups() else 0o400)
        self._start_serial_ports(lines)
        modules = self.root.glob("etc/modules-load.d/*.conf")
        if any("i2c-dev" in file.read_text().splitlines() for file in modules):
            self.write("sys/module/i2c_dev/refcnt", "0")
            if "dtparam=i2c_arm=on" in lines:
                self.write("dev/i2c-1", "")
        now = int(time.time())
        self.write("proc/stat", f"cpu 1 2 3\nbtime {now - 100}\n")
        for file in [*self.root.glob("boot/firmware/*"), *self.root.glob("etc/*/*.conf")]:
            os.utime(file, (now - 200, now - 200))

    def _start_serial_ports(self, lines):
        if self.model.startswith("pi5"):
            primary = "ttyAMA10"  # the debug connector
            ports = [primary] + ["ttyAMA0"] * ("dtoverlay=uart0-pi5" in lines)
        else:
            primary = "ttyS0"
            ports = ["ttyAMA0"] + [primary] * ("enable_uart=1" in lines)  # ttyAMA0 is Bluetooth's
        for port in ports:
            (self.root / "dev" / port).symlink_to(self.serial_device)
        if primary in ports:
            (self.root / "dev/serial0").symlink_to(primary)
        self.write("proc/cmdline", self.read(CMDLINE).replace("serial0", primary))

    def arguments(self, *words):
        return ["--config", str(self.settings), "--data", str(self.data), *words]

    def run(self, *words, typed=""):
        return CliRunner().invoke(
            main,
            self.arguments(*words),
            input=typed,
            obj=RunOptions(root=self.root),
            catch_exceptions=False,
        )

    def set_up(self, settings=""):
        """Run `companion setup` for these settings, and reboot."""
        self.settings.write_text(settings)
        result = self.run("setup", "--yes")
        assert result.exit_code == 0, result.output
        self.reboot()
        self.write("run/changes", "")


def findings(system, mark="FAULT"):
    """The advice for each topic that has `mark`. The checks must change and light nothing."""
    before = system.files(), system.changes()
    result = system.run("doctor", "--checks-only")
    assert (system.files(), system.changes(), system.transfers()) == (*before, [])
    assert result.exit_code == ("FAULT" in result.output)
    lines = result.output.splitlines()
    return {line[7:]: advice.strip() for line, advice in pairwise(lines) if line.startswith(mark)}
