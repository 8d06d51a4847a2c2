"""One game being played. A match is its log: the setup, then the answers given."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from companion.engine.chance import Chance
from companion.engine.game import AnyGame
from companion.engine.position import (
    REAL_PIECES,
    Ask,
    Choice,
    Event,
    Fix,
    Fixed,
    IllegalAnswerError,
    Lot,
    Over,
    Pieces,
    Position,
    Reveal,
)
from companion.engine.scenes import Step

Source = Literal["person", "computer", "sensor", "correction"]
"""Who made a move. Whatever the box does unasked is the computer's, and is never undone alone."""


class Setup(Struct, frozen=True, kw_only=True):
    """All that is fixed before the first move. The seed and the deal are secret."""

    options: Any
    seed: str
    deal: tuple[str, ...] | None
    """None unless the pieces are dealt."""
    pieces: Pieces | None = None
    """None for a game that hides nothing."""
    tray: bool = False
    computers: Mapping[str, str] = {}
    """The level of each seat that the computer plays."""


class Entry(Struct, frozen=True):
    """A move as it is logged. A correction's answers are its fixes."""

    source: Source | None
    """None stands for whoever had the seat."""
    answers: tuple[str, ...]


class Move(Struct, frozen=True):
    """A choice, with the lots and reveals that followed it. Move 0 is what precedes any choice."""

    steps: tuple[Step[Any], ...]
    position: Position
    draws: Mapping[str, int]
    """How many lots of each purpose the game has drawn so far."""
    source: Source

    def entry(self) -> Entry:
        """Return the move as it is logged."""
        return Entry(self.source, tuple(self.answers()))

    def answers(self) -> list[str]:
        """Return the answer of each step."""
        return [step.answer for step in self.steps]

    def events(self) -> list[Event]:
        """Return the events of all the steps, in order."""
        return [event for step in self.steps for event in step.events]


def new_setup(
    game: AnyGame,
    options: object,
    seed: str,
    *,
    pieces: Pieces | None = None,
    computers: Mapping[str, str] | None = None,
) -> Setup:
    """Return the setup of a new game, dealing its pieces if the box hides them."""
    pieces = pieces or next(iter(game.ways), None)
    deal = game.deal(options, Chance(seed)) if pieces == "dealt" else None
    return Setup(options=options, seed=seed, deal=deal, pieces=pieces, computers=computers or {})


class Match:
    """Applies answers to a game's rules, and keeps the moves so that they can be undone."""

    def __init__(self, game: AnyGame, setup: Setup, log: Iterable[Entry] = ()) -> None:
        """Start a game, or bring it back from its log."""
        self.game = game
        self.setup = setup
        self._chance = Chance(setup.seed)
        self._dealer = None if setup.deal is None else game.dealer(setup.deal, self._chance)
        self.moves: list[Move] = []
        for entry in log:
            if entry.source == "correction":
                self.correct(entry.answers)
            else:
                self._add_move(entry.answers, entry.source)
        if not self.moves:
            self._add_move(())

    @property
    def position(self) -> Position:
        """The current position."""
        return self.moves[-1].position

    @property
    def real_pieces(self) -> bool:
        """Whether the players have the pieces, and report what they find."""
        return self.setup.pieces in REAL_PIECES

    @property
    def outcome(self) -> Over | None:
        """How the game ended, or None while it goes on."""
        ask = self.position.ask()
        return ask if isinstance(ask, Over) else None

    @property
    def winner(self) -> str | None:
        """The winner, or None if there is none yet."""
        return outcome.winner if (outcome := self.outcome) else None

    @property
    def computer_to_play(self) -> bool:
        """Whether the current question is for a computer player."""
        return self.position.ask().player in self.setup.computers

    @property
    def can_undo(self) -> bool:
        """Whether a person has made any move."""
        return any(move.source != "computer" for move in reversed(self.moves))

    def play(self, answer: str, source: Source | None = None) -> Move:
        """Answer the current question. Raises IllegalAnswerError, having changed nothing."""
        return self._add_move((answer,), source)

    def correct(self, fixes: Sequence[str]) -> Move:
        """Apply all the fixes as one move. If one is illegal, none is applied."""
        steps = self.corrections(fixes)
        self.moves.append(Move(steps, steps[-1].after, self.moves[-1].draws, "correction"))
        return self.moves[-1]

    def corrections(self, fixes: Sequence[str]) -> tuple[Step[Any], ...]:
        """Return the steps that `correct` would take."""
        if not (self.real_pieces and fixes):
            raise IllegalAnswerError("there is nothing to put right")
        position, steps = self.position, []
        for text in fixes:
            fix = Fix.parse(text, position.players)
            after = self.game.corrected(position, fix)
            event = Fixed(self.position.ask().player, fix.what, fix.of, fix.value)
            steps.append(Step(position, str(fix), (event,), after))
            position = after
        return tuple(steps)

    def computer_choice(self) -> str:
        """Return the answer of the computer player whose turn it is."""
        level = self.setup.computers[self.position.ask().player or ""]
        luck = self._chance.number("computer", len(self.moves))
        return self.game.computer_choice(self.position, level, luck)

    def undo(self) -> None:
        """Go back to the last question that a person answered."""
        if not self.can_undo:
            raise IllegalAnswerError("nobody has moved yet")
        while self.moves.pop().source == "computer":
            pass

    def _add_move(self, given: Sequence[str], source: Source | None = None) -> Move:
        """Apply the given answers, then all that needs no player. A logged move draws nothing."""
        position = self.position if self.moves else self.game.start(self.setup.options)
        draws = dict(self.moves[-1].draws) if self.moves else {}
        if not self.moves or self.computer_to_play:
            source = "computer"
        steps: list[Step[Any]] = []
        while True:
            ask = position.ask()
            logged = len(steps) < len(given)
            answer = given[len(steps)] if logged else self._answer_unaided(position, ask, draws)
            if answer is None:
                break
            if answer not in ask.answers:
                raise IllegalAnswerError(answer)
            if isinstance(ask, Lot):
                draws[ask.purpose] = draws.get(ask.purpose, 0) + 1
            after, events = position.after(answer)
            if self._dealer and isinstance(after.ask(), Over):
                after = self._dealer.unveil(after)
            steps.append(Step(position, answer, events, after))
            position = after
        self.moves.append(Move(tuple(steps), position, draws, source or "person"))
        return self.moves[-1]

    def _answer_unaided(self, position: Position, ask: Ask, draws: Mapping[str, int]) -> str | None:
        match ask:
            case Lot(purpose):
                return self._chance.draw(purpose, draws.get(purpose, 0), ask.answers)
            case Reveal() if len(ask.answers) == 1:
                return next(iter(ask.answers))
            case Reveal():
                return self._dealer.reveal(position) if self._dealer else None
            case Choice() | Over():
                return None
