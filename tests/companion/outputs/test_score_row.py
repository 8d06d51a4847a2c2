"""Whose turn it is and every score, read from the bytes that each kind of display is sent."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.config.schema import Display
from companion.outputs.score_row import Score, score_rows
from companion.outputs.serial_display import SerialDisplay
from companion.outputs.text import lay_out
from companion.words.message import say
from companion.words.names import child_name, name_problem, tidy_name
from companion.words.translator import LANGUAGES, Translator
from firmware_bridge.dialects import DIALECTS
from firmware_bridge.screen import Size
from harness.displays import ONE_WAY_MODELS
from harness.rig import Rig

AWKWARD = [
    "Marie-Charlotte",
    "Marie-Claire",
    "Léa",
    "Lea",
    "Оля",
    "李明李明李明李明",
    "🦄",
    "Léa 2",
]
TYPED = st.text(st.characters(categories=["Ll", "Lu", "Lo", "Nd", "So", "Pd", "Zs"]), max_size=24)
NAMES = st.sampled_from(AWKWARD) | TYPED.map(tidy_name).filter(lambda name: not name_problem(name))
DISPLAYS = st.one_of(
    st.tuples(st.just("serlcd"), st.sampled_from([16, 20]), st.sampled_from([1, 2, 4])),
    st.tuples(st.just("matrix-orbital"), st.integers(8, 40), st.integers(1, 4)),
    st.tuples(st.just("ansi"), st.integers(12, 80), st.integers(1, 24)),
)
SCORES = ("0+0", "2+11", "4+7", "1+23")


@pytest.fixture(scope="module")
def moments():
    with Rig().drawing_only_when_looked_at() as rig:
        recorded = rig.record()
        rig.start("sirene", real=True)
        while rig.ask != "found":
            rig.press("go")
    return list({repr((m.view.news, m.task)): m for _, m in recorded if m.view.hands}.values())


class Port:
    """In the mirror's place: it paints at once, and a model of the display decodes the bytes."""

    def __init__(self, _port, dialect, size, baud):
        self.dialect, self.size, self.model = DIALECTS[dialect], size, ONE_WAY_MODELS[dialect](size)
        self.model.feed(self.dialect.greeting)

    def show(self, layout):
        self.model.feed(self.dialect.paint(layout(self.size), self.size))


def test_the_mover_and_every_score_show_within_a_few_seconds(moments, monkeypatch):
    monkeypatch.setattr("companion.outputs.serial_display.Mirror", Port)

    @settings(derandomize=True, max_examples=250, deadline=None, database=None)
    @given(
        st.lists(NAMES, min_size=2, max_size=4),
        DISPLAYS,
        st.sampled_from(LANGUAGES),
        st.integers(0, 99),
        st.booleans(),
    )
    def check(names, display, language, luck, is_busy):
        dialect, columns, rows = display
        moment, mover = moments[luck % len(moments)], luck % len(names)
        hands = tuple(
            replace(
                moment.view.hands[0],
                player=child_name(name, "", say("Red")),
                score=SCORES[seat],
                active=seat == mover,
            )
            for seat, name in enumerate(names)
        )
        moment = replace(moment, view=replace(moment.view, hands=hands), since=luck)
        described = Display(dialect=dialect, columns=columns, rows=rows)
        output, screens, now = SerialDisplay("", described, Translator(language)), [], luck
        while now <= luck + (4 if rows > 1 and columns >= 16 else 5):
            due = output.show(replace(moment, since=now) if is_busy else moment, now)
            screens.append("\n".join(output.mirror.model.lines()))
            now = now + 0.4 if is_busy else due
        assert all(any(score in screen for screen in screens) for score in SCORES[: len(names)])
        marked = [re.findall(r">[^>\n+]*?(\d\+\d+)", screen) for screen in screens]
        each = all if rows > 1 and columns >= 16 else any
        assert each(found == [SCORES[mover]] for found in marked)
        assert output.mirror.model.faults == []

    check()


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        (["Marie-Charlotte", "Olya"], [">Marie 0  Olya 1"]),
        (["Marie-Charlotte", "Marie-Claire"], [">Marih 0 Maril 1"]),
        (["Lea", "Lea"], [">Le1 0  Le2 1"]),
        (["Marie-Charlotte", "Tom", "Ana"], [">Marie-C 0 T1 A2"]),
        (["Mia", "Max", "Tom", "Ana"], [">Mi 0 Ma 1 T2 A3"]),
    ],
)
def test_short_names_still_tell_the_players_apart(names, rows):
    scores = [Score(name, str(seat), seat == 0) for seat, name in enumerate(names)]
    assert score_rows(scores, 16) == rows


def test_a_spinner_with_turns_and_no_scores_still_says_whose_turn_it_is():
    with Rig() as rig:
        rig.start("sirene", turns_only=True)
        assert lay_out(rig.moment, Translator("en"), Size(16, 2))[0] == ">Pink  Sky Blue"
        rig.press("go")
        assert lay_out(rig.moment, Translator("en"), Size(16, 2))[0] == "Pink  >Sky Blue"
