"""The layout of a game's one-page rule card: what to press, rules, lights and controls."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

from companion.outputs.frames import Frames
from companion.printing import palette
from companion.printing.area import TURNS, Area, around, polar
from companion.printing.paper import Paper
from companion.printing.parts import Parts
from companion.view.controls import how_to_choose, press
from companion.view.ink import DARK, PHASES
from companion.view.model import Option, View
from companion.view.moment import Moment, Status
from companion.view.picture import Picture
from companion.view.rings import Glow
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, Value, say
from hardware.wiring import DEFAULT_RING, Wiring

_COLUMNS, _GAP = 3, 2.5
_TEXT, _PICTURE, _ARROW_BUTTON = 9.5, 20.0, 12.0
_REPORT_HEIGHT, _BUTTONS_HEIGHT = 51.0, 23.0


class Example(Struct, frozen=True):
    """One picture of the lights, with its meaning."""

    leds: Sequence[int]
    meaning: Message
    on_the_ring: bool = False


class ExampleLights:
    """Makes examples with the code that drives the LEDs, on a matrix large enough for the game."""

    def __init__(self, parts: Parts, smallest_matrix: int) -> None:
        build = "max7219" if parts.monochrome else Wiring.build
        self.side = side = max(parts.matrix_size or Wiring.matrix_size, smallest_matrix)
        self._frames = Frames(Wiring(build=build, matrix_size=side, ring_size=0))
        self._parts = parts
        self.ring_size = parts.ring_size or DEFAULT_RING

    def on_matrix(self, shown: View | Picture, meaning: Message) -> Example:
        """Make an example of a view or a picture, at the instant when all that blinks is lit."""
        view = shown if isinstance(shown, View) else View(picture=shown, ring=Glow(DARK))
        cursor = view.prompt.cursor if view.prompt else None
        self._frames.render(Moment(view=view, status=Status(), since=0, cursor=cursor))
        return Example(self._frames.at(0)[0], meaning)

    def on_crowded_matrix(self, view: View, meaning: Message) -> Example:
        """Like `on_matrix`, but print a monochrome matrix's blinking LEDs in yellow."""
        leds = self.on_matrix(view, meaning).leds
        if self._parts.monochrome:
            cycles = zip(*(self._frames.at(phase)[0] for phase in range(PHASES)), strict=True)
            blinks = (0 < sum(map(bool, cycle)) <= PHASES / 2 for cycle in cycles)
            leds = [colour("yellow") if it else led for led, it in zip(leds, blinks, strict=True)]
        return Example(leds, meaning)

    def on_legend(self, legend: Picture) -> Example:
        """Make an example of the legend, which shows the arrow for each finding."""
        how = say("Press the arrow toward what you find.")
        if self._parts.only_go:
            how = say("Tap until the picture of what you find shows, then hold for a second.")
        elif self._parts.controls == "stick":
            how = say("Push the stick the way of what you find.")
        elif self._parts.controls == "buttons":
            how = say("Press the button of what you find.")
        advice = say(
            "The box keeps the turn and the score. While it waits, a bar at each edge of the lights"
            " stands for a finding, and the middle shows whose turn it is. {how}",
            how=how,
        )
        return self.on_matrix(legend, advice)

    def on_ring(self, view: View, meaning: Message) -> list[Example]:
        """Make an example of the ring, or none if the box has no ring."""
        inks = view.ring.draw(self.ring_size)
        leds = [(ink.mono if self._parts.monochrome else ink.colours)[0] for ink in inks]
        return [Example(leds, meaning, on_the_ring=True)] if self._parts.ring_size else []


class RuleCard(Struct, frozen=True, kw_only=True):
    """What a game's card says."""

    title: Message
    aim: Value
    rules: Mapping[Sprite, Message]
    """Each rule, keyed by its picture. An asterisk marks one that is not the publisher's."""
    examples: Sequence[Example]
    legend: Example
    """What the matrix shows while it waits for a finding, with score only."""
    reports: Sequence[Option]
    """The findings that score only asks for. The big button reports the one with no arrow."""


def draw_card(paper: Paper, card: RuleCard, parts: Parts) -> None:
    """Add the card's page."""
    body = paper.page(card.title, card.aim)
    rows = math.ceil(len(card.examples) / _COLUMNS)
    lights_height = 8 + rows * (_PICTURE + _GAP) - _GAP
    below = lights_height + _REPORT_HEIGHT + _BUTTONS_HEIGHT + 3 * _GAP
    report, rest = body.cut_top(_REPORT_HEIGHT, _GAP)
    rules, rest = rest.cut_top(body.height - below, _GAP)
    lights, buttons = rest.cut_top(lights_height, _GAP)
    legend, report = paper.section(say("On your own board"), report).cut_top(_PICTURE, 1.5)
    picture, words = legend.cut_left(_PICTURE, 3)
    _draw_matrix(paper, card.legend.leds, picture)
    paper.paragraph(card.legend.meaning, words, 11.5, middle=True)
    _draw_reports(paper, card.reports, parts, report)
    _draw_rules(paper, card.rules, paper.section(say("How to play"), rules))
    places = paper.section(say("What the lights mean"), lights).grid(_COLUMNS, rows, _GAP)
    for example, place in zip(card.examples, places, strict=False):
        picture, words = place.cut_left(_PICTURE, 2)
        (_draw_ring if example.on_the_ring else _draw_matrix)(paper, example.leds, picture)
        paper.paragraph(example.meaning, words, _TEXT, middle=True)
    _draw_controls(paper, parts, paper.section(say("The controls"), buttons))


def _draw_rules(paper: Paper, rules: Mapping[Sprite, Message], box: Area) -> None:
    box, footnote = box.cut_top(box.height - 4, 0.5)
    columns, rows = box.grid(2, gap=5), math.ceil(len(rules) / 2)
    places = [place for column in columns for place in column.grid(1, rows, 1)]
    side = min(places[0].height - 1.5, 14)
    numbered = [(f"{number}.", text) for number, text in enumerate(rules.values(), start=1)]
    size = paper.size_to_fit(numbered, places[0].cut_left(side, _GAP)[1], 11.5)
    for sprite, text, place in zip(rules, numbered, places, strict=False):
        picture, words = place.cut_left(side, _GAP)
        paper.badge(sprite, around(picture.centre, side))
        paper.paragraph(text, words, size, middle=True)
    ours = say("* Our own rule, where the publisher's are silent.")
    paper.label(ours, footnote, 8, colour=palette.GREY, align="R")


def _draw_matrix(paper: Paper, leds: Sequence[int], box: Area) -> None:
    side, panel = math.isqrt(len(leds)), box.inset(box.width * 0.07)
    paper.rectangle(box, fill=palette.NIGHT, radius=box.width * 0.08)
    for light, led in zip(leds, panel.grid(side, side, panel.width / side / 7), strict=True):
        paper.rectangle(led, fill=palette.as_led(light))


def _draw_ring(paper: Paper, leds: Sequence[int], box: Area) -> None:
    radius = box.width * 0.39
    paper.circle(box.centre, box.width, fill=palette.NIGHT)
    paper.circle(box.centre, box.width * 0.56, fill=palette.WHITE)
    size = min(box.width * 0.14, 0.85 * math.tau * radius / len(leds))
    for number, led in enumerate(leds):
        paper.circle(polar(box.centre, radius, number / len(leds)), size, fill=palette.as_led(led))


def _draw_reports(paper: Paper, reports: Sequence[Option], parts: Parts, box: Area) -> None:
    groups = {way: [each for each in reports if each.arrow == way] for way in (*TURNS, None)}
    by_arrow = {arrow: options for arrow, options in groups.items() if options}
    button = 0 if parts.only_go else _ARROW_BUTTON + 2
    slot = min((box.width - len(by_arrow) * (button + _GAP) + _GAP) / len(reports), 30)
    for arrow, options in by_arrow.items():
        group, box = box.cut_left(button + slot * len(options), _GAP)
        paper.rectangle(group, fill=palette.PANEL, radius=2.5)
        place = around((group.x + 2 + _ARROW_BUTTON / 2, group.at(0, 0.4)[1]), _ARROW_BUTTON)
        if button:
            _draw_button(paper, place, arrow or "•", parts)
        for option, at in zip(options, group.cut_left(button)[1].grid(len(options)), strict=True):
            paper.badge(option.picture, around(at.at(0.5, 0.4), 14))
            paper.label(option.label, around(at.at(0.5, 0.85), at.width - 1, 3), 9)


def _draw_controls(paper: Paper, parts: Parts, box: Area) -> None:
    hold = "3 s", say("Hold for three seconds: open the menu, where you can undo.")
    entries: list[tuple[str, Value]] = [
        ("", (how_to_choose(parts.controls), say("Amber corners: not that way."))),
        ("•", say("{press} to confirm, or to spin.", press=press(parts.controls))),
        ("Menu", say("Opens the menu. With real pieces, press it twice to undo."))
        if parts.has_back
        else hold,
    ]
    if parts.only_go:
        take = say("Hold for a second, and let go: take that choice.")
        entries = [("•", say("Tap: go to the next choice, or spin.")), ("1 s", take), hold]
    for (name, meaning), place in zip(entries, box.grid(_COLUMNS, gap=_GAP), strict=True):
        picture, words = place.cut_left(box.height, 2)
        paper.paragraph(meaning, words, _TEXT, middle=True)
        if name:
            _draw_button(paper, picture.inset(1), name, parts)
            continue
        for side, turns in TURNS.items():
            centre = polar(picture.centre, picture.width * 0.32, turns)
            _draw_button(paper, around(centre, picture.width * 0.36), side, parts)


def _draw_button(paper: Paper, box: Area, name: str, parts: Parts) -> None:
    """Draw an arrow, the big button (•) or a named button. Only wired arrows have colours."""
    shade = palette.BUTTONS.get(name, palette.GREY) if parts.controls == "buttons" else palette.GREY
    paper.circle(box.centre, box.width, fill=shade)
    if name in TURNS:
        paper.arrow(box.centre, box.width * 0.55, TURNS[name], palette.legible_on(shade))
    elif name == "•":
        paper.circle(box.centre, box.width * 0.35, fill=palette.WHITE)
    else:
        paper.label(name, box.inset(1), 11, face="title", colour=palette.WHITE)
