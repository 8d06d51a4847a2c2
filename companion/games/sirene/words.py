"""What La Petite Sirène says."""

import re
from collections.abc import Mapping

from companion.games.sirene import say
from companion.games.sirene.board import EEL, FAUNA, URSULA, Board
from companion.games.sirene.rules import MERMAID
from companion.games.sirene.turns import (
    BLOCKED,
    NOTHING,
    PRINCE,
    SYMBOL,
    Bitten,
    Blocked,
    Flipped,
    Missed,
    Moved,
    Returned,
    Spun,
)
from companion.sdk import Event, Fixed, Message, listed, verbatim
from companion.view.common_scenes import number
from companion.wheel.face_words import label_of
from companion.words.message import Value, shortened, spin_result

NAMES = {
    "pink": say("Pink"),
    "cyan": say("Sky Blue"),
    "orange": say("Orange"),
    "violet": say("Violet"),
}
FACES = {
    "red": say("Red"),
    "green": say("Green"),
    "yellow": say("Yellow"),
    "blue": say("Blue"),
    EEL: say("The eel"),
}
ANNOUNCED = {
    "red": say("Red!"),
    "green": say("Green!"),
    "yellow": say("Yellow!"),
    "blue": say("Blue!"),
    EEL: say("The eel!"),
}
SPUN = {
    "red": say("red"),
    "green": say("green"),
    "yellow": say("yellow"),
    "blue": say("blue"),
    EEL: say("the eel"),
}
SIDES = {"up": say("up"), "right": say("right"), "down": say("down"), "left": say("left")}
SPIN_AGAIN = shortened(say("Blocked: spin again"), say("Spin again!"), say("Again!"))
_OH_NO = say("Oh no, Ursula!")
URSULA_FOUND = shortened(_OH_NO, say("It's Ursula!"), _OH_NO, say("Ursula again!"))
PUT_URSULA_AWAY = shortened(say("Put Ursula away"), say("Put her away"), say("Remove her"))
REMOVE_AN_ANIMAL = say("Remove an animal")
_FINDINGS = {
    "shell": (say("shell"), say("a shell")),
    "pearl": (say("pearl"), say("a pearl")),
    "star": (say("star"), say("a star")),
    "crown": (say("crown"), say("a crown")),
    SYMBOL: (say("symbol"), say("a symbol")),
    FAUNA: (say("animal"), say("an animal")),
    URSULA: (say("Ursula"), say("Ursula")),
    NOTHING: (say("no token"), say("no token")),
    BLOCKED: (say("blocked"), say("blocked")),
    PRINCE: (say("the prince"), say("the prince")),
}
"""Each as a label, and in a sentence. A name that a board file made up stays as it was written."""
_ARTICLE = re.compile(r"(?i)(?:the|an?|les?|la|une?|des) |l['’]")
_BOARDS = {"lagoon": say("lagoon"), "reef": say("reef"), "cove": say("cove")}


def way_to_swim(board: Board, face: str, *, bands: bool) -> Message:
    """Return the colour spun, with its direction if the box knows the `bands`."""
    if not bands:
        return spin_result(ANNOUNCED[face])
    return spin_result(say("{colour}: {side}!", colour=FACES[face], side=SIDES[board.bands[face]]))


def swim_and_turn(way: Message, *, to_the_prince: bool = False) -> Message:
    """Return the colour spun and what to do on the real board, which is soon left out."""
    news = say("{way} Swim, then turn a token", way=way)
    if to_the_prince:
        news = say("{way} Swim to the prince", way=way)
    return spin_result(shortened(news, way))


def board_title(name: str) -> Message:
    """Return a board's name, translated if it is built in."""
    return _BOARDS.get(name) or verbatim(name)


def finding(found: str) -> Message:
    """Return a finding as a label: "shell"."""
    return _FINDINGS[found][0] if found in _FINDINGS else label_of(found)


def a_finding(found: str) -> Message:
    """Return a finding as it is in a sentence: "a shell"."""
    if found in _FINDINGS:
        return _FINDINGS[found][1]
    return verbatim(found) if _ARTICLE.match(found) else say("the {symbol}", symbol=label_of(found))


def some_symbols(symbols: tuple[str, ...]) -> Value:
    """Return symbols as a list, or as a count if their kinds are unknown."""
    if symbols.count(SYMBOL) > 1:
        return say("{count} symbols", count=len(symbols))
    return listed(map(a_finding, symbols))


def count(found: str, held: int) -> Message:
    """Return the sentence that says how many animals or symbols the mover now holds."""
    if found == FAUNA:
        return say("{number} animals!", number=number(held)) if held > 1 else say("One animal!")
    return say("{number} symbols!", number=number(held)) if held > 1 else say("One symbol!")


def how_to_report(found: str, press: Message) -> Message:
    """Return the instruction for one finding. It is spoken only the first times."""
    sentences = {
        SYMBOL: say("A new symbol? {press}.", press=press),
        PRINCE: say("You are with the prince? {press}.", press=press),
        FAUNA: say("An animal? {press}.", press=press),
        URSULA: say("Ursula? {press}.", press=press),
        BLOCKED: say("You cannot move? {press}.", press=press),
        NOTHING: say("Nothing? {press}.", press=press),
    }
    return shortened(sentences[found])


def narrate(event: Event, names: Mapping[str, Message]) -> Message:
    """Return the sentence for an event."""
    if isinstance(event, Fixed):
        return _fixed(event, names[event.of or ""])
    player = names[event.player or ""]
    match event:
        case Spun(face=face):
            return say("{player} spins {face}", player=player, face=SPUN[face])
        case Blocked():
            return say("{player} cannot go that way", player=player)
        case Missed():
            return say("{player} finds nothing", player=player)
        case Moved(square=square):
            return say("{player} swims to {square}", player=player, square=square)
        case Flipped(bubble=bubble, found=found):
            finds = say("{player} finds {found}", player=player, found=a_finding(found))
            return say("{finds} on {bubble}", finds=finds, bubble=bubble) if bubble else finds
        case Bitten(took_fauna=took_fauna):
            unharmed = say("{player} has nothing to lose", player=player)
            return loses(player, a_finding(FAUNA)) if took_fauna else unharmed
        case Returned(symbols=symbols, bubbles=bubbles):
            lost = loses(player, some_symbols(symbols))
            if bubbles:
                return say("{lost}: back on {bubbles}", lost=lost, bubbles=listed(bubbles))
            return lost
    raise TypeError(event)


def loses(player: Message, what: Value) -> Message:
    """Return the sentence for a loss."""
    return say("{player} loses {what}", player=player, what=what)


def fauna_of(player: Message) -> Message:
    """Return the label of a player's count of fauna."""
    return say("{player}'s animals", player=player)


def symbols_of(player: Message) -> Message:
    """Return the label of a player's symbols."""
    return say("{player}'s symbols", player=player)


def _fixed(event: Fixed, player: Message) -> Message:
    if event.what == MERMAID:
        return say("{player} is on {square}", player=player, square=event.value)
    what = fauna_of(player) if event.what == FAUNA else symbols_of(player)
    named = [] if event.value in ("", "none") else event.value.split(",")
    value = listed(finding(name.strip()) for name in named) if named else 0
    return say("{what}: {value}", what=what, value=value)
