"""What the Hall switches say as traps move, from the model's dimensions and magpylib's fields."""

import random
from functools import cache
from itertools import pairwise

import numpy as np

from companion.cells import cell_place
from companion.games.trap.rules import CELLS
from harness.tray.model import dimensions

# A DRV5032DU operates by 3.9 mT at the latest. Each switch here is at one extreme: that, with next
# to no hysteresis; that, with the most possible; or ten times as sensitive.
THRESHOLDS = [(3.9, 3.8), (3.9, 0.1), (0.39, 0.1)]  # to operate and to release, in mT
PERIODS = (0.027, 0.05, 0.075)  # between two looks at the field; 0.05 is nominal
REMANENCE = (1.1, 1.25)  # in tesla; N35 is about 1.2
SHORT = 3.0  # A push may stop this many millimetres before the end.
TREMOR, TREMOR_HERTZ = 0.3, 8
LIFT = 50.0

_RADII = np.arange(0, 200, 0.5)
_HEIGHTS = np.arange(0, LIFT + 4, 0.5)


@cache
def _field_table():
    """Millitesla for each tesla of remanence, by extra height and by distance from the axis."""
    import magpylib  # Only `make test-slow` installs it.

    size = dimensions()
    magnet = magpylib.magnet.Cylinder(
        polarization=(0, 0, 1000), dimension=(size.magnet_diameter, size.magnet_height)
    )
    nearest = size.deck_height + size.skin + size.magnet_height / 2 - size.sensor_height
    heights, radii = np.meshgrid(_HEIGHTS, _RADII, indexing="ij")
    return magnet.getB(np.stack([radii, 0 * radii, -nearest - heights], axis=-1))[..., 2]


def _centre(cell):
    return np.array([*cell_place(cell), 0.0]) * dimensions().pitch


class Traps:
    """25 traps on 25 switches. A move gives the changes of the open cells as (seconds, cells)."""

    def __init__(self, seed):
        size, self._random = dimensions(), random.Random(seed)
        draw = self._random
        self.places = {cell: _centre(cell) for cell in CELLS}
        self.remanence = {cell: draw.uniform(*REMANENCE) for cell in CELLS}
        """Of the magnet that is over each cell. One that is upside down has a negative one."""
        # The sensing element is somewhere in its package, and the magnet in its cavity.
        depth = size.sensor_height + size.magnet_room
        self._switches = [_centre(cell) - (0, 0, draw.uniform(0, depth)) for cell in CELLS]
        self._thresholds = [draw.choice(THRESHOLDS) for _ in CELLS]
        self._periods = [draw.choice(PERIODS) for _ in CELLS]
        self.hole, self.open = None, frozenset()

    def field(self, cell):
        """At a cell's switch, in mT, with the traps at rest."""
        return self._field(CELLS.index(cell), np.array([list(self.places.values())]))[0]

    def lift(self, cell, seconds):
        start = self.places[cell]
        changes = self._watch(seconds, lambda share: {cell: start + np.outer(share, (0, 0, LIFT))})
        del self.places[cell], self.remanence[cell]
        self.hole = cell
        return changes

    def push(self, cell, seconds):
        """A finger moves one trap, which takes up the slack and shoves the others before it."""
        size, draw = dimensions(), self._random
        span = _centre(self.hole) - _centre(cell)
        way = span / np.linalg.norm(span)
        line = [each for each in CELLS if _lies_between(cell, each, self.hole)]
        line.sort(key=lambda each: _centre(each) @ way)
        end = _centre(line[1]) @ way + draw.uniform(-SHORT, size.gap)
        side = np.array([way[1], way[0], 0.0])
        tracks = {each: _centre(each) @ side + draw.uniform(-1, 1) * size.play for each in line}
        haste = draw.uniform(0.6, 1.7)

        def paths(share):
            eased = (1 - np.cos(np.pi * share**haste)) / 2
            shaking = np.sin(2 * np.pi * TREMOR_HERTZ * seconds * share) * np.sin(np.pi * share)
            start = self.places[cell] @ way
            along, moved = start + (end - start) * eased + TREMOR * shaking, {}
            for each in line[:-1]:
                along = np.maximum(along, self.places[each] @ way)
                across = np.interp(eased, (0, 0.3), (self.places[each] @ side, tracks[each]))
                moved[each] = np.outer(along, way) + np.outer(across, side)
                along = along + size.pitch - size.gap
            return moved

        changes, ends = self._watch(seconds, paths), paths(np.ones(1))
        for before, after in reversed(list(pairwise(line))):
            self.places[after], self.remanence[after] = ends[before][0], self.remanence[before]
        del self.places[cell], self.remanence[cell]
        self.hole = cell
        return changes

    def _watch(self, seconds, paths):
        """Every switch looks at its own times, and once more after the traps have stopped."""
        looks = [
            np.arange(self._random.uniform(0, period), seconds + period, period)
            for period in self._periods
        ]
        times = np.concatenate(looks)
        moving = paths(np.minimum(times / seconds, 1))
        magnets = np.tile(np.array(list(self.places.values())), (len(times), 1, 1))
        for number, cell in enumerate(self.places):
            if cell in moving:
                magnets[:, number] = moving[cell]
        flips, seen = [], np.split(magnets, np.cumsum([len(each) for each in looks]))
        for switch, (operate, release) in enumerate(self._thresholds):
            is_open = switch in self.open
            for time, field in zip(looks[switch], self._field(switch, seen[switch]), strict=True):
                if field > operate if is_open else field < release:
                    is_open = not is_open
                    flips.append((float(time), switch))
        changes = []
        for time, switch in sorted(flips):
            self.open ^= {switch}
            changes.append((time, self.open))
        return changes

    def _field(self, switch, magnets):
        """Fields add up, and a disc's is the same all round its axis."""
        apart = magnets - self._switches[switch]
        heights = np.rint(apart[..., 2] / _HEIGHTS[1]).astype(int)
        radii, share = np.divmod(np.hypot(apart[..., 0], apart[..., 1]) / _RADII[1], 1)
        near, far = (_field_table()[heights, radii.astype(int) + step] for step in (0, 1))
        return (near + (far - near) * share) @ [self.remanence[cell] for cell in self.places]


def _lies_between(one, cell, other):
    return all(min(a, b) <= at <= max(a, b) for a, at, b in zip(one, cell, other, strict=True))
