"""The web server: an output of the table that runs uvicorn on a thread of its own."""

import asyncio
import io
import socket
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import segno
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.table.controller import Input
from companion.view.moment import Moment
from companion.web import limits
from companion.web.access import BOX, JOIN, Guard
from companion.web.address import listen
from companion.web.api import EventStream
from companion.web.approval import Joining
from companion.web.box.routes import box_routes
from companion.web.box.view import BoxView
from companion.web.feed import Feed
from companion.web.http import RefusedError, sendable
from companion.web.page import Pages
from companion.web.parents.children import Children
from companion.web.parents.context import WebContext
from companion.web.parents.routes import Parents
from companion.web.parents.settings import SettingsForm
from companion.web.portal import Portal
from companion.web.routes import table_routes
from companion.web.state import StateEncoder
from companion.words.message import say
from companion.words.translator import Translator
from hardware.wiring import SENSE_HAT


class WebView:
    """An output that serves the table to browsers, and submits their taps from its own thread."""

    def __init__(
        self,
        address: str,
        *,
        submit: Callable[[Input], None],
        translate: Translator,
        key_file: Path | None,
        box: BoxView | None = None,
        context: WebContext | None = None,
        second_port: int | None = None,
    ) -> None:
        """Start listening.

        With no `key_file`, the key lasts for this run. With no `context`, nothing can be changed.
        """
        listeners, self._site = listen(address, second_port)
        self.wifi = context.wifi if context else None
        self._translate = translate
        loop, encoder = asyncio.new_event_loop(), StateEncoder(translate)
        feed = self._feed = Feed(encoder, loop)
        joining = self._joining = Joining(self._site, key_file, feed, submit, translate, self.wifi)
        has_a_stick = context is not None and context.settings.current.lights.build == SENSE_HAT
        pages = Pages(translate, has_a_stick=has_a_stick)
        routes = (box_routes(box) if box else []) + table_routes(feed, encoder, pages, submit)
        self.events = EventStream(translate)
        joining.streams.append(self.events)
        routes.append(Route(JOIN, joining.join, methods=["POST"]))
        routes.append(Route("/api/events", self.events, methods=["GET"]))
        if context:
            settings = SettingsForm(context, lambda: feed.status, submit)
            routes += Parents(context, joining, settings, Children(context, submit), pages).routes()
        app = Starlette(routes=routes, exception_handlers={RefusedError: self._refusal})
        guarded: ASGIApp = Guard(app, self._site, joining.key, pages)
        if self.wifi and joining.key:
            guarded = Portal(guarded, self._site, joining.key, self.wifi)
        self._server = _Server(guarded, listeners, loop, feed.announce_off)

    @property
    def on_network(self) -> bool:
        """Whether other devices can reach the page."""
        return self._site.on_network

    @property
    def address(self) -> str | None:
        """What to type in a phone's browser, or None if there is no network."""
        return self._joining.address

    @property
    def link(self) -> str:
        """The page's address, with the key."""
        return self._joining.link

    @property
    def box_link(self) -> str:
        """The simulated box's address, with the key."""
        return urlsplit(self.link)._replace(path=BOX).geturl()

    def show(self, moment: Moment, now: float) -> None:
        """Send the moment to every device."""
        self._feed.show(moment)

    def invitation(self, *, with_key: bool = True) -> list[str]:
        """Return a sentence with the link, then its QR code if other devices can use it."""
        link = self.link if with_key else self._joining.url
        lines = [self._translate(say("Play in a browser: {link}", link=link))]
        if with_key and self._site.on_network:
            code = io.StringIO()
            segno.make_qr(link).terminal(code, compact=True)
            lines += code.getvalue().splitlines()
        return lines

    def close(self) -> None:
        """Tell the devices, and stop the server."""
        self._server.stop()

    async def _refusal(self, request: Request, error: Exception) -> Response:
        """Close the connection, rather than read the rest of a body that may have no end."""
        assert isinstance(error, RefusedError)
        text = self._translate(error.reason) if error.reason else error.status.phrase
        return PlainTextResponse(sendable(text), error.status, {"Connection": "close"})


class _Connection(H11Protocol):
    """Adds two limits for which uvicorn has no option.

    Its `limit_concurrency` and `timeout_keep_alive` do not touch a connection that never finishes
    its request.
    """

    _deadline: asyncio.TimerHandle | None = None
    _received = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > limits.CONNECTIONS:
            transport.abort()
        self._set_deadline()

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._set_deadline()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        super().connection_lost(exc)

    def _set_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._received = 0
        self._deadline = self.loop.call_later(limits.REQUEST_TIMEOUT, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        cycle = self.cycle
        if not cycle or cycle.response_complete:
            self.transport.abort()
        elif cycle.more_body and not cycle.response_started:  # Otherwise it is waiting for us.
            if self._received < limits.UPLOAD_STRIDE:
                self.transport.abort()
            else:
                self._set_deadline()


class _Server(uvicorn.Server):
    """Runs on its own thread, sleeps when idle, and stops at once."""

    def __init__(
        self,
        app: ASGIApp,
        listeners: list[socket.socket],
        loop: asyncio.AbstractEventLoop,
        before_closing: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                http=_Connection,
                ws="none",
                lifespan="off",
                log_config=None,
                log_level="error",
                access_log=False,  # It would hold the key.
                proxy_headers=False,
                backlog=limits.CONNECTIONS,
                h11_max_incomplete_event_size=limits.HEADER_BYTES,
                timeout_graceful_shutdown=1,
            )
        )
        self._loop = loop
        self._before_closing = before_closing
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listeners], name="web", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Stop, and wait for the thread."""
        with suppress(RuntimeError):  # Stopped already.
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    async def main_loop(self) -> None:
        """In place of uvicorn's, which wakes ten times a second to see whether to stop."""
        await self._stopping.wait()
        for server in self.servers:
            server.close()
        await self._before_closing()
        for connection in list(self.server_state.connections):
            connection.transport.abort()  # A stream of events would never end by itself.
        await asyncio.sleep(0)

    def _run(self, listeners: list[socket.socket]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self.serve(listeners))
