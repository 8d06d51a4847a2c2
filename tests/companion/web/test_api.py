"""`GET /api/events` tells a program what the players have seen."""

import json
import os
import subprocess
import sys

import pytest

from companion.table.inputs import Pick
from companion.web import api, limits
from harness.command import piped
from harness.docs import RELEASED_EXAMPLES, examples
from harness.waiting import eventually
from harness.web.served import Served


def reader(served, query=""):
    connection = served.connect()
    connection.request("GET", f"/api/events{query}")
    return connection.getresponse()


def read_until(response, last):
    lines = [json.loads(response.readline())]
    while not last(lines[-1]):
        lines.append(json.loads(response.readline()))
    return lines


def events(lines):
    return [event for line in lines for event in line.get("events", [])]


def test_the_first_line_has_the_pipes_fields_except_the_lights(trap):
    (line,) = read_until(reader(trap), lambda line: True)
    (expected,) = piped("play", "trap", "--seed", 1)
    assert line == {key: value for key, value in expected.items() if key not in ("matrix", "ring")}


def test_a_game_between_computers_is_told_with_every_event_once(serve):
    served = serve().resume()
    response = reader(served)
    response.readline()
    served.start("trap", bots={"white": "medium", "red": "medium"})
    lines = read_until(response, lambda line: line["ask"] == "over")
    cells = [event.cell for event in served.events if hasattr(event, "cell")]
    assert [event["cell"] for event in events(lines)] == cells
    assert lines[-1]["winner"] == served.match.winner


def test_a_move_that_is_undone_before_it_was_seen_is_never_told(trap):
    response = reader(trap)
    first = json.loads(response.readline())
    trap.loop.inbox.put(Pick("c3", trap.moment.prompt_id))
    trap.wait(0.05)
    trap.wait(0)
    trap.buttons.press("back")
    trap.buttons.release("back")
    trap.settle()
    assert trap.table.runner.unshown
    trap.pick("undo")
    lines = read_until(response, lambda line: line["ask"] == "cell")
    assert [event["type"] for event in events(lines)] == ["undone"]
    assert all(line["state"] == first["state"] for line in lines)


def test_a_reader_that_falls_behind_is_told_so_after_an_unbroken_run(trap, monkeypatch):
    response = reader(trap)
    response.readline()
    monkeypatch.setattr(api, "MAX_UNREAD", 5)
    monkeypatch.setattr(api._Reader, "_wake", lambda self: None)  # As if its socket were full.
    trap.play_until("over")
    monkeypatch.undo()
    trap.web.events.disconnect_all()
    *lines, last = map(json.loads, response)
    told = [event["cell"] for event in events(lines)]
    cells = [event.cell for event in trap.events if hasattr(event, "cell")]
    assert last == {"error": "too-slow"}
    assert told == cells[: len(told)] != []


def test_it_is_read_only_and_has_the_pages_key_and_limit(from_a_phone, serve, monkeypatch):
    served = serve().start("trap")
    monkeypatch.setattr(limits, "DEVICES", 1)
    assert served.request("GET", "/api/events").status == 403
    assert served.request("POST", f"/api/events{served.query}").status == 405
    response = reader(served, served.query)
    assert response.status == 200
    assert served.request("GET", f"/api/events{served.query}").status == 503
    response.close()


BELLS = {
    "today": examples("python", "programmers/command-line.md", "Watching a real table")[0],
    "released": (RELEASED_EXAMPLES / "bell.py").read_text(),
}


@pytest.mark.parametrize("recipe", BELLS.values(), ids=BELLS)
def test_the_manuals_bell_rings_at_a_win_on_a_computer(trap, recipe):
    report = "\nprint(sum(each.state for each in bell.pin.states))"
    command = [sys.executable, "-c", recipe + report, f"{trap.link}api/events"]
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as bell:
        eventually(lambda: trap.web.events._readers)
        winner = trap.play_until("over").match.winner
        assert bell.stdout.readline() == f"{winner} wins\n"
        trap.web.events.disconnect_all()
        assert bell.stdout.read() == "3\n"


@pytest.mark.parametrize("is_early", [False, True])
def test_the_manuals_bell_is_silent_for_a_win_before_a_restart(serve, tmp_path, is_early):
    with Served(data=tmp_path) as before:
        winner = before.start("trap").play_until("over").match.winner
    box = serve(data=tmp_path)
    if not is_early:
        box.resume()
    command = [sys.executable, "-c", BELLS["today"], f"{box.link}api/events"]
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as bell:
        eventually(lambda: box.web.events._readers)
        if is_early:  # The page is served a moment before the game is resumed.
            box.resume()
        assert box.match.winner == winner
        box.web.events.disconnect_all()
        assert (bell.stdout.read(), bell.wait()) == ("", 0)
