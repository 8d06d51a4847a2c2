"""Frames to draw, and a way to see them."""

import random
from contextlib import closing

from hardware.lights import open_lights
from hardware.simulator import Simulator
from hardware.wiring import Wiring


def undimmed(**fields):
    """A wiring whose colours reach the wire unchanged."""
    return Wiring(brightness=1.0, max_milliamps=100_000, faintest=1, **fields)


def noise(wiring, seed=1):
    """A matrix and a ring with no symmetry; on the monochrome build about half is lit."""
    chance = random.Random(seed)
    colours = [chance.randrange(2 if wiring.monochrome else 1 << 24) for _ in range(wiring.leds)]
    return colours[: wiring.matrix_leds], colours[wiring.matrix_leds :]


def flat(seen):
    return [colour for row in seen.matrix for colour in row], seen.ring


def lit(frame):
    return tuple([bool(colour) for colour in part] for part in frame)


def seen(wiring, frame, level=1.0, really=None):
    """What `frame` looks like when the driver believes `wiring`, on LEDs wired as `really`."""
    simulator = Simulator()
    with closing(open_lights(wiring, simulator)) as lights:
        lights.show(*frame, level)
        return flat(simulator.look(really or wiring))


def written(wiring, frame):
    """The writes that one frame takes, and the clock they were sent at."""
    simulator, writes = Simulator(), []
    with closing(open_lights(wiring, simulator)) as lights:
        simulator.bus.on_write = writes.append
        lights.show(*frame)
        return list(writes), simulator.bus.hz
