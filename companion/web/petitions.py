"""Asks for a hold of the box's big button, and shows the device the picture that the box shows."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from starlette.responses import Response

from companion.table.inputs import ApprovalRequest, Input
from companion.view.sprite import Sprite
from companion.web.exchange import RefusedError, as_events, event
from companion.web.wire import describe_picture
from companion.words.message import Message, say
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


class Petitions:
    """One at a time. The answer goes down the connection that asked, so no other can collect it."""

    def __init__(self, submit: Callable[[Input], None], translate: Translator) -> None:
        self._submit = submit
        self._translate = translate
        self._answer: asyncio.Future[bool] | None = None
        self._last = ""

    def demand_free(self) -> None:
        if self._answer and not self._answer.done():
            reason = say(
                "Another device is asking. Do not hold the big button for it unless you know it."
                " Press the menu button to send it away, then try again."
            )
            raise RefusedError(HTTPStatus.CONFLICT, reason)

    def ask(self, grant: Callable[[], str], *, stranger: bool) -> Response:
        """Two events: the picture, then what `grant` gives, or null if there was no hold."""
        self.demand_free()
        loop = asyncio.get_running_loop()
        answer = self._answer = loop.create_future()
        name = self._last = secrets.choice([each for each in PICTURES if each != self._last])
        picture, label = Sprite(name, SHEET), PICTURES[name]

        def on_answer(held: bool) -> None:
            with suppress(RuntimeError):  # The server has closed.
                loop.call_soon_threadsafe(answer.set_result, held)

        async def events() -> AsyncIterator[bytes]:
            yield event({"picture": describe_picture(picture), "label": self._translate(label)})
            yield event({"granted": grant() if await asyncio.shield(answer) else None})

        self._submit(ApprovalRequest(picture, _question(label, stranger), on_answer, stranger))
        return as_events(events())


def _question(picture: Message, stranger: bool) -> Message:
    if stranger:
        return say("Let in the phone that shows {picture}?", picture=picture)
    return say("May the phone that shows {picture} change the box?", picture=picture)
