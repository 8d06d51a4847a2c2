"""`SimulatedBox`: the whole application in one object, for makers' tests."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

import click
import msgspec
from gpiozero.pins.mock import MockFactory
from PIL import Image

from companion.app.application import Application
from companion.cli.main import main
from companion.cli.play import play
from companion.cli.resume import resume
from companion.config.options import RunOptions
from companion.config.store import SettingsStore
from companion.errors import UserError
from companion.games.catalog import catalog
from companion.outputs.audio.recorder import Recorder
from companion.outputs.serial_display import screen_of
from companion.pipe.pipe import Pipe
from companion.pipe.player import Player
from companion.run import Start
from companion.testing.photo import photo
from companion.view.moment import Cue, Moment
from companion.words.message import Message
from companion.words.translator import Translator


class SimulatedBox(AbstractContextManager["SimulatedBox"]):
    """`companion ARGUMENTS --pipe`, in this process, with `settings` as its settings file's text.

    The seed is 0 and the language English unless they are given. Whatever the command would
    refuse is a ValueError with the same message.
    """

    now: dict[str, Any]
    """The latest line of the pipe."""
    sounds: list[str]
    """The name of each tune and tick so far, oldest first."""
    speech: list[str]
    """Each sentence that was given to the voice so far, even if a newer one took its place."""
    heard: list[str]
    """Each sentence that the speaker has played to its end so far."""

    def __init__(self, *arguments: str | Path, settings: str = "") -> None:
        self.sounds, self.speech, self.heard = [], [], []
        with ExitStack() as parts:
            file = Path(parts.enter_context(tempfile.TemporaryDirectory())) / "settings.toml"
            file.write_text(settings, encoding="utf-8")
            options = RunOptions(config=file, pipe=True, isolated=True)
            try:
                start = _parse(list(map(str, arguments)), options)
                options.web = options.serial = None
                options.seed = options.seed or 0
                options.translate = Translator(options.lang or options.settings.language or "en")
                catalog(SettingsStore(options).board_files, _refuse)
                self._pipe = Pipe.open(options)
                parts.enter_context(self._pipe.app)
            except UserError as error:
                raise ValueError(Translator("en")(error.message)) from None
            except click.ClickException as error:
                raise ValueError(error.format_message()) from None
            self._app, self._translate = self._pipe.app, options.translate
            self._app.loop.outputs.append(_SoundLog(self, self._translate))
            self._recorder = Recorder()
            if options.settings.sound.speech:
                self._app.loop.outputs.append(self._recorder)
                self._app.table.speech.listeners.append(self._on_heard)
            start(self._app)
            self._keep(self._pipe.greet())
            self._parts = parts.pop_all()

    def send(self, line: str) -> dict[str, Any]:
        """Play one line of the pipe, and return its answer."""
        self._keep(self._pipe.answer(line))
        return self.now

    @property
    def pins(self) -> MockFactory:
        """The gpiozero factory of the box's mock pins. After driving one, send `wait`."""
        return self._app.machine.pin_factory

    @property
    def screen(self) -> list[str]:
        """The rows on the serial display that the settings describe, without trailing spaces."""
        moment, display = self._app.table.playback.moment, self._app.settings.current.display
        return screen_of(moment, self._app.clock.now(), display, self._translate)

    def picture(self) -> Image.Image:
        """Return a picture of the lights as they are now."""
        return photo(Player(self._app).look(), self._app.lights.wiring, side=256)

    def recording(self) -> bytes:
        """Return a WAV file of all that the speaker has played so far, on the virtual clock.

        Without Pico or espeak-ng, it has only the tunes.
        """
        return self._recorder.wav(self._app.clock.now())

    def close(self) -> None:
        """Release the box's saved games and its simulated devices."""
        self._parts.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def _on_heard(self, message: Message) -> None:
        self.heard.append(self._translate.spoken(message))

    def _keep(self, line: object) -> None:
        self.now = json.loads(msgspec.json.encode(line))


class _SoundLog:
    """An output that fills a box's `sounds` and `speech`."""

    def __init__(self, box: SimulatedBox, translate: Translator) -> None:
        self._box = box
        self._translate = translate
        self._cue: Cue | None = None
        self._newest = 0

    def show(self, moment: Moment, now: float) -> None:
        cue, last, self._cue = moment.cue, self._cue, moment.cue
        new = [each for each in moment.speech if each.number > self._newest]
        self._newest = new[-1].number if new else self._newest
        if not moment.status.muted:
            self._box.sounds += [cue.sound] if cue.sound and cue is not last else []
            self._box.speech += (self._translate(each.message) for each in new)


def _parse(arguments: Sequence[str], options: RunOptions) -> Start:
    """Parse with the command's own options and games, and launch nothing."""
    commands = [
        click.Group("play", play.commands, params=play.params),
        click.Command("resume", params=resume.params),
    ]
    parser = click.Group("companion", commands, params=main.params, invoke_without_command=True)
    start = parser.main(arguments, "companion", standalone_mode=False, obj=options)
    return start or Application.resume


def _refuse(problem: Message) -> None:
    raise UserError(problem)
