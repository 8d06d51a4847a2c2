"""Plays one level of computer player against another, with a fixed seed for each game."""

import time
from typing import NamedTuple

from companion.engine.game import AnyGame
from companion.engine.match import Match, new_setup
from companion.games.sirene import turns
from companion.games.sirene.board import MERMAIDS
from companion.games.sirene.board_file import built_in_board
from companion.games.sirene.game import LaPetiteSirene
from companion.games.trap import rules as trap
from companion.games.trap.game import TrapSurprise


class Arena(NamedTuple):
    name: str
    game: AnyGame
    seatings: list
    """Options with each of the two players starting."""


def trap_arena(name, **variant):
    seatings = [trap.Options(first=first, **variant) for first in trap.PLAYERS]
    return Arena(name, TrapSurprise(), seatings)


def sirene_arena(name):
    board, players = built_in_board(name), MERMAIDS[:2]
    seatings = [turns.Options(board=board, players=players, first=first) for first in players]
    return Arena(name, LaPetiteSirene(), seatings)


BASIC, DEPOSIT = trap_arena("basic"), trap_arena("deposit", deposit=True)
LAGOON, REEF = sirene_arena("lagoon"), sirene_arena("reef")


class Result(NamedTuple):
    share: float
    """Of the games, won by the first level."""
    thoughts_ms: list[float]
    """The processor time of each of its real choices: a lone answer takes no thought."""
    lengths: list[int]
    """In choices, by both players."""


def duel(arena, level, rival, games):
    wins, thoughts, lengths = 0, [], []
    for number in range(games):
        options = arena.seatings[number % 2]
        player, opponent = arena.game.start(options).players
        seed, levels = f"{level}-{rival}-{number}", {player: level, opponent: rival}
        match = Match(arena.game, new_setup(arena.game, options, seed, computers=levels))
        while not match.winner:
            ask, began = match.position.ask(), time.process_time()
            answer = match.computer_choice()
            if ask.player == player and len(ask.answers) > 1:
                thoughts.append(1000 * (time.process_time() - began))
            match.play(answer)
        wins += match.winner == player
        lengths.append(len(match.moves) - 1)
    return Result(wins / games, thoughts, lengths)
