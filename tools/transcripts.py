"""Records what a release answers on its pipe, for the tests to replay against later versions.

    python -m tools.transcripts CHECKOUT_OF_THE_RELEASE

The program that it imitates takes the menu's entries by name, and sends `fix` lines. Each recorded
line keeps only the fields that have changed.
"""

import json
import os
import random
import sys

from harness.command import Conversation
from harness.transcripts import FOLDER, KINDS, promised

_ARROWS = ("up", "down", "left", "right")
_ODD_LINES = ("undo", "undo", "pick z9", "nonsense", "")
_CELLS = [column + row for column in "abcde" for row in "12345"]
_TURNS = 80


def lines_for(table, arguments, rng):
    if table["ask"] == "over":
        return ["go", "pick again"]
    if rng.random() < 0.05 and table["players"]:
        return ["back", rng.choice(("back", "pick carry-on"))]
    if rng.random() < 0.1:
        return [rng.choice(_ODD_LINES)]
    if rng.random() < 0.1 and table["players"]:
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
    if rng.random() < 0.4 or "--pieces real" in arguments:
        return [f"pick {choice}"]
    if table["ask"] == "spin":
        return ["go"]
    if "--score-only" in arguments:
        return [rng.choice((*_ARROWS, "go") if table["game"] == "trap" else _ARROWS)]
    return [*rng.choices(_ARROWS, k=rng.randint(0, 2)), "go"]


def record(checkout, arguments):
    rng, environment = random.Random(arguments), os.environ | {"PYTHONPATH": str(checkout)}
    with Conversation(*arguments.split(), cwd=checkout, env=environment) as game:
        known = promised(game.line)
        yield {"arguments": arguments, **known}
        for _ in range(_TURNS):
            for text in lines_for(game.line, arguments, rng):
                line = promised(game.send(text))
                yield {"sent": text, **{f: v for f, v in line.items() if known.get(f, ...) != v}}
                known = known | line
                if line["refused"]:
                    break


if __name__ == "__main__":
    (checkout,) = sys.argv[1:]
    FOLDER.mkdir(parents=True, exist_ok=True)
    for kind, arguments in KINDS.items():
        lines = record(checkout, f"{arguments} --seed 7")
        text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
        (FOLDER / f"{kind}.jsonl").write_text(text)
