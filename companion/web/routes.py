"""The routes for playing: the page, its files, its events and its taps."""

import time
from collections.abc import Callable
from http import HTTPStatus

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from companion.saves.roster import SeatChild
from companion.table.controller import Input
from companion.table.inputs import (
    Back,
    Cancel,
    Hurry,
    OpenCorrections,
    Pick,
    SaveCorrections,
    SetMuted,
    Undo,
)
from companion.view.moment import Moment, Status
from companion.web import limits
from companion.web.access import STATIC
from companion.web.feed import Feed
from companion.web.http import JSON, RefusedError, as_events, decode_json, read_body
from companion.web.page import Pages
from companion.web.state import StateEncoder


class _Tap(Struct, tag_field="do", forbid_unknown_fields=True):
    pass


class _Hurry(_Tap, tag="hurry"):
    pass


class _Unmute(_Tap, tag="unmute"):
    pass


class _Seat(_Tap, tag="seat"):
    game: str
    colour: str
    child: str | None


class _PromptTap(_Tap):
    opening: str | None
    """The key of the prompt that the page showed when it was tapped."""


class _Pick(_PromptTap, tag="pick"):
    choice: str
    quick: bool = False


class _Undo(_PromptTap, tag="undo"):
    pass


class _Back(_PromptTap, tag="back"):
    pass


class _Save(_PromptTap, tag="save"):
    pass


class _Cancel(_PromptTap, tag="cancel"):
    pass


class _Correct(_PromptTap, tag="correct"):
    cell: str | None = None
    """One that was tapped, though the box thinks it impossible."""


_DECODER = msgspec.json.Decoder(
    _Hurry | _Unmute | _Seat | _Pick | _Undo | _Back | _Save | _Cancel | _Correct
)


def read_tap(body: bytes, moment: Moment | None, opening: str | None) -> Input:
    """Return the input for a tap. The table checks it again, as it may have moved on since."""
    tap = decode_json(body, _DECODER)
    status = moment.status if moment else Status()
    match tap:
        case _Hurry():
            return Hurry()
        case _Unmute():
            return SetMuted(False)
        case _Seat(game, colour, child) if (game, colour) in (
            (seat.game, seat.colour) for seat in status.seats
        ) and child in (None, *status.children):
            return SeatChild(game, colour, status.children[child] if child else None)
        # These two follow quick taps, whose prompts the page may not have seen yet.
        case _Save() | _Cancel() if status.screen == "fix":
            return SaveCorrections() if isinstance(tap, _Save) else Cancel()
        case _PromptTap() if moment and tap.opening == opening:
            return _read_prompt_tap(tap, moment, on_time=True)
        case _Pick(quick=True) if moment:
            return _read_prompt_tap(tap, moment, on_time=False)
    raise RefusedError(HTTPStatus.CONFLICT)


def _read_prompt_tap(tap: _PromptTap, moment: Moment, *, on_time: bool) -> Input:
    """Return the input for a tap on a prompt.

    A quick tap may name an earlier prompt. It then gets no `prompt_id`, and the table accepts
    it only on an entry that steps through values.
    """
    prompt, prompt_id = moment.view.prompt, moment.prompt_id
    match tap:
        case _Back():
            return Back()
        case _Correct() if moment.status.can_correct:
            return OpenCorrections(tap.cell)
        case _ if prompt_id is None:
            raise RefusedError(HTTPStatus.CONFLICT)
        case _Pick() if prompt and prompt.style != "confirm" and prompt.option(tap.choice):
            return Pick(tap.choice, prompt_id if on_time else None, tap.quick)
        case _Undo() if moment.status.can_undo:
            return Undo(prompt_id)
    raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY)


def table_routes(
    feed: Feed, encoder: StateEncoder, pages: Pages, submit: Callable[[Input], None]
) -> list[BaseRoute]:
    """Return the routes that a device needs to play."""
    rate_limit = limits.RateLimit()
    files = StaticFiles(packages=[("companion.web", "static"), ("font_fredoka_one", "files")])

    async def index(request: Request) -> Response:
        return HTMLResponse(pages.render("table"))

    async def tap(request: Request) -> Response:
        if not rate_limit.spend(time.monotonic()):
            raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS)
        body = await read_body(request, JSON, limits.MESSAGE_BYTES)
        moment = feed.moment
        submit(read_tap(body, moment, encoder.prompt_key(moment) if moment else None))
        return Response(status_code=HTTPStatus.NO_CONTENT)

    return [
        Route("/", index),
        Mount(STATIC, files),
        Route("/events", _Events(feed), methods=["GET"]),
        Route("/tap", tap, methods=["POST"]),
    ]


class _Events:
    """Holds a device's place for exactly as long as its response lasts."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._feed.full:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE)
        if scope["method"] == "HEAD":  # Starlette adds it to every GET. It would never end.
            raise RefusedError(HTTPStatus.METHOD_NOT_ALLOWED)
        with self._feed.device() as events:
            await as_events(events)(scope, receive, send)
