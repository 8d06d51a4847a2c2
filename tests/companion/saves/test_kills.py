"""SIGKILL at random moments. `make kills` does 200 of them."""

import os
import random
import time

import pytest

from companion.games.catalog import catalog
from companion.saves.history import History
from harness.command import Conversation

KILLS = int(os.environ.get("KILLS", "10"))
KILLS_A_GAME = 5
GAMES = (["trap"], ["sirene", "--players", "3"])


def stored_game(folder):
    history = History.of_folder(folder, catalog())
    match = history.game(history.last_played()).match
    return [move.answers()[0] for move in match.moves[1:]], list(match.position.ask().answers)


def play_and_kill(table, rng):
    """The choices that were shown, and the one under way, if any."""
    choices = []
    for _ in range(rng.randrange(3)):
        choices.append(rng.choice(table.line["choices"]))
        assert table.send(f"pick {choices[-1]}")["refused"] is None
    last = rng.choice(table.line["choices"])
    table.stdin.write(f"pick {last}\n".encode())
    table.stdin.flush()
    time.sleep(10 ** rng.uniform(-4, -1.5))  # The commit comes first, so short waits are favoured.
    table.kill()
    return ([*choices, last], []) if table.stdout.read() else (choices, [last])


@pytest.mark.slow
def test_every_move_that_was_shown_survives(tmp_path):
    rng, in_a_commit = random.Random(1), 0
    for game in range(KILLS // KILLS_A_GAME):
        table = Conversation("play", *GAMES[game % 2], "--seed", game, "--data", tmp_path)
        before = []
        for _ in range(KILLS_A_GAME):
            with table:
                shown, under_way = play_and_kill(table, rng)
            in_a_commit += any(journal.stat().st_size for journal in tmp_path.glob("*-journal"))
            table = Conversation("resume", "--data", tmp_path)
            after, choices = stored_game(tmp_path)
            assert after in (before + shown, before + shown + under_way)
            assert sorted(table.line["choices"]) == sorted(choices)
            before = after
        table.communicate()
    print(f"{in_a_commit} of {KILLS} kills fell inside a transaction")
