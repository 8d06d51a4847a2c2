"""Stand-ins for the people at the table."""

from companion.engine.position import Reveal


def sensible_choice(match, rng):
    """An answer that brings the end nearer, so that tests' games are short."""
    ask = match.position.ask()
    if isinstance(ask, Reveal):
        return rng.choices(list(ask.answers), list(ask.answers.values()))[0]
    if len(ask.answers) == 1:
        return ask.answers[0]
    if match.setup.pieces == "turns":  # No computer plays this way. Mostly spin.
        return rng.choice([ask.answers[0]] * 20 + list(ask.answers))
    return match.game.computer_choice(match.position, "medium", rng.getrandbits(64))


def play_out(rig, rng, answer=None):
    """Play to the end, with `rig.pick` unless told otherwise."""
    while rig.ask != "over":
        (answer or rig.pick)(sensible_choice(rig.match, rng))
