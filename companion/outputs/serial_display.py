"""Mirrors moments to the serial display, whose own thread lays them out."""

from functools import partial

from companion.config.schema import Display
from companion.errors import UserError
from companion.outputs.text import lay_out
from companion.view.moment import Moment
from companion.words.message import Value, say
from companion.words.romanise import romanised
from companion.words.translator import Translator
from firmware_bridge.dialects import DIALECTS
from firmware_bridge.mirror import Mirror
from firmware_bridge.screen import Size, lcd_rows, plain, terminal_rows

_PAGE_SECONDS, _INSTANT = 1.2, 1e-6


class SerialDisplay:
    """The output that sends the game's text to a serial display."""

    def __init__(self, port: str, display: Display, translate: Translator) -> None:
        try:
            self.mirror = Mirror(
                port, dialect=display.dialect, size=size_of(display), baud=display.baud
            )
        except ValueError as error:
            problem = say("The serial display cannot be used: {reason}.", reason=str(error))
            raise UserError(problem) from None
        self._text = partial(_text, display, translate)
        self._is_a_terminal = _is_a_terminal(display)
        self._shown: object = None

    def show(self, moment: Moment, now: float) -> float:
        """Send the moment if its text has changed. Return when its next page is due."""
        view, status = moment.view, moment.status
        # Only a terminal draws the cursor on the board.
        cursor = moment.cursor if self._is_a_terminal else None
        words = (view.turn, view.news, moment.task, status.warning, status.language)
        page, tick = _page(now - moment.since), _page(now)
        if (
            shown := (cursor, page, tick, words, view.hands, view.grid, view.prompt)
        ) != self._shown:
            self._shown = shown
            self.mirror.show(partial(lay_out, moment, self._text, page=page, tick=tick))
        return next_page_at(moment, now)

    def close(self) -> None:
        """Deliver the last screen, and close the port."""
        self.mirror.close()


def screen_of(moment: Moment, now: float, display: Display, translate: Translator) -> list[str]:
    """The rows that such a display is sent."""
    size = size_of(display)
    text = partial(_text, display, translate)
    lines = lay_out(moment, text, size, _page(now - moment.since), _page(now))
    rows = (terminal_rows if _is_a_terminal(display) else lcd_rows)(lines, size)
    return [row.rstrip() for row in rows]


def next_page_at(moment: Moment, now: float) -> float:
    """Return when the text or the scores may next turn a page."""
    return min(start + (_page(now - start) + 1) * _PAGE_SECONDS for start in (moment.since, 0))


def size_of(display: Display) -> Size:
    """Return the size in the settings, or else the dialect's."""
    usual = DIALECTS[display.dialect].size
    return Size(display.columns or usual.columns, display.rows or usual.rows)


def _is_a_terminal(display: Display) -> bool:
    return display.dialect == "ansi"


def _page(seconds: float) -> int:
    return int((seconds + _INSTANT) / _PAGE_SECONDS)


def _text(display: Display, translate: Translator, message: Value) -> str:
    """Translate a message, into plain letters for an LCD. That may lengthen it, so do it first."""
    if _is_a_terminal(display):
        return translate.legible(message, str.isprintable)
    return plain(translate.legible(message, lambda name: romanised(name) == name))
