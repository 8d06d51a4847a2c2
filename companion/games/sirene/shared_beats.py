"""The beats that all ways of playing La Petite Sirène share: set-up, rules, a swim and a win."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.games.sirene import art, say
from companion.games.sirene.board import EEL, FAUNA, URSULA, Board
from companion.sdk import Beat, Message, SceneOptions, Sprite, View, celebration, colour, slide
from companion.words.message import essential

_STROKE_SECONDS = 0.4


def laying_out(view: View, shown: SceneOptions) -> Beat:
    """Return the instruction to set the real board up."""
    news = essential(say("Tokens face down, mermaids on the start"))
    view = replace(view, picture=art.FACE_DOWN, turn=None, news=news)
    return Beat(view, shown.seconds(3.0, 3.0, 2.0), instruction=True)


def swimming(view: View, seconds: float) -> Iterator[Beat]:
    """Yield Polochon wagging his tail while the child swims. The next prompt opens meanwhile."""
    fish = view.picture
    assert isinstance(fish, Sprite)
    for picture in (replace(fish, width=0.75), fish, replace(fish, width=0.75)):
        yield Beat(replace(view, picture=picture), _STROKE_SECONDS, lingers=True)
    yield Beat(view, seconds - 3 * _STROKE_SECONDS, lingers=True)


def celebrate(view: View, winner: str, speech: tuple[Message, ...] | None = None) -> Iterator[Beat]:
    """Yield a win's beats: the prince, her mermaid and a heart."""
    tinted = [Sprite(each, art.SHEET, colour(winner)) for each in ("mermaid", "heart")]
    return celebration(view, colour(winner), [art.THE_PRINCE, *tinted], speech)


def rules_lesson(board: Board) -> Iterator[Beat]:
    """Yield a slide for each rule."""
    symbol, fauna, ursula = (
        art.finding_picture(board, found) for found in (board.symbols[0].name, FAUNA, URSULA)
    )
    fish = art.face_picture(board, "green", bands=False)
    for picture, text in (
        (fish, say("A colour? Swim toward the edge of that colour, and stop where you like.")),
        (art.FACE_DOWN, say("Turn over one token beside you.")),
        (symbol, say("Keep a symbol. But the same symbol twice? Put it back.")),
        (fauna, say("Keep the animals too. They save you from the eel.")),
        (art.face_picture(board, EEL), say("The eel takes one animal, or else one symbol.")),
        (ursula, say("Ursula sends all your symbols back.")),
        (art.THE_PRINCE, say("With one of each symbol, swim to the prince to win.")),
    ):
        yield slide(picture, text, 5.0)
