"""The public face of a simulated box."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import click
import msgspec
from PIL import Image

from companion.cli.launch import Opening
from companion.cli.main import main
from companion.cli.play import play
from companion.cli.resume import resume
from companion.config.options import RunOptions
from companion.errors import UserError
from companion.games.catalog import catalog
from companion.outputs.serial_display import screen_of
from companion.pipe.pipe import Pipe
from companion.table.table import Table
from companion.testing.assembly import Assembly
from companion.testing.photo import photo
from companion.view.moment import Cue, Moment
from companion.words.message import Message
from companion.words.translator import Translator


class SimulatedBox:
    """`companion ARGUMENTS --pipe`, in this process, with `settings` as its settings file's text.

    The seed is 0 and the language English unless they are given. Whatever the command would
    refuse is a ValueError with the same message.
    """

    now: dict[str, Any]
    """The latest line of the pipe."""
    sounds: list[str]
    """The name of each tune and tick so far, oldest first."""
    speech: list[str]
    """Each sentence that was given to the voice so far."""

    def __init__(self, *arguments: str | Path, settings: str = "") -> None:
        self.sounds, self.speech = [], []
        with ExitStack() as parts:
            file = Path(parts.enter_context(tempfile.TemporaryDirectory())) / "settings.toml"
            file.write_text(settings, encoding="utf-8")
            options = RunOptions(config=file, pipe=True)
            try:
                opening = _parse(list(map(str, arguments)), options)
                self._assembly = parts.enter_context(_assemble(options))
            except UserError as error:
                raise ValueError(Translator("en")(error.message)) from None
            except click.ClickException as error:
                raise ValueError(error.format_message()) from None
            self._translate = Translator(options.lang or options.settings.language or "en")
            self._pipe = Pipe(self._assembly.player, self._translate)
            self._assembly.loop.outputs.append(_Ear(self, self._translate))
            opening(self._assembly.table)
            self._note(self._pipe.greet())
            self._parts = parts.pop_all()

    def send(self, line: str) -> dict[str, Any]:
        """Play one line of the pipe, and return its answer."""
        return self._note(self._pipe.answer(line))

    @property
    def screen(self) -> list[str]:
        """The rows on the serial display that the settings describe, without trailing spaces."""
        moment, display = self._assembly.table.playback.moment, self._assembly.settings.display
        return screen_of(moment, self._assembly.clock.now(), display, self._translate)

    def picture(self) -> Image.Image:
        """The lights as they are now."""
        return photo(self._assembly.player.look(), self._assembly.box.lights.wiring, side=256)

    def close(self) -> None:
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _note(self, line: object) -> dict[str, Any]:
        answer: dict[str, Any] = json.loads(msgspec.json.encode(line))
        self.now = answer
        return answer


class _Ear:
    def __init__(self, box: SimulatedBox, translate: Translator) -> None:
        self._box = box
        self._translate = translate
        self._cue: Cue | None = None

    def show(self, moment: Moment, now: float) -> None:
        cue, last, self._cue = moment.cue, self._cue, moment.cue
        if cue is not last and not moment.status.muted:
            self._box.sounds += [cue.sound] if cue.sound else []
            self._box.speech += map(self._translate, cue.speech)


def _parse(arguments: Sequence[str], options: RunOptions) -> Opening:
    """The command's own options and games, with nothing that would launch them."""
    commands = [
        click.Group("play", play.commands, params=play.params),
        click.Command("resume", params=resume.params),
    ]
    parser = click.Group("companion", commands, params=main.params, invoke_without_command=True)
    opening = parser.main(arguments, "companion", standalone_mode=False, obj=options)
    return opening or Table.resume


def _assemble(options: RunOptions) -> Assembly:
    def refuse(problem: Message) -> None:
        raise UserError(problem)

    assembly = Assembly(
        options.settings,
        catalog(options.board_files, refuse),
        data=options.data,
        seed=options.seed or 0,
        as_a_program=True,
    )
    assembly.table.household.prefer({"pace": options.pace or "normal"}, keep=False)
    return assembly
