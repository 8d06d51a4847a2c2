"""Runs in the guest as root, and does what the host asks: one line of JSON each way."""

import base64
import fcntl
import json
import os
import re
import select
import socket
import sqlite3
import struct
import subprocess
import time
import traceback
from contextlib import closing, suppress
from pathlib import Path

PORT = Path("/dev/virtio-ports/agent")
CONTACT = Path("/sys/module/board/parameters/contact")

# From linux/uinput.h and linux/input-event-codes.h.
_SET_EVENT_BIT, _SET_KEY_BIT, _SET_AXIS_BIT = 0x40045564, 0x40045565, 0x40045567
_CREATE, _SET_UP, _SET_UP_AXIS = 0x5501, 0x405C5503, 0x401C5504
_SYNC, _KEY, _AXIS = 0, 1, 3

_input_devices = {}


def run(command, answers, seconds):
    """On a terminal, typing the answer to each question that matches one of `answers`."""
    ours, theirs = os.openpty()
    limited = ["setsid", "--ctty", "timeout", "--kill-after=5", str(seconds), *command]
    output, answered = b"", 0
    with subprocess.Popen(limited, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        ended = os.pidfd_open(process.pid)
        while ours in select.select([ours, ended], [], [])[0]:
            output += os.read(ours, 65536)
            for question, answer in answers.items():
                if re.search(question.encode() + rb"\s*$", output[answered:]):
                    os.write(ours, f"{answer}\n".encode())
                    answered = len(output)
    while select.select([ours], [], [], 0)[0]:
        output += os.read(ours, 65536)
    for descriptor in (ours, theirs, ended):
        os.close(descriptor)
    return process.returncode, output.decode(errors="replace").replace("\r\n", "\n")


def write(path, content):
    Path(path).write_bytes(base64.b64decode(content))


def read(path):
    return base64.b64encode(Path(path).read_bytes()).decode()


def read_database(path):
    """Between two of its transactions."""
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        return base64.b64encode(database.serialize()).decode()


def post(url, kind, content):
    """To a server in the guest, as a browser would."""
    import urllib.request  # Slow to load, and most boots do not need it.

    request = urllib.request.Request(url, base64.b64decode(content), {"Content-Type": kind})
    with urllib.request.urlopen(request) as response:
        return base64.b64encode(response.read()).decode()


def first_line(port, path):
    """Of an endless answer from a server in the guest."""
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(f"GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        with connection.makefile(encoding="utf-8") as lines:
            return next(line for line in lines if line.startswith("{"))


def sleep(seconds):
    time.sleep(seconds)
    return time.monotonic()


def close_and_open(pin, pauses):
    """Close a pin's contact, and move it again after each pause."""
    # A finger does not wait for the processor.
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(50))
    with CONTACT.open("wb", buffering=0) as contact:
        for count, pause in enumerate([*pauses, 0], start=1):
            contact.write(b"%d %d" % (pin, count % 2))
            time.sleep(pause)
    os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))


def plug(name, bus, keys, axes):
    """Each axis goes from 0 to 255, and rests in the middle."""
    device = _input_devices[name] = os.open("/dev/uinput", os.O_WRONLY)
    for key in keys:
        fcntl.ioctl(device, _SET_EVENT_BIT, _KEY)
        fcntl.ioctl(device, _SET_KEY_BIT, key)
    for axis in axes:
        fcntl.ioctl(device, _SET_EVENT_BIT, _AXIS)
        fcntl.ioctl(device, _SET_AXIS_BIT, axis)
        fcntl.ioctl(device, _SET_UP_AXIS, struct.pack("H6i", axis, 127, 0, 255, 0, 0, 0))
    fcntl.ioctl(device, _SET_UP, struct.pack("4H80sI", bus, 1, 1, 1, name.encode(), 0))
    fcntl.ioctl(device, _CREATE)


def move(name, kind, code, values, seconds=0.08):
    """Give a key or an axis each of the values in turn: the first for `seconds`."""
    for value in values:
        for event in (({"key": _KEY, "axis": _AXIS}[kind], code, value), (_SYNC, 0, 0)):
            os.write(_input_devices[name], struct.pack("llHHi", 0, 0, *event))
        time.sleep(seconds)
        seconds = 0.08


def unplug(name):
    os.close(_input_devices.pop(name))


def serve(port):
    def tell(**reply):
        line = json.dumps(reply).encode() + b"\n"
        while line:
            line = line[os.write(port.fileno(), line) :]

    tell(result="ready")
    for line in port:
        action, arguments = json.loads(line)
        try:
            tell(result=globals()[action](*arguments))
        except Exception:
            tell(error=traceback.format_exc())


if __name__ == "__main__":
    while not PORT.exists():
        time.sleep(0.1)
    with suppress(BrokenPipeError), open(os.open(PORT, os.O_RDWR), "rb") as port:  # noqa: PTH123
        serve(port)
