"""The routes under /box. They answer only this machine, as its buttons can approve a phone."""

import asyncio
import html
import time
from collections.abc import AsyncIterator
from http import HTTPStatus
from pathlib import Path

from msgspec import Struct
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.outputs.audio.mixer import CHUNK_SECONDS
from companion.outputs.audio.sounds import RATE
from companion.web import limits
from companion.web.access import BOX, STATIC, from_own_machine
from companion.web.box.view import BoxView, OpenPage
from companion.web.http import FILE, RefusedError, as_events, event, read_json
from companion.web.page import FIELD
from companion.words.message import Message, say

_FOLDER = Path(__file__).parent
_FRAME_SECONDS = 1 / 60
_CHUNKS_A_WRITE = 4
_LONGEST_STALL = 0.5
"""After a longer wait for the browser, the sound carries on from there, and does not catch up."""


class _Held(Struct, forbid_unknown_fields=True):
    page: int
    buttons: list[str]


def box_routes(view: BoxView) -> list[BaseRoute]:
    """Return the page, its files, its events, its sound and its presses."""

    async def index(request: Request) -> Response:
        return HTMLResponse(_render(view))

    async def hold(request: Request) -> Response:
        held = await read_json(request, _Held, limits.MESSAGE_BYTES)
        if held.page not in view.pages:
            raise RefusedError(HTTPStatus.CONFLICT)
        view.hold(view.pages[held.page], held.buttons)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    local = [Middleware(_own_machine_only)]
    return [
        Route(BOX, index, middleware=local),
        Route(f"{BOX}/events", _Events(view), methods=["POST"], middleware=local),
        Route(f"{BOX}/sound", _Sound(view), methods=["POST"], middleware=local),
        Route(f"{BOX}/hold", hold, methods=["POST"], middleware=local),
        Mount(STATIC + BOX, StaticFiles(directory=_FOLDER / "static"), middleware=local),
    ]


def _own_machine_only(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if not from_own_machine(HTTPConnection(scope)):
            reason = say("The simulated box opens only on the computer that runs it.")
            raise RefusedError(HTTPStatus.FORBIDDEN, reason)
        await app(scope, receive, send)

    return guarded


def _render(view: BoxView) -> str:
    speaker, translate = view.speaker, view.translate
    sound = "tunes" if speaker.lacks_a_program else "all" if speaker.makes_sound else "none"
    values = {"language": translate.language, "rate": str(RATE), "sound": sound}
    return FIELD.sub(
        lambda field: html.escape(
            translate(Message(field["text"], {})) if field["text"] else values[field["name"]]
        ),
        (_FOLDER / "box.html").read_text(encoding="utf-8"),
    )


class _Events:
    """Streams the parts that have changed. A page that is slow to read skips frames."""

    def __init__(self, view: BoxView) -> None:
        self._view = view

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if len(self._view.pages) >= limits.DEVICES:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE)
        with self._view.open_page() as page:
            await as_events(self._events(page))(scope, receive, send)

    async def _events(self, page: OpenPage) -> AsyncIterator[bytes]:
        sent: dict[str, object] = {}
        while True:
            page.changed.clear()
            parts = {"page": page.number, **self._view.parts()}
            if new := {name: part for name, part in parts.items() if sent.get(name, ()) != part}:
                yield event(new)
                await asyncio.sleep(_FRAME_SECONDS)
            sent = parts
            await page.changed.wait()


class _Sound:
    """Streams the speaker's samples in real time, to the last page that asked for them."""

    def __init__(self, view: BoxView) -> None:
        self._view = view
        self._listener: object = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._set_listener(listener := object())
        try:
            await StreamingResponse(self._samples(listener), media_type=FILE)(scope, receive, send)
        finally:
            if self._listener is listener:
                self._set_listener(None)

    def _set_listener(self, listener: object) -> None:
        self._listener = listener
        self._view.speaker.has_a_listener = listener is not None
        self._view.wake_the_table()

    async def _samples(self, listener: object) -> AsyncIterator[bytes]:
        due = time.monotonic()
        while self._listener is listener:
            yield b"".join(self._view.speaker.read() for _ in range(_CHUNKS_A_WRITE))
            due = max(due, time.monotonic() - _LONGEST_STALL) + _CHUNKS_A_WRITE * CHUNK_SECONDS
            await asyncio.sleep(max(due - time.monotonic(), 0))
