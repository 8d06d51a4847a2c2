"""What a page may send, and the table's input that it stands for."""

from http import HTTPStatus

import msgspec
from msgspec import Struct

from companion.table.inputs import Back, Hurry, Input, OpenCorrections, Pick, SetMuted, Undo
from companion.view.moment import Moment
from companion.web.exchange import RefusedError, decoded


class _Tap(Struct, tag_field="do", forbid_unknown_fields=True):
    pass


class _Hurry(_Tap, tag="hurry"):
    pass


class _Unmute(_Tap, tag="unmute"):
    pass


class _Aimed(_Tap):
    opening: str | None
    """As the page had it when it was tapped."""


class _Pick(_Aimed, tag="pick"):
    choice: str
    onward: bool = False


class _Undo(_Aimed, tag="undo"):
    pass


class _Back(_Aimed, tag="back"):
    pass


class _Correct(_Aimed, tag="correct"):
    cell: str | None = None
    """One that was tapped, though the box thinks it impossible."""


_DECODER = msgspec.json.Decoder(_Hurry | _Unmute | _Pick | _Undo | _Back | _Correct)


def read_tap(body: bytes, moment: Moment | None, opening: str | None) -> Input:
    """`opening` is the moment's own. The table checks again, as it may have moved on since."""
    tap = decoded(body, _DECODER)
    if not isinstance(tap, _Aimed):
        return Hurry() if isinstance(tap, _Hurry) else SetMuted(False)
    if moment is None or tap.opening != opening:
        raise RefusedError(HTTPStatus.CONFLICT)
    if isinstance(tap, _Back):
        return Back()
    if isinstance(tap, _Correct) and moment.status.can_correct:
        return OpenCorrections(tap.cell)
    if opening is None:
        raise RefusedError(HTTPStatus.CONFLICT)
    prompt = moment.view.prompt
    if isinstance(tap, _Pick) and prompt and not prompt.on_the_box and prompt.option(tap.choice):
        return Pick(tap.choice, moment.prompt_id, onward=tap.onward)
    if isinstance(tap, _Undo) and moment.status.can_undo:
        return Undo(moment.prompt_id)
    raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY)
