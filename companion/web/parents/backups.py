"""Adapts `companion.backup` to the routes, until they stream."""

import io

from companion.backup import restore_backup, write_backup
from companion.web.parents.boards import Boards
from companion.web.parents.context import WebContext
from companion.words.message import Message


def backup(home: WebContext, boards: Boards) -> bytes:
    """Return a backup."""
    write_backup(content := io.BytesIO(), home.store, home.settings)
    return content.getvalue()


def restore(home: WebContext, boards: Boards, content: bytes) -> Message:
    """Restore a backup."""
    news = restore_backup(io.BytesIO(content), home.store, home.settings)
    home.change_settings({})
    return news[0]
