"""Draws the docs' pictures of the lights, from the simulator's bus: `make pictures`."""

import random
from pathlib import Path
from unittest.mock import patch

from companion.table.guards import HOLD
from companion.table.menu.page import GROWN_UPS
from companion.testing.photo import photo
from harness.players import play_out
from harness.rig import ENGLISH, Rig
from tools.photos import captioned, sheet

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"


def card(rig, caption, seen=None, *, ring=False):
    return captioned(photo(seen or rig.look(), rig.app.lights.wiring, 112, ring=ring), caption, 2)


def scenes(rig):
    """From now on, each moment with what the lights show."""
    return rig.watch(lambda moment: (moment, rig.look()))


def scene(recorded, news, number=0):
    """What the lights showed at a beat that told this news."""
    beats = {
        id(moment.view): seen for _, (moment, seen) in reversed(recorded) if tells(moment, news)
    }
    return list(reversed(beats.values()))[number]


def tells(moment, news):
    return news in ENGLISH(moment.view.news or "")


def trap():
    cards = []
    for settings, caption in (
        ("matrix.size = 5", "5×5"),
        ("matrix.size = 8", "8×8"),
        ("matrix.size = 16", "16×16"),
        ('lights.build = "max7219"', "Monochrome"),
    ):
        with Rig(settings) as rig:
            rig.start("trap", 1).pick("c3", "e3", "e1", "b1", "b4", "d4", "d2", "b2")
            cards.append(card(rig, f"{caption}: choosing a push", ring=True))
    with Rig() as rig:
        recorded = scenes(rig)
        play_out(rig.start("trap", 1), random.Random(1))
        cards.append(card(rig, "A red pawn is found", scene(recorded, "A red pawn", 1), ring=True))
        cards.append(card(rig, "The end shows what was left", ring=True))
    return sheet(cards, 3)


def sirene():
    with Rig() as rig:
        recorded = scenes(rig)
        play_out(rig.start("sirene", 2), random.Random(1))

    def asking(ask, number):
        openings = {
            m.prompt_id: seen
            for _, (m, seen) in recorded[::-1]
            if m.prompt_id and m.view.prompt.ask == ask
        }
        return list(openings.values())[::-1][number]

    shown = {
        "Her turn": asking("spin", -3),
        "Polochon": scene(recorded, "Green: right"),
        "Choose a square": asking("square", 0),
        "Choose a token": asking("token", 0),
        "Blocked": scene(recorded, "Blocked"),
        **{
            name.split()[-1].capitalize(): scene(recorded, f"finds {name}")
            for name in ("a shell", "a pearl", "a star", "a crown", "an animal")
        },
        "Ursula": scene(recorded, "Ursula!"),
        "The eel": scene(recorded, "The eel"),
        "A lost symbol goes here": scene(recorded, "back on"),
        "The prince": scene(recorded, "With the prince"),
    }
    return sheet([card(rig, caption, seen) for caption, seen in shown.items()], 7)


def score_only():
    with Rig() as rig:
        recorded = scenes(rig)
        rig.start("trap", score_only=True, deposit=True, grace=True, first="white")
        for button in ("down", "down", "up", "up", "up", "down"):
            rig.press(button)
        cards = [card(rig, "Trap Surprise: White to play")]
        rig.tap("up")
        rig.wait(1.0)
        cards.append(card(rig, "Red holds four pawns"))
        rig.settle()
        cards.append(card(rig, "Red to play"))
        rig.press("back", HOLD + 0.1)
        cards.append(card(rig, f"Put it right. {ENGLISH(rig.moment.task)}"))
        rig.start("trap", score_only=True, deposit=True, first="white").pick("white", "empty")
        rig.start("sirene", 2, score_only=True).pick("spin")
        cards.append(card(rig, "Swim to yellow", scene(recorded, "Swim")))
        cards.append(card(rig, "Pink reports"))
        rig.pick("ursula")
    chores = {"Put a pawn back": "put a pawn", "It leaves the game": "Put Ursula away"}
    cards += [card(rig, caption, scene(recorded, news)) for caption, news in chores.items()]
    for settings, caption in (
        ("matrix.size = 5", "5×5"),
        ('lights.build = "max7219"', "Monochrome"),
    ):
        with Rig(settings) as rig:
            cards.append(
                card(rig.start("trap", score_only=True, first="red"), f"{caption}: Red to play")
            )
    with Rig('lights.build = "max7219"') as rig:
        rig.start("sirene", 2, score_only=True).pick("spin")
        cards.append(card(rig, "Monochrome: the first seat"))
    return sheet(cards, 6)


def real_pieces():
    with Rig() as rig:
        recorded = scenes(rig)
        rig.start("trap", real=True, first="white").pick("c3")
        cards = [card(rig, "Report a pawn")]
        rig.pick("white")
        rig.start("sirene", 2, real=True).pick("spin")
        cards.append(card(rig, "Report a token"))
    return sheet([*cards, card(rig, "Take it", scene(recorded, "takes it"))], 3)


def menu():
    def page():
        for _ in rig.row:
            cards.setdefault(ENGLISH(rig.moment.task), card(rig, ENGLISH(rig.moment.task)))
            rig.press("right")

    with patch("companion.web.address.Site.on_network", True), Rig(web="127.0.0.1:0") as rig:
        cards = {}
        rig.start("trap", real=True).pick("c3")
        rig.press("back")
        page()
        rig.pick(GROWN_UPS)
        page()
        rig.press("back")
        rig.pick("sirene")
        page()
        rig.press("back")
        rig.pick("trap")
        page()
        rig.pick(GROWN_UPS)
        page()
    return sheet(list(cards.values()), 9)


if __name__ == "__main__":
    for draw in (trap, sirene, score_only, real_pieces, menu):
        name = draw.__name__.replace("_", "-")
        draw().save(FOLDER / f"lights-{name}.png", optimize=True)
