"""The family's tally: the wins between those who are seated now."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from itertools import takewhile

from msgspec import Struct

from companion.saves.record import GameFacts, Record
from companion.saves.roster import Roster


class Tally(Struct, frozen=True):
    """Wins by the colours as they are seated now. A child's wins follow her from seat to seat."""

    today: Mapping[str, int]
    total: Mapping[str, int]
    run_holder: str | None = None
    """Who won the last game."""
    run: int = 0
    """How many games in a row they have won."""


def count_wins(
    wins: list[Record],
    roster: Roster,
    seats: Mapping[str, str | None],
    computers: Collection[str],
    is_today: Callable[[Record], bool],
) -> Tally:
    """Count the wins of one game that had just these children and computer players.

    `seats` has each colour in play, with its child's id. Without a child, a person or the computer
    goes by the colour.
    """
    ids = {each: child.id for each in roster.everyone if (child := roster.child(each))}

    def who(colour: str, child: str | None, by_computer: bool) -> tuple[str, str]:
        if by_computer:
            return "computer", colour
        return ("child", ids[child]) if child in ids else ("colour", colour)

    colour_of = {who(colour, seats[colour], colour in computers): colour for colour in seats}
    named = {each for each in colour_of if each[0] != "colour"}

    def winner(game: GameFacts | None) -> str | None:
        assert game
        assert game.winner
        others = (*game.players, *game.computers)
        present = {who(each, game.players.get(each), each in game.computers) for each in others}
        if {each for each in present if each[0] != "colour"} != named:
            return None
        won = who(game.winner, game.players.get(game.winner), game.winner in game.computers)
        return colour_of.get(won)

    latest_first = sorted(wins, key=lambda each: each.recency, reverse=True)
    counted = [(colour, each) for each in latest_first if (colour := winner(each.game))]
    total = Counter(colour for colour, _ in counted)
    today = Counter(colour for colour, each in counted if is_today(each))
    holder = counted[0][0] if counted else None
    run = sum(1 for _ in takewhile(lambda win: win[0] == holder, counted))
    return Tally({c: today[c] for c in seats}, {c: total[c] for c in seats}, holder, run)
