"""The page on the box's hotspot, where every name leads to the box."""

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.system.network_manager import HOTSPOT_ADDRESS
from companion.system.wifi import Wifi
from companion.web.access import Key
from companion.web.address import Site


class Portal:
    """Middleware that sends a phone's test of the internet to the page, which the phone then opens.

    A request under a foreign name gets nothing but that redirection. Only a device with the key
    keeps the hotspot up, as any phone repeats its test for as long as it is in reach.
    """

    def __init__(self, app: ASGIApp, site: Site, key: Key, wifi: Wifi) -> None:
        self._app, self._site, self._key, self._wifi = app, site, key, wifi

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, on_hotspot = HTTPConnection(scope), scope["server"][0] == HOTSPOT_ADDRESS
        if on_hotspot and not self._site.answers_to(request.headers.get("host", "")):
            page = f"http://{self._site.with_port(HOTSPOT_ADDRESS)}/"
            await RedirectResponse(page, 302, {"Cache-Control": "no-store"})(scope, receive, send)
        elif on_hotspot and self._key.matches(request.query_params.get("key", "")):
            with self._wifi.using_hotspot():
                await self._app(scope, receive, send)
        else:
            await self._app(scope, receive, send)
