"""The kernel's command line. The firmware reads only the file's first line."""

import re

from hardware.pi import DEFAULT_SPI_BUFFER

PATH = "boot/firmware/cmdline.txt"
LARGE_SPI_BUFFER = "spidev.bufsiz=32768"

_BUFFER = re.compile(r"spidev\.bufsiz=(\d+)$")
_SERIAL_CONSOLE = re.compile(r"console=(serial0|ttyS0|ttyAMA0)\b")


def asks_for_the_large_buffer(text: str) -> bool:
    """Return whether LARGE_SPI_BUFFER is the buffer size in force."""
    return _words(text, _BUFFER)[-1:] == [LARGE_SPI_BUFFER]


def with_spi_buffer(text: str, least: int) -> str:
    """Return `text` with an SPI buffer of at least `least` bytes."""
    sizes = [DEFAULT_SPI_BUFFER, *(int(word.split("=")[1]) for word in _words(text, _BUFFER))]
    return text if sizes[-1] >= least else _replaced(text, _BUFFER, LARGE_SPI_BUFFER)


def without_serial_console(text: str) -> str:
    """Return `text` with no login console on the header's serial port."""
    return _replaced(text, _SERIAL_CONSOLE)


def restored(text: str, original: str) -> str:
    """Return `text` with the serial console and SPI buffer of `original`. Other changes stay."""
    for edited in (original, without_serial_console(original)):
        if text in (edited, _replaced(edited, _BUFFER, LARGE_SPI_BUFFER)):
            return original
    if LARGE_SPI_BUFFER in _words(text, _BUFFER):
        text = _replaced(text, _BUFFER, *_words(original, _BUFFER))
    # The last console named is the main one, so the serial one goes first, as it usually is.
    kept = _words(text, _SERIAL_CONSOLE)
    lost = [word for word in _words(original, _SERIAL_CONSOLE) if word not in kept]
    return " ".join([*lost, text])


def _words(text: str, pattern: re.Pattern[str]) -> list[str]:
    """Return the first line's words that match `pattern`."""
    return list(filter(pattern.match, re.split(r"[\r\n]", text)[0].split(" ")))


def _replaced(text: str, pattern: re.Pattern[str], *new: str) -> str:
    """Drop the first line's words that match `pattern`, and end it with the `new` ones."""
    line, *rest = re.split(r"([\r\n])", text)
    words = [word for word in line.split(" ") if not pattern.match(word)]
    return " ".join([*words, *new]) + "".join(rest)
