"""The fold-up cover for a Pi with a Sense HAT, and the collar round its stick.

Places on the Pi are in millimetres from its top left corner, with the header at the top.
No measure comes from a drawing of the Sense HAT itself:

- Its screws are 58 × 49 apart and 3.5 from the edges, in Raspberry Pi's HAT drawing.
- The window and the stick are measured from those screws, in the model of the lid of the Astro Pi
  flight case, which was made for the first Sense HAT. That window is 33.1 × 36.4.
- The stick's hole leaves 2 of card before the fold. The stick is 5 high, in Alps's SKRH data sheet.
- Not confirmed: the Pi's 85 × 56 and the gaps for its sockets, which come from published models of
  a Pi 4; and the walls, which allow for USB sockets 16 high and stand-offs of about 11.
"""

from collections.abc import Sequence

from companion.printing import palette
from companion.printing.area import TURNS, Area, Point, around, polar
from companion.printing.paper import Paper
from companion.view.model import Option
from companion.words.message import Message, say

Reports = Sequence[tuple[Message, Sequence[Option]]]
"""Each game's title, and the findings that its players report with score only."""

_ROOF = Area(0, 0, 85, 56).inset(-1)
_WINDOW = around((23, 27.75), 35, 38)
_STICK, _FINGER_HOLE = (53, 49), 12
_WALL, _TAB = 20, 10
_PLUGS, _PLUG_HEIGHT = (3, 62), 14
"""The gap in the front wall, for every model's power, video and audio plugs."""
_CARD_SLOT, _SLOT_HEIGHT = (16, 40), 8
_RINGS = ((19.5, palette.SAND), (30.5, palette.WATER))
"""The radius and colour of each game's ring on the collar."""
_RING_WIDTH, _FINDING = 11, 9
_STEPS = (
    say("Print on thin card. Cut out both pieces along the black lines, and the parts marked ×."),
    say(
        "Fold the three walls down along the dashes. Fold the two grey tabs inward,"
        " and glue them inside the short wall. Its gap is for the memory card."
    ),
    say(
        "Glue the collar on the pale shape, hole on hole, with its notch at the window's corner."
        " It sticks out in front."
    ),
    say(
        "Switch the Pi off. Lower the cover over it, with the lights in the window, the stick in"
        " the hole and the USB sockets at the open end. To hold it, put loops of sticky tape"
        " between the roof and the black connector behind the lights."
    ),
)


def draw_cover(paper: Paper, reports: Reports, rotation: int) -> None:
    """Add the cover's page, for a HAT whose picture is turned by `rotation` degrees."""
    note = say("Print at 100%, and check the ruler. Use card, never foil, and leave the gaps open.")
    body = paper.ruler(paper.page(say("Cover for a Pi with a Sense HAT"), note))
    pieces, rest = body.cut_top(_ROOF.height + 2 * _WALL, gap=6)
    _draw_shell(paper, (pieces.x + _WALL + 1, pieces.y + _WALL + 1))
    _draw_collar(paper, (pieces.right - 37, pieces.y + 49), reports, -rotation / 360)
    steps, legend = rest.cut_top(83, gap=3)
    words, sketch = paper.section(say("How to make it"), steps).cut_left(92, gap=6)
    paper.steps(_STEPS, words)
    _draw_sketch(paper, sketch)
    how = say("Push the stick toward the picture of what you find, on your game's ring")
    key = paper.section(how, legend).grid(1, len(reports), gap=1)
    for (title, options), (_, shade), row in zip(reports, _RINGS, key, strict=True):
        paper.rectangle(row, fill=shade, radius=2)
        name, *places = row.inset(1.5).grid(6)
        paper.label(title, name, 10, face="bold", align="L")
        for option, place in zip(options, places, strict=False):
            picture, words = place.cut_left(place.height, gap=1.5)
            paper.badge(option.picture, picture)
            paper.paragraph(option.label, words, 9.5, middle=True)


def _draw_shell(paper: Paper, pi: Point) -> None:
    """Draw the roof with its walls laid flat. The USB end has no wall, for plugs and for air."""

    def placed(points: Sequence[Point]) -> list[Point]:
        return [(pi[0] + x, pi[1] + y) for x, y in points]

    left, top, right, bottom = _ROOF.x, _ROOF.y, _ROOF.right, _ROOF.bottom
    back, front, end = top - _WALL, bottom + _WALL, left - _WALL
    plugs, slot = front - _PLUG_HEIGHT, end + _SLOT_HEIGHT
    outline = [
        *((left, top), (left, back), (right, back), (right, front)),
        *((_PLUGS[1], front), (_PLUGS[1], plugs), (_PLUGS[0], plugs), (_PLUGS[0], front)),
        *((left, front), (left, bottom), (end, bottom)),
        *((end, _CARD_SLOT[1]), (slot, _CARD_SLOT[1]), (slot, _CARD_SLOT[0]), (end, _CARD_SLOT[0])),
        (end, top),
    ]
    paper.polygon(placed(outline), fill=palette.WAVE, line=palette.BLACK, weight=0.4)
    paper.polygon(placed(_ROOF.corners), fill=palette.SEA)
    for near, far, inward in ((top, back, -3), (bottom, front, 3)):
        tab = [(left, near), (left - _TAB, near + inward), (left - _TAB, far - inward), (left, far)]
        paper.polygon(placed(tab), fill=palette.RULE)
        paper.line(*placed(tab), colour=palette.BLACK, weight=0.4)
        (middle,) = placed([(left - _TAB / 2, (near + far) / 2)])
        paper.label(say("glue"), around(middle, _TAB - 1, 4), 8)
    for fold in (((left, back), (left, front)), _ROOF.corners[:2], _ROOF.corners[2:]):
        paper.fold(*placed(fold))
    stick, corner = placed([_STICK, _WINDOW.at(0, 0)])
    footprint = [(x, min(y, pi[1] + bottom - 0.5)) for x, y in _notched_circle(stick, 33)]
    paper.polygon(footprint, fill=palette.paler(palette.SEA, 0.7))
    paper.label(say("collar"), around((stick[0] + 10, stick[1] - 17), 24, 5), 11)
    window = Area(*corner, _WINDOW.width, _WINDOW.height)
    paper.rectangle(window, fill=palette.WHITE, line=palette.BLACK, weight=0.4)
    paper.label("×", window, 24)
    _draw_finger_hole(paper, stick)


def _draw_finger_hole(paper: Paper, centre: Point) -> None:
    paper.circle(centre, _FINGER_HOLE, fill=palette.WHITE, line=palette.BLACK, weight=0.4)
    paper.label("×", around(centre, _FINGER_HOLE), 24)


def _notched_circle(stick: Point, radius: float) -> list[Point]:
    """Return a circle round the stick, less the corner that would hide the window."""
    x, y = stick[0] + _WINDOW.right - _STICK[0], stick[1] + _WINDOW.bottom - _STICK[1]
    rise, reach = (radius**2 - (x - stick[0]) ** 2) ** 0.5, (radius**2 - (y - stick[1]) ** 2) ** 0.5
    circle = (polar(stick, radius, step / 120) for step in range(-15, 105))
    arc = [point for point in circle if point[0] > x or point[1] > y]
    return [(x, y), (x, stick[1] - rise), *arc, (stick[0] - reach, y)]


def _draw_collar(paper: Paper, centre: Point, reports: Reports, upright: float) -> None:
    """Draw the collar. `upright` is the players' up, in turns clockwise from the header."""
    edge = _notched_circle(centre, _RINGS[-1][0] + _RING_WIDTH / 2)
    for radius, shade in reversed(_RINGS):
        paper.polygon(_notched_circle(centre, radius + _RING_WIDTH / 2), fill=shade)
    paper.polygon(_notched_circle(centre, _RINGS[0][0] - _RING_WIDTH / 2), fill=palette.WHITE)
    paper.polygon(edge, line=palette.BLACK, weight=0.4)
    _draw_finger_hole(paper, centre)
    for turns in TURNS.values():
        paper.arrow(polar(centre, _FINGER_HOLE / 2 + 2.3, turns), 3.8, turns, palette.INK)
    for (title, options), (radius, _) in zip(reports, _RINGS, strict=True):
        with paper.turned(centre, 0.125):
            paper.label(title, around(polar(centre, radius, 0), radius, 4), 7.5, face="bold")
        for arrow in (*TURNS, None):
            findings = [each for each in options if each.arrow == arrow]
            turns = (TURNS[arrow] + upright) % 1 if arrow else 0.39
            # On the left the window is in the way, so the pictures start below its corner.
            first = -3.2 if turns == TURNS["left"] else (len(findings) - 1) * 5
            for number, finding in enumerate(findings):
                middle = polar(centre, radius if arrow else radius - 1, turns)
                place = polar(middle, first - 10 * number, turns + 0.25)
                with paper.turned(place, upright):
                    paper.badge(finding.picture, around(place, _FINDING))
                if not arrow:
                    beside = around(polar(centre, radius - 1, 0.335), 12, 4)
                    paper.label(say("press"), beside, 9, face="bold")


def _draw_sketch(paper: Paper, box: Area) -> None:
    """Draw the finished cover, seen from the front left."""

    def seen(points: Sequence[Point], drop: float = 0) -> list[Point]:
        return [
            (box.x + 4 + 0.68 * x + 0.36 * y, box.y + 17 - 0.17 * x + 0.42 * y + 0.62 * drop)
            for x, y in points
        ]

    corners, pale = _ROOF.corners, palette.paler(palette.WAVE, 0.4)
    slot, plugs = [(_ROOF.x, y) for y in _CARD_SLOT], [(x, _ROOF.bottom) for x in _PLUGS]
    walls = ((corners[::3], 0, palette.WAVE), (corners[2:], 0, pale))
    gaps = ((slot, _WALL - _SLOT_HEIGHT, palette.GREY), (plugs, _WALL - _PLUG_HEIGHT, palette.GREY))
    for edge, drop, shade in (*walls, *gaps):
        paper.polygon([*seen(edge, drop), *seen(edge[::-1], _WALL)], fill=shade, line=palette.INK)
    paper.polygon(seen(corners), fill=palette.SEA, line=palette.INK)
    paper.polygon(seen(_WINDOW.corners), fill=palette.NIGHT)
    for led in _WINDOW.inset(1.5).grid(8, 8, 1.2):
        paper.polygon(seen(led.corners), fill=palette.GOLD)
    for radius, shade in reversed(_RINGS):
        ring = _notched_circle(_STICK, radius + _RING_WIDTH / 2)
        paper.polygon(seen(ring), fill=shade, line=palette.GREY)
    hole = [polar(_STICK, _FINGER_HOLE / 2, step / 40) for step in range(40)]
    paper.polygon(seen(hole), fill=palette.NAMED["green"])
    paper.line(*seen([_STICK], 2), *seen([_STICK], -3), weight=1.8)
    notes = say("Finished. The power lead goes through the front gap, and USB plugs at the right.")
    paper.paragraph(notes, box.cut_top(box.height - 10)[1], 9.5, align="C")
