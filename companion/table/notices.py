"""The table's own announcements, which belong to no game."""

from companion.view import common_scenes, ink
from companion.view.model import GLANCE, Beat, Sound, View
from companion.view.rings import Glow
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say


def notice(picture: str, shade: str, news: Message, seconds: float, sound: Sound) -> Beat:
    """Return an announcement: a shared sprite, with the ring in a colour of the palette."""
    ring = Glow(ink.steady(ink.faded(colour(shade), 0.25)))
    return Beat(View(picture=Sprite(picture), ring=ring, news=news), seconds, sound, least=GLANCE)


def too_small(side: int) -> Beat:
    """Return the notice that a game needs a larger matrix."""
    return notice("needs_eight", "orange", common_scenes.needs_matrix(side), 2.5, "refused")


NOT_SAVING = say("Not saving!")
CANNOT_SHOW = say("This game has a fault")

VOLATILE_STORAGE = notice(
    "not_saving", "red", say("Games are lost at switch-off. Ask a grown-up."), 4.0, "bad"
)
HELLO = notice("hello", "green", say("Hello!"), 1.0, "hello")
GOODNIGHT = notice("goodnight", "blue", say("Good night!"), 2.5, "goodnight")
UNDONE = notice("undo", "orange", say("Move taken back"), 1.2, "undo")
ABANDONED = notice("abandon", "orange", say("Game abandoned"), 1.2, "undo")
CANNOT_SAVE = notice("not_saving", "red", NOT_SAVING, 2.0, "bad")
