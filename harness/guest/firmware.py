"""What a Pi 4's firmware makes of config.txt and cmdline.txt. It shares no code with `setup`."""

from pathlib import Path

_RADIOS = Path(__file__).with_name("radios")
"""What is in its run/ becomes part of the guest's /run."""
_OUR_FILTERS = ("all", "pi4")
_OVERLAYS_THAT_TAKE_SPI0 = ("ads7846", "mcp2515-can0")


class UnbootableError(Exception):
    pass


class Firmware:
    def __init__(self, card, parts):
        config, cmdline = card.boot_file("config.txt"), card.boot_file("cmdline.txt")
        if not config or not cmdline or b"root=" not in cmdline.splitlines()[0]:
            raise UnbootableError(f"config.txt is {config!r}, and cmdline.txt is {cmdline!r}")
        self._lines = list(_lines_that_apply(config.decode()))
        self._parts = parts
        self.has_uart = "enable_uart=1" in self._lines
        self.kernel_words = cmdline.decode().splitlines()[0].replace("serial0", "ttyS0").split()
        if (
            not self.has_uart
        ):  # A PC's kernel lists the port even so, and a login would keep failing.
            self.kernel_words.append("systemd.mask=serial-getty@ttyS0.service")

    def initrd(self):
        """An archive to add to the initrd, with all that the guest learns from the firmware."""
        overlays = [line.removeprefix("dtoverlay=").partition(",")[0] for line in self._lines]
        spi = "dtparam=spi=on" in self._lines and not set(overlays) & {*_OVERLAYS_THAT_TAKE_SPI0}
        settings = dict(line.split("=", 1) for line in self._lines if "=" in line)
        has_eeprom = self._parts.sense_hat and self._parts.hat_has_eeprom
        sense_hat = has_eeprom or (self._parts.sense_hat and "rpi-sense" in overlays)
        files = {
            "agent.py": Path(__file__).with_name("agent.py").read_bytes(),
            "board": f"spi={spi:d} sense_hat={sense_hat:d}".encode(),
            "config": "".join(f"{key}={value}\n" for key, value in settings.items()).encode(),
            "device-tree/model": b"Raspberry Pi 4 Model B Rev 1.4\0",
            "device-tree/system/linux,revision": (0xC03114).to_bytes(4, "big"),
        }
        if has_eeprom:
            files["device-tree/hat/product"] = b"Sense HAT\0"
        if self._parts.radios:
            files |= {str(each.relative_to(_RADIOS)): each.read_bytes() for each in _radio_files()}
        return _cpio({Path("firmware", name): content for name, content in files.items()})


def _radio_files():
    return (each for each in _RADIOS.rglob("*") if each.is_file() and each.suffix != ".pyc")


def _lines_that_apply(config):
    applies = True
    for line in map(str.strip, config.splitlines()):
        if line.startswith("["):
            applies = line.strip("[]") in _OUR_FILTERS
        elif applies and line and not line.startswith("#"):
            yield line


def _cpio(files):
    """In the "newc" format, which the kernel unpacks."""

    def entry(path, mode, content=b""):
        name = f"{path}\0".encode()
        fields = (0, mode, 0, 0, 1, 0, len(content), 0, 0, 0, 0, len(name), 0)
        head = b"070701" + b"".join(b"%08x" % field for field in fields) + name
        return b"".join(part + bytes(-len(part) % 4) for part in (head, content))

    folders = sorted({folder for path in files for folder in path.parents[:-1]})
    entries = [entry(folder, 0o40755) for folder in folders]
    entries += [entry(path, 0o100644, content) for path, content in files.items()]
    return b"".join([*entries, entry("TRAILER!!!", 0)])
