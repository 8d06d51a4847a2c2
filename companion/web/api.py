"""`GET /api/events`: a line of JSON for each change of a real table."""

import asyncio
import threading
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from http import HTTPStatus

import msgspec
from msgspec.structs import replace
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from companion.table.snapshot import Snapshot
from companion.web import limits
from companion.web.http import RefusedError
from companion.words.translator import Translator

MAX_UNREAD = 1000
"""A reader that falls this many lines behind is told so, and disconnected."""


class _Reader:
    """The snapshots that one connection has not been sent yet."""

    def __init__(self) -> None:
        self.snapshots: deque[Snapshot] = deque()
        self.error: str | None = None
        self.changed = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def add(self, snapshot: Snapshot) -> None:
        if len(self.snapshots) >= MAX_UNREAD:
            self.end("too-slow")
        elif not self.error:
            self.snapshots.append(snapshot)
            self._wake()

    def end(self, error: str) -> None:
        self.error = self.error or error
        self._wake()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # The server has closed.
            self._loop.call_soon_threadsafe(self.changed.set)


class EventStream:
    """The route's ASGI application. The table only appends to queues, so it never waits."""

    def __init__(self, translate: Translator) -> None:
        self._translate = translate
        self._readers: set[_Reader] = set()
        self._latest: Snapshot | None = None
        self._lock = threading.Lock()

    def publish(self, snapshot: Snapshot) -> None:
        """Queue a snapshot for every reader. For the table's thread."""
        with self._lock:
            self._latest = snapshot
            for reader in self._readers:
                reader.add(snapshot)

    def disconnect_all(self) -> None:
        """End every stream, as the key has changed."""
        with self._lock:
            for reader in self._readers:
                reader.end("shut-out")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if len(self._readers) >= limits.DEVICES:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE)
        if scope["method"] == "HEAD":  # Starlette adds it to every GET. It would never end.
            raise RefusedError(HTTPStatus.METHOD_NOT_ALLOWED)
        reader = _Reader()
        with self._lock:
            self._readers.add(reader)
            if self._latest:
                reader.add(replace(self._latest, events=()))
        try:
            response = StreamingResponse(self._lines(reader), media_type="application/x-ndjson")
            await response(scope, receive, send)
        finally:
            with self._lock:
                self._readers.remove(reader)

    async def _lines(self, reader: _Reader) -> AsyncIterator[bytes]:
        sent = None
        while reader.snapshots or not reader.error:
            if not reader.snapshots:
                await reader.changed.wait()
                reader.changed.clear()
                continue
            fields = reader.snapshots.popleft().fields(self._translate)
            if fields != sent:
                sent = fields | {"events": []}
                yield msgspec.json.encode(fields) + b"\n"
        yield msgspec.json.encode({"error": reader.error}) + b"\n"
