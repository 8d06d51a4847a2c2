"""How devices come in: by a link that holds the key, or by asking while the box expects one."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from companion.table.inputs import Input
from companion.table.menu.phone_pages import TITLE
from companion.web import limits
from companion.web.address import Site
from companion.web.exchange import JSON, RefusedError, read_body
from companion.web.feed import Feed
from companion.web.key import Key
from companion.web.petitions import Petitions
from companion.words.message import say
from companion.words.translator import Translator


class Entrance:
    def __init__(
        self,
        site: Site,
        key_file: Path | None,
        feed: Feed,
        submit: Callable[[Input], None],
        translate: Translator,
    ) -> None:
        self._site = site
        self._feed = feed
        self.key = Key(key_file) if site.on_network else None
        self.petitions = Petitions(submit, translate)
        self.hang_up = feed.hang_up

    @property
    def link(self) -> str:
        return self._site.url() + (f"?key={self.key.text}" if self.key else "")

    async def join(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        self.petitions.demand_free()
        key, moment = self.key, self._feed.moment
        # The table would refuse too, but a stranger should not even wake it.
        if not (key and moment and moment.status.welcoming):
            reason = say("The box is not expecting a phone. Choose “{entry}” first.", entry=TITLE)
            raise RefusedError(HTTPStatus.FORBIDDEN, reason)
        return self.petitions.ask(lambda: key.text, stranger=True)
