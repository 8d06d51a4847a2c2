"""Where the transcripts of the last release's pipe are kept, and what they hold."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "tests/released/0.3.0/transcripts"
KINDS = {
    "trap": "play trap",
    "trap-deposit": "play trap --deposit --grace --first red --bot white=hard --hints",
    "trap-real": "play trap --pieces real --deposit --grace",
    "trap-score": "play trap --score-only --name white=Léa",
    "trap-tray": "play trap --tray --bot red=easy",
    "sirene": "play sirene --players 3 --first cyan --board cove",
    "sirene-real": "play sirene --pieces real --players 4",
    "sirene-real-map": "play sirene --pieces real --board lagoon",
    "sirene-score": "play sirene --score-only --players 3 --lang fr",
    "die": "play die",
}
_FIELDS = ("ask", "refused", "events")
_GAME_FIELDS = ("game", "players", "player", "winner", "state")


def promised(line):
    """The part of a line from the pipe that later versions must repeat.

    The menu's entries and their order may change. So may the order in which findings are offered.
    """
    part = {field: line[field] for field in _FIELDS}
    if line["ask"] == "menu":
        return part
    part |= {field: line[field] for field in _GAME_FIELDS}
    if line["ask"] == "found":
        return part | {"choices": sorted(line["choices"])}
    return part | {"choices": line["choices"], "cursor": line["cursor"]}
