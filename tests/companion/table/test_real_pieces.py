"""The test is the family: it alone knows the deal, and reports what it finds by presses."""

import random
from collections import Counter

import pytest

from companion.games.sirene.turns import Returned
from companion.games.trap.rules import CELLS
from harness.players import sensible_choice
from harness.rig import ENGLISH, ONLY_GO, Rig

SYMBOLS = ["shell", "pearl", "star", "crown"]


def bag_of_tokens(rng):
    return rng.sample(SYMBOLS * 4 + ["fauna"] * 23 + ["ursula"] * 6, 45)


@pytest.mark.parametrize(("settings", "deposit"), [("", False), ("", True), (ONLY_GO, True)])
def test_trap_surprise(settings, deposit):
    rng = random.Random(4)
    board = dict(zip(CELLS, rng.sample(["white", "red"] * 12 + ["empty"], 25), strict=True))
    unseen, held = set(CELLS), Counter(white=0, red=0)
    with Rig(settings) as rig:
        rig.start("trap", real=True, deposit=deposit, grace=deposit)
        assert rig.match.setup.deal is None
        while rig.ask != "over":
            mover, cell = rig.match.position.mover, sensible_choice(rig.match, rng)
            rig.choose(cell)
            possible = {board[each] for each in (unseen if cell in unseen else [cell])}
            assert (rig.ask == "found") == (len(possible) > 1)
            if rig.ask == "found":
                assert set(rig.choices) == possible
                rig.choose(board[cell])
            found, board[cell] = board[cell], "empty"
            unseen.discard(cell)
            if found != "empty":
                held[found] += 1
            elif deposit and held[mover]:
                board[cell], held[mover] = mover, held[mover] - 1
            assert rig.match.position.held == held
        assert held[rig.match.winner] == 12 or deposit
        assert len(unseen) < 10


@pytest.mark.parametrize("settings", ["", ONLY_GO])
def test_la_petite_sirene_without_a_map(settings):
    rng = random.Random(3)
    bag, hands = bag_of_tokens(rng), {player: [] for player in ("pink", "cyan", "orange")}
    with Rig(settings).drawing_only_when_looked_at() as rig:
        rig.start("sirene", real=True, players=3)
        while rig.ask != "over":
            hand, heard = hands[rig.match.position.mover], len(rig.events)
            symbols = [token for token in hand if token in SYMBOLS]
            rig.choose("spin")
            if rig.ask == "found":
                assert set(rig.choices) == {
                    *bag,
                    "nothing",
                    "blocked",
                    *["prince"][: len(symbols) // 4],
                }
                found = rng.choice([*bag, "nothing", "blocked"]) if len(symbols) < 4 else "prince"
                rig.choose(found)
                if found in bag and found not in symbols:
                    bag.remove(found)
                    hand += [found] * (found != "ursula")
                lost = symbols * (found == "ursula")
            elif "fauna" in hand:
                hand.remove("fauna")
                lost = []
            else:
                lost = [s for e in rig.events[heard:] if isinstance(e, Returned) for s in e.symbols]
                assert len(lost) == min(len(symbols), 1)
            for symbol in lost:
                hand.remove(symbol)
                bag.append(symbol)
            turns = rig.match.position
            assert +Counter(turns.face_down) == Counter(bag)
            for player, tokens in hands.items():
                assert sorted([*turns.symbols[player], *["fauna"] * turns.fauna[player]]) == sorted(
                    tokens
                )
        assert set(SYMBOLS) <= set(hands[rig.match.winner])


def test_la_petite_sirene_on_a_known_board():
    rng, reports, flips = random.Random(5), 0, 0
    with Rig().drawing_only_when_looked_at() as rig:
        rig.start("sirene", real=True, board="lagoon")
        lying = dict(zip(rig.match.position.geometry.bubbles, bag_of_tokens(rng), strict=True))
        while rig.ask != "over":
            before, heard = rig.match.position, len(rig.events)
            rig.choose(choice := sensible_choice(rig.match, rng))
            if rig.ask == "found":
                assert len(rig.choices) > 1
                rig.choose(lying[choice])
                reports += 1
            for event in rig.events[heard:]:
                if isinstance(event, Returned):
                    shuffled = rng.sample(event.symbols, len(event.symbols))
                    lying |= dict(zip(event.bubbles, shuffled, strict=True))
                elif hasattr(event, "found"):
                    flips += 1
                    assert event.found == lying[event.bubble]
                    if event.found not in before.turns.symbols[event.player]:
                        del lying[event.bubble]
            assert set(rig.match.position.tokens.on) == set(lying)
    assert 10 < reports < flips  # Some were deduced.


@pytest.mark.parametrize(
    ("game", "presses", "found"),
    [
        ("trap", "down", "white"),
        ("trap", "up", "red"),
        ("trap", "left", "empty"),
        ("trap", "go", "empty"),
        ("sirene", "right", "fauna"),
        ("sirene", "left", "ursula"),
        ("sirene", "down", "blocked"),
        ("sirene", "go", "nothing"),
        ("sirene", "up go", "shell"),
        ("sirene", "up right right go", "star"),
        ("sirene", "up back right", "fauna"),
    ],
)
def test_each_button_reports_what_it_does_with_score_only(game, presses, found):
    legends = []
    for way, buttons in (("real", presses.split()), ("score_only", presses.split()[:1])):
        with Rig() as rig:
            rig.start(game, first={"trap": "red", "sirene": "pink"}[game], **{way: True})
            while rig.ask != "found":
                rig.press("go")
            rig.wait(3)
            rig.settle()
            legends.append(rig.look().matrix)
            for button in buttons:
                rig.press(button)
            is_a_symbol = way == "score_only" and len(presses.split()) > 1
            assert rig.log()[-1] == ["symbol" if is_a_symbol else found]
    assert legends[0] == legends[1]


def test_a_finding_that_cannot_be_is_dark_and_its_button_is_refused(simulated_box):
    box = simulated_box("play", "trap", "--pieces", "real")
    *_, line = map(box.send, ["pick a1", "left", "pick a2"])  # The one empty cell is known.
    assert (line["choices"], line["matrix"][3][0]) == (["white", "red"], "000000")
    assert [box.send(button)["refused"] for button in ("left", "go")] == ["no-way", "no-way"]


def test_what_to_do_with_the_pieces_is_shown():
    with Rig() as rig:
        moments = rig.start("trap", real=True, deposit=True, first="red").record()
        rig.pick("a1", "red", "a2", "empty")
    chores = {
        moment.picture.name: ENGLISH(moment.view.news)
        for _, moment in moments
        if getattr(moment.picture, "name", "") in ("take", "put_back")
    }
    assert chores == {"take": "Red takes it", "put_back": "Red, put a pawn in the hole"}


@pytest.mark.parametrize(("game", "options"), [("trap", {}), ("sirene", {"board": "lagoon"})])
def test_the_question_names_its_cell_and_not_the_last_finding(game, options):
    rng = random.Random(1)
    with Rig() as rig:
        rig.start(game, real=True, **options)
        for _ in range(3):
            while rig.ask != "found":
                rig.pick(cell := rng.choice(rig.choices))
            assert ENGLISH(rig.moment.view.news) == f"Look at {cell}"
            rig.pick(rig.choices[0])
