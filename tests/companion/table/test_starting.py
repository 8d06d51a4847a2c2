"""From a game's page to its first move: the ways, the questions and the options."""

import random
from itertools import product

import pytest

from companion.engine.ways import way_of
from companion.saves.roster import AddChild
from companion.table.inputs import Pick
from harness.rig import ENGLISH, ONLY_GO, Rig
from harness.starting import CHOICES, CountingRig, presses_to_start

HAT = 'lights.build = "sense-hat"\n'
EDITION = 'symbols = [{name = "sun"}, {name = "moon"}]'


def send(box, *lines):
    return [box.send(line) for line in lines][-1]


@pytest.fixture
def edition(tmp_path):
    (path := tmp_path / "ours.toml").write_text(EDITION)
    return path


@pytest.mark.parametrize("wanted", CHOICES, ids=str)
def test_any_way_starts_in_ten_presses_with_no_hold(wanted):
    before = random.Random(str(wanted)).choice(CHOICES)
    presses, match = presses_to_start(before, wanted, HAT)
    way = way_of(match.setup.pieces, match.setup.computers)
    assert (match.game.name, way, len(match.position.players)) == wanted
    assert len(presses) <= 10
    assert max(presses) < 0.5


def test_the_page_always_offers_every_way_with_the_last_under_the_cursor(tmp_path, simulated_box):
    with simulated_box("--data", tmp_path) as box:
        assert box.send("pick sirene")["cursor"] == "turns-only"
        send(box, "pick computer", "go")
    line = send(simulated_box("--data", tmp_path), "back", "pick sirene")
    assert line["choices"][:4] == ["turns-only", "in-the-box", "computer", "own-board"]
    assert line["cursor"] == "computer"


def test_nobody_is_called_until_the_pieces_are_laid_out(simulated_box):
    box = simulated_box()
    line = send(box, "pick sirene", "pick own-board", "right", "go", "wait 25000")
    assert (line["game"], line["choices"][0]) == (None, "ready")
    assert box.heard[-2:] == [
        "Tokens face down, mermaids on the start",
        "Ready? Press the big button.",
    ]
    box.heard.clear()
    assert len(send(box, "go", "wait 1000")["players"]) == 3
    assert box.heard[0] == "Pink to play"


def test_it_asks_who_plays_only_if_it_knows_children():
    with Rig() as rig:
        rig.resume()
        for name in ("Ada", "Tom"):
            rig.player.submit(AddChild(name))
        rig.choose("trap", "in-the-box", "child-2")
        assert rig.row == ["child-1", "somebody-else"]
        rig.choose("child-1")
        assert [ENGLISH(hand.player) for hand in rig.moment.view.hands] == ["Tom", "Ada"]
        rig.open_menu()
        rig.choose("trap", "computer")
        assert rig.moment.cursor == "child-2"
        rig.choose("somebody-else")
        assert [ENGLISH(hand.player) for hand in rig.moment.view.hands] == ["White", "Red"]


@pytest.mark.parametrize("way", [[], ["--score-only"]])
def test_the_deposit_game_s_loss_is_heard_before_a_move_can_be_made(simulated_box, way):
    box = simulated_box("play", "trap", "--deposit", *way)
    assert any(each.startswith("Careful!") for each in box.speech)
    assert box.send("wait 3000")["events"] == []
    assert any(each.startswith("Careful!") for each in box.heard)


def test_the_family_s_edition_follows_to_every_way(edition):
    for way, visits in product(("own-board", "turns-only"), (1, 2)):
        with Rig(board_files=[edition]).drawing_only_when_looked_at() as rig:
            rig.resume().pick("sirene")
            rig.pick(rig.moment.view.prompt.option("board").values[-1].name)
            if visits == 2:
                rig.press("back")
                rig.pick("sirene")
            rig.pick(way, "start")
            assert rig.match.setup.options.board.name == "ours"


@pytest.mark.parametrize("change", [["in-the-box"], ["own-board", "follow"]])
def test_the_edition_of_an_earlier_game_on_the_real_board_follows_too(edition, change):
    with Rig(board_files=[edition]).drawing_only_when_looked_at() as rig:
        rig.resume().pick("sirene", "own-board", "board=own:ours", "start")
        rig.open_menu()
        rig.pick("sirene", *change, "start")
        assert rig.match.setup.pieces != "score"
        assert rig.match.setup.options.board.name == "ours"


def test_an_option_that_does_not_apply_is_named(simulated_box):
    box = simulated_box()
    send(box, "pick trap", "pick red", "pick hints", "pick own-board", "go", "wait 5000")
    assert "Not in this game: Red: easy computer and Hints: on" in box.heard


def shown_options(rig):
    options = rig.moment.view.prompt.options
    return {each.name: each.current.partition("=")[2] for each in options if each.current}


def started_options(rig, shown):
    """The started game, in the page's words. It is read from the saved game alone."""
    saved = rig.table.runner.session.saved
    setup, players = saved.match.setup, saved.match.position.players
    options, board = setup.options, getattr(setup.options, "board", None)
    found = {
        "way": way_of(setup.pieces, setup.computers),
        "follow": "on" if setup.pieces == "real" else "off",
        "hints": "on" if saved.hints else "off",
        **{player: setup.computers.get(player, "person") for player in players},
        **{f"seat-{seat}": player for seat, player in enumerate(players, start=1)},
    }
    if board:
        is_unknown = not options.own_bands and board.name == "lagoon"
        found |= {
            "players": str(len(players)),
            "board": "none" if is_unknown else board.name,
            "blocked": "respin" if options.respin else "no-respin",
            "first": f"seat-{players.index(options.first or players[0]) + 1}",
        }
        found["board"] = shown["board"] if shown["board"].endswith(found["board"]) else None
    else:
        variant = "grace" if options.grace else "deposit" if options.deposit else "basic"
        found |= {"variant": variant, "first": options.first or "lot"}
    return {name: found[name] for name in shown}


def tap(rig, choice):
    rig.loop.inbox.put(Pick(choice, rig.moment.prompt_id, quick=True))
    rig.wait(0)


def combinations(rig, rng, done=()):
    """Set each combination of the page's options. With `rng`, a seat's options are drawn."""
    knob = next((each for each in shown_options(rig) if each not in done), None)
    if not knob:
        yield
        return
    values = [value.name for value in rig.moment.view.prompt.option(knob).values]
    about_a_seat = knob.startswith("seat-") or knob in rig.table.mode._setup.plan.game.colours
    for value in [rng.choice(values)] if rng and about_a_seat else values:
        if rig.moment.view.prompt.option(value):
            tap(rig, value)
            yield from combinations(rig, rng, (*done, knob))


@pytest.mark.parametrize("used", [False, True], ids=["a new box", "a used box"])
@pytest.mark.parametrize("game", ["trap", pytest.param("sirene", marks=pytest.mark.slow)])
def test_the_game_that_starts_has_every_option_that_its_page_showed(game, used, edition):
    with CountingRig() if used else Rig(board_files=[edition]).drawing_only_when_looked_at() as rig:
        rig.resume()
        if used:
            rig.app.change_settings({"boards": [str(edition)]})
            rig.start_from_the_menu(game, "computer", 4)
            rig.open_menu()
        rig.pick(game, "grown-ups")
        page, count = rig.table.mode, 0
        new_box = rig.table.preferences.current
        rng = None if game == "trap" else random.Random(used)  # Four seats would give millions.
        for _ in combinations(rig, rng):
            shown, count = shown_options(rig), count + 1
            page.choose("start")
            assert started_options(rig, shown) == shown
            rig.table.switch(page)
        assert count > 300
        assert rig.table.preferences.current != new_box


@pytest.mark.parametrize("way", ["--turns-only", "--score-only", "--pieces real --board lagoon"])
def test_a_child_joins_a_game_on_the_real_board_and_stays_for_the_rematch(
    simulated_box, tmp_path, way
):
    with simulated_box("play", "sirene", *way.split(), "--data", tmp_path) as box:
        line = send(box, "go", "back", "pick join", "wait 5000")
        assert line["players"] == ["pink", "cyan", "orange"]
        assert "Orange joins the game" in box.heard
    box = simulated_box("--data", tmp_path)
    assert box.now["players"] == ["pink", "cyan", "orange"]
    assert len(send(box, "back", "pick join", "back")["players"]) == 4
    assert "join" not in box.now["choices"]


@pytest.mark.parametrize("settings", ["", ONLY_GO])
def test_the_die_does_not_take_over_carry_on(simulated_box, settings):
    menu = "hold go 2600" if settings else "back"
    box = simulated_box("play", "trap", settings=settings)
    before = box.send("pick c3")
    assert send(box, menu, "pick die", "go")["game"] == "die"
    after = send(box, menu, "pick carry-on")
    assert (after["game"], after["state"]) == ("trap", before["state"])


def test_an_earlier_game_shows_its_way_and_its_score(tmp_path):
    with Rig(data=tmp_path) as rig:
        rig.start("trap", score_only=True).pick("red", "red", "white")
        rig.start("trap").pick("c3")
        rig.open_menu()
        rig.pick("trap", "earlier")
        assert ENGLISH(rig.moment.task).endswith("On your own board: White 1 and Red 2")


def test_mashing_does_not_get_into_the_grown_ups_row():
    with Rig().drawing_only_when_looked_at() as rig:
        rng, titles = random.Random(1), rig.resume().watch(lambda moment: moment.status.screen)
        for _ in range(600):
            rig.tap(rng.choice(["go", "go", "left", "right", "back"]), rng.uniform(0.05, 0.5))
            rig.wait(rng.uniform(0.05, 0.6))
            assert rig.moment.prompt_id is None or "off" not in rig.row
        assert "setup" not in {screen for _, screen in titles}


def test_the_parents_volume_is_a_ceiling():
    with Rig("sound.volume = 0.15") as rig:
        volumes = []
        for _ in range(3):
            rig.resume().pick("volume")
            volumes.append(rig.moment.status.volume)
        assert volumes == pytest.approx([0.09, 0.045, 0.15])
        assert rig.settings.sound.volume == 0.15


def test_the_computer_stays_when_the_seats_change():
    with Rig() as rig:
        rig.resume().pick("sirene", "computer", "players=3", "seat-3=violet", "players=2")
        rig.pick("seat-2=orange", "start")
        assert rig.match.setup.computers == {"orange": "easy"}


def test_questions_that_are_given_up_leave_the_game_in_play_to_its_children():
    with Rig('names.pink = "Ada"') as rig:
        rig.start("sirene", score_only=True).player.submit(AddChild("Tom"))
        rig.open_menu()
        rig.choose("sirene", "own-board", "players-2", "child-2")
        for _ in range(3):
            rig.open_menu()
        assert ENGLISH(rig.moment.view.turn) == "Ada to play"


def test_a_child_whose_joining_is_undone_is_no_part_of_the_game():
    with Rig('names.orange = "Tom"') as rig:
        rig.start("sirene", turns_only=True).open_menu()
        rig.choose("join", "child-1")
        assert list(rig.table.runner.session.children) == ["orange"]
        rig.undo()
        assert rig.table.runner.session.saved.players == {}
