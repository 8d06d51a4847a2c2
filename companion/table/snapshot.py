"""Describes the table for programs: the fields that the pipe and `/api/events` share."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from companion.engine.game import AnyGame
from companion.engine.position import Aside, Event, Over, Position
from companion.outputs.text import Translate, lay_out
from companion.table.runner import GameRunner
from companion.view.moment import Moment
from firmware_bridge.screen import Size

_DISPLAY = Size(columns=40, rows=4)


class Snapshot(Struct, frozen=True):
    """The table at one instant. It is immutable, so any thread may describe it."""

    game: AnyGame | None
    position: Position | None
    moment: Moment
    events: Sequence[Event] = ()

    def fields(self, translate: Translate, refused: str | None = None) -> dict[str, object]:
        """Return the pipe's documented fields. Programs rely on them, so only add to them."""
        game, position, moment = self.game, self.position, self.moment
        ask = position.ask() if position else None
        prompt = None if moment.prompt_id is None else moment.view.prompt
        return {
            "game": game.name if game else None,
            "players": position.players if position else (),
            "player": ask.player if ask else None,
            "winner": ask.winner if isinstance(ask, Over) else None,
            "ask": prompt.ask if prompt else None,
            "choices": [option.name for option in prompt.options] if prompt else [],
            "cursor": moment.cursor if prompt else None,
            "refused": refused,
            "events": [event for event in self.events if not isinstance(event, Aside)],
            "state": game.state(position) if game and position else None,
            "text": lay_out(moment, translate, _DISPLAY),
        }


def snapshot_of(runner: GameRunner, moment: Moment, events: Sequence[Event] = ()) -> Snapshot:
    """Return the table as it really stands, which may be ahead of what has been shown."""
    if session := runner.session:
        return Snapshot(session.game, session.match.position, moment, events)
    return Snapshot(None, None, moment, events)


class SnapshotPublisher:
    """An output that publishes each change, but a move only once the players have seen it."""

    def __init__(
        self, runner: GameRunner, moment: Moment, send: Callable[[Snapshot], None]
    ) -> None:
        self._runner, self._send = runner, send
        self._last = Snapshot(None, None, moment)
        self._events: list[Event] = []
        runner.shown_listeners.append(self._on_shown)
        self._publish(moment)

    def show(self, moment: Moment, now: float) -> None:
        """Send a snapshot if anything that it holds has changed."""
        if self._events or _published_fields(moment) != _published_fields(self._last.moment):
            self._publish(moment)

    def _on_shown(self, events: Sequence[Event]) -> None:
        """A computer's move may follow before the next `show`, so the position is taken now."""
        self._events += events
        self._last = snapshot_of(self._runner, self._last.moment)

    def _publish(self, moment: Moment) -> None:
        shown = self._last if self._runner.unshown else snapshot_of(self._runner, moment)
        self._last, self._events = Snapshot(shown.game, shown.position, moment, self._events), []
        self._send(self._last)


def _published_fields(moment: Moment) -> object:
    """Leave out the pictures, so that an animation's frames are not published."""
    view, status = moment.view, moment.status
    return moment.prompt_id, moment.cursor, moment.task, view.turn, view.news, view.hands, status
