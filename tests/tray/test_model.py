"""The printed parts, as OpenSCAD renders them."""

import io
import math
from functools import cache
from itertools import pairwise, product

import pytest
import trimesh
from manifold3d import Manifold, Mesh

from companion.cells import cell_place
from companion.games.trap.rules import CELLS, PUSHES
from harness.tray.model import SOURCE, dimensions, openscad

pytestmark = pytest.mark.slow

PRINTER = 220
SMALL_PARTS_CYLINDER = 31.7
HAIR = 0.02  # Parts that rest on each other are held this far apart.


@cache
def mesh(part):
    # The deck takes a minute with round circles. An octagon is as wide along both tracks.
    stl = openscad("asciistl", part=part, facets=8 if part in ("deck", "base") else 24)
    return trimesh.load_mesh(io.BytesIO(stl), file_type="stl")


def as_solid(surface):
    made = Manifold(Mesh(surface.vertices.astype("float32"), surface.faces.astype("uint32")))
    assert made.volume() > 0
    return made


@cache
def solid(part):
    return as_solid(mesh(part))


def centre(cell):
    x, y = cell_place(cell)
    return (x - 2) * dimensions().pitch, (2 - y) * dimensions().pitch


def on_deck(shape, cell, x=0, y=0, z=HAIR):
    across, up = centre(cell)
    return shape.translate((across + x, up + y, dimensions().deck_height + z))


def counter_in(cell):
    return solid("counter").translate((*centre(cell), dimensions().counter_seat + HAIR))


def collide(one, other):
    return (one ^ other).volume() > 1e-6


@cache
def swept(x, y):
    """All the room that a trap takes on its way by (x, y). Each slice of it is convex."""
    heights = sorted(set(mesh("trap").vertices[:, 2]))
    room = Manifold()
    for low, high in pairwise(heights):
        piece = solid("trap").trim_by_plane((0, 0, 1), low).trim_by_plane((0, 0, -1), -high)
        room += Manifold.batch_hull([piece, piece.translate((x, y, 0))])
    return room


@pytest.mark.parametrize("part", ["deck", "base", "trap", "counter"])
def test_each_part_is_one_watertight_solid_that_fits_the_printer(part):
    assert mesh(part).is_volume
    assert sum(body.volume() > 0 for body in solid(part).decompose()) == 1
    assert max(mesh(part).extents) < PRINTER
    guide = (SOURCE.parents[1] / "docs" / "builders/tray.md").read_text(encoding="utf-8")
    assert " × ".join(f"{length:.0f}" for length in mesh(part).extents) in guide


def test_the_magnet_is_sealed_in_a_trap_too_big_to_swallow():
    size = dimensions()
    cavity, outside = sorted(mesh("trap").split(), key=lambda surface: surface.volume)
    assert cavity.volume < 0, "a closed surface that faces inwards"
    magnet = Manifold.cylinder(size.magnet_height, size.magnet_diameter / 2, -1, 96)
    assert not collide(magnet.translate((0, 0, size.skin + HAIR)), solid("trap"))
    wall = 1.5
    walled = Manifold.cylinder(
        size.magnet_height + size.magnet_room + 2 * wall,
        size.magnet_diameter / 2 + size.magnet_room + wall,
    )
    assert (walled.translate((0, 0, size.skin - wall)) - as_solid(outside)).is_empty()
    assert min(mesh("trap").extents[:2]) > SMALL_PARTS_CYLINDER


def test_every_legal_push_clears_the_deck_the_counters_and_the_other_traps():
    size = dimensions()
    fixed = sum(map(counter_in, CELLS), solid("deck"))
    steps = set()  # A push moves each of its traps by one cell.
    for hole in CELLS:
        for pushed in PUSHES[hole]:
            (x, y), (to_x, to_y) = cell_place(pushed), cell_place(hole)
            way = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
            steps.add((pushed, way))
    assert len(steps) == 80
    for cell, (right, down) in steps:
        path = on_deck(swept(right * size.pitch, -down * size.pitch), cell)
        assert not collide(path, fixed), (cell, right, down)
        x, y = cell_place(cell)
        for other in CELLS:
            across, along = (a - b for a, b in zip(cell_place(other), (x, y), strict=True))
            in_the_way = (across, along) in ((0, 0), (right, down))
            if not in_the_way and max(abs(across), abs(along)) <= 2:
                assert not collide(path, on_deck(solid("trap"), other)), (cell, other)


@pytest.mark.parametrize("side", [-1, 1])
def test_between_two_cells_the_posts_give_a_trap_its_play_and_no_more(side):
    half, play = dimensions().pitch / 2, dimensions().play
    for off, blocked in ((play - 0.1, False), (play + 0.1, True)):
        for x, y in ((half, side * off), (side * off, half)):
            assert collide(on_deck(solid("trap"), "c3", x, y), solid("deck")) is blocked


def test_the_rim_stops_a_trap_and_no_well_swallows_one():
    size = dimensions()
    for cell, x, y in (("a3", -1, 0), ("e3", 1, 0), ("c1", 0, 1), ("c5", 0, -1)):
        assert collide(on_deck(solid("trap"), cell, x, y), solid("deck"))
    for step, side in product(range(8), (-1, 1)):
        sunk = on_deck(solid("trap"), "c3", size.pitch * step / 8, z=-0.1) ^ solid("deck")
        assert not sunk.trim_by_plane((0, side, 0), size.pitch / 3).is_empty(), "held on each side"


def test_any_trap_lifts_straight_off():
    outline = Manifold.extrude(solid("trap").project(), 40)
    above_the_posts = solid("deck").trim_by_plane((0, 0, 1), dimensions().deck_height + 2.5)
    for cell in CELLS:
        assert not collide(on_deck(solid("trap"), cell), solid("deck"))
        assert not collide(on_deck(outline, cell), above_the_posts)
    neighbours = [on_deck(solid("trap"), cell) for cell in ("b3", "d3", "c2", "c4")]
    assert not collide(on_deck(outline, "c3"), sum(neighbours, Manifold()))


def test_a_counter_lies_in_each_cell_clear_of_the_deck():
    assert not any(collide(counter_in(cell), solid("deck")) for cell in CELLS)


def test_an_led_shines_up_through_an_open_cell_and_a_trap_closes_its_whole_well():
    size = dimensions()
    beam = Manifold.cube((size.led_window - 0.2, size.led_window - 0.2, 60), center=True)
    for cell in CELLS:
        assert not collide(on_deck(beam, cell, y=size.led_offset), solid("deck"))
    # Just under the traps' feet, the deck's openings are the wells.
    square = Manifold.cube((size.pitch, size.pitch, 1), center=True).slice(0)
    well, foot = square - solid("deck").slice(size.deck_height - HAIR), solid("trap").slice(HAIR)
    assert well.area() > math.pi * 10**2
    assert (well - foot).is_empty()
    slack = 5 * size.gap  # The end trap of a full row can wander this far.
    for x, y in product((-slack, slack), repeat=2):
        assert (well - solid("trap").project().translate((x, y))).is_empty()
