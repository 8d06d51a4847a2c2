"""Where the transcripts of the last release's pipe are kept, and what they hold."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "tests" / "companion" / "pipe" / "released"
FIELDS = ("game", "players", "player", "winner", "ask", "choices", "cursor", "refused")
FIELDS += ("events", "state")
KINDS = {
    "trap": "play trap",
    "trap-deposit": "play trap --deposit --grace --first red --bot white=hard --hints",
    "trap-real": "play trap --pieces real --deposit --grace",
    "sirene": "play sirene --players 3 --first cyan",
    "sirene-reef": "play sirene --board reef --no-respin --bot cyan=medium",
    "sirene-real": "play sirene --pieces real --players 4",
    "sirene-real-map": "play sirene --pieces real --board lagoon",
    "spinner": "play spinner --board reef",
    "trap-score": "play trap --score-only --name white=Léa",
    "trap-score-deposit": "play trap --score-only --deposit --grace --pace quick",
    "trap-tray": "play trap --tray --bot red=easy",
    "trap-tray-real": "play trap --tray --pieces real",
    "sirene-score": "play sirene --score-only --players 3 --lang fr",
    "sirene-score-cove": "play sirene --score-only --board cove --no-respin --pace slow",
    "sirene-cove": "play sirene --board cove --pace quick --hints",
    "die": "play die",
    "menu": "play spinner",
}
