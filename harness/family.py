"""A family with the boxed game. It alone knows the deal, and keeps the true score itself."""

import random

from companion.games.trap.rules import CELLS

OTHER = {"white": "red", "red": "white"}
KINDS = ("shell", "pearl", "star", "crown")
BUTTONS = {
    "red": "up",
    "white": "down",
    "empty": "left",
    "symbol": "up",
    "prince": "up",
    "fauna": "right",
    "blocked": "down",
    "ursula": "left",
}


class TrapFamily:
    def __init__(self, seed, mover, *, deposit=False):
        self.rng, self.mover, self.deposit = random.Random(seed), mover, deposit
        pawns = self.rng.sample(["white", "red"] * 12 + ["empty"], 25)
        self.board = dict(zip(CELLS, pawns, strict=True))
        self.held, self.has_held = {"white": 0, "red": 0}, set()
        self.hole = self.winner = None

    def move(self):
        """Push a trap, more often than not one with a pawn under it. Returns what was found."""
        hole = self.hole
        cells = [c for c in CELLS if not hole or (c[0] == hole[0]) != (c[1] == hole[1])]
        full = [cell for cell in cells if self.board[cell] != "empty"]
        self.hole = self.rng.choice(full if full and self.rng.random() < 0.6 else cells)
        found, self.board[self.hole] = self.board[self.hole], "empty"
        if found != "empty":
            self.held[found] += 1
            self.has_held.add(found)
            self.mover, self.winner = found, found if self.held[found] == 12 else None
            return found
        if self.deposit and self.held[self.mover]:
            self.held[self.mover] -= 1
            self.board[self.hole] = self.mover
        elif self.deposit and self.mover in self.has_held:
            self.winner = OTHER[self.mover]
        self.mover = OTHER[self.mover]
        return found

    def truth(self):
        return {f"held {player}": count for player, count in self.held.items()}


class SireneFamily:
    """Its board is a bag: a swim ends beside any token, or beside none."""

    def __init__(self, seed, players):
        self.rng, self.players, self.mover = random.Random(seed), players, players[0]
        self.bag = [*KINDS * 4, *["fauna"] * 23, *["ursula"] * 6]
        self.symbols, self.fauna = {each: [] for each in players}, dict.fromkeys(players, 0)
        self.winner = None

    def move(self, face):
        """Returns what there is to report, if anything."""
        found = self._eel() if face == "eel" else self._swim(self.symbols[self.mover])
        if found not in ("blocked", "prince"):
            self.mover = self.players[(self.players.index(self.mover) + 1) % len(self.players)]
        return found

    def truth(self):
        symbols = {f"symbols {player}": len(held) for player, held in self.symbols.items()}
        return symbols | {f"fauna {player}": count for player, count in self.fauna.items()}

    def _eel(self):
        if self.fauna[self.mover]:
            self.fauna[self.mover] -= 1
        elif hand := self.symbols[self.mover]:
            self.bag.append(hand.pop(self.rng.randrange(len(hand))))

    def _swim(self, hand):
        luck = self.rng.random()
        if luck < 0.1:
            return "blocked"
        if len(hand) == len(KINDS) and luck < 0.5:
            self.winner = self.mover
            return "prince"
        token = self.rng.choice(self.bag)
        if luck > 0.9 or token in hand:
            return None
        self.bag.remove(token)
        if token == "ursula":
            self.bag += hand
            hand.clear()
        elif token == "fauna":
            self.fauna[self.mover] += 1
        else:
            hand.append(token)
        return token if token not in KINDS else "symbol"


def believed(line):
    """The box's hands, in the form of a family's `truth`."""
    return {
        f"{what} {player}": count if isinstance(count, int) else len(count)
        for what in ("held", "symbols", "fauna")
        for player, count in line["state"].get(what, {}).items()
    }
