"""What the parents' page can ask for. The key is enough to read; a change needs a token too."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from http import HTTPStatus
from typing import IO, TypeVar

import segno
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from companion.backup import LARGEST_BACKUP, receive, restore_backup, scratch_file, write_backup
from companion.config.toml.text import LARGEST_FILE
from companion.errors import UserError, reason_of
from companion.web import limits
from companion.web.access import AdminTokens
from companion.web.approval import Joining
from companion.web.http import FILE, JSON, RefusedError, as_json, chunks, read_body, read_json
from companion.web.page import Pages
from companion.web.parents import board_form
from companion.web.parents.boards import Boards
from companion.web.parents.children import ChildPatch, Children, Merge, Spelling
from companion.web.parents.context import WebContext
from companion.web.parents.reports import Reports
from companion.web.parents.settings import SettingsForm, SettingsPatch
from companion.web.parents.wifi import WifiChoice, WifiForm, hotspot_code
from companion.words.message import say

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]
Query = Callable[[str], str]
"""Returns a parameter of the request's query, or "" if it has none."""


class _PhoneClock(Struct):
    seconds: float
    zone: str


class Parents:
    """The handlers of the parents' page."""

    def __init__(
        self,
        context: WebContext,
        joining: Joining,
        settings: SettingsForm,
        children: Children,
        pages: Pages,
    ) -> None:
        self._context, self._joining, self._settings = context, joining, settings
        self._children, self._pages, self._translate = children, pages, pages.translate
        self._tokens, self._backup_links = AdminTokens(), AdminTokens()
        self._boards, self._reports = Boards(context, self._translate), Reports(context)
        self._wifi = WifiForm(context.wifi, joining.site, self._translate)
        self._one_at_a_time = asyncio.Lock()

    def routes(self) -> list[Route]:
        """Return its routes. Those that are not GET take a body."""
        boards, settings, read, post = self._boards, self._settings, self._reading, self._posting
        children = self._children
        reading: dict[str, Handler] = {
            "children": read(lambda _: children.describe()),
            "children/open": read(lambda query: children.open(query("id"))),
            "settings": read(lambda _: settings.describe()),
            "boards": read(lambda _: boards.describe()),
            "boards/open": read(lambda query: boards.open(query("entry"))),
            "boards/form": read(lambda _: board_form.describe(self._translate)),
            "history": read(lambda query: self._reports.history(query("before"))),
            "history/{id:int}": self._replay,
            "checks": read(lambda _: self._reports.checks()),
            "devices": read(lambda _: self._invitation()),
            "wifi": read(lambda _: self._wifi.describe()),
            "printouts": read(lambda query: self._printouts(query("board"))),
            "kit": self._kit,
            "backup": self._follow_backup_link,
            "pass": self._with_a_token(read(lambda _: None)),
        }
        harmless: dict[str, Handler] = {
            "pass": self._ask_for_a_token,
            "clock": post(_PhoneClock, lambda phone, _: self._take_time(phone)),
            "boards/check": self._examine_board,
            "boards/preview": post(board_form.BoardForm, lambda form, _: boards.preview(form)),
            "children/say": post(Spelling, lambda name, _: children.say_aloud(name)),
            "speaker/test": post(dict, lambda *_: settings.test_speaker()),
        }
        changing: dict[str, Handler] = {
            "settings": post(SettingsPatch, lambda patch, _: settings.change(patch)),
            "children": post(str, lambda name, _: children.add(name)),
            "children/rename": post(ChildPatch, lambda patch, _: children.rename(patch)),
            "children/merge": post(Merge, lambda merge, _: children.merge(merge)),
            "children/remove": post(str, lambda child, _: children.remove(child)),
            "boards": self._save_board,
            "boards/form": post(
                board_form.BoardForm,
                lambda form, query: boards.save_form(form, query("entry"), query("version")),
            ),
            "boards/remove": post(str, lambda entry, _: boards.remove(entry)),
            "boards/put-back": post(str, lambda name, _: boards.put_back(name)),
            "backup": self._back_up,  # It changes nothing, but would reveal the deals.
            "backup/link": post(dict, lambda *_: self._backup_links.grant()),
            "restore": self._restore,
            "wifi": post(WifiChoice, lambda choice, _: self._wifi.join(choice)),
            "wifi/search": post(dict, lambda *_: self._wifi.search()),
            "wifi/forget": post(dict, lambda *_: self._wifi.forget()),
            "shut-out": self._shut_out,
        }
        posted = harmless | {path: self._with_a_token(each) for path, each in changing.items()}
        return [
            Route("/parents", self._page),
            *(Route(f"/parents/{path}", each) for path, each in reading.items()),
            *(Route(f"/parents/{path}", each, methods=["POST"]) for path, each in posted.items()),
        ]

    def _reading(self, job: Callable[[Query], object]) -> Handler:
        async def handler(request: Request) -> Response:
            return as_json(await self._work(lambda: job(_query(request))))

        return handler

    def _posting(self, shape: type[T], job: Callable[[T, Query], object]) -> Handler:
        async def handler(request: Request) -> Response:
            most = LARGEST_FILE if shape is board_form.BoardForm else limits.MESSAGE_BYTES
            body = await read_json(request, shape, most)
            return as_json(await self._work(lambda: job(body, _query(request))))

        return handler

    def _with_a_token(self, act: Handler) -> Handler:
        async def handler(request: Request) -> Response:
            self._tokens.require(request)
            return await act(request)

        return handler

    async def _work(self, job: Callable[[], T]) -> T:
        """Run a job on another thread, so that the children's devices go on being served."""
        try:
            async with self._one_at_a_time:
                return await asyncio.to_thread(job)
        except UserError as error:
            raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, error.message) from None
        except OSError as error:
            problem = say("The box could not save it: {reason}.", reason=reason_of(error))
            raise RefusedError(HTTPStatus.INSUFFICIENT_STORAGE, problem) from None

    async def _page(self, request: Request) -> Response:
        return HTMLResponse(self._pages.render("parents"))

    def _invitation(self) -> object:
        link = self._joining.link if self._joining.key else None
        wifi = self._context.wifi
        hotspot = wifi and wifi.hotspot
        return {
            "link": link,
            "code": link and _qr_code(link),
            "hotspot": hotspot and hotspot._asdict() | {"code": _qr_code(hotspot_code(hotspot))},
        }

    def _take_time(self, phone: _PhoneClock) -> None:
        self._context.wall_clock.take_from_phone(phone.seconds, phone.zone)

    async def _replay(self, request: Request) -> Response:
        return as_json(await self._work(lambda: self._reports.replay(request.path_params["id"])))

    def _printouts(self, chosen: str) -> object:
        return {each.id: self._translate(each.title) for each in self._boards.printouts(chosen)}

    async def _kit(self, request: Request) -> Response:
        asked = map(_query(request), ("board", "paper", "printout"))
        name, pdf = await self._work(lambda: self._boards.pdf(*asked))
        return Response(pdf, headers=_attachment(name), media_type="application/pdf")

    async def _ask_for_a_token(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        return self._joining.approvals.ask(self._tokens.grant, joining=False)

    async def _examine_board(self, request: Request) -> Response:
        upload = await _board_file(request)
        return as_json(await self._work(lambda: self._boards.examine(*upload)))

    async def _save_board(self, request: Request) -> Response:
        upload, entry = await _board_file(request), _query(request)("entry")
        version = request.query_params.get("version")
        await self._work(lambda: self._boards.save(*upload, entry, version))
        return as_json(None)

    async def _back_up(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        return await self._backup_file()

    async def _follow_backup_link(self, request: Request) -> Response:
        """A link cannot carry a header, so it has a token of its own that allows only this."""
        if not self._backup_links.is_valid(_query(request)("token")):
            problem = say("This link has ended. Go back, and make a backup again.")
            raise RefusedError(HTTPStatus.UNAUTHORIZED, problem)
        return await self._backup_file()

    async def _backup_file(self) -> Response:
        context, file = self._context, io.BytesIO()  # The card may be full, or read-only.
        await self._work(lambda: write_backup(file, context.store, context.settings))
        day = f"-{now.astimezone().date()}" if (now := context.store.now()) else ""
        headers = _attachment(f"tabletop-companion{day}.zip")
        headers["Content-Length"] = str(file.tell())
        return StreamingResponse(
            _read_and_close(file), headers=headers, media_type="application/zip"
        )

    async def _restore(self, request: Request) -> Response:
        too_large = say("This file is over {size} MB.", size=LARGEST_BACKUP // 1024**2)
        context = self._context
        with await self._work(lambda: scratch_file(context.store)) as file:
            async for chunk in chunks(request, FILE, LARGEST_BACKUP, too_large):
                await self._work(partial(receive, file, chunk))
            told = await self._work(lambda: restore_backup(file, context.store, context.settings))
        await self._work(lambda: context.change_settings({}))
        return as_json(" ".join(map(self._translate, told)))

    async def _shut_out(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        if not (key := self._joining.key):
            raise RefusedError(HTTPStatus.NOT_FOUND)
        await self._work(key.renew)
        self._tokens.revoke_all()
        self._backup_links.revoke_all()
        for streams in self._joining.streams:
            streams.disconnect_all()
        return as_json(key.text)


def _qr_code(text: str) -> list[list[int]]:
    return [list(row) for row in segno.make_qr(text).matrix]


def _query(request: Request) -> Query:
    return lambda name: request.query_params.get(name, "")


async def _board_file(request: Request) -> tuple[str, bytes]:
    too_large = say(
        "This file is over {size} KB, so it is not a board file. A photograph or a document cannot"
        " be read.",
        size=LARGEST_FILE // 1024,
    )
    return _query(request)("name"), await read_body(request, FILE, LARGEST_FILE, too_large)


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def _read_and_close(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(limits.UPLOAD_STRIDE), b"")
