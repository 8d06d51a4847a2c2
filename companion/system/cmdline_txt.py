"""The kernel's command line. The firmware reads only the file's first line."""

import re

from hardware.pi import DEFAULT_SPI_BUFFER

PATH = "boot/firmware/cmdline.txt"
LARGE_SPI_BUFFER = "spidev.bufsiz=32768"

_BUFFER = re.compile(r"spidev\.bufsiz=(\d+)$")
_SERIAL_CONSOLE = re.compile(r"console=(serial0|ttyS0|ttyAMA0)\b")


def consoles(text: str) -> list[str]:
    """Return the devices that have a kernel console."""
    return re.findall(r"(?<!\S)console=(\w+)", text)


def names_a_root(text: str) -> bool:
    """Return whether it has `root=`, without which the kernel cannot find the system."""
    return re.search(r"(?<!\S)root=\S", _first_line(text)) is not None


def asks_for_the_large_buffer(text: str) -> bool:
    """Return whether LARGE_SPI_BUFFER is the buffer size in force."""
    return [*filter(_BUFFER.match, _words(text))][-1:] == [LARGE_SPI_BUFFER]


def with_spi_buffer(text: str, least: int) -> str:
    """Return `text` with an SPI buffer of at least `least` bytes."""
    sizes = [int(match[1]) for word in _words(text) if (match := _BUFFER.match(word))]
    in_force = sizes[-1] if sizes else DEFAULT_SPI_BUFFER
    return text if in_force >= least else _with_large_buffer(text)


def without_serial_console(text: str) -> str:
    """Return `text` with no login console on the header's serial port."""
    return _with_words(text, _other_than(_SERIAL_CONSOLE, _words(text)))


def restored(text: str, original: str) -> str:
    """`text` with the serial console and SPI buffer of `original`. Other changes are kept."""
    if text in _possible_edits(original):
        return original
    words, before = _words(text), _words(original)
    # The last console named is the main one, so the serial one goes first, as it usually is.
    lost = [word for word in before if _SERIAL_CONSOLE.match(word) and word not in words]
    if LARGE_SPI_BUFFER in words:
        words = [*_other_than(_BUFFER, words), *filter(_BUFFER.match, before)]
    return _with_words(text, lost + words)


def _possible_edits(original: str) -> list[str]:
    """Return every text that setup may have made of `original`."""
    texts = [original, without_serial_console(original)]
    return [*texts, *map(_with_large_buffer, texts)]


def _with_large_buffer(text: str) -> str:
    return _with_words(text, [*_other_than(_BUFFER, _words(text)), LARGE_SPI_BUFFER])


def _other_than(pattern: re.Pattern[str], words: list[str]) -> list[str]:
    return [word for word in words if not pattern.match(word)]


def _first_line(text: str) -> str:
    return re.split(r"[\r\n]", text)[0]


def _words(text: str) -> list[str]:
    return _first_line(text).split(" ")


def _with_words(text: str, words: list[str]) -> str:
    return " ".join(words) + text.removeprefix(_first_line(text))
