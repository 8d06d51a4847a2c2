"""What the parents' page can ask for. The key is enough to read; a change needs a token too."""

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
from companion.web.access import AdminTokens
from companion.web.approval import Joining
from companion.web.http import FILE, JSON, RefusedError, as_json, read_body, read_json
from companion.web.parents import backups
from companion.web.parents.boards import Boards
from companion.web.parents.context import WebContext
from companion.web.parents.reports import Reports
from companion.web.parents.settings import SettingsForm, SettingsPatch
from companion.words.message import say
from companion.words.translator import Translator

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]


class Parents:
    """The handlers of the parents' page."""

    def __init__(
        self, context: WebContext, joining: Joining, settings: SettingsForm, translate: Translator
    ) -> None:
        self._context = context
        self._joining = joining
        self._settings = settings
        self._translate = translate
        self._tokens = AdminTokens()
        self._boards = Boards(context, translate)
        self._reports = Reports(context, translate)
        self._one_at_a_time = asyncio.Lock()

    def routes(self) -> list[Route]:
        """Return its routes."""
        return [
            Route("/parents", self._page),
            self._reading("settings", self._settings.describe),
            self._reading("boards", self._boards.describe),
            self._reading("history", self._reports.history),
            self._reading("checks", self._reports.checks),
            self._reading("devices", self._invitation),
            Route("/parents/history/{id:int}", self._replay),
            Route("/parents/kit", self._kit),
            Route("/parents/boards/check", self._examine_board, methods=["POST"]),
            Route("/parents/pass", self._ask_for_a_token, methods=["POST"]),
            self._with_a_token("pass", _nothing, "GET"),
            self._with_a_token("settings", self._change_settings),
            self._with_a_token("boards", self._add_board),
            self._with_a_token("boards/remove", self._remove_board),
            self._with_a_token("backup", self._back_up),  # It holds the deals.
            self._with_a_token("restore", self._restore),
            self._with_a_token("shut-out", self._shut_out),
        ]

    def _reading(self, path: str, read: Callable[[], object]) -> Route:
        async def handler(request: Request) -> Response:
            return as_json(await self._work(read))

        return Route(f"/parents/{path}", handler)

    def _with_a_token(self, path: str, act: Handler, method: str = "POST") -> Route:
        async def handler(request: Request) -> Response:
            self._tokens.require(request)
            return await act(request)

        return Route(f"/parents/{path}", handler, methods=[method])

    async def _work(self, job: Callable[[], T]) -> T:
        """Run a job on another thread, so that the children's devices go on being served."""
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
        return HTMLResponse(page.render("parents", self._translate))

    def _invitation(self) -> object:
        link = self._joining.link if self._joining.key else None
        return {"link": link, "code": link and [list(row) for row in segno.make_qr(link).matrix]}

    async def _replay(self, request: Request) -> Response:
        return as_json(await self._work(lambda: self._reports.replay(request.path_params["id"])))

    async def _kit(self, request: Request) -> Response:
        board, paper = (request.query_params.get(name, "") for name in ("board", "paper"))
        return _download(await self._work(lambda: self._boards.kit(board, paper)), "kit", "pdf")

    async def _ask_for_a_token(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        return self._joining.approvals.ask(self._tokens.grant, joining=False)

    async def _change_settings(self, request: Request) -> Response:
        patch = await read_json(request, SettingsPatch)
        await self._work(lambda: self._settings.change(patch))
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
        content = await self._work(lambda: backups.backup(self._context, self._boards))
        return _download(content, f"tabletop-companion-{date.today()}", "zip")

    async def _restore(self, request: Request) -> Response:
        too_large = say("This file is over {size} MB.", size=limits.BACKUP_BYTES // 1024**2)
        content = await read_body(request, FILE, limits.BACKUP_BYTES, too_large)
        context, translate = self._context, self._translate
        outcome = await self._work(lambda: backups.restore(context, self._boards, content))
        return as_json(translate(outcome))

    async def _shut_out(self, request: Request) -> Response:
        await read_body(request, JSON, limits.MESSAGE_BYTES)
        if not (key := self._joining.key):
            raise RefusedError(HTTPStatus.NOT_FOUND)
        await self._work(key.renew)
        self._tokens.revoke_all()
        self._joining.disconnect_all()
        return as_json(key.text)


async def _nothing(request: Request) -> Response:
    return as_json(None)


async def _board_file(request: Request) -> tuple[str, bytes]:
    too_large = say("This file is over {size} KB. Is it a board file?", size=LARGEST_FILE // 1024)
    content = await read_body(request, FILE, LARGEST_FILE, too_large)
    return request.query_params.get("name", ""), content


def _download(content: bytes, name: str, kind: Literal["pdf", "zip"]) -> Response:
    attachment = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(content, headers=attachment, media_type=f"application/{kind}")
