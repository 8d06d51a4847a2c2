"""What is said is heard: the sentences that the speaker plays to their end."""

import random
import re
from collections import Counter

import pytest

from companion.engine.scenes import PACES
from companion.table.speech import Speech
from companion.words.message import essential, shortened, spin_result, verbatim
from harness.family import BUTTONS, SireneFamily
from harness.players import sensible_choice
from harness.rig import ENGLISH, Rig


def played(speech):
    """Play the whole queue."""
    texts = []
    while speech.queue:
        texts.append(ENGLISH(speech.queue[0].message))
        speech.on_ended(speech.queue[0], heard=True)
    return texts


def after_presses(*presses):
    speech = Speech()
    for sentences in presses:
        speech.move_on()
        for text, role in sentences:
            speech.say(verbatim(text) if isinstance(text, str) else text, role)
    return speech


def test_a_sentence_is_finished_and_remarks_that_waited_give_way():
    remarks = (["first", "stale"], ["staler"], ["newest", "last"])
    speech = after_presses(*([(text, "remark") for text in texts] for texts in remarks))
    assert played(speech) == ["first", "newest", "last"]


def test_each_role_gives_way_only_to_what_has_overtaken_it():
    speech = after_presses(
        [("menu", "remark")],
        [(spin_result(verbatim("Red!")), "result"), ("one animal", "result"), ("Tom", "turn")],
        [(essential(verbatim("put it back")), "result"), ("chatter", "remark")],
        [("two animals", "result"), ("Ada", "turn")],
        [("spin", "remark")],
    )
    assert played(speech) == ["menu", "Red!", "put it back", "two animals", "Ada", "spin"]


def test_a_newer_spin_overtakes_a_result_that_still_waits():
    speech = after_presses([("menu", "remark")], [("One", "spin")], [("Two", "spin")])
    assert played(speech) == ["menu", "Two"]


def test_an_undo_drops_what_it_has_made_untrue():
    speech = after_presses([("first", "result"), ("put it back", "essential")])
    speech.on_undo()
    assert played(speech) == ["first"]


def test_only_what_was_heard_counts_as_given():
    speech, tip = Speech(), shortened(verbatim("How to"))
    for heard in (False, False, True, True):
        assert speech.tips_to_give([tip]) == [tip]
        speech.say(tip, "remark")
        speech.on_ended(speech.queue[0], heard=heard)
    assert speech.tips_to_give([tip]) == []


@pytest.mark.parametrize("faces", [("cat", "kitten"), ("elephant", "calf")])
def test_the_first_result_of_a_spinner_is_heard(simulated_box, tmp_path, faces):
    (file := tmp_path / "own.toml").write_text(
        f'spinner = [{{face = "{faces[0]}"}}, {{face = "{faces[1]}"}}]'
    )
    box = simulated_box("play", "spinner", "--board", file)
    (event,) = box.send("tap go")["events"]
    box.send("wait 9000")
    assert event["face"] in box.heard


def test_nothing_is_heard_while_muted_and_the_instructions_wait(simulated_box):
    box = simulated_box("play", "die")
    for line in ("back", "pick mute", "back", "wait 9000"):
        box.send(line)
    box.heard.clear()
    for line in ("go", "wait 9000", "go", "wait 9000"):
        box.send(line)
    assert box.heard == []
    for line in ("back", "pick mute", "back", "wait 9000"):
        box.send(line)
    assert box.heard[-1] == "Press the big button to spin"


def test_a_family_hears_every_button_but_never_many_sentences_in_a_row():
    with Rig().drawing_only_when_looked_at() as rig:
        queues = rig.watch(lambda moment: moment.speech)
        family = SireneFamily(1, rig.start("sirene", score_only=True).match.position.players)
        while not family.winner:
            rig.wait(2)
            rig.press("go")
            found = family.move(face := rig.match.position.face)
            if face != "eel":
                rig.wait(1)
                rig.press(BUTTONS.get(found, "go"))
    tips = Counter(each.split("?")[0] for each in rig.heard if "? Press the" in each)
    assert all(tips[each] == 2 for each in ("Nothing", "An animal", "Ursula", "You cannot move"))
    runs, numbers = [], set()
    for _, queue in queues:  # A run ends when the queue is empty.
        numbers = numbers | {each.number for each in queue[:1]} if queue else set()
        runs.append(len(numbers))
    assert max(runs) < 6


WAYS = [
    "trap",
    "trap --bot red=easy",
    "trap --score-only --deposit --grace",
    "trap --pieces real --deposit --grace",
    "sirene --board cove",
    "sirene --board cove --bot cyan=medium",
    "sirene --score-only",
    "sirene --pieces real",
    "sirene --pieces real --board cove",
    "sirene --turns-only",
    "spinner",
    "die",
]
SPUN = re.compile(r"^(?:(Red|Green|Yellow|Blue|The eel)(?:[!:].*)?|(\d))$")


def hands_needed(before, line):
    """The instructions that a line's moves call for, worked out from the rules alone."""
    for event in line["events"]:
        player, was, now = event["player"], before["state"], line["state"]
        if event.get("found") == "ursula":
            yield "Put (Ursula|her) away|Remove her"
        elif event["type"] == "returned":
            yield r"[Pp]ut (a|\d) .*back$"
        elif event.get("face") == "eel" and (not was["fauna"] or was["fauna"][player]):
            yield "ut an animal away|Remove an animal"
        elif event.get("found") == "empty" and now["held"][player] < was["held"][player]:
            yield "put a pawn in the hole"


def hasty_line(box, match, rng):
    choices = box.now["choices"]
    if "winner-pink" in choices:
        return "pick winner-pink" if len(match.moves) > 30 else "tap go"
    lucky = [each for each in ("prince", "symbol") if each in choices and len(match.moves) > 60]
    if lucky or not box.now["ask"]:
        return f"pick {lucky[0]}" if lucky else "tap go"
    if box.now["ask"] in ("spin", "found") and rng.random() < 0.5:
        return "tap " + rng.choice(["go", "go", "up", "right", "down"])
    return f"pick {sensible_choice(match, rng) if box.now['ask'] != 'menu' else 'carry-on'}"


def results(sentences):
    found = filter(None, map(SPUN.match, sentences))
    return [(each[1] or each[2]).lower().removeprefix("the ") for each in found]


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize("way", WAYS)
def test_each_spin_win_and_instruction_is_heard_however_hasty_the_players(simulated_box, way, pace):
    box = simulated_box("play", *way.split(), "--pace", pace)
    box._app.loop.outputs.remove(box._app.lights)
    rng, session = random.Random(way + pace), box._app.table.runner.session
    needed, faces, heard_in_time = Counter(), [], []

    def send(text):
        before, line = box.now, box.send(text)
        faces.extend(event["face"] for event in line["events"] if event["type"] == "spun")
        if session.real_pieces:
            needed.update(hands_needed(before, line))

    while not box.now["winner"] and len(session.match.moves) < (400 if box.now["players"] else 20):
        send(hasty_line(box, session.match, rng))
        if rng.random() < 0.1:  # The menu cuts the move short.
            list(map(send, ("wait 450", "tap back", "wait 900", "tap back")))
        send(f"wait {(pause := rng.choice((100, 800, 2000, 20_000)))}")
        while box.now["ask"] == "menu":
            send("back")
        if pause == 20_000 and box.now["ask"]:
            heard_in_time.append((len(faces), len(box.heard)))
    send("wait 25000")
    heard_in_time.append((len(faces), len(box.heard)))

    for spins, sentences in heard_in_time:  # No newer spin has overtaken the last one.
        assert results(box.heard[:sentences])[-1:] == faces[:spins][-1:]
    for pattern, count in needed.items():
        assert sum(bool(re.search(pattern, each)) for each in box.heard) >= count, pattern
    if box.now["players"]:
        assert any(re.search("has won!|have won!", each) for each in box.heard)
        assert bool(re.match("Hide|Tokens", box.heard[0])) == session.real_pieces
