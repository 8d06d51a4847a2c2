"""What `companion setup` asks, so that nobody has to edit the settings."""

from pathlib import Path

import click

from companion.config.schema import Changes, Settings
from companion.system.dialogue import Dialogue
from companion.words.message import say
from companion.words.translator import Translator
from hardware.framebuffer import find_sense_hat
from hardware.wiring import SENSE_HAT, Wiring

_LANGUAGE_NAMES = {"en": "English", "fr": "Français"}
_HOME_NETWORK = "0.0.0.0:8765"


def language(translate: Translator, ask: bool) -> str:
    if not ask:
        return translate.language
    return Dialogue(translate).choose(say("Which language will the players use?"), _LANGUAGE_NAMES)


def sense_hat(root: Path, settings: Settings, dialogue: Dialogue, ask: bool) -> Changes:
    if settings.lights.build == SENSE_HAT or find_sense_hat(root) is None:
        return {}
    question = say("This Pi has a Sense HAT. Play on its lights and its stick?")
    wanted = dialogue.confirm(question) if ask else settings.lights.build == Wiring.build
    if not wanted:
        return {}
    wrong_size = settings.matrix.size not in (None, 8)
    return {"lights.build": SENSE_HAT, **({"matrix.size": None} if wrong_size else {})}


def phones(settings: Settings, dialogue: Dialogue) -> Changes:
    """This comes last, and no answer is a no: a script may answer only the other questions."""
    question = say(
        "Serve the game's page to phones on your home network? Each must be let in at the box."
    )
    try:
        wanted = not settings.web.address and dialogue.confirm(question)
    except click.Abort:
        wanted = False
        dialogue.tell()
    return {"web.address": _HOME_NETWORK} if wanted else {}
