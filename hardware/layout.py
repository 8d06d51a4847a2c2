"""Where each light that a player sees sits along its chain."""

from hardware.wiring import Wiring


def matrix_place(wiring: Wiring, x: int, y: int) -> int:
    """The place among the matrix's LEDs of the one that the player sees at `x`, `y`."""
    size, (width, height) = wiring.matrix_size, wiring.tile_shape
    x, y, _ = _turned_back(x, y, size, size, wiring.rotation, wiring.mirror)
    (column, x), (lower, y) = divmod(x, width), divmod(y, height)
    across = size // width
    if lower and wiring.tile_serpentine:
        column = across - 1 - column
    if lower and wiring.lower_tiles_turned:
        x, y = width - 1 - x, height - 1 - y
    x, y, row = _turned_back(x, y, width, height, wiring.tile_rotation, wiring.tile_mirror)
    if wiring.serpentine and y % 2:
        x = row - 1 - x
    if wiring.monochrome and row == 16:  # Even as one panel, it is four blocks of 8×8.
        return (y // 8 * 2 + x // 8) * 64 + y % 8 * 8 + x % 8
    return (lower * across + column) * width * height + y * row + x


def matrix_chain(wiring: Wiring) -> list[int]:
    """The place in the matrix of each pixel, taken row by row as the player sees them."""
    side = range(wiring.matrix_size)
    return [matrix_place(wiring, x, y) for y in side for x in side]


def ring_chain(wiring: Wiring) -> list[int]:
    """The place in the ring of each LED, taken clockwise from the top."""
    size = wiring.ring_size
    direction = 1 if wiring.ring_clockwise else -1
    return [(wiring.ring_first + direction * step) % size for step in range(size)]


def whole_chain(wiring: Wiring) -> list[int]:
    """The place along the chain of each LED of the matrix, the ring, the tray, then the hidden."""
    matrix = wiring.hidden_leds + (wiring.ring_size if wiring.ring_before_matrix else 0)
    ring = wiring.hidden_leds + (0 if wiring.ring_before_matrix else wiring.matrix_leds)
    return [
        *(matrix + led for led in matrix_chain(wiring)),
        *(ring + led for led in ring_chain(wiring)),
        *(wiring.hidden_leds + wiring.leds + led for led in wiring.tray_leds),
        *range(wiring.hidden_leds),
    ]


def _turned_back(
    x: int, y: int, width: int, height: int, rotation: int, mirror: bool
) -> tuple[int, int, int]:
    """Where a point of a panel was before that was turned and flipped, and how wide it then was."""
    if mirror:
        x = width - 1 - x
    for _ in range(rotation // 90):
        x, y, width, height = y, width - 1 - x, height, width
    return x, y, width
