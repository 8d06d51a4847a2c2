"""The browser view, as the table and the command line see it."""

import asyncio
import io
from collections.abc import Callable
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from companion.table.inputs import Input
from companion.view.moment import Moment
from companion.web.address import listen
from companion.web.entrance import Entrance
from companion.web.exchange import HEADERS, RefusedError, sendable
from companion.web.feed import Feed
from companion.web.guard import JOIN, Guard
from companion.web.parents.home import WebContext
from companion.web.parents.preferences import Preferences
from companion.web.parents.routes import Parents
from companion.web.quiet_server import QuietServer
from companion.web.routes import table_routes
from companion.web.wire import Wire
from companion.words.message import say
from companion.words.translator import Translator


class WebView:
    """An output that serves the table to browsers, and submits their taps from its own thread."""

    def __init__(
        self,
        address: str,
        *,
        submit: Callable[[Input], None],
        translate: Translator,
        key_file: Path | None,
        home: WebContext | None = None,
    ) -> None:
        """Listens before it returns.

        Without `key_file`, the key lasts for this run only. Without `home`, nothing can be changed.
        """
        listener, self._site = listen(address)
        self._translate = translate
        loop, wire = asyncio.new_event_loop(), Wire(translate)
        feed = self._feed = Feed(wire, loop)
        entrance = self._entrance = Entrance(self._site, key_file, feed, submit, translate)
        routes = table_routes(feed, wire, translate, submit)
        routes.append(Route(JOIN, entrance.join, methods=["POST"]))
        if home:
            preferences = Preferences(home, feed, submit, translate)
            routes += Parents(home, entrance, preferences, translate).routes()
        app = Starlette(routes=routes, exception_handlers={RefusedError: self._refusal})
        guarded = Guard(app, self._site, entrance.key, translate)
        self._server = QuietServer(guarded, listener, loop, feed.say_goodbye)

    @property
    def on_network(self) -> bool:
        return self._site.on_network

    @property
    def address(self) -> str:
        """What to type in a phone's browser."""
        return self._site.address()

    @property
    def link(self) -> str:
        return self._entrance.link

    def show(self, moment: Moment, now: float) -> None:
        self._feed.show(moment)

    def invitation(self) -> list[str]:
        """A sentence with the link, then a QR code of it if other devices can use it."""
        link = self.link
        lines = [self._translate(say("Play in a browser: {link}", link=link))]
        if self._site.on_network:
            code = io.StringIO()
            segno.make_qr(link).terminal(code, compact=True)
            lines += code.getvalue().splitlines()
        return lines

    def close(self) -> None:
        self._server.stop()

    async def _refusal(self, request: Request, error: Exception) -> Response:
        """Hangs up, rather than read the rest of a message that may have no end."""
        assert isinstance(error, RefusedError)
        text = self._translate(error.reason) if error.reason else error.status.phrase
        return PlainTextResponse(sendable(text), error.status, HEADERS | {"Connection": "close"})
