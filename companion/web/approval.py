"""Requests that a hold of the box's big button approves: to join, or to change the box."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from companion.system.network_manager import HOTSPOT_ADDRESS
from companion.system.wifi import Wifi
from companion.table.controller import Call, Input
from companion.table.inputs import Cancel
from companion.table.menu.phone_pages import TITLE, ApprovalRequest
from companion.view.sprite import Sprite
from companion.web import limits
from companion.web.access import Key
from companion.web.address import Site
from companion.web.api import EventStream
from companion.web.feed import Feed
from companion.web.http import JSON, RefusedError, as_events, event, read_body
from companion.web.state import describe_picture
from companion.words.message import say
from companion.words.translator import Translator

SHEET = Path(__file__).with_name("pictures.toml")
PICTURES = {
    "house": say("a house"),
    "boat": say("a boat"),
    "chair": say("a chair"),
    "key": say("a key"),
    "cat": say("a cat"),
    "umbrella": say("an umbrella"),
    "ladder": say("a ladder"),
    "moon": say("a moon"),
}
"""Unlike in shape, as a matrix may have one colour, and unlike any picture of the games."""


class Approvals:
    """Asks one request at a time. Only the connection that asked gets the answer."""

    def __init__(self, submit: Callable[[Input], None], translate: Translator) -> None:
        self._submit = submit
        self._translate = translate
        self._answer: asyncio.Future[bool] | None = None
        self._last = ""

    def require_idle(self) -> None:
        """Refuse if another device is waiting for its answer."""
        if self._answer and not self._answer.done():
            reason = say(
                "Another device is asking, and the box shows its picture. If you do not know it,"
                " step through the box's choices to the cross, and choose that. Then try again."
            )
            raise RefusedError(HTTPStatus.CONFLICT, reason)

    def ask(self, grant: Callable[[], str], *, joining: bool) -> Response:
        """Stream two events: the picture, then the result of `grant`, or null for no hold."""
        self.require_idle()
        loop = asyncio.get_running_loop()
        answer = self._answer = loop.create_future()
        name = self._last = secrets.choice([each for each in PICTURES if each != self._last])
        picture, label = Sprite(name, SHEET), PICTURES[name]

        def on_answer(held: bool) -> None:
            with suppress(RuntimeError):  # The server has closed.
                loop.call_soon_threadsafe(answer.set_result, held)

        async def events() -> AsyncIterator[bytes]:
            try:
                yield event({"picture": describe_picture(picture), "label": self._translate(label)})
                yield event({"granted": grant() if await asyncio.shield(answer) else None})
            finally:
                if not answer.done():  # The device has cancelled, reloaded or left.
                    self._answer = None
                    self._submit(Cancel())

        question = say("May the phone that shows {picture} change the box?", picture=label)
        if joining:
            question = say("Let in the phone that shows {picture}?", picture=label)
        self._submit(Call(ApprovalRequest(picture, question, on_answer, joining).put_to))
        return as_events(events())


class Joining:
    """Lets devices in: by a link that holds the key, or by a hold while the box expects one."""

    def __init__(
        self,
        site: Site,
        key_file: Path | None,
        feed: Feed,
        submit: Callable[[Input], None],
        translate: Translator,
        wifi: Wifi | None,
    ) -> None:
        self.site, self._feed, self._wifi = site, feed, wifi
        self.key = Key(key_file) if site.on_network else None
        self.approvals = Approvals(submit, translate)
        self.streams: list[Feed | EventStream] = [feed]
        """What must be ended when the key changes."""

    @property
    def address(self) -> str | None:
        """What to type in a browser, or None with no network. The hotspot's comes first."""
        if self._wifi and self._wifi.hotspot:
            return self.site.with_port(HOTSPOT_ADDRESS)
        return self.site.address()

    @property
    def url(self) -> str:
        """The page's address, without the key. With no network yet, it has the box's name."""
        return f"http://{address}/" if (address := self.address) else self.site.url_by_name()

    @property
    def link(self) -> str:
        """The page's address, with the key."""
        return self.url + (f"?key={self.key.text}" if self.key else "")

    async def join(self, request: Request) -> Response:
        """Handle a request for the key."""
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        self.approvals.require_idle()
        key = self.key
        # The table would refuse too, but a stranger should not even wake it.
        if not (key and self._feed.status.screen == "phone"):
            reason = say("The box is not expecting a phone. Choose “{entry}” first.", entry=TITLE)
            raise RefusedError(HTTPStatus.FORBIDDEN, reason)
        return self.approvals.ask(lambda: key.text, joining=True)
