"""What a child who cannot read sees with score only: the legend, the count and the win."""

import pytest

from hardware.wiring import STICK, stick_controls
from harness.rig import Rig

SENSE_HAT, MONOCHROME = 'lights.build = "sense-hat"\n', 'lights.build = "max7219"\n'
HUES = {"red": "r", "white": "rg", "empty": "gb", "symbol": "r", "fauna": "g"}
HUES |= {"ursula": "gb", "blocked": "rg"}
"""Each finding's bar has the colour of its wired button: red, green, yellow or blue."""


def hue(colour):
    return "".join(name for name, level in zip("rgb", colour.to_bytes(3), strict=True) if level)


def at_the_edge(matrix, arrow):
    middle = len(matrix) // 2
    x, y = {"up": (middle, 0), "down": (middle, -1), "left": (0, middle), "right": (-1, middle)}[
        arrow
    ]
    return matrix[y][x]


def corners(matrix):
    return [matrix[0][0], matrix[0][-1], matrix[-1][-1], matrix[-1][0]]


def marks(matrix):
    """Lit LEDs with none lit above or to the left: one for each separate mark."""
    lit = {(x, y) for y, row in enumerate(matrix) for x, colour in enumerate(row) if colour}
    return sum(not {(x - 1, y), (x, y - 1)} & lit for x, y in lit)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("game", "settings"),
    [("trap", SENSE_HAT), ("trap", "matrix.size = 5\n"), ("sirene", SENSE_HAT), ("sirene", "")],
)
def test_pushing_toward_an_answer_reports_it(game, settings, rotation):
    with Rig(f"{settings}matrix.rotation = {rotation}").drawing_only_when_looked_at() as rig:
        for arrow in ("up", "down", "left", "right")[: 3 if game == "trap" else 4]:
            rig.start(game, score_only=True)
            if game == "sirene":
                rig.pick("spin")
            seen = hue(at_the_edge(rig.look().matrix, arrow))
            rig.press(arrow)
            assert seen == HUES[rig.log()[-1][0]]


@pytest.mark.parametrize("game", ["trap", "sirene"])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_sense_hat_s_stick_reports_what_its_own_leds_show_that_way(game, rotation):
    """The framebuffer and the key codes both follow the HAT, however it lies."""
    with Rig(f"{SENSE_HAT}matrix.rotation = {rotation}").drawing_only_when_looked_at() as rig:
        for side, key in {"up": 103, "down": 108, "left": 105, "right": 106}.items():
            arrow = stick_controls(rotation)[f"key {key} on {STICK}"]
            if (game, arrow) == ("trap", "right"):
                continue
            rig.start(game, score_only=True)
            if game == "sirene":
                rig.pick("spin")
            rig.look()
            leds = rig.simulator.framebuffer.leds()
            seen = hue(at_the_edge([leds[row : row + 8] for row in range(0, 64, 8)], side))
            rig.press(arrow)
            assert seen == HUES[rig.log()[-1][0]]


@pytest.mark.parametrize("settings", [SENSE_HAT, "matrix.size = 5", "matrix.size = 16"])
def test_the_middle_has_the_mover_s_colour(settings):
    with Rig(settings) as rig:
        rig.start("trap", score_only=True)
        for player, shade in (("red", "r"), ("white", "rgb")):
            rig.pick(player)
            middle = len(matrix := rig.look().matrix) // 2
            assert hue(matrix[middle][middle]) == shade


@pytest.mark.parametrize("settings", [SENSE_HAT, MONOCHROME])
def test_trap_surprise_shows_the_score_while_it_waits(settings):
    with Rig(settings).drawing_only_when_looked_at() as rig:
        rig.start("trap", score_only=True).pick(*["red"] * 8, *["white"] * 3)
        lit = [sum(map(bool, row[1:7])) for row in rig.look().matrix]
    assert (sum(lit[1:3]), sum(lit[5:7])) == (8, 3)


def test_in_monochrome_the_lit_corners_tell_the_mover():
    with Rig(MONOCHROME).drawing_only_when_looked_at() as rig:

        def lit():
            return [bool(corner) for corner in corners(rig.look().matrix)]

        rig.start("trap", score_only=True).pick("red")
        assert lit() == [True, True, False, False]
        rig.pick("white")
        assert lit() == [False, False, True, True]
        for seat, player in enumerate(("pink", "cyan", "orange", "violet"), start=1):
            rig.start("sirene", score_only=True, players=4, first=player).pick("spin")
            assert sum(lit()) == seat


@pytest.mark.parametrize("settings", [SENSE_HAT, MONOCHROME, "matrix.size = 5"])
def test_the_count_is_shown_as_one_mark_for_each_pawn(settings):
    with Rig(settings).drawing_only_when_looked_at() as rig:
        rig.start("trap", score_only=True)
        for count in range(1, 12):
            rig.tap("up")
            rig.wait(1.2)
            assert marks(rig.look().matrix) == count


@pytest.mark.parametrize(
    ("game", "lines", "question"),
    [
        ("trap", ["fix held red 11", "up"], "Red, count your pawns"),
        ("sirene", ["fix symbols pink 4", "go", "up"], "Pink, are your symbols all different?"),
    ],
)
def test_a_win_is_something_to_check_and_one_press_takes_it_back(
    simulated_box, game, lines, question
):
    box = simulated_box("play", game, "--score-only", "--seed", "1")
    *_, before, won = map(box.send, lines)
    assert won["winner"]
    box.send("wait 15000")
    assert any(each.startswith(question) for each in box.heard)
    assert box.heard[-1] == "A mistake? Press the blue button."
    undone = box.send("left")
    assert (undone["winner"], undone["ask"], undone["state"]) == (None, "found", before["state"])


def test_a_symbol_held_already_is_taught_then_asked_about_and_can_be_taken_back(simulated_box):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    for line in ("fix symbols pink 1", "go", "wait 60000", "wait 25000"):
        box.send(line)
    assert "The same symbol twice? Put it back." in box.heard
    for line in ("tap up", "wait 6000"):
        box.send(line)
    assert box.heard[-2:] == ["Two symbols!", "Two the same? Press the blue button."]
    line = box.send("tap left")
    assert (line["player"], line["state"]["symbols"]["pink"]) == ("pink", ["symbol"])
