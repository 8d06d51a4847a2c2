"""What the parents' page can ask for. The key is enough to read; a change needs a pass too."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from http import HTTPStatus
from typing import Literal, TypeVar

import segno
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from companion.config.toml.text import LARGEST_FILE
from companion.errors import UserError
from companion.web import limits, page
from companion.web.entrance import Entrance
from companion.web.exchange import FILE, HEADERS, JSON, RefusedError, as_json, read_body, read_json
from companion.web.parents import backups
from companion.web.parents.boards import Boards
from companion.web.parents.home import WebContext
from companion.web.parents.passes import Passes
from companion.web.parents.preferences import Preferences, Wishes
from companion.web.parents.reports import Reports
from companion.words.message import say
from companion.words.translator import Translator

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]


class Parents:
    def __init__(
        self, home: WebContext, entrance: Entrance, preferences: Preferences, translate: Translator
    ) -> None:
        self._home = home
        self._entrance = entrance
        self._preferences = preferences
        self._translate = translate
        self._passes = Passes()
        self._boards = Boards(home, translate)
        self._reports = Reports(home, translate)
        self._one_at_a_time = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            Route("/parents", self._page),
            self._reading("settings", self._preferences.describe),
            self._reading("boards", self._boards.describe),
            self._reading("history", self._reports.history),
            self._reading("checks", self._reports.checks),
            self._reading("devices", self._invitation),
            Route("/parents/history/{id:int}", self._replay),
            Route("/parents/kit", self._kit),
            Route("/parents/boards/check", self._examine_board, methods=["POST"]),
            Route("/parents/pass", self._ask_for_a_pass, methods=["POST"]),
            self._with_a_pass("pass", _nothing, "GET"),
            self._with_a_pass("settings", self._change_settings),
            self._with_a_pass("boards", self._add_board),
            self._with_a_pass("boards/remove", self._remove_board),
            self._with_a_pass("backup", self._back_up),  # It holds the deals.
            self._with_a_pass("restore", self._restore),
            self._with_a_pass("shut-out", self._shut_out),
        ]

    def _reading(self, path: str, read: Callable[[], object]) -> Route:
        async def handler(request: Request) -> Response:
            return as_json(await self._work(read))

        return Route(f"/parents/{path}", handler)

    def _with_a_pass(self, path: str, act: Handler, method: str = "POST") -> Route:
        async def handler(request: Request) -> Response:
            self._passes.demand(request)
            return await act(request)

        return Route(f"/parents/{path}", handler, methods=[method])

    async def _work(self, job: Callable[[], T]) -> T:
        """On a thread of its own, so that the children's devices go on being served."""
        try:
            async with self._one_at_a_time:
                return await asyncio.to_thread(job)
        except UserError as error:
            raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, error.message) from None
        except OSError as error:
            reason = say(
                "The box could not save it: {reason}.", reason=error.strerror or str(error)
            )
            raise RefusedError(HTTPStatus.INSUFFICIENT_STORAGE, reason) from None

    async def _page(self, request: Request) -> Response:
        return HTMLResponse(page.parents(self._translate), headers=HEADERS)

    def _invitation(self) -> object:
        link = self._entrance.link if self._entrance.key else None
        return {"link": link, "code": link and [list(row) for row in segno.make_qr(link).matrix]}

    async def _replay(self, request: Request) -> Response:
        return as_json(await self._work(lambda: self._reports.replay(request.path_params["id"])))

    async def _kit(self, request: Request) -> Response:
        board, paper = (request.query_params.get(name, "") for name in ("board", "paper"))
        return _download(await self._work(lambda: self._boards.kit(board, paper)), "kit", "pdf")

    async def _ask_for_a_pass(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        return self._entrance.petitions.ask(self._passes.grant, stranger=False)

    async def _change_settings(self, request: Request) -> Response:
        wishes = await read_json(request, Wishes)
        await self._work(lambda: self._preferences.change(wishes))
        return as_json(None)

    async def _examine_board(self, request: Request) -> Response:
        upload = await _board_file(request)
        return as_json(await self._work(lambda: self._boards.examine(*upload)))

    async def _add_board(self, request: Request) -> Response:
        upload = await _board_file(request)
        await self._work(lambda: self._boards.add(*upload))
        return as_json(None)

    async def _remove_board(self, request: Request) -> Response:
        entry = await read_json(request, str)
        await self._work(lambda: self._boards.remove(entry))
        return as_json(None)

    async def _back_up(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        content = await self._work(lambda: backups.backup(self._home, self._boards))
        return _download(content, f"tabletop-companion-{date.today()}", "zip")

    async def _restore(self, request: Request) -> Response:
        too_large = say("This file is over {size} MB.", size=limits.BACKUP_BYTES // 1024**2)
        content = await read_body(request, FILE, limits.BACKUP_BYTES, too_large)
        home, translate = self._home, self._translate
        outcome = await self._work(lambda: backups.restore(home, self._boards, content))
        return as_json(translate(outcome))

    async def _shut_out(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        if not (key := self._entrance.key):
            raise RefusedError(HTTPStatus.NOT_FOUND)
        await self._work(key.renew)
        self._passes.revoke_all()
        self._entrance.hang_up()
        return as_json(key.text)


async def _nothing(request: Request) -> Response:
    return as_json(None)


async def _board_file(request: Request) -> tuple[str, bytes]:
    too_large = say("This file is over {size} KB. Is it a board file?", size=LARGEST_FILE // 1024)
    content = await read_body(request, FILE, LARGEST_FILE, too_large)
    return request.query_params.get("name", ""), content


def _download(content: bytes, name: str, kind: Literal["pdf", "zip"]) -> Response:
    attachment = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(content, headers=HEADERS | attachment, media_type=f"application/{kind}")
