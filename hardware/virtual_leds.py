"""Virtual LEDs: decodes the bytes on the bus as each chip does, and places the colours.

It shares no code with the drivers, so that their mistakes show.
"""

from collections.abc import Sequence
from functools import cache

from hardware.wiring import Wiring

RED = 0xFF0000

Rows = list[list[int]]

_WS2812_SAMPLE_SECONDS = 600e-9  # a pulse that is still high by then is a 1
_DECODE_MODE, _INTENSITY, _SCAN_LIMIT, _AWAKE, _DISPLAY_TEST = 0x9, 0xA, 0xB, 0xC, 0xF


def ws2812_chain(write: bytes, hz: int, wiring: Wiring) -> list[int]:
    """The colours along a WS2812B chain. Each LED keeps the first 24 pulses that reach it."""
    bits = write.translate(_pulse_bits(hz), delete=b"\0")
    length = len(bits) // 24 * 3
    channels = int(b"0" + bits[: 8 * length], 2).to_bytes(length)
    return _colours(channels, wiring.colour_order or "grb", wiring.chain_length)


def apa102_chain(write: bytes, wiring: Wiring) -> list[int]:
    """The colours along an APA102 chain: after 32 zeros, a header and three channels each."""
    channels = bytearray()
    if write.startswith(bytes(4)):
        for start in range(4, len(write) - 3, 4):
            header, *values = write[start : start + 4]
            if header >> 5 != 0b111:
                break
            channels.extend(value * (header & 31) // 31 for value in values)
    return _colours(bytes(channels), wiring.colour_order or "bgr", wiring.chain_length)


def max7219_panel(writes: Sequence[bytes], wiring: Wiring) -> list[int]:
    """The LEDs, row by row, of blocks that were switched on just before `writes`.

    Blocks are chained row by row, unless each is a tile. In a block a digit is a column, with
    bit 0 at the top.
    """
    size = wiring.matrix_size
    chips = [bytearray(16) for _ in range(size * size // 64)]
    for write in writes:
        # Words shift through the chain, so the last one sent stays in the first chip.
        for registers, end in zip(chips, range(len(write), 1, -2), strict=False):
            registers[write[end - 2] & 0xF] = write[end - 1]
    width = size if size and wiring.tiles == 1 else 8
    return [
        _max7219_led(chips[y // 8 * (width // 8) + x // 8], digit=x % 8, segment=y % 8)
        for y in range(size * size // width)
        for x in range(width)
    ]


def cut_chain(chain: list[int], wiring: Wiring) -> tuple[list[int], list[int], list[int]]:
    """The matrix's part of a colour chain, the ring's, and the tray's."""
    rest = chain[wiring.hidden_leds :]
    both, tray = rest[: wiring.leds], rest[wiring.leds :]
    if wiring.ring_before_matrix:
        return both[wiring.ring_size :], both[: wiring.ring_size], tray
    return both[: wiring.matrix_leds], both[wiring.matrix_leds :], tray


def mounted_matrix(chain: list[int], wiring: Wiring) -> Rows:
    """Arrange a chain's colours in rows, as the player sees the mounted matrix."""
    if not chain:
        return []
    tiles = [_tile(part, wiring) for part in _cut(chain, len(chain) // wiring.tiles)]
    upper, lower = tiles[: max(wiring.tiles // 2, 1)], tiles[max(wiring.tiles // 2, 1) :]
    if wiring.lower_tiles_turned:
        lower = [_turned(tile, 180, mirror=False) for tile in lower]
    if wiring.tile_serpentine:
        lower.reverse()
    rows = [
        [led for row in beside for led in row]
        for band in (upper, lower)
        for beside in zip(*band, strict=True)
    ]
    return _turned(rows, wiring.rotation, mirror=wiring.mirror)


def mounted_ring(chain: list[int], wiring: Wiring) -> list[int]:
    """Order a ring's colours clockwise from the top."""
    from_top = chain[wiring.ring_first :] + chain[: wiring.ring_first]
    return from_top if wiring.ring_clockwise else from_top[:1] + from_top[:0:-1]


def _tile(chain: list[int], wiring: Wiring) -> Rows:
    width, height = wiring.tile_shape
    rows = _cut(chain, height if wiring.tile_rotation in (90, 270) else width)
    if wiring.serpentine:
        rows[1::2] = [row[::-1] for row in rows[1::2]]
    return _turned(rows, wiring.tile_rotation, mirror=wiring.tile_mirror)


def _cut(chain: list[int], length: int) -> Rows:
    return [chain[start : start + length] for start in range(0, len(chain), length)]


def _turned(rows: Rows, rotation: int, *, mirror: bool) -> Rows:
    for _ in range(0, rotation, 90):
        rows = [list(column) for column in zip(*reversed(rows), strict=True)]
    return [row[::-1] for row in rows] if mirror else rows


@cache
def _pulse_bits(hz: int) -> bytes:
    sampled = int(_WS2812_SAMPLE_SECONDS * hz)  # which of a byte's bits is on the wire by then
    return bytes(b"01"[byte << sampled >> 7 & 1] for byte in range(256))


def _colours(channels: bytes, order: str, leds: int) -> list[int]:
    channels = channels.ljust(3 * leds, b"\0")[: 3 * leds]
    reds, greens, blues = (channels[order.index(colour) :: 3] for colour in "rgb")
    return [r << 16 | g << 8 | b for r, g, b in zip(reds, greens, blues, strict=True)]


def _max7219_led(registers: bytearray, digit: int, segment: int) -> int:
    if registers[_DISPLAY_TEST] & 1:
        return RED
    scanned = registers[_AWAKE] & 1 and digit <= registers[_SCAN_LIMIT] & 7
    as_figure = registers[_DECODE_MODE] >> digit & 1  # seven-segment figures are not modelled
    if not scanned or as_figure or not registers[1 + digit] >> segment & 1:
        return 0
    return 255 * (2 * (registers[_INTENSITY] & 15) + 1) // 32 << 16
