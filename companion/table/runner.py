"""Runs the game in play. It saves each change, and only then returns the beats that show it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.engine.match import Match, Move, Source
from companion.engine.plan import Plan
from companion.engine.position import Choice, Event
from companion.outputs.lights import LightsOutput
from companion.saves.roster import Roster, RosterChange, SeatChild, SeatGuests, SeatPlayers
from companion.saves.saved_game import SavedGame
from companion.saves.store import SaveStore
from companion.saves.tally import Tally
from companion.table import notices, wins
from companion.table.preferences import PreferenceStore
from companion.table.session import Session
from companion.view.controls import how_to_browse
from companion.view.model import Beat, Controls, Hand, View
from companion.words.message import Message

Beats = Iterable[Beat]

_RETURN_SECONDS = 0.4
"""The pause between the menu and the game."""


class Undone(Event, frozen=True):
    """`player`'s last choice was taken back, with all that followed it."""


class GameRunner:
    """Owns the session. The methods that change a game need one to be in play."""

    def __init__(
        self,
        games: Mapping[str, AnyGame],
        lights: LightsOutput,
        store: SaveStore,
        preferences: PreferenceStore,
        *,
        seeds: Iterator[str],
        one_button: bool,
        controls: Controls,
    ) -> None:
        self._games, self._lights, self._store = games, lights, store
        self._preferences, self._seeds, self.one_button = preferences, seeds, one_button
        self.controls = controls
        self._unshown_events: list[Event] = []
        self._warned = False
        self._just_chosen: set[str] = set()
        """The colours whose seats somebody has chosen since the game in play was loaded."""
        self.session: Session | None = None
        self.set_aside: SavedGame | None = None
        """The unfinished game that the die or a spinner has interrupted."""
        self.unshown = False
        """The last move has not been shown to its end, so nothing may give away how it went."""
        self.listeners: list[Callable[[Sequence[Event]], None]] = []
        """Each is called with the events of every move, before the move is shown."""
        self.shown_listeners: list[Callable[[Sequence[Event]], None]] = []
        """Likewise, but once the players have seen the move."""

    @property
    def games(self) -> dict[str, AnyGame]:
        """The games of the menu. With no matrix to show a refusal, only those that fit."""
        return {
            name: game for name, game in self._games.items() if self.has_a_matrix or self.fits(game)
        }

    @property
    def roster(self) -> Roster:
        """The family's children, and their seats."""
        return self._store.roster

    @property
    def can_undo(self) -> bool:
        """Whether a person has made a move that can be taken back."""
        return bool(self.session and self.session.match.can_undo)

    @property
    def can_correct(self) -> bool:
        """Whether the game has real pieces, so that the players can put the box right."""
        return bool(self.session and self.session.real_pieces)

    @property
    def awaits_a_player(self) -> bool:
        """Whether it is somebody's turn. It is nobody's after a win, or with a spinner alone."""
        return bool(self.session and self.session.match.position.ask().player)

    @property
    def has_a_matrix(self) -> bool:
        """Whether the box has a matrix, and not only a ring."""
        return self._lights.wiring.matrix_size > 0

    @property
    def how_to_browse(self) -> Message:
        """The instruction to choose from a row of pictures, for the players' controls."""
        return how_to_browse(self.controls, one_button=self.one_button)

    def fits(self, game: AnyGame, options: object = None) -> bool:
        """Return whether the matrix is large enough for the game: with these options, or any."""
        needed = game.smallest_matrix if options is None else game.matrix_needed(options)
        return self._lights.wiring.matrix_size >= needed

    def begin(self, plan: Plan, *, laid_out: bool = False) -> Beats:
        """Deal a new game, with the next seed. Raises UserError if a name cannot be added.

        If its real pieces are `laid_out`, the beats leave out the instructions to do that.
        """
        players = {}
        if plan.names is not None:
            roster = self._store.change_roster(SeatGuests(plan.game.name, plan.names))
            players = {
                c: child.id for c, child in roster.seated(plan.game.name, plan.names).items()
            }
        return self._deal(plan, players, laid_out=laid_out)

    def play_again(self) -> Beats:
        """Deal a new game with the same options, for whoever has the seats now."""
        saved = self._current.saved
        match, setup = saved.match, saved.match.setup
        options = match.game.rematch_options(setup.options, match.position)
        plan = Plan(game=match.game, options=options, pieces=setup.pieces, tray=setup.tray)
        plan = replace(plan, computers=setup.computers, hints=saved.hints)
        beats = self._deal(plan, saved.players, laid_out=True)
        return chain(wins.at_a_rematch(self._current, self.tally()), beats)

    def resume(self) -> Beats | None:
        """Load the unfinished game, and replay its last move in case the power failed before it.

        If there is none, return None. A game that was just won is loaded, so that it can be undone.
        """
        playable = [name for name, game in self._games.items() if self.fits(game)]
        unfinished = self._store.unfinished(playable)
        if not (saved := unfinished or self._store.just_won(playable)) or not self._can_show(saved):
            return None
        self._reload(saved)
        return self.repeat() if unfinished else None

    def reopen(self, key: int) -> Beats | None:
        """Load an earlier game. Return None if it cannot be read, or shown on this matrix."""
        if not (saved := self._store.load(key)) or not self._can_show(saved):
            return None
        saved.abandoned = False
        self._reload(saved)
        return self._save(self.repeat())

    def take_up_again(self) -> Beats:
        """Go back to the game that was `set_aside`."""
        assert self.set_aside
        self._reload(self.set_aside)
        return self.carry_on()

    def hands_in(self, key: int) -> Sequence[Hand]:
        """Return the players' hands in an earlier game, or none if it cannot be read."""
        saved = self._store.load(key)
        return self._session_of(saved).view_without_prompt().hands if saved else ()

    def layout(self, plan: Plan) -> View | None:
        """Return the view that says how to lay a game's real pieces out, if it has any."""
        session = self._sample(plan)
        beats = session.scenes.preparation(session.match.position)
        return next((beat.view for beat in beats if beat.instruction), None)

    def lesson(self, plan: Plan) -> Beats:
        """Return *How to play* for a game with these options."""
        return self._sample(plan).lesson()

    def update_session(self) -> None:
        """Apply a change of pace, hints or names to the game in play."""
        if self.session:
            self.session = self._session_of(self.session.saved)

    def use_controls(self, controls: Controls) -> None:
        """Have lessons and reminders name this kind of device."""
        if controls != self.controls:
            self.controls = controls
            self.update_session()

    def change_roster(self, change: RosterChange) -> None:
        """Change the children or their seats, in the game in play too. Raises UserError."""
        self._store.change_roster(change)
        if isinstance(change, SeatChild):
            self._just_chosen.add(change.colour)
        if self.session:  # It is saved only if play goes on, as the seats may be for a new game.
            self._take_seats()
        self.update_session()

    def tally(self) -> Tally:
        """Count the wins, in the game in play, between those who have its seats now."""
        match = self._current.match
        return self._store.tally(match.game.name, match.position.players, match.setup.computers)

    def toggle_hints(self) -> None:
        """Switch the hints of the game in play, and of the next one, on or off."""
        saved, preferences = self._current.saved, self._preferences
        saved.hints = not saved.hints
        picks = {"hints": "on" if saved.hints else "off"}
        preferences.save(preferences.current.with_picks(saved.match.game.name, picks))
        self._store.save(saved)
        self.update_session()

    def answer(self, answer: str, source: Source | None = None) -> Beats:
        """Play a move."""
        return self._commit(self._current.match.play(answer, source), sensed=source == "sensor")

    def automatic_answer(self, *, computers: bool) -> str | None:
        """Return a computer's choice if `computers`, or at the quick pace a lone place."""
        session = self._current
        match, ask = session.match, session.match.position.ask()
        if match.computer_to_play:
            return match.computer_choice() if computers else None
        if (
            session.scene_options.pace == "quick"
            and isinstance(ask, Choice)
            and len(ask.answers) == 1
        ):
            prompt = session.prompt_view().prompt
            return ask.answers[0] if prompt and not prompt.tap_answers else None
        return None

    def mark_shown(self) -> None:
        """Note that the players have seen the last move."""
        events, self._unshown_events, self.unshown = self._unshown_events, [], False
        for listener in self.shown_listeners:
            listener(events)

    def correct(self, fixes: Sequence[str]) -> Beats:
        """Put the game right. Raises IllegalAnswerError, having changed nothing."""
        return self._commit(self._current.match.correct(fixes))

    def undo(self) -> Beats:
        """Go back to the last question that a person answered."""
        match = self._current.match
        match.undo()
        self._take_seats()
        self._unshown_events = []
        self._notify([Undone(match.position.ask().player)])
        self.mark_shown()
        beats = self._save([notices.UNDONE])
        self.update_session()  # A win may be back, with its own players.
        return beats

    def abandon(self) -> Beats:
        """End the game with no winner."""
        self._current.saved.abandoned = self._current.match.outcome is None
        beats = self._save([notices.ABANDONED])
        self.session, self.unshown, self._unshown_events = None, False, []
        return beats

    def carry_on(self) -> Iterator[Beat]:
        """Lead back from the menu to the game, if any. An interrupted move is shown again."""
        saved = self.session and self.session.saved
        if saved and saved.has_new_players:
            self._store.save(saved)
        if self.unshown:
            yield from self.repeat()
        elif self.session:
            yield Beat(self.session.view_without_prompt(), _RETURN_SECONDS)

    def repeat(self) -> Iterator[Beat]:
        """Show the last move again. No prompt opens during it, so a press can only hurry it."""
        session = self._current
        told = [replace(beat, lingers=False) for beat in self._beats_of_the_last_move()]
        yield from told or [Beat(session.view_without_prompt(), _RETURN_SECONDS)]

    @property
    def _current(self) -> Session:
        assert self.session
        return self.session

    def _deal(self, plan: Plan, players: Mapping[str, str], *, laid_out: bool) -> Beats:
        match = Match(plan.game, plan.setup(next(self._seeds)))
        self._load(SavedGame(match, plan.hints, players=players))
        self._take_seats()
        self._warned = False  # Each new game is told if it is not being saved.
        self._notify(match.moves[0].events())
        return self._save(beat for beat in self.repeat() if not (laid_out and beat.instruction))

    def _sample(self, plan: Plan) -> Session:
        """Return a game that is only looked at, and never played or saved."""
        return self._session_of(SavedGame(Match(plan.game, plan.setup("lesson"))))

    def _can_show(self, saved: SavedGame) -> bool:
        return self.fits(saved.match.game, saved.match.setup.options)

    def _beats_of_the_last_move(self, *, from_its_start: bool = True) -> Iterator[Beat]:
        session = self._current
        move, won = session.match.moves[-1], session.match.winner  # Play may go on meanwhile.
        yield from session.beats(move, from_its_start=from_its_start)
        if won and move.source != "correction":
            yield from wins.after_a_win(session, self.tally())

    def _reload(self, saved: SavedGame) -> None:
        """Load a saved game. If it is unfinished, its players get their seats back.

        They take them from the children of a later game, but not from one who was just chosen.
        """
        game, is_earlier = saved.match.game, self._store.has_a_later_game(saved)
        released = set(game.colours) - self._just_chosen if is_earlier else ()
        self._load(saved)
        if not saved.match.outcome:
            people = {c: who for c, who in saved.players.items() if c in _people(saved.match)}
            self.change_roster(SeatPlayers(game.name, people, released))

    def _load(self, saved: SavedGame) -> None:
        match, before = saved.match, self.session
        if match.game.has_players:
            self.set_aside = None
        elif before and before.game.has_players and not before.match.outcome:
            self.set_aside = before.saved
        self._unshown_events, self._just_chosen = [], set()
        self._lights.make_room(match.game.board_side(match.setup.options))
        self.session, self.unshown = self._session_of(saved), False

    def _take_seats(self) -> None:
        """Give an unfinished game to the seated children."""
        saved = self._current.saved
        if saved.match.outcome:
            return
        people = _people(saved.match)
        seated = self.roster.seated(saved.match.game.name, people)
        computers = saved.match.setup.computers
        players = {colour: who for colour, who in saved.players.items() if colour in computers}
        players |= {colour: child.id for colour, child in seated.items()}
        if players != saved.players:
            saved.players = players
            self.update_session()

    def _session_of(self, saved: SavedGame) -> Session:
        ring_size, pace = self._lights.wiring.ring_size, self._preferences.current.pace
        return Session(
            saved,
            ring_size,
            pace,
            has_a_matrix=self.has_a_matrix,
            one_button=self.one_button,
            controls=self.controls,
            children=self.roster.players(saved.players),
        )

    def _notify(self, events: Sequence[Event]) -> None:
        self._unshown_events += events
        for listener in self.listeners:
            listener(events)

    def _commit(self, move: Move, *, sensed: bool = False) -> Beats:
        self.unshown = True
        self._take_seats()  # A correction may have taken back a win.
        self._notify(move.events())
        return self._save(self._beats_of_the_last_move(from_its_start=not sensed))

    def _save(self, beats: Beats) -> Beats:
        """Save the game. The first failure adds a warning to the beats."""
        failing, warned = not self._store.save(self._current.saved), self._warned
        self._warned = failing
        return chain(beats, [notices.CANNOT_SAVE]) if failing and not warned else beats


def _people(match: Match) -> list[str]:
    return [each for each in match.position.players if each not in match.setup.computers]
