"""Records what a release answers on its pipe, for the tests to replay against every later version.

    python -m tools.transcripts CHECKOUT_OF_THE_RELEASE NAME

The program that it imitates uses every kind of line, and names the menu's entries, as the pipe's
manual allows more to be added. Each line keeps only the fields that have changed.
"""

import json
import os
import random
import sys

from harness.command import Conversation
from harness.transcripts import FIELDS, FOLDER, KINDS

_ARROWS = ("up", "down", "left", "right")
_ODD_LINES = ("undo", "back", "pick z9", "nonsense", "hold go 700", "")
_CELLS = [column + row for column in "abcde" for row in "12345"]
_TURNS = 110


def lines_for(table, arguments, rng):
    ask, choices = table["ask"], table["choices"]
    if ask == "menu":
        leaving = [name for name in ("carry-on", "start") if name in choices]
        return [f"pick {rng.choice(leaving if leaving and rng.random() < 0.3 else choices)}"]
    if ask == "fix" or (arguments.startswith(KINDS["menu"] + " --seed") and rng.random() < 0.5):
        return ["back"]  # The entries of Put it right may change, so programs send `fix` lines.
    if ask == "over":
        return ["go"]
    if rng.random() < 0.06:
        return ["back", "back"]
    if rng.random() < 0.1:
        return [rng.choice(_ODD_LINES)]
    if rng.random() < 0.12 and table["players"]:
        return [_correction(table, rng)]
    return _answer(table, arguments, rng)


def _correction(table, rng):
    player, cell, count = rng.choice(table["players"]), rng.choice(_CELLS), rng.randint(0, 3)
    fixes = [f"player {player}", f"hole {cell}", f"held {player} {count}"]
    if table["game"] == "sirene":
        fixes[1:] = (f"{what} {player} {count}" for what in ("fauna", "symbols"))
        fixes += [f"mermaid {player} {cell}", f"symbols {player} shell,star"]
    return f"fix {rng.choice(fixes)}"


def _answer(table, arguments, rng):
    choice = rng.choice(table["choices"])
    if "--tray" in arguments and table["ask"] == "cell" and rng.random() < 0.8:
        return [f"open {choice}"]
    if rng.random() < 0.4:
        return [f"pick {choice}"]
    if "--score-only" in arguments:
        return [rng.choice((*_ARROWS, "go"))]
    return [*rng.choices(_ARROWS, k=rng.randint(0, 2)), "go"]


def record(checkout, arguments):
    rng, environment = random.Random(arguments), os.environ | {"PYTHONPATH": str(checkout)}
    with Conversation(*arguments.split(), cwd=checkout, env=environment) as game:
        yield {"arguments": arguments, **{field: game.line[field] for field in FIELDS}}
        for _ in range(_TURNS):
            for text in lines_for(before := game.line, arguments, rng):
                line = game.send(text)
                yield {"sent": text, **{f: line[f] for f in FIELDS if line[f] != before[f]}}
                if (before := line)["refused"]:
                    break


if __name__ == "__main__":
    checkout, name = sys.argv[1:]
    (FOLDER / name).mkdir(parents=True, exist_ok=True)
    for kind, arguments in KINDS.items():
        lines = record(checkout, f"{arguments} --seed 7")
        text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
        (FOLDER / name / f"{kind}.jsonl").write_text(text)
