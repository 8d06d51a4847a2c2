"""Runs the game in play. It saves each change, and only then returns the beats that show it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.engine.match import Match, Move, Source
from companion.engine.plan import Plan
from companion.engine.position import Choice, Event
from companion.outputs.lights import LightsOutput
from companion.saves.saved_game import SavedGame
from companion.saves.store import SaveStore
from companion.table import notices
from companion.table.preferences import PreferenceStore
from companion.table.session import Session
from companion.view.model import Beat, Controls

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
        self._names: Mapping[str, str] = {}
        self._given_names: Mapping[str, str] = {}
        self.controls = controls
        self._unshown_events: list[Event] = []
        self._warned = False
        self.session: Session | None = None
        self.unshown = False
        """The last move has not been shown to its end, so nothing may give away how it went."""
        self.listeners: list[Callable[[Sequence[Event]], None]] = []
        """Each is called with the events of every move, before the move is shown."""
        self.shown_listeners: list[Callable[[Sequence[Event]], None]] = []
        """Likewise, but once the players have seen the move."""

    @property
    def games(self) -> dict[str, AnyGame]:
        """The games of the menu. With no matrix to show a refusal, only those that fit."""
        has_a_matrix = self._lights.wiring.matrix_size
        return {name: game for name, game in self._games.items() if has_a_matrix or self.fits(game)}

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

    def fits(self, game: AnyGame) -> bool:
        """Return whether the matrix is large enough for the game."""
        return self._lights.wiring.matrix_size >= game.smallest_matrix

    def begin(self, plan: Plan) -> Beats:
        """Deal a new game, with the next seed."""
        match = Match(plan.game, plan.setup(next(self._seeds)))
        self._given_names = plan.names
        self._load(SavedGame(match, plan.hints, names=self._names_in(match) | dict(plan.names)))
        self._warned = False  # Each new game is told if it is not being saved.
        self._notify(match.moves[0].events())
        return self._save(self.repeat())

    def play_again(self) -> Beats:
        """Deal a new game with the same options, for whoever has the seats now."""
        saved, given = self._current.saved, self._given_names
        match, setup = saved.match, saved.match.setup
        plan = Plan(game=match.game, options=setup.options, pieces=setup.pieces, tray=setup.tray)
        seated = self._names_in(match)
        kept = {
            colour: name
            for colour, name in saved.names.items()
            if colour in given or (colour not in seated and name not in seated.values())
        }
        return self.begin(replace(plan, computers=setup.computers, hints=saved.hints, names=kept))

    def resume(self) -> Beats | None:
        """Load the unfinished game, and replay its last move in case the power failed before it.

        If there is none, return None. A game that was just won is loaded, so that it can be undone.
        """
        playable = [name for name, game in self._games.items() if self.fits(game)]
        unfinished = self._store.unfinished(playable)
        if saved := unfinished or self._store.just_won(playable):
            self._load(saved)
        return self.repeat() if unfinished else None

    def reopen(self, key: int) -> Beats | None:
        """Load an earlier game. Return None if it can no longer be read."""
        if not (saved := self._store.reopen(key)):
            return None
        saved.abandoned = False
        self._load(saved)
        return self._save(self.repeat())

    def lesson(self, plan: Plan) -> Beats:
        """Return *How to play* for a game with these options."""
        return self._session_of(SavedGame(Match(plan.game, plan.setup("lesson")))).lesson()

    def update_session(self) -> None:
        """Apply a change of pace, hints or names to the game in play."""
        if self.session:
            self.session = self._session_of(self.session.saved)

    def use_controls(self, controls: Controls) -> None:
        """Have lessons and reminders name this kind of device."""
        if controls != self.controls:
            self.controls = controls
            self.update_session()

    def rename(self, names: Mapping[str, str]) -> None:
        """Set the names of the settings. An unfinished game follows those that have changed."""
        before, self._names = self._names, names
        changed = {each for each in {*before, *names} if before.get(each) != names.get(each)}
        self._given_names = {c: name for c, name in self._given_names.items() if c not in changed}
        if changed and self.session and not self.session.match.outcome:
            saved = self.session.saved
            kept = {each: name for each, name in saved.names.items() if each not in changed}
            saved.names = self._names_in(saved.match) | kept
            self._store.save(saved)
            self.update_session()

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
        self._unshown_events = []
        self._notify([Undone(match.position.ask().player)])
        self.mark_shown()
        return self._save([notices.UNDONE])

    def abandon(self) -> Beats:
        """End the game with no winner."""
        self._current.saved.abandoned = self._current.match.outcome is None
        beats = self._save([notices.ABANDONED])
        self.session, self.unshown, self._unshown_events = None, False, []
        return beats

    def carry_on(self) -> Iterator[Beat]:
        """Lead back from the menu to the game, if any. An interrupted move is shown again."""
        if self.unshown:
            yield from self.repeat()
        elif self.session:
            yield Beat(self.session.view_without_prompt(), _RETURN_SECONDS)

    def repeat(self) -> Iterator[Beat]:
        """Show the last move again. No prompt opens during it, so a press can only hurry it."""
        session = self._current
        told = [replace(beat, lingers=False) for beat in session.beats(session.match.moves[-1])]
        yield from told or [Beat(session.view_without_prompt(), _RETURN_SECONDS)]

    @property
    def _current(self) -> Session:
        assert self.session
        return self.session

    def _load(self, saved: SavedGame) -> None:
        match = saved.match
        if not match.outcome:  # A finished game never changes.
            known = self._names_in(match).items()
            saved.names = {
                c: name for c, name in known if name not in saved.names.values()
            } | saved.names
        self._unshown_events = []
        self._lights.make_room(match.game.board_side(match.setup.options))
        self.session, self.unshown = self._session_of(saved), False

    def _names_in(self, match: Match) -> dict[str, str]:
        """Return the names that the family has given to the people in this match."""
        known = self._preferences.current.names_for(match.game.name, self._names)
        people = (each for each in match.position.players if each not in match.setup.computers)
        return {each: known[each] for each in people if each in known}

    def _session_of(self, saved: SavedGame) -> Session:
        ring_size, pace = self._lights.wiring.ring_size, self._preferences.current.pace
        return Session(saved, ring_size, pace, one_button=self.one_button, controls=self.controls)

    def _notify(self, events: Sequence[Event]) -> None:
        self._unshown_events += events
        for listener in self.listeners:
            listener(events)

    def _commit(self, move: Move, *, sensed: bool = False) -> Beats:
        self.unshown = True
        self._notify(move.events())
        return self._save(self._current.beats(move, from_its_start=not sensed))

    def _save(self, beats: Beats) -> Beats:
        """Save the game. The first failure adds a warning to the beats."""
        failing, warned = not self._store.save(self._current.saved), self._warned
        self._warned = failing
        return chain(beats, [notices.CANNOT_SAVE]) if failing and not warned else beats
