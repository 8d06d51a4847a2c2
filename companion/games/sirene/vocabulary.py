"""The French words that a board file may use. Each function gives the English one."""

import re

from companion.config.toml.spellings import folded
from companion.games.sirene.board import EEL
from companion.wheel.colours import english_colour
from companion.wheel.spinner_file import SYNONYMS

KEYS = {
    **SYNONYMS,
    **dict.fromkeys(("carte", "plan", "plateau"), "map"),
    **dict.fromkeys(("bandes", "bords"), "bands"),
    **dict.fromkeys(("faune", "animaux"), "fauna"),
    "symboles": "symbols",
    "jetons": "tokens",
    "nom": "name",
    "nombre": "count",
    **{french: english_colour(french) for french in ("rouge", "vert", "jaune", "bleu")},
}
_SIDES = {"haut": "up", "top": "up", "droite": "right", "bas": "down", "bottom": "down"}
_SIDES |= {"gauche": "left"}
_PICTURES = {
    "coquillage": "shell",
    "coquille": "shell",
    "perle": "pearl",
    "etoile": "star",
    "etoile de mer": "star",
    "couronne": "crown",
}
_BOARDS = {"lagon": "lagoon", "recif": "reef", "crique": "cove"}
_LITTLE_WORDS = re.compile(r"^(?:(?:the|le|la|une?|en|a|polochon) |l['’])+")


def face(text: str) -> str:
    word = _bare(text)
    return EEL if word in ("murene", "anguille") else english_colour(word)


def side(text: str) -> str:
    return _SIDES.get(word := _bare(text), word)


def picture(text: str) -> str:
    word = _bare(text).removesuffix("s")
    return _PICTURES.get(word, word)


def board(text: str) -> str:
    return _BOARDS.get(word := folded(text), word)


def _bare(text: str) -> str:
    return _LITTLE_WORDS.sub("", folded(text))
