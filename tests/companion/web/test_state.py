"""Nothing sent to a browser holds a secret, and all that it names can be drawn."""

import json
import random
import re
import tomllib
from collections import Counter
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from companion.engine.match import Match
from companion.view.model import Piece
from companion.view.sprite import Sprite
from companion.web import approval
from companion.web.state import StateEncoder, drawing_sheets, symbols
from companion.words.message import verbatim
from harness.rig import ENGLISH, Rig

SEED = "a-seed-that-nobody-may-see"
GAMES = [
    ("trap", {"first": "white"}),
    ("trap", {"first": "red", "deposit": True, "grace": True}),
    ("sirene", {}),
    ("sirene", {"board": "reef", "players": 4}),
]
GALLERY = approval.SHEET.with_name("parents") / "pictures.toml"
PIXEL_ART = sorted(
    set(drawing_sheets()[0].parents[1].glob("**/pictures.toml")) - {approval.SHEET, GALLERY}
)


def sent(moments):
    """All that the wire would carry, but for the random name of the run."""
    encoder = StateEncoder(ENGLISH)
    states = [b"{%b}" % b",".join(encoder.parts(each, each.speech).values()) for each in moments]
    run = json.loads(states[0])["run"].encode()
    return [state.replace(run, b"") for state in states]


def play(game, options, moves, *, seed=SEED, deal=None):
    """The same choices every time, and a look at the menu. Returns the rig, and every moment."""
    with Rig().drawing_only_when_looked_at() as rig:
        film, luck = rig.record(), random.Random(1)
        rig.start(game, seed, hints=True, deal=deal, **options)
        while len(rig.match.moves) <= moves and rig.choices:
            rig.pick(luck.choice(rig.choices))
        rig.open_menu()
        return rig, [moment for _, moment in film]


@pytest.mark.parametrize(("game", "options"), GAMES, ids=str)
def test_deals_that_differ_in_what_nobody_has_seen_send_the_same_bytes(game, options):
    rig, moments = play(game, options, moves=8)
    deal, original = rig.match.setup.deal, sent(moments)
    answers = rig.log()

    def changes_the_game(other):
        match = Match(rig.match.game, replace(rig.match.setup, deal=other))
        return any(match.play(logged[0]).answers() != logged for logged in answers[1:])

    def with_place(place, content):
        return (*deal[:place], content, *deal[place + 1 :])

    def unlike(content):
        return next(other for other in deal if other != content)

    seen = [at for at, each in enumerate(deal) if changes_the_game(with_place(at, unlike(each)))]
    hidden = [each for at, each in enumerate(deal) if at not in seen]
    random.Random(2).shuffle(hidden)
    twin = [each if at in seen else hidden.pop() for at, each in enumerate(deal)]

    assert sum(ours != theirs for ours, theirs in zip(deal, twin, strict=True)) >= 5
    assert sent(play(game, options, moves=8, deal=twin)[1]) == original
    assert SEED.encode() not in b"".join(original)
    # The comparison can fail: another deal, in a place that was seen, does change the bytes.
    other = with_place(seen[0], unlike(deal[seen[0]]))
    assert sent(play(game, options, moves=8, deal=other)[1]) != original


def test_the_page_and_the_first_event_are_the_same_whatever_the_seed(serve):
    def everything(seed):
        served = serve().start("sirene", seed)
        state = served.device().read()
        return served.request("GET", "/").text, state | {"run": None, "opening": None}

    assert everything("one") == everything("another")


@pytest.mark.parametrize(
    ("game", "options", "moves"),
    [(*GAMES[1], 15), (*GAMES[3], 40), ("sirene", {"real": True}, 8), ("spinner", {}, 1)],
    ids=str,
)
def test_every_piece_has_a_drawing(game, options, moves):
    named = set()

    def note(member):
        named.add(member.get("drawing"))

    for state in set(sent(play(game, options, moves)[1])):
        json.loads(state, object_hook=note)
    known = {name for sheet in drawing_sheets() for name in symbols()[sheet]}
    assert {None} < named <= known | {None}


@pytest.mark.parametrize("path", PIXEL_ART, ids=lambda path: path.parent.name)
def test_every_sprite_has_a_drawing(path):
    sprites = {name for name, art in tomllib.loads(path.read_text()).items() if "large" in art}
    sprites = {name for name in sprites if not name.endswith("legend")}  # Only for LEDs.
    shared = path.parent.name == "view"
    sheet = drawing_sheets()[0] if shared else path.with_name("drawings.svg")
    assert set() < sprites <= set(symbols()[sheet])


def test_a_sprite_with_no_drawing_of_its_own_game_is_sent_as_pixels(tmp_path):
    art = tmp_path / "pictures.toml"
    art.write_text('[game]\nlarge = "R....... ' + "........ " * 7 + '"')
    with Rig() as rig:
        moment = rig.start("trap").moment
    moment = replace(moment, view=replace(moment.view, picture=Sprite("game", art)))
    picture = json.loads(sent([moment])[0])["picture"]
    assert picture == {"columns": 8, "pixels": ["#ff0000"] + [None] * 63}


def test_a_piece_looks_like_its_picture_or_its_drawing_or_else_its_glyph():
    with Rig() as rig:
        moment = rig.start("trap").moment
    cup = Piece("cup", verbatim("a prize"), "c")
    pieces = (
        cup,
        replace(cup, drawing="urn"),
        replace(cup, picture=Sprite("cat", approval.SHEET)),
    )
    view = replace(moment.view, hands=(replace(moment.view.hands[0], pieces=pieces),))
    drawn, lettered, own = json.loads(sent([replace(moment, view=view)])[0])["hands"][0]["pieces"]
    assert (drawn["picture"], drawn["glyph"], lettered["glyph"]) == (None, None, "c")
    assert len(own["picture"]["pixels"]) == 64


def test_the_bubbles_that_lost_symbols_go_back_to_are_marked():
    rig, moments = play("sirene", {}, moves=120)
    refilled = {cell for event in rig.events for cell in getattr(event, "bubbles", ())}
    grids = (json.loads(state)["grid"] for state in set(sent(moments)))
    marked = {
        t["cell"] for grid in grids if grid for row in grid["rows"] for t in row if t["marked"]
    }
    assert set() < refilled == marked


def test_drawings_are_well_formed_with_one_name_each():
    names = Counter(
        symbol.get("id")
        for sheet in drawing_sheets()
        for symbol in ElementTree.parse(sheet).getroot()
    )
    used = set(re.findall(r'href="#([^"]+)"', "".join(s.read_text() for s in drawing_sheets())))
    assert set(names.values()) == {1}
    assert used <= names.keys()
