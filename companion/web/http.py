"""Helpers for every route: reading a request within limits, and building responses."""

from collections.abc import AsyncIterator
from http import HTTPStatus
from typing import TypeVar

import msgspec
from msgspec.json import Decoder
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from companion.words.message import Message

# A form on another site cannot send these types, even from a browser that names no origin.
JSON, FILE = "application/json", "application/octet-stream"

T = TypeVar("T")


class RefusedError(Exception):
    """Ends a request with an error status."""

    def __init__(self, status: HTTPStatus, reason: Message | None = None) -> None:
        """The page shows `reason`."""
        super().__init__(status)
        self.status = status
        self.reason = reason


async def chunks(
    request: Request, media_type: str, most: int, too_large: Message | None = None
) -> AsyncIterator[bytes]:
    """Yield a body of that type and of at most `most` bytes, or refuse the request."""
    if request.headers.get("content-type", "").partition(";")[0] != media_type:
        raise RefusedError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    try:
        async for chunk in request.stream():
            if (most := most - len(chunk)) < 0:
                raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large)
            yield chunk
    except ClientDisconnect:
        raise RefusedError(HTTPStatus.BAD_REQUEST) from None


async def read_body(
    request: Request, media_type: str, most: int, too_large: Message | None = None
) -> bytes:
    """Return all the `chunks` of a small body."""
    return b"".join([chunk async for chunk in chunks(request, media_type, most, too_large)])


async def read_json(request: Request, shape: type[T], most: int) -> T:
    """Read a JSON body as `shape`."""
    return decode_json(await read_body(request, JSON, most), Decoder(shape))


def decode_json(body: bytes, decoder: Decoder[T]) -> T:
    """Decode `body`, or refuse the request."""
    try:
        return decoder.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise RefusedError(HTTPStatus.BAD_REQUEST) from None


def as_json(content: object) -> Response:
    """Return a JSON response."""
    return Response(msgspec.json.encode(content), media_type=JSON)


def as_events(events: AsyncIterator[bytes]) -> Response:
    """Return a response that streams server-sent events."""
    return StreamingResponse(events, media_type="text/event-stream")


def event(content: object) -> bytes:
    """Encode one server-sent event."""
    return b"data: %b\n\n" % msgspec.json.encode(content)


def sendable(text: str) -> str:
    """Replace the bytes of a file's name that are not UTF-8, which a response cannot carry."""
    return text.encode(errors="replace").decode()
