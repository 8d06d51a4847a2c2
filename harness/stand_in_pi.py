"""A Raspberry Pi in a folder: its system files, and stand-ins for lgpio and spidev.

    with StandInPi(tmp_path, "pi5") as board:
        board.cause(Fault.SPI_OFF)            # optional; before anything is opened
        Pi(board.root)                        # in this process
        subprocess.run(..., env=board.env())  # or in another, given board.root

gpiozero's own LGPIOFactory runs on top.
"""

import importlib
import json
import os
import shutil
import sys
from pathlib import Path

from hardware.faults import Fault
from hardware.simulator import Simulator

WIRED_FAULTS = [f for f in Fault if f.name not in ("NO_SENSE_HAT", "FRAMEBUFFER_PERMISSION")]

# The device tree's name, the revision code, and the label of each gpiochip.
_PI5 = ("Raspberry Pi 5 Model B Rev 1.0", 0xC04170)
_PI5_OTHER_CHIPS = [f"gpio-brcmstb@107d5{end}" for end in ("08500", "08520", "17c00", "17c20")]
MODELS = {
    "zero2w": ("Raspberry Pi Zero 2 W Rev 1.0", 0x902120, {0: "pinctrl-bcm2835"}),
    "pi3": ("Raspberry Pi 3 Model B Rev 1.2", 0xA02082, {0: "pinctrl-bcm2835"}),
    "pi4": (
        "Raspberry Pi 4 Model B Rev 1.4",
        0xC03114,
        {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"},
    ),
    "pi5": (*_PI5, {0: "pinctrl-rp1", **dict(enumerate(_PI5_OTHER_CHIPS, 10))}),
    "pi5-early-kernel": (*_PI5, {**dict(enumerate(_PI5_OTHER_CHIPS)), 4: "pinctrl-rp1"}),
    "pi5-renumbered": (*_PI5, {**dict(enumerate(_PI5_OTHER_CHIPS, 11)), 15: "pinctrl-rp1"}),
}
_MODULES = ("lgpio", "spidev", "gpiozero.pins.lgpio", "hardware.lgpio_pins")


class StandInPi:
    def __init__(self, root, model="pi4"):
        self.root = Path(root)
        self.modules = self.root / "python"
        self.name, revision, chips = MODELS[model]
        self.header_chip = next(n for n, label in chips.items() if label.startswith("pinctrl"))
        self.write("proc/device-tree/model", self.name + "\0")
        self.write("proc/device-tree/system/linux,revision", revision.to_bytes(4, "big"))
        for number, label in chips.items():
            self.write(f"dev/gpiochip{number}", label)
        self.write("dev/spidev0.0", "")
        self.set_spi_buffer(4096)
        self.write("run/spi-log", "")
        self.write("run/busy-pins", "{}")
        for module in ("lgpio.py", "spidev.py"):
            self.write(
                f"python/{module}", (Path(__file__).parent / "stand_ins" / module).read_text()
            )

    def __enter__(self):
        os.mkfifo(self.root / "run/edges")
        self._edges = os.open(self.root / "run/edges", os.O_RDWR)
        self._displaced = {name: sys.modules.pop(name) for name in _MODULES if name in sys.modules}
        sys.path.insert(0, str(self.modules))
        importlib.invalidate_caches()
        return self

    def __exit__(self, *_):
        sys.path.remove(str(self.modules))
        for name in _MODULES:
            sys.modules.pop(name, None)
        sys.modules.update(self._displaced)
        os.close(self._edges)
        (self.root / "run/edges").unlink()

    def env(self):
        """The environment in which another Python process finds the stand-in modules."""
        paths = [str(self.modules), os.environ.get("PYTHONPATH")]
        return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def set_spi_buffer(self, size):
        self.write("sys/module/spidev/parameters/bufsiz", f"{size}\n")

    def occupy(self, pin, user="lg"):
        """Let another process hold `pin`."""
        busy = json.loads((self.root / "run/busy-pins").read_text())
        self.write("run/busy-pins", json.dumps(busy | {str(pin): user}))

    def cause(self, fault):
        """Playback `fault` for the reference build."""
        chips = list(self.root.glob("dev/gpiochip*"))
        {
            Fault.SPI_OFF: lambda: (self.root / "dev/spidev0.0").unlink(),
            Fault.SPI_PERMISSION: lambda: (self.root / "dev/spidev0.0").chmod(0o400),
            Fault.SPI_BUFFER: lambda: self.set_spi_buffer(1024),
            Fault.SPIDEV_MISSING: lambda: self._uninstall("spidev"),
            Fault.GPIO_PERMISSION: lambda: [chip.chmod(0o400) for chip in chips],
            Fault.LGPIO_MISSING: lambda: self._uninstall("lgpio"),
            Fault.LGPIO_STUB: lambda: self.write("python/lgpio.py", ""),
            Fault.NO_GPIOCHIP: lambda: (self.root / f"dev/gpiochip{self.header_chip}").unlink(),
            Fault.PIN_BUSY: lambda: self.occupy(17),
            Fault.OTHER: lambda: self.write("python/lgpio.py", "raise OSError('out of order')"),
        }[fault]()
        shutil.rmtree(self.modules / "__pycache__", ignore_errors=True)

    def press(self, pin):
        """Buttons hear of it a moment later, on lgpio's thread."""
        os.write(self._edges, b"[%d, 0, null]\n" % pin)

    def release(self, pin):
        os.write(self._edges, b"[%d, 1, null]\n" % pin)

    def glitch(self, pin, seconds):
        """Close the contact for just that long. A press lasts long enough for any debounce."""
        os.write(self._edges, b"[%d, 0, %f]\n" % (pin, seconds))

    def transfers(self):
        """Each finished SPI transfer so far, as its clock and its bytes."""
        *lines, _unfinished = (self.root / "run/spi-log").read_text().split("\n")
        return [(int(hz), bytes.fromhex(data)) for hz, data in map(str.split, lines)]

    def look(self, wiring):
        """What the LEDs on the bus show. A plain ring is not on it, and looks dark."""
        simulator = Simulator()
        for hz, data in self.transfers():
            simulator.open_spi(hz).writebytes2(data)
        return simulator.look(wiring)

    def _uninstall(self, name):
        # Not just deleted, as the machine that runs the tests may have the real one.
        message = f"No module named {name!r}"
        self.write(f"python/{name}.py", f"raise ModuleNotFoundError({message!r}, name={name!r})")
