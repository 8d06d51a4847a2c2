"""A running guest, and what a person at its side can do to it."""

import base64
import json
import socket
import subprocess
import time
from typing import NamedTuple

from harness.guest import qemu
from harness.guest.firmware import Firmware
from harness.guest.probe import Probe, Speaker

HOST_TIMEOUT = 1200
"""Seconds. Only so that a hang is reported: all other limits are in the guest's own time."""

TIMEOUT = 120
PASSWORD = "only-in-the-guest"
ANSWERS = {r"\[1-\d\]": "1", r"(?i)\[y/n\]": "y", r"password for \w+:": PASSWORD}


class Outcome(NamedTuple):
    status: int
    output: str


class GuestError(Exception):
    pass


class Guest:
    """Leaving its `with` block pulls the plug."""

    def __init__(self, card, parts=None, *, skip_idle_time=False):
        self.card, self.parts = card, parts or qemu.Parts()
        self.skips_idle_time = skip_idle_time
        self._qemu = None

    def __enter__(self):
        try:
            self.power_on()
        except BaseException:
            self.cut_power()
            raise
        return self

    def __exit__(self, *_):
        self.cut_power()

    def power_on(self):
        """Boot, and return once systemd has started all that it will."""
        self.plug_in()
        self.wait_until_booted()

    def plug_in(self):
        """Start to boot, and return at once."""
        folder, firmware = self.card.folder, Firmware(self.card, self.parts)
        (folder / "vmlinuz").write_bytes(self.card.boot_file("kernel8.img"))
        initrd = self.card.boot_file("initramfs8")
        padded = initrd + bytes(-len(initrd) % 4)
        (folder / "initrd-and-firmware.img").write_bytes(padded + firmware.initrd())
        self.card.write_log.write_bytes(b"")
        (folder / "wires.log").write_bytes(b"")
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(HOST_TIMEOUT)
        self._replies = self._socket.makefile("rb")
        with theirs:
            command = qemu.command(
                firmware, self.parts, theirs.fileno(), skip_idle_time=self.skips_idle_time
            )
            self._qemu = subprocess.Popen(
                ["setpriv", "--pdeathsig=KILL", *command],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
            )
        self.probe = Probe(folder / "wires.log")
        self.jack, self.usb_speaker = Speaker(folder / "jack.wav"), Speaker(folder / "usb.wav")

    def wait_until_booted(self):
        self._reply()
        self.root("systemctl is-system-running --wait", check=False)

    def cut_power(self):
        """What the guest has written stays, and the rest is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._replies.close()
            self._socket.close()

    def wait_until_off(self):
        """A reboot ends QEMU too, as it is the firmware that has to start again."""
        self._qemu.wait(HOST_TIMEOUT)
        self.cut_power()

    def shut_down(self):
        self.begin("run", ["systemctl", "poweroff"], {}, TIMEOUT)
        self.wait_until_off()

    def reboot(self):
        self.shut_down()
        self.power_on()

    @property
    def is_on(self):
        return self._qemu.poll() is None

    def console(self):
        return (self.card.folder / "console.log").read_text(errors="replace")

    def serial_output(self):
        return (self.card.folder / "serial0.log").read_bytes()

    def root(self, script, *, check=True, seconds=TIMEOUT):
        return self._run(["bash", "-ec", script], check, seconds)

    def user(self, script, *, check=True, seconds=TIMEOUT):
        """Logs in as the Pi's user, who says yes to all and takes the first of any choices."""
        return self._run(_login(script), check, seconds)

    def write(self, path, content):
        self.call("write", path, base64.b64encode(content).decode())

    def read(self, path):
        return base64.b64decode(self.call("read", path))

    def post(self, url, kind, content):
        return base64.b64decode(self.call("post", url, kind, base64.b64encode(content).decode()))

    def sleep(self, seconds):
        """Returns the guest's time."""
        return self.call("sleep", seconds)

    def now(self):
        return self.sleep(0)

    def wait_for(self, condition, what, seconds=TIMEOUT):
        deadline = self.now() + seconds
        while not (found := condition()):
            if self.sleep(0.25) > deadline:
                raise GuestError(f"Waited {seconds} s for {what}")
        return found

    def watch_for(self, condition):
        """From outside only, for when the guest is busy with something that was begun."""
        deadline = time.monotonic() + HOST_TIMEOUT
        while not condition():
            if time.monotonic() > deadline or not self.is_on:
                raise GuestError(f"It never happened:\n{self.console()[-3000:]}")
            time.sleep(0.02)

    def call(self, action, *arguments):
        """Call a function of agent.py."""
        self.begin(action, *arguments)
        return self._reply()

    def begin(self, action, *arguments):
        """For an action that the guest will not outlive."""
        self._socket.sendall(json.dumps([action, arguments]).encode() + b"\n")

    def begin_as_user(self, script):
        self.begin("run", _login(script), ANSWERS, TIMEOUT)

    def _run(self, command, check, seconds):
        outcome = Outcome(*self.call("run", command, ANSWERS, seconds))
        print(f"$ {command[-1]}\n{outcome.output}")
        if check and outcome.status:
            raise GuestError(f"Status {outcome.status} from: {command[-1]}\n{outcome.output}")
        return outcome

    def _reply(self):
        if not (line := self._replies.readline()):
            raise GuestError(f"The guest has stopped:\n{self.console()[-3000:]}")
        reply = json.loads(line)
        if "error" in reply:
            raise GuestError(reply["error"])
        return reply["result"]


def _login(script):
    return ["runuser", "--login", "pi", "--session-command", f"set -e\n{script}"]
