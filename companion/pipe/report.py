"""One line of the pipe's output."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import UNSET, Struct, UnsetType

from companion.engine.position import Aside, Event
from companion.outputs.text import Translate, lay_out
from companion.table.refusals import Refusal
from companion.table.table import Table
from firmware_bridge.screen import Size
from hardware.simulator import Seen

_DISPLAY = Size(columns=40, rows=4)
_TRAY_SIDE = 5


class PipeLine(Struct, frozen=True, kw_only=True):
    """Programs rely on these fields: add to them, and change none."""

    game: str | None
    players: Sequence[str]
    player: str | None
    winner: str | None
    ask: str | None
    choices: Sequence[str]
    cursor: str | None
    refused: Refusal | None
    events: Sequence[Event]
    state: Mapping[str, object] | None
    matrix: Sequence[Sequence[str]]
    ring: Sequence[str]
    tray: Sequence[Sequence[str]] | UnsetType
    text: Sequence[str]


def report(
    table: Table, seen: Seen, events: Iterable[Event], refused: Refusal | None, translate: Translate
) -> PipeLine:
    moment = table.playback.moment
    prompt, match = moment.view.prompt, table.runner.session and table.runner.session.match
    prompt = None if moment.prompt_id is None else prompt
    tray_rows = (seen.tray[at : at + _TRAY_SIDE] for at in range(0, len(seen.tray), _TRAY_SIDE))
    return PipeLine(
        game=match.game.name if match else None,
        players=match.position.players if match else (),
        player=match.position.ask().player if match else None,
        winner=match.winner if match else None,
        ask=prompt.ask if prompt else None,
        choices=[option.name for option in prompt.options] if prompt else [],
        cursor=moment.cursor if prompt else None,
        refused=refused,
        events=[event for event in events if not isinstance(event, Aside)],
        state=match.game.state(match.position) if match else None,
        matrix=[_hexadecimal(row) for row in seen.matrix],
        ring=_hexadecimal(seen.ring),
        tray=[_hexadecimal(row) for row in tray_rows] or UNSET,
        text=lay_out(moment, translate, _DISPLAY),
    )


def _hexadecimal(colours: Iterable[int]) -> list[str]:
    return [f"{colour:06x}" for colour in colours]
