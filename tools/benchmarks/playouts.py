"""Random playouts of the rules alone, beside OpenSpiel's `python_block_dominoes`.

Only players' choices are counted. Setting up, lots and reveals count as time spent.
"""

import random
import statistics
import time
from functools import partial

from companion.engine.position import Choice, Over
from companion.games.sirene import rules as sirene
from companion.games.sirene.board import MERMAIDS
from companion.games.sirene.board_file import built_in_board
from companion.games.sirene.turns import Options
from companion.games.trap import rules as trap

ROUNDS = 7
SECONDS_A_ROUND = 0.5
BASELINE = "python_block_dominoes"


def our_playout(start, options, dice):
    position, choices = start(options), 0
    while not isinstance(ask := position.ask(), Over):
        if isinstance(ask, Choice):
            answer = dice.choice(ask.answers)
            choices += 1
        else:
            (answer,) = dice.choices(tuple(ask.answers), ask.answers.values())
        position, _ = position.after(answer)
    return choices


def open_spiel_playout(game, dice):
    state, choices = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            (action,) = dice.choices(*zip(*state.chance_outcomes(), strict=True))
        else:
            action = dice.choice(state.legal_actions())
            choices += 1
        state.apply_action(action)
    return choices


def choices_a_second(playout, dice):
    began, choices = time.process_time(), 0
    while (spent := time.process_time() - began) < SECONDS_A_ROUND:
        choices += playout(dice)
    return choices / spent


def load_baseline():
    try:
        import pyspiel
        from open_spiel.python.games import block_dominoes  # noqa: F401  (registers the game)
    except ImportError:
        raise SystemExit("This benchmark needs OpenSpiel: pip install -e '.[bench]'") from None
    return pyspiel.load_game(BASELINE)


def main():
    lagoon = Options(board=built_in_board("lagoon"), players=MERMAIDS[:2])
    playouts = {
        BASELINE: partial(open_spiel_playout, load_baseline()),
        "Trap Surprise": partial(our_playout, trap.start, trap.Options()),
        "La Petite Sirène": partial(our_playout, sirene.start, lagoon),
    }
    dice = random.Random(0)
    # The games take turns, so that a change in the machine's load touches them all.
    rounds = [
        {name: choices_a_second(playout, dice) for name, playout in playouts.items()}
        for _ in range(ROUNDS)
    ]
    rates = {name: statistics.median(each[name] for each in rounds) for name in playouts}
    print(f"Random playouts, choices a second of processor time (median of {ROUNDS} rounds)")
    for name, rate in rates.items():
        print(f"  {name:<22}{rate:>9,.0f}  {rate / rates[BASELINE]:.1f}×")


if __name__ == "__main__":
    main()
