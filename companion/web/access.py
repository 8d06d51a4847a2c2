"""Who may use the table: the key, the parents' tokens, and the checks on every request."""

import ipaddress
import logging
import math
import re
import secrets
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion import durable
from companion.web import limits
from companion.web.address import Site
from companion.web.http import RefusedError
from companion.web.page import Pages
from companion.words.message import say

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
"""No l, 1, o or 0, as somebody may have to type it."""
_LENGTH = 16
_KEY = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")

STATIC = "/static"
"""Scripts and styles are the same on every table, so they need no key."""
JOIN = "/join"
BOX = "/box"
_PAGES = ("/", "/parents", BOX)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; manifest-src 'self'; connect-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

log = logging.getLogger(__name__)


class Key:
    """The secret that a device must show. It is read from `path`, or created and stored there."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.text = self._stored() or ""
        if not self.text:
            try:
                self.renew()
            except OSError as error:
                log.warning("The browser's key will change at the next start: %s", error)
                self.text = _random_key()

    def matches(self, shown: str) -> bool:
        """Compare in constant time."""
        return secrets.compare_digest(shown.encode(), self.text.encode())

    def renew(self) -> None:
        """Replace the key. Raises OSError, and changes nothing, if it cannot be stored."""
        text = _random_key()
        if self._path:
            durable.replace(self._path, f"{text}\n".encode(), mode=0o600)
        self.text = text

    def _stored(self) -> str | None:
        with suppress(OSError, UnicodeError):
            if self._path and _KEY.fullmatch(text := self._path.read_text("ascii").strip()):
                return text
        return None


def _random_key() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


class AdminTokens:
    """Short-lived tokens, each of which lets one device change the box."""

    def __init__(self) -> None:
        self._ends: dict[str, float] = {}

    def grant(self) -> str:
        """Return a new token."""
        now, granted = time.monotonic(), secrets.token_urlsafe(16)
        self._ends = {each: end for each, end in self._ends.items() if end > now}
        self._ends[granted] = now + limits.TOKEN_SECONDS
        return granted

    def revoke_all(self) -> None:
        """End every token."""
        self._ends.clear()

    def is_valid(self, token: str) -> bool:
        """Whether this token was granted, and has not ended."""
        return time.monotonic() < self._ends.get(token, -math.inf)

    def require(self, request: Request) -> None:
        """Refuse a request that has no valid token, unless it is from this machine."""
        token = request.headers.get("Parents-Pass", "")
        if not (from_own_machine(request) or self.is_valid(token)):
            reason = say("The box has not said yes. Try again.")
            raise RefusedError(HTTPStatus.UNAUTHORIZED, reason)


class Guard:
    """Middleware that refuses other sites and devices without the key, and sets the headers."""

    def __init__(self, app: ASGIApp, site: Site, key: Key | None, pages: Pages) -> None:
        self._app, self._site, self._key, self._pages = app, site, key, pages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._refusal(HTTPConnection(scope)) or self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        host, path = request.headers.get("host", ""), request.scope["path"]
        forbidden, translate = HTTPStatus.FORBIDDEN, self._pages.translate
        if request.client and self._site.is_from_afar(
            request.client[0], request.scope["server"][0]
        ):
            return PlainTextResponse(forbidden.phrase, forbidden)
        if not self._site.answers_to(host):
            advice = say("The table does not answer to this name. Use the address that it gives.")
            return HTMLResponse(self._pages.notice(advice), forbidden)
        foreign = request.headers.get("origin", f"http://{host}") != f"http://{host}"
        # An image or a frame carries no origin. A link from elsewhere may still open a page.
        embedded = request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if foreign or (embedded and path not in _PAGES):
            advice = say("Other web sites cannot use the table.")
            return PlainTextResponse(translate(advice), forbidden)
        if self._key is None or path == JOIN or path.startswith(f"{STATIC}/"):
            return None
        if self._key.matches(request.query_params.get("key", "")):
            return None
        if path in _PAGES:
            return HTMLResponse(self._pages.render("join"), forbidden)
        return PlainTextResponse(translate(say("This device has no key.")), forbidden)


def from_own_machine(request: HTTPConnection) -> bool:
    """Whether the request is from this machine, and not through a proxy on it."""
    if not request.client or {"forwarded", "x-forwarded-for"} & set(request.headers):
        return False
    client = request.client.host
    return client == request.scope["server"][0] or ipaddress.ip_address(client).is_loopback
