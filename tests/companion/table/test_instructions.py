"""One thing at a time, under the right name, in few words."""

import random
import re
from typing import get_args

import pytest

from companion.engine.position import Reveal
from companion.games.trap.rules import CELLS
from companion.table.inputs import ApplyFix, Pick
from companion.table.session import Session
from companion.view.model import Controls
from harness.family import BUTTONS, SireneFamily
from harness.players import sensible_choice
from harness.rig import ENGLISH, Rig
from harness.tray.sliding import FITTED

ORDER = re.compile(r"(?i)\b(put|swim|turn a|spin again|go to|look at|count your)\b")
WAYS = [
    *(("trap", way | {"deposit": True, "grace": True}) for way in ({}, {"real": True})),
    ("trap", {"score_only": True, "deposit": True, "grace": True}),
    ("trap", {"score_only": True}),
    ("trap", {"bots": {"red": "easy"}}),
    ("trap", {"tray": True, "bots": {"red": "easy"}}),
    ("trap", {"tray": True, "real": True, "deposit": True, "grace": True}),
    ("sirene", {"bots": {"cyan": "easy"}, "players": 3}),
    ("sirene", {"real": True, "no_respin": True}),
    ("sirene", {"real": True, "board": "cove"}),
    ("sirene", {"score_only": True, "players": 4}),
    ("sirene", {"score_only": True, "no_respin": True}),
]


def open_cells(rig, rng):
    """What a child leaves open on the tray: a push, the computer's push, a mess or the hole."""
    position, prompt = rig.match.position, rig.moment.view.prompt
    hole = {position.hole} - {None}
    if rng.random() < 0.15:
        return {*hole, *rng.sample(CELLS, 2)}
    if not prompt or not prompt.options or rng.random() < 0.3:
        return hole
    return {rng.choice(prompt.options).name} & set(CELLS)


@pytest.mark.parametrize(("game", "options"), WAYS, ids=str)
def test_no_frame_has_a_task_under_another_player_s_name(game, options):
    """Moves come at random times, with hurries between them, so scenes are cut at every point."""
    rng, owners, checked = random.Random(1), [], 0
    with Rig(FITTED if options.get("tray") else "").drawing_only_when_looked_at() as rig:
        rig.start(game, **options)
        frames = rig.watch(lambda moment: (moment.view, rig.match.position.ask().player))
        for _ in range(150):
            if rig.match.outcome:
                rig.start(game, rng.randrange(99), **options)
            elif options.get("tray") and not isinstance(rig.match.position.ask(), Reveal):
                rig.app.tray.set_open(open_cells(rig, rng))
            elif rig.moment.prompt_id is None:
                rig.tap("up")
            else:
                rig.loop.inbox.put(Pick(sensible_choice(rig.match, rng), rig.moment.prompt_id))
            rig.wait(rng.choice((0.5, 1.1, 3, 12)))
        names = {player: ENGLISH(name) for player, name in rig.match.game.colours.items()}
    if options.get("tray"):  # Pushes were sensed, and the tray gave advice of its own.
        assert {"Push", "Cover"} <= {
            ENGLISH(view.task or "").split(" ")[0] for _, (view, _) in frames
        }
        assert len(rig.events) > 20
    for _, (view, asked) in frames:
        headline, news = ENGLISH(view.turn or ""), ENGLISH(view.news or "")
        if view.task and asked:
            assert headline == f"{names[asked]} to play"
        if not ORDER.search(news):
            owners = []
            continue
        checked += 1
        if (named := news.partition(",")[0]) in names.values():
            assert headline.startswith(named), news
        owners = [*(each for each in owners if each[0] == news), (news, headline)]
        assert len(set(owners)) == 1, owners
    assert checked or not (
        options.get("real") or (options.get("deposit") and "score_only" in options)
    )


def seconds_on_show(moments, now, text):
    ends = [*(at for at, _ in moments[1:]), now]
    shown = (ENGLISH(moment.view.news or "") == text for _, moment in moments)
    return sum(end - at for (at, _), end, on in zip(moments, ends, shown, strict=True) if on)


@pytest.mark.parametrize(
    ("presses", "least"),
    [([], 4), (["go"], 2), (["go", "go", "up", "go"], 2), (["back", "back"], 2)],
    ids=["left alone", "the next spin", "hammering", "the menu"],
)
def test_instructions_stay_and_survive_whatever_is_pressed(presses, least):
    with Rig().drawing_only_when_looked_at() as rig:
        rig.start("sirene", score_only=True).player.submit(ApplyFix("symbols pink 2"))
        rig.pick("spin")
        moments = rig.record()
        for button in ("left", *presses):
            rig.tap(button)
            rig.wait(0.8)
        rig.wait(15)
        for text in ("Put Ursula away", "Pink, put 2 symbols back"):
            assert text in rig.heard
            assert seconds_on_show(moments, rig.clock.now(), text) >= least - 1e-6


def test_undo_drops_the_instructions_of_the_move_taken_back(simulated_box):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    for line in ("fix symbols pink 2", "go", "tap left", "wait 800", "tap back", "wait 450"):
        box.send(line)
    for line in ("tap back", "wait 9000", "go"):
        box.send(line)
    assert "Move taken back" in box.heard
    assert "Pink, put 2 symbols back" not in box.heard


@pytest.mark.parametrize("game", ["trap", "sirene"])
@pytest.mark.parametrize("controls", get_args(Controls))
def test_lessons_and_prompts_name_only_the_controls_in_use(game, controls):
    own = {"buttons": "big button|red button", "stick": "stick", "keyboard": "space bar|up arrow"}
    own |= {"pad": "pad's|up arrow", "phone": "Touch"}
    with Rig().drawing_only_when_looked_at() as rig:
        rig.start(game, score_only=True)
        session = Session(rig.table.runner.session.saved, 0, controls=controls)
    lesson = tuple(beat.view.news for beat in session.lesson())
    for text in map(ENGLISH, (lesson, session.prompt_view().prompt.tips)):
        assert re.search(own[controls], text)
        others = "|".join(words for words in own.values() if words != own[controls])
        assert set(re.findall(others, text)) <= {"up arrow"}


def test_an_instruction_is_given_twice_and_again_after_a_silence_or_a_mistake(simulated_box):
    box = simulated_box("play", "trap", "--score-only")

    def told_after(*lines):
        for line in lines:
            box.send(line)
            box.send("wait 25000" if line != "wait 31000" else "wait 0")
        return box.heard.count("A red pawn? Press the red button.")

    assert told_after("up", "up", "down", "left") == 2
    assert told_after("wait 31000", "up", "up") == 3
    assert told_after("right", "up", "up") == 4
    assert told_after("undo", "up") == 5


def test_every_report_of_trap_surprise_is_answered_with_its_sound_and_the_count(simulated_box):
    box, answers = simulated_box("play", "trap", "--score-only", "--first", "red"), []
    for button in ("up", "up", "down", "left"):
        box.send("wait 25000")
        box.sounds.clear(), box.heard.clear()
        box.send(f"tap {button}")
        box.send("wait 900")
        sounds = box.sounds.copy()
        box.send("wait 2500")
        answers.append((*sounds, box.heard[0]))
    assert answers == [
        ("good", "You have one pawn!"),
        ("good", "Two pawns! Play again"),
        ("bad", "One for White!"),
        ("nothing", "Nothing there"),
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_la_petite_sirene_says_few_words_and_has_a_sound_for_each_finding(simulated_box, language):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "2", "--lang", language)
    family, turns, sounds = SireneFamily(2, box.now["players"]), 0, {}
    while not family.winner:
        found = family.move(box.send("go")["events"][0]["face"])
        turns += found != "blocked"
        if box.now["ask"] == "found":
            box.sounds.clear()
            box.send(BUTTONS.get(found, "go"))
            sounds[found] = box.sounds[0]
    assert len(set(sounds.values())) == len(sounds) == 6
    assert len(re.findall(r"\w[\w'-]*", " ".join(box.heard))) <= 10 * turns


@pytest.mark.parametrize("game", ["trap", "sirene"])
def test_following_every_move_on_a_sense_hat_names_the_stick(simulated_box, game):
    box = simulated_box("play", game, "--pieces", "real", settings='lights.build = "sense-hat"')
    while box.send("go")["ask"] != "found":
        pass
    box.send("wait 25000")
    assert "stick" in box.heard[-1]
