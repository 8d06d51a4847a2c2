"""The lid's template, measured in the PDF."""

import math
from itertools import combinations

import pytest

from companion.config.reading import read_settings
from companion.games.kit import lid_for
from companion.games.sirene.art import spinner_of
from companion.games.sirene.board_file import built_in_board
from companion.printing import palette
from companion.printing.area import PAPERS
from companion.printing.lid import arcs, draw_lid
from companion.printing.paper import Paper
from companion.printing.parts import Parts
from companion.wheel.spinner import sector_of_each_led
from companion.words.translator import Translator
from harness.printing import Kit, printed, run

LAGOON = built_in_board("lagoon")


@pytest.fixture
def lid(tmp_path):
    def draw(settings="", paper="a4", **sizes):
        (tmp_path / "settings.toml").write_text(settings)
        sheets = Paper(paper, Translator("en"))
        parts = Parts.of(read_settings(tmp_path / "settings.toml"), **sizes)
        draw_lid(sheets, lid_for(LAGOON, parts), parts)
        (tmp_path / "lid.pdf").write_bytes(sheets.to_bytes())
        return Kit(tmp_path / "lid.pdf").pages

    return draw


def window(page, side):
    (found,) = (shape for shape in page.squares(side) if shape.dashed)
    return found


@pytest.mark.parametrize("paper", PAPERS)
def test_the_reference_build_is_to_scale_on_either_paper(lid, paper):
    (page,) = lid(paper=paper)
    (go,) = (hole for hole in page.squares(30) if hole.fill == 0xFFFFFF)
    assert window(page, 80)
    assert len(page.sized(100, 0)) == 1
    assert len(page.squares(24)) == 5
    reaches = [math.dist(led.centre, go.centre) for led in page.squares(5)]
    assert reaches == pytest.approx([29.5] * 24, abs=0.02)


@pytest.mark.parametrize(
    ("settings", "side", "cell", "starts"),
    [
        ("", 80, 10, [0, 10, 20, 30, 40]),
        ("[matrix]\nsize = 5", 50, 10, [0, 10, 20, 30, 40]),
        ("[matrix]\nsize = 16", 160, 20, [10, 40, 70, 100, 130]),
        ('[lights]\nbuild = "max7219"', 32, 4, [0, 4, 8, 12, 16]),
    ],
)
def test_the_grid_lies_over_the_leds_of_the_traps(lid, settings, side, cell, starts):
    page = lid(settings)[0]
    frame = window(page, side)
    cells = {(round(box.x - frame.x, 1), round(box.y - frame.y, 1)) for box in page.squares(cell)}
    assert cells == {(x, y) for x in starts for y in starts}


def test_measured_parts_change_the_template(tmp_path):
    kit = printed(tmp_path, "--led-pitch", "8.2", "--ring-diameter", "78")
    pages = kit.titled("The lid")
    assert window(pages[0], 65.6)
    tops = [led.y for page in pages for led in page.squares(5)]
    assert max(tops) - min(tops) == pytest.approx(78, abs=0.02)


@pytest.mark.parametrize(
    ("settings", "sizes", "buttons"),
    [
        ("", {"led_pitch": 21, "ring_diameter": 162}, 6),
        ("", {"led_pitch": 2, "ring_diameter": 20}, 6),
        ("[ring]\nsize = 0", {}, 6),
        ("[ring]\nsize = 16", {}, 6),
        ("[ring]\nsize = 100", {}, 6),
        ("[matrix]\nsize = 16", {}, 6),
        ("[matrix]\nsize = 0\n[buttons]\nonly_go = true", {}, 1),
    ],
)
def test_every_box_gets_its_holes_apart_and_on_the_page(lid, settings, sizes, buttons):
    found = 0
    for page in lid(settings, "letter", **sizes):
        holes = [hole for hole in page.squares(24) + page.squares(30) if hole.fill == 0xFFFFFF]
        found += len(holes)
        for one, other in combinations(holes, 2):
            assert math.dist(one.centre, other.centre) > (one.width + other.width) / 2 + 8
        for shape in page.shapes:
            assert 12 < shape.x <= shape.x + shape.width < page.size[0] - 12
            assert 26 < shape.y <= shape.y + shape.height < page.size[1] - 14
    assert found == buttons


@pytest.mark.parametrize("size", [8, 9, 12, 16, 24, 35, 60])
def test_the_light_always_stops_in_the_arc_of_its_own_face(size):
    for led, sector in enumerate(sector_of_each_led(tuple(s.weight for s in LAGOON.spinner), size)):
        around_it = [
            face.name
            for face, start, end in arcs(spinner_of(LAGOON), size)
            if (led / size - start) % 1 < end - start
        ]
        assert around_it == [LAGOON.spinner[sector].face]


def test_each_arrow_button_has_beside_it_what_it_reports_with_score_only(lid):
    (page,) = lid()
    buttons = {shape.fill: shape.centre for shape in page.squares(30)}
    arrows = {arrow: buttons[shade] for arrow, shade in palette.BUTTONS.items()}
    badges = [shape.centre for shape in page.squares(9) if shape.fill == palette.NIGHT]
    nearest = [min(arrows, key=lambda arrow: math.dist(arrows[arrow], at)) for at in badges]
    assert nearest == ["up", "up", "right", "down", "down", "left", "left"]
    assert "On your own board" in page.text


def test_a_spinner_of_your_own_gets_a_dial_in_its_colours(tmp_path):
    spinner = tmp_path / "duel.toml"
    spinner.write_text('spinner = [{face = "pink", weight = 3}, {face = "7", colour = "cyan"}]')
    kit = printed(tmp_path, "--board", spinner)
    assert kit.titles == ["The dial: duel"]
    widths = {shape.fill: shape.width for shape in kit.pages[0].shapes}
    assert widths[palette.NAMED["pink"]] > widths[palette.NAMED["cyan"]] > 50
    assert len(kit.pages[0].squares(5)) == 24


def test_the_die_has_a_dial_only_if_there_is_a_ring(tmp_path):
    assert printed(tmp_path, "--board", "die").titles == ["The dial: die"]
    result = run(tmp_path, "--board", "die", tmp_path / "none.pdf", settings="ring.size = 0")
    assert result.exit_code == 2
    assert "the ring has 0 LEDs for 6 sectors" in result.stderr
    assert not (tmp_path / "none.pdf").exists()
