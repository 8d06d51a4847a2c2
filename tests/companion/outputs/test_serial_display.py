"""Games mirrored over real ptys, and read from a model of each display."""

import random
from contextlib import closing
from importlib.resources import files

import pytest

from companion.config.schema import Display
from companion.outputs.serial_display import SerialDisplay, screen_of
from companion.words.translator import Translator
from firmware_bridge.screen import plain
from harness.displays import open_display
from harness.players import sensible_choice
from harness.rig import ENGLISH, Rig

pytestmark = pytest.mark.usefixtures("patient")


def described(display, dialect):
    return Display(dialect=dialect, columns=display.size[0], rows=display.size[1])


def connect(rig, display, dialect, translate=ENGLISH):
    settings = described(display, dialect)
    rig.loop.outputs.append(
        rig.enter_context(closing(SerialDisplay(display.port, settings, translate)))
    )


def shows(*texts):
    return lambda lines: all(text in " ".join(lines) for text in texts)


@pytest.mark.parametrize(("game", "language"), [("trap", "en"), ("sirene", "fr")])
@pytest.mark.parametrize(
    ("dialect", "size"),
    [("ansi", (80, 24)), ("serlcd", (16, 2)), ("matrix-orbital", (20, 4)), ("bridge", (20, 4))],
)
def test_a_whole_game(dialect, size, game, language):
    rng, translate = random.Random(1), Translator(language)
    text = translate if dialect == "ansi" else lambda message: plain(translate(message))
    with open_display(dialect, size) as display, Rig().drawing_only_when_looked_at() as rig:
        connect(rig, display, dialect, translate)
        rig.start(game)
        while rig.ask != "over":
            if len(rig.match.moves) % 8 == 1:
                hand = next(hand for hand in rig.moment.view.hands if hand.active)
                scores = [each.score for each in rig.moment.view.hands]
                first_word = text(rig.moment.task).split()[0]
                display.wait_for(shows(first_word, text(hand.player)[:3], *scores))
            rig.pick(sensible_choice(rig.match, rng))
        winner = text(rig.match.game.player_name(rig.match.winner))
        said, seen = f"{winner} {'wins!' if language == 'en' else 'gagne'}", []
        for _ in range(2):  # On two rows it may take two pages.
            lines = screen_of(
                rig.moment, rig.app.clock.now(), described(display, dialect), translate
            )
            display.wait_for(shows(*lines))
            seen += lines
            rig.wait(1.2)
        assert set(said.split()) <= set(" ".join(seen).split())
        assert display.model.faults == []


def test_a_terminal_gets_the_board_and_the_cursor():
    with open_display("ansi") as display, Rig() as rig:
        connect(rig, display, "ansi")
        rig.start("trap").pick("a1")
        rig.steer("a4")
        display.wait_for(
            lambda lines: " 4 [#] #  #  #  #" in lines and " 2 (#) #  #  #  #" in lines
        )


@pytest.mark.parametrize("dialect", ["ansi", "serlcd", "matrix-orbital"])
def test_a_symbols_name_stays_text(dialect, tmp_path):
    lagoon = (files("companion.games.sirene") / "boards/lagoon.toml").read_text()
    board = tmp_path / "board.toml"
    board.write_text(lagoon.replace('"shell"', '"é|-þx{0}[2j"'))
    with open_display(dialect, (20, 4)) as display, Rig() as rig:
        connect(rig, display, dialect)
        rig.start("sirene", real=True, board=str(board))
        while rig.ask != "found":
            rig.press("go")
        rig.press("up")
        display.wait_for(shows("Pink to play", "x{0}[2j"))
        assert display.model.faults == []


def test_the_game_goes_on_without_the_display_and_it_catches_up():
    with open_display("serlcd", (20, 4)) as display, Rig() as rig:
        display.unplug()
        connect(rig, display, "serlcd")
        rig.start("trap").pick("c3")
        display.plug()
        display.wait_for(shows("Push a trap", ">White 1"))
