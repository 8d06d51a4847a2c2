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

from companion.table.inputs import Back, Hurry, Input, OpenCorrections, Pick, SetMuted, Undo
from companion.view.moment import Moment
from companion.web import limits, page
from companion.web.access import STATIC
from companion.web.feed import Feed
from companion.web.http import JSON, RefusedError, as_events, decode_json, read_body
from companion.web.state import StateEncoder
from companion.words.translator import Translator


class _Tap(Struct, tag_field="do", forbid_unknown_fields=True):
    pass


class _Hurry(_Tap, tag="hurry"):
    pass


class _Unmute(_Tap, tag="unmute"):
    pass


class _Aimed(_Tap):
    opening: str | None
    """The key of the prompt that the page showed when it was tapped."""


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
    """Return the input for a tap. The table checks it again, as it may have moved on since."""
    tap = decode_json(body, _DECODER)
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


def table_routes(
    feed: Feed, encoder: StateEncoder, translate: Translator, submit: Callable[[Input], None]
) -> list[BaseRoute]:
    """Return the routes that a device needs to play."""
    rate_limit = limits.RateLimit()
    files = StaticFiles(packages=[("companion.web", "static"), ("font_fredoka_one", "files")])

    async def index(request: Request) -> Response:
        return HTMLResponse(page.render("table", translate))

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
