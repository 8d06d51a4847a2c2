"""The Sense HAT's cover, measured in the PDF against the sources in printing/cover.py."""

import math
from functools import cache

import pytest

from companion.games.kit import printouts
from companion.games.sirene import pages as sirene
from companion.games.sirene.board_file import built_in_board
from companion.games.trap import pages as trap
from companion.printing import palette
from companion.printing.area import PAPERS, Area, around
from companion.printing.paper import Paper
from companion.printing.parts import Parts
from companion.words.translator import Translator
from hardware.wiring import ROTATIONS, STICK, stick_controls
from harness.printing import Kit
from harness.rig import settings_from

# In the Astro Pi flight case's lid, whose y runs upward.
LOWER_LEFT_SCREW, LID_WINDOW, LID_STICK = (9.83, -28.29), (29.33, -3.54), (59.33, -24.79)
LID_WINDOW_SIZE = (33.1, 36.4)
KEYS = {103: (0, -1), 106: (1, 0), 108: (0, 1), 105: (-1, 0)}
"""Which way the stick moves for each key, with the header at the top."""


@pytest.fixture(scope="module")
def cover(tmp_path_factory):
    @cache
    def draw(size="a4", rotation=0):
        parts = Parts.of(settings_from(f'lights.build = "sense-hat"\nmatrix.rotation = {rotation}'))
        paper, badges = Paper(size, Translator("en")), []
        draw_badge = paper.badge
        paper.badge = lambda picture, box: (badges.append((picture, box)), draw_badge(picture, box))
        printouts(None, parts)[-1].draw(paper)
        (path := tmp_path_factory.mktemp("cover") / "cover.pdf").write_bytes(paper.to_bytes())
        (page,) = Kit(path).pages
        page.badges = [(picture, box) for picture, box in badges if box.width == 9]
        return page

    return draw


def on_the_pi(page, x, y):
    """The roof is 1 mm larger all round than the Pi's 85 × 56 mm."""
    (roof,) = page.sized(87, 58)
    return roof.x + 1 + x, roof.y + 1 + y


def from_the_lid(page, x, y):
    """The screw is 3.5 mm from the Pi's left edge, and 3.5 + 49 from its top."""
    return on_the_pi(page, 3.5 + x - LOWER_LEFT_SCREW[0], 52.5 - (y - LOWER_LEFT_SCREW[1]))


@pytest.mark.parametrize("size", PAPERS)
def test_the_window_the_hole_and_the_ruler_are_to_scale(cover, size):
    page = cover(size)
    (window,), (hole, _) = page.sized(35, 38), page.squares(12)
    assert window.centre == pytest.approx(from_the_lid(page, *LID_WINDOW), abs=0.05)
    assert all(map(window.holds, around(window.centre, *LID_WINDOW_SIZE).corners))
    assert hole.centre == pytest.approx(from_the_lid(page, *LID_STICK), abs=0.05)
    front_fold = on_the_pi(page, 0, 57)[1]
    assert front_fold - (hole.y + hole.height) > 1.9
    assert len(page.sized(100, 0)) == 1


def test_the_walls_are_as_high_as_each_other_and_leave_room_for_the_plugs(cover):
    page = cover()
    (shell,) = page.sized(20 + 87, 20 + 58 + 20)
    left, top = on_the_pi(page, 0, 0)
    corners = {(round(x - left, 1), round(y - top, 1)) for x, y in shell.points}
    assert (shell.x, shell.y) == pytest.approx((left - 21, top - 21), abs=0.05)
    start, end = sorted(x for x, y in corners if y == 57 + 20 - 14)
    # The power socket of a Pi 3 and of a Pi 4, and the audio socket or a Zero's power.
    assert all(start < socket - 6.5 and socket + 6.5 < end for socket in (10.6, 11.2, 54))
    start, end = sorted(y for x, y in corners if x == -1 - 20 + 8)
    assert start < 28 - 6 < 28 + 6 < end  # The memory card.


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_the_collar_hides_no_light_and_each_finding_lies_the_way_that_reports_it(cover, rotation):
    page = cover(rotation=rotation)
    (window,), (hole, centre) = page.sized(35, 38), [each.centre for each in page.squares(12)]
    lights = Area(window.x + centre[0] - hole[0], window.y + centre[1] - hole[1], 35, 38)
    (edge,) = (shape for shape in page.squares(72) if shape.fill is None)
    assert edge.points[0] == pytest.approx(lights.at(1, 1), abs=0.05)
    drawn = [*edge.points, *(corner for _, box in page.badges for corner in box.corners)]
    assert all(x > lights.right - 0.05 or y > lights.bottom - 0.05 for x, y in drawn)
    assert all(math.dist(point, centre) < 36.05 for point in drawn)

    games = trap.reports(), sirene.reports(built_in_board("lagoon"))
    for picture, box in page.badges:
        dx, dy = box.centre[0] - centre[0], box.centre[1] - centre[1]
        key = max(KEYS, key=lambda key: KEYS[key][0] * dx + KEYS[key][1] * dy)
        pushed = stick_controls(rotation)[f"key {key} on {STICK}"]
        is_diagonal = min(abs(dx), abs(dy)) > 15
        reported = (picture, None if is_diagonal else pushed)
        assert reported in [(each.picture, each.arrow) for each in games[math.hypot(dx, dy) > 25]]
    assert len(page.badges) == len(games[0]) + len(games[1]) - 1  # All but the prince.
    assert len([each for each in page.squares(9) if each.fill == palette.NIGHT]) == len(page.badges)
