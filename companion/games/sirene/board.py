"""The data of a La Petite Sirène board, which is read from a file and saved with each game."""

from collections.abc import Mapping

from msgspec import Struct

COLOURS = ("red", "green", "yellow", "blue")
EEL = "eel"
FAUNA, URSULA = "fauna", "ursula"
PICTURES = ("shell", "pearl", "star", "crown")
MERMAIDS = ("pink", "cyan", "orange", "violet")


class Sector(Struct, frozen=True):
    """One arc of the spinner."""

    face: str
    weight: int


class Symbol(Struct, frozen=True, omit_defaults=True):
    """One kind of symbol token."""

    name: str
    count: int
    picture: str
    pixels: tuple[str, ...] = ()
    """A picture drawn in the board file, which replaces the built-in one."""


class Board(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An edition of the game: its map, bands, spinner and tokens."""

    name: str
    rows: tuple[str, ...]
    """The rows of the map. Empty if the file has no map."""
    bands: Mapping[str, str]
    """The side that each colour leads to: up, right, down or left."""
    bands_known: bool = True
    """Whether `bands` can be relied on: the file gives the bands, or has a map."""
    spinner: tuple[Sector, ...]
    """Clockwise, with the first sector centred at the top."""
    symbols: tuple[Symbol, ...]
    fauna: int
    ursula: int

    def tokens(self) -> dict[str, int]:
        """Return how many tokens there are of each kind."""
        symbols = {symbol.name: symbol.count for symbol in self.symbols}
        return {FAUNA: self.fauna, **symbols, URSULA: self.ursula}

    def spinner_odds(self) -> dict[str, int]:
        """Return the total weight of each face."""
        odds = dict.fromkeys((sector.face for sector in self.spinner), 0)
        for sector in self.spinner:
            odds[sector.face] += sector.weight
        return odds
