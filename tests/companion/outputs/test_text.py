import re

import pytest
from msgspec.structs import replace

from companion.outputs.text import lay_out
from companion.table.inputs import ApplyFix
from companion.words.translator import Translator
from firmware_bridge.screen import Size, plain
from harness.rig import ENGLISH, Rig
from harness.tour import take_the_tour


@pytest.fixture(scope="module")
def moments():
    with Rig().drawing_only_when_looked_at() as rig:
        recorded = rig.record()
        take_the_tour(rig)
    words = {
        repr((m.view.turn, m.view.news, m.task, [h.score for h in m.view.hands])): m
        for _, m in recorded
    }
    return list(words.values())


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("size", [Size(16, 2), Size(20, 4)])
def test_what_matters_most_fits_whole_and_no_word_is_cut(moments, language, size):
    translate = Translator(language)

    def text(message):
        return plain(translate(message))

    for moment in moments:
        view, lines = moment.view, lay_out(moment, text, size)
        screen = " ".join(lines)
        assert len(lines) <= size.rows
        assert all(len(line) <= size.columns and line[0] not in "!?:" for line in lines)
        if view.prompt and view.prompt.ask == "over":
            pages = (" ".join(lay_out(moment, text, size, page)) for page in range(8))
            assert set(text(view.turn).split()) <= set(" ".join(pages).split())
        elif foremost := moment.task or view.news:
            numbers = range(1 if text(foremost) in screen else 8)
            pages = dict.fromkeys(" ".join(lay_out(moment, text, size, page)) for page in numbers)
            assert set(text(foremost).split()) <= set(" ".join(pages).split())
            assert text(foremost) in screen or not moment.task or size.rows == 2
        if view.prompt and view.hands:
            mover = text(next(hand.player for hand in view.hands if hand.active))
            assert mover in screen or f">{mover[0]}" in screen
        if size.rows == 4 and view.hands:
            assert re.findall(r"\d+(?:\+\d+)?", lines[-1]) == [
                h.score for h in view.hands if h.score
            ]


@pytest.mark.parametrize("name", ["Léa", "Bleu ciel", "Marie-Antoinette"])
def test_two_lines_say_who_has_won_however_long_the_name(name):
    with Rig().drawing_only_when_looked_at() as rig:
        rig.start("trap", score_only=True, names={"red": name}).player.submit(
            ApplyFix("held red 11")
        )
        rig.pick("red")
    pages = (lay_out(rig.moment, Translator("fr"), Size(16, 2), page)[1] for page in range(2))
    assert f"{name} gagne" in " ".join(pages)


def test_the_three_sizes_of_one_moment():
    with Rig() as rig:
        rig.start("trap", 1).pick("c3")
    assert lay_out(rig.moment, ENGLISH, Size(16, 2)) == [">White 1  Red 0", "Push a trap"]
    assert lay_out(rig.moment, Translator("fr"), Size(20, 4)) == [
        "À toi, Blanc",
        "Un pion blanc !",
        "À toi de pousser",
        ">Blanc 1  Rouge 0",
    ]
    assert lay_out(rig.moment, ENGLISH, Size(80, 24))[-6:] == [
        "    a  b  c  d  e ",
        " 1  #  # (#) #  # ",
        " 2  #  # [#] #  # ",
        " 3 (#)(#)   (#)(#)",
        " 4  #  # (#) #  # ",
        " 5  #  # (#) #  # ",
    ]


def test_no_result_is_told_before_the_spinner_stops():
    with Rig() as rig:
        moments = rig.start("sirene").record()
        before = rig.moment
        rig.press("go")
    spinning = [moment for _, moment in moments if moment.ring.moving]
    assert len(spinning) > 24
    for moment in spinning:
        assert lay_out(moment, ENGLISH, Size(20, 4)) == ["Pink to play", ">Pink 0+0  S0+0"]
        # That the press can be undone says nothing of its result.
        assert moment.status == replace(before.status, can_undo=True)
        assert all(each in before.speech for each in moment.speech)
