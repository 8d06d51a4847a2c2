"""Corrects the mistakes that people and word processors make in TOML, keeping line numbers.

It corrects only syntax. A value that TOML would refuse is put in quotes, and the key's type then
accepts it or gives an error. It is used only on text that is not valid TOML.
"""

import json
import re
import tomllib
import unicodedata
from contextlib import suppress

from companion.words.message import Message, say

_DOUBLE, _SINGLE = '"“”„«»″', "'‘’‚`´′"  # noqa: RUF001
_QUOTES = _DOUBLE + _SINGLE

_COMMENT = r"(?:#|;|//|```).*"
_BLANK = re.compile(r"[ \t]*")
_LINE_END = re.compile(rf"[ \t]*(?:,[ \t]*)?({_COMMENT})?(\n|\Z)")
_GAP = re.compile(r"(?:\s|#.*)*")
_GAP_WITH_ANY_COMMENT = re.compile(r"(?:\s|(?:#|;|//).*)*")
_SEMICOLON = re.compile(r"[ \t]*;[ \t]*(.?)")
_HEADER = re.compile(r"(\[\[?)([^\[\]\n]+)(\]\]?)")
_KEY = re.compile(r"""((?:"[^"\n]*"|[^"=:#,{}\[\]\n])+)[=:][ \t]*""")
_KEY_PART = re.compile(r'\s*"[^"]*"\s*|[^.]+')
_STRAIGHT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?!"")(?:\\[^\n]|[^"\\\n])*"|'(?!'')[^'\n]*\'''',
    re.DOTALL,
)
_LONG_TEXT = re.compile(rf"[{_QUOTES}]{{3}}(.*?)[{_QUOTES}]{{3}}", re.DOTALL)
_TEXT = re.compile(
    rf"(?![{_QUOTES}]{{3}})"
    rf"(?:[{_DOUBLE}]([^{_DOUBLE}\n]*)[{_DOUBLE}]|[{_SINGLE}](.*?)[{_SINGLE}](?!\w))"
)
_WORD = rf"[^\s{_DOUBLE}=#;\[\]{{}},]+"
_BARE_ALONE = re.compile(rf"{_WORD}(?:(?:[ \t]+|,[ \t]*)(?!//){_WORD})*")
_BARE_IN_LIST = re.compile(rf"{_WORD}(?:[ \t]+(?!//){_WORD})*")
_BARE_IN_TABLE = re.compile(rf"\d+,\d+(?=\s*[,}}])|{_BARE_IN_LIST.pattern}")


class AmbiguousTypoError(Exception):
    """A typing mistake that has more than one possible correction."""

    def __init__(self, line: int, problem: Message) -> None:
        super().__init__(line, problem)
        self.line = line
        self.problem = problem


def mended(text: str) -> str:
    """Return the text as valid TOML, with the same line numbers. Raises AmbiguousTypoError."""
    text = "".join(map(_plain, text))
    try:
        return _Mender(text, _GAP_WITH_ANY_COMMENT).document()
    except AmbiguousTypoError:
        # What looked like a comment in a list may hold its next item, or its end.
        with suppress(AmbiguousTypoError):
            return _Mender(text, _GAP).document()
        raise


def _plain(letter: str) -> str:
    kind = unicodedata.category(letter)
    if letter in "\n\x85" or kind in ("Zl", "Zp"):
        return "\n"
    if letter in "\t\v\f" or kind == "Zs":
        return "\t" if letter == "\t" else " "
    return "" if kind in ("Cc", "Cf") else letter


class _Mender:
    """Each method reads one thing, and returns it as TOML."""

    def __init__(self, text: str, gap: re.Pattern[str]) -> None:
        self._text = text
        self._gap = gap
        self._at = 0

    def document(self) -> str:
        """Read the whole text."""
        lines = []
        while self._at < len(self._text):
            line = self._skip(_BLANK)
            if not _LINE_END.match(self._text, self._at):
                line += self._header() if self._next_is("[") else self._pair(_BARE_ALONE)
            if not (end := self._take(_LINE_END)):
                raise self._error(
                    say(
                        "there is too much on this line. Give each key its own line, and put"
                        " text between straight quotes."
                    )
                )
            comment = f" #{end[1].removeprefix('#')}" if end[1] else ""
            lines.append(line + (comment if line else comment.lstrip()) + end[2])
        return "".join(lines)

    def _header(self) -> str:
        if not (header := self._take(_HEADER)):
            raise self._unclosed("[", "]", self._at)
        return header[1] + _key(header[2]) + header[3]

    def _pair(self, bare: re.Pattern[str]) -> str:
        if not (key := self._take(_KEY)):
            raise self._error(say("there is no =. Write key = value, or begin a remark with #."))
        return f"{_key(key[1])} = {self._value(bare)}"

    def _value(self, bare: re.Pattern[str]) -> str:
        if self._next_is("["):
            return self._list()
        if self._next_is("{"):
            return self._table()
        if self._next_is(_QUOTES):
            return self._quoted()
        if not (found := self._take(bare)):
            raise self._error(say("a value is missing. Write one, or delete the line."))
        return found[0] if _is_value(found[0]) else _quote(found[0])

    def _quoted(self) -> str:
        if (found := _STRAIGHT.match(self._text, self._at)) and _is_value(found[0]):
            return self._skip(_STRAIGHT)
        if found := self._take(_LONG_TEXT):
            return '"""' + "\n".join(_quote(row)[1:-1] for row in found[1].split("\n")) + '"""'
        if found := self._take(_TEXT):  # Curly quotes, or the backslashes of a Windows path.
            return _quote((found[1] or found[2] or "").strip())
        raise self._error(say("a quote is not closed. Put the text between straight quotes."))

    def _list(self) -> str:
        start = self._at
        self._at += 1
        written, commas = "[" + self._between_items(), False
        while not self._next_is("]"):
            if self._at == len(self._text) or _KEY.match(self._text, self._at):
                raise self._unclosed("[", "]", start)
            kind = _kind(self._text[self._at])
            written += self._value(_BARE_IN_LIST)
            item_end = self._at
            # A semicolon separates if it ends the line, or if a like item follows in a list that
            # has no commas. Any other begins a comment.
            after = _SEMICOLON.match(self._text, self._at)
            if after and (after[1] in ("", "#") or (_kind(after[1]) == kind and not commas)):
                self._skip(_BLANK)
            else:
                written += self._between_items()
            if self._next_is(",;"):
                commas |= self._next_is(",")
                self._at += 1
                written += "," + self._between_items()
            elif self._next_is("[") or self._at == len(self._text):
                raise self._unclosed("[", "]", start)
            elif not (self._next_is("]") or _KEY.match(self._text, self._at)):
                raise self._error(say("a comma is missing. Put one after each item."), item_end)
        self._at += 1
        return written + "]"

    def _between_items(self) -> str:
        return re.sub(r"(?m)^([ \t]*)(?:;|//)", r"\1 #", self._skip(self._gap))

    def _table(self) -> str:
        start, pairs = self._at, []
        self._at += 1
        self._skip(_BLANK)
        while not self._next_is("}"):
            if self._at == len(self._text) or self._next_is("\n#]"):
                raise self._unclosed("{", "}", start)
            pairs.append(self._pair(_BARE_IN_TABLE))
            self._skip(_BLANK)
            if self._next_is(",;"):
                self._at += 1
                self._skip(_BLANK)
            elif self._at < len(self._text) and not self._next_is("}\n#]"):
                raise self._error(say("a comma is missing. Put one after each item."))
        self._at += 1
        return "{" + ", ".join(pairs) + "}"

    def _next_is(self, letters: str) -> bool:
        return self._text.startswith(tuple(letters), self._at)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _skip(self, pattern: re.Pattern[str]) -> str:
        return found[0] if (found := self._take(pattern)) else ""

    def _unclosed(self, opening: str, closing: str, at: int) -> AmbiguousTypoError:
        problem = say(
            "this {opening} is not closed. Add {closing}.", opening=opening, closing=closing
        )
        return self._error(problem, at)

    def _error(self, problem: Message, at: int | None = None) -> AmbiguousTypoError:
        return AmbiguousTypoError(
            self._text.count("\n", 0, self._at if at is None else at) + 1, problem
        )


def _kind(first: str) -> str:
    """Classify a list's item by its first character."""
    return (
        '"' if first in _QUOTES else "0" if first.isdigit() else "a" if first.isalpha() else first
    )


def _key(written: str) -> str:
    parts = (part.strip().strip(_QUOTES) for part in _KEY_PART.findall(written))
    return ".".join(part if re.fullmatch(r"[\w-]+", part, re.A) else _quote(part) for part in parts)


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _is_value(written: str) -> bool:
    try:
        tomllib.loads(f"key = {written}")
    except ValueError:
        return False
    return True
