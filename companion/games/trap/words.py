"""What Trap Surprise says."""

from collections.abc import Mapping

from companion.games.trap import say
from companion.games.trap.rules import EMPTY, HOLE, RED, WHITE, Deposited, Started, Uncovered
from companion.sdk import Event, Fixed, Message
from companion.view.common_scenes import number
from companion.words.message import shortened

NAMES = {WHITE: say("White"), RED: say("Red")}
FINDINGS = {WHITE: say("a white pawn"), RED: say("a red pawn"), EMPTY: say("nothing")}
_NOTHING = shortened(
    say("Nothing there"), say("It is empty"), say("No pawn here"), say("Nothing there")
)
NEWS = {WHITE: say("A white pawn!"), RED: say("A red pawn!"), EMPTY: _NOTHING}


def count(
    found: str, held: Mapping[str, int], mover: str | None, names: Mapping[str, Message]
) -> Message:
    """Return the answer to a finding: how many pawns their owner now holds.

    It speaks to the `mover`, if there is one, and names anybody else.
    """
    if found == EMPTY:
        return NEWS[EMPTY]
    word = number(held[found])
    if found != mover:
        return say("{number} for {player}!", number=word, player=names[found])
    if held[found] == 1:
        return say("You have one pawn!")
    short = (say("That makes {count}!", count=held[found]), say("{number} pawns!", number=word))
    return shortened(say("{number} pawns! Play again", number=word), *short)


def how_to_report(found: str, press: Message) -> Message:
    """Return the instruction for one finding. It is spoken only the first times."""
    sentences = {
        RED: say("A red pawn? {press}.", press=press),
        WHITE: say("A white pawn? {press}.", press=press),
        EMPTY: say("Nothing? {press}.", press=press),
    }
    return shortened(sentences[found])


def starts(player: Message) -> Message:
    """Return the sentence that names who starts."""
    return say("{player} starts", player=player)


def narrate(event: Event, names: Mapping[str, Message]) -> Message:
    """Return the sentence for an event."""
    match event:
        case Started(player=str(player)):
            return starts(names[player])
        case Uncovered(player=str(player), cell=None, found=found):
            if found == EMPTY:
                return say("{player} finds nothing", player=names[player])
            return say("{player} finds {found}", player=names[player], found=FINDINGS[found])
        case Uncovered(player=str(player), cell=str(cell), found=found):
            name, what = names[player], FINDINGS[found]
            return say("{player} opens {cell}: {found}", player=name, cell=cell, found=what)
        case Deposited(player=str(player), cell=None):
            return say("{player} puts a pawn back", player=names[player])
        case Deposited(player=str(player), cell=str(cell)):
            return say("{player} leaves a pawn in {cell}", player=names[player], cell=cell)
        case Fixed(what=what_was, value=value) if what_was == HOLE:
            return say("the hole is {cell}", cell=value)
        case Fixed(of=str(player), value=value):
            return say("{player}'s pawns: {count}", player=names[player], count=value)
    raise TypeError(event)
