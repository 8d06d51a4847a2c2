"""The whole box: its devices, saved games, controller and outputs."""

import copy
import dataclasses
import math
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import count
from typing import TYPE_CHECKING, Self, TypeVar

import click
from msgspec.structs import replace

from companion.app.panel import ButtonPanel
from companion.config.options import RunOptions
from companion.config.schema import Changes, Display
from companion.config.store import SettingsStore
from companion.engine.game import AnyGame
from companion.engine.plan import Plan
from companion.errors import UserError
from companion.outputs.lights import LightsOutput
from companion.saves.store import SaveStore
from companion.saves.wall_clock import WallClock
from companion.table.controller import Call, Controller, Input
from companion.table.inputs import SentenceEnded
from companion.table.loop import Clock, Inbox, Loop, RealClock, Retry, VirtualClock
from companion.table.modes import begin
from companion.table.preferences import PreferenceStore
from companion.table.runner import GameRunner
from companion.table.table import Mode, Table
from companion.view.model import Controls
from companion.view.moment import Sentence
from companion.words.message import Message, say
from hardware.machine import Closable
from hardware.pi import Pi, has_volatile_storage
from hardware.wiring import SENSE_HAT

if TYPE_CHECKING:
    from companion.outputs.audio.output import SpeakerOutput
    from companion.system.findings import Checks
    from companion.system.wifi import Wifi
    from companion.tray.link import TrayLink
    from companion.web.box.view import BoxView
    from companion.web.server import WebView
    from hardware.simulator import Simulator

KEY_FILE = "browser-key"
HOTSPOT_FILE = "hotspot"
ZONE_FILE = "time-zone"
SECOND_PORT = "COMPANION_SECOND_PORT"
"""The variable with which the service asks for port 80."""
FIRST_START_FILE = "first-start"
"""The card image leaves this empty file beside the saved games."""


ClosableT = TypeVar("ClosableT", bound=Closable)


class Application:
    """Opens every part of a box. Close it to put the lights out and release the devices.

    Call `begin` or `resume`, and then run `loop`. Raises UserError or
    HardwareError if a part cannot be opened.
    """

    def __init__(
        self,
        options: RunOptions,
        open_machine: Callable[[], "Pi | Simulator"],
        *,
        clock: Clock | None = None,
        inbox: Inbox | None = None,
        submit: Callable[[Input], None] | None = None,
        greet: bool = False,
    ) -> None:
        """`submit` takes the inputs of browsers, which otherwise go straight to the inbox.

        With `greet`, the hello is lit before the games, the menu, the voice and the page load.
        """
        self.options = options
        self.settings = SettingsStore(options)
        self.clock = clock or (VirtualClock() if options.pipe else RealClock())
        self.games: dict[str, AnyGame] = {}
        self.tray: TrayLink | None = None
        self.web: WebView | None = None
        self.display: Display | None = None
        """The serial display's settings, if one is in use."""
        self.speaker: SpeakerOutput | None = None
        self.box: BoxView | None = None
        """What the page at /box shows. Only a simulator that serves pages has it."""
        self._inbox = inbox or Inbox()
        self._submit = submit or self._inbox.put
        self._folder = options.data if options.pipe else options.data_folder
        self._parts = ExitStack()
        self.wifi: Wifi | None = None
        try:
            self._open_devices(open_machine)
            self.table = self._create_table()
            taps: Controls | None = None if options.pipe else "phone"
            controller = Controller(self.table, self.buttons.names_for_gestures, taps)
            self.loop = Loop(controller, self._inbox, self.clock, [self.lights])
            self.loop.pollers.append(self._follow_rotation)
            if greet:
                self.loop.run_once()
            zone_file = self._folder and self._folder / ZONE_FILE
            self.wall_clock = WallClock(options.root, zone_file, on_a_pi=self.on_a_pi)
            self.buttons.watch_devices()
            self.games.update(self._read_games())
            self._migrate_remembered_boards()
            self._add_tray_source()
            self._open_sound()
            self._open_display()
            self._open_web()
        except BaseException:
            self.close()
            raise

    @property
    def may_print_the_key(self) -> bool:
        """False for a service, whose messages go to a log that other accounts can read."""
        by_hand = bool(self.options.web) and "INVOCATION_ID" not in os.environ
        return by_hand or sys.stderr.isatty()

    def begin(self, plan: Plan) -> None:
        """Start a new game."""
        begin(self.table, plan)

    def resume(self) -> None:
        """Say hello. Then ask a new box's questions, or carry on the game, or open the menu."""
        from companion.table.menu.first_start import first_question
        from companion.table.menu.main_page import open_table

        marker = self._folder and self._folder / FIRST_START_FILE
        open_table(self.table, first_question(self.table, marker) if marker else None)

    def change_settings(self, changes: Changes) -> None:
        """Save new values, read the board files again, and tell the table. For any thread."""
        if changes:
            self.settings.change(changes)
        games = self._read_games()

        def apply_settings(table: Table) -> None:
            self.games.update(games)
            table.preferences.reload()
            table.apply_settings()
            table.redraw()

        self._submit(Call(apply_settings))

    def close(self) -> None:
        """Close the parts, in the reverse order of their opening."""
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _close_on_exit(self, part: ClosableT) -> ClosableT:
        return self._parts.enter_context(closing(part))

    def _open_devices(self, open_machine: Callable[[], "Pi | Simulator"]) -> None:
        """The saved games come first: if another process has them, it has the pins too."""
        store = SaveStore(self._folder, self.games, lambda: self.wall_clock.now())
        self.store = self._close_on_exit(store)
        settings = self.settings.current
        self.machine = self._close_on_exit(open_machine())
        self.on_a_pi = isinstance(self.machine, Pi)
        any_size = settings.matrix.size is None and settings.lights.build != SENSE_HAT
        by_keys = not (self.on_a_pi or self.options.pipe or self.options.isolated)
        may_grow = any_size and not self.on_a_pi
        self.lights = self._close_on_exit(
            LightsOutput(settings.wiring(), self.machine, may_grow=may_grow)
        )
        self.buttons = self._close_on_exit(
            ButtonPanel(settings, self.machine, self._inbox, self.clock, by_keys=by_keys)
        )

    def _create_table(self) -> Table:
        preferences = PreferenceStore(self.store, self.options.pace)
        runner = GameRunner(
            self.games,
            self.lights,
            self.store,
            preferences,
            seeds=seeds(self.options.seed),
            one_button="right" not in self.buttons.names,
            controls=self.buttons.controls,
        )
        return Table(
            runner=runner,
            store=self.store,
            preferences=preferences,
            settings=self.settings,
            now=self.clock.now,
            main_menu=_main_menu,
            phone_access=lambda: self.web if self.web and self.web.on_network else None,
            can_switch_off=not self.options.pipe,
            volatile_storage=self._check_storage(),
        )

    def _check_storage(self) -> bool:
        """Warn, and return True, if the file system discards every write at power-off."""
        if not (self.on_a_pi and has_volatile_storage(self.options.root, self.options.data_folder)):
            return False
        from companion.system.host import OVERLAY_WARNING

        self._warn(OVERLAY_WARNING)
        return True

    def _follow_rotation(self, now: float) -> float:
        """Turn the picture and the Sense HAT's stick when the settings say so."""
        settings, wiring = self.settings.current, self.lights.wiring
        if settings.matrix.rotation != wiring.rotation:
            self.lights.wiring = dataclasses.replace(wiring, rotation=settings.matrix.rotation)
            self.buttons.remap(settings)
        return math.inf

    def _read_games(self) -> dict[str, AnyGame]:
        from companion.games.catalog import catalog, warnings_about_names

        games = catalog(self.settings.board_files, self._warn, self._warn)
        for warning in warnings_about_names(self.settings.current.names, games):
            self._warn(warning)
        return games

    def _migrate_remembered_boards(self) -> None:
        """Release 0.2.0 remembered a family's board by its position, and not by its name."""
        from companion.games.board_files import boards_by_name, read_files

        preferences = self.table.preferences
        picks = boards_by_name(preferences.current.picks, read_files(self.settings.board_files))
        preferences.save(replace(preferences.current, picks=picks))

    def _add_tray_source(self) -> None:
        from companion.tray.source import TraySource

        fitted, create = (
            self.settings.current.tray.fitted,
            None if self.on_a_pi else self._open_tray,
        )
        self.tray_source = self.table.move_source = TraySource(
            self.table, fitted=fitted, create=create
        )
        if fitted:
            self._open_tray()

    def _open_tray(self) -> None:
        from companion.tray.link import TrayLink

        settings = self.settings.current.tray
        link = TrayLink(settings, self.machine, self.loop.wake, self.tray_source.on_reading)
        self.tray = self._close_on_exit(link)
        self.loop.pollers.append(link.poll)
        self.lights.add_tray(settings.leds)

    def _open_sound(self) -> None:
        from companion.outputs.audio.virtual_speaker import VirtualSpeaker

        sound, options = self.settings.current.sound, self.options
        if sound.speech and not (options.pipe or options.isolated):
            from companion.outputs.audio import alsa
            from companion.outputs.audio.output import SpeakerOutput

            if alsa.installed():
                has_piezo = sound.piezo and self.on_a_pi
                speaker = SpeakerOutput(
                    self.settings, options.root, self._on_sentence_ended, has_piezo=has_piezo
                )
                self.speaker = self._close_on_exit(speaker)
                self.loop.outputs.append(speaker)
        self.loop.outputs.append(
            VirtualSpeaker(self.settings.translate, self._on_sentence_ended, self._has_a_voice)
        )
        if sound.piezo:
            from companion.outputs.audio.sounds import PiezoOutput
            from hardware.buzzer import Buzzer

            buzzer = self._close_on_exit(Buzzer(sound.piezo_pin, self.machine))
            piezo = PiezoOutput(buzzer, lambda: bool(self.speaker and self.speaker.plays_tunes()))
            self.loop.outputs.append(piezo)

    def _has_a_voice(self) -> bool:
        speakers = self.speaker, self.box and self.box.speaker
        return any(speaker.has_a_voice() for speaker in speakers if speaker)

    def _on_sentence_ended(self, sentence: Sentence, heard: bool) -> None:
        self._inbox.put(SentenceEnded(sentence, heard))

    def _open_display(self) -> None:
        options, display = self.options, self.settings.current.display
        if port := options.serial or (not options.isolated and display.port):
            from companion.outputs.serial_display import SerialDisplay

            display = replace(display, dialect=options.dialect or display.dialect)
            self.display = display
            output = SerialDisplay(port, display, self.settings.translate)
            self.loop.outputs.append(self._close_on_exit(output))

    def _open_web(self) -> None:
        """A Pi's network may come up late, so the address in its settings is tried again."""
        address = not self.options.isolated and self.settings.current.web.address
        if self.options.web or not self.on_a_pi:
            if address := self.options.web or address:
                self._serve(address)
        elif address:
            retry = Retry(lambda: self._serve(address), self._warn_of_no_page)
            retry(self.clock.now())  # Before the menu is made, which offers to connect a phone.
            self.loop.pollers.append(retry)

    def _serve(self, address: str) -> None:
        from companion.table.snapshot import SnapshotPublisher
        from companion.web.parents.context import WebContext
        from companion.web.server import WebView

        self.wifi = self.wifi or self._open_wifi()
        context = WebContext(
            settings=self.settings,
            change_settings=self.change_settings,
            store=self.store,
            check=self._check,
            wall_clock=self.wall_clock,
            wifi=self.wifi,
            speaker=self.speaker,
        )
        self.web = self._close_on_exit(
            WebView(
                address,
                submit=self._submit,
                translate=self.settings.translate,
                box=self._open_box(),
                key_file=self._folder and self._folder / KEY_FILE,
                context=context,
                second_port=int(os.environ.get(SECOND_PORT, 0)),
            )
        )
        publisher = SnapshotPublisher(
            self.table.runner, self.table.playback.moment, self.web.events.publish
        )
        self.loop.outputs += [self.web, publisher]
        lines = self.web.invitation(with_key=self.may_print_the_key)
        click.echo("\n".join(lines), err=True)

    def _open_box(self) -> "BoxView | None":
        """A real box has no such page. Nor has the pipe, whose time passes only with its lines."""
        if isinstance(self.machine, Pi) or self.options.pipe:
            return None
        from companion.outputs.audio.remote import RemoteSpeaker
        from companion.web.box.view import BoxView

        speaker = RemoteSpeaker(
            self.settings,
            self._on_sentence_ended,
            lambda: bool(self.speaker and self.speaker.current),
        )
        self.box = BoxView(
            self.settings,
            self.machine,
            lights=self.lights,
            buttons=self.buttons,
            display=self.display,
            speaker=self._close_on_exit(speaker),
            wake_the_table=self.loop.wake,
        )
        self.loop.outputs.insert(1, speaker)  # Before the virtual speaker, which gives way to it.
        self.loop.outputs.append(self._close_on_exit(self.box))
        return self.box

    def _open_wifi(self) -> "Wifi | None":
        from companion.system.wifi import KEEPER_PATH, Wifi

        if not (self.on_a_pi and self._folder and (self.options.root / KEEPER_PATH).exists()):
            return None
        return self._close_on_exit(Wifi(self._folder / HOTSPOT_FILE, self._on_wifi_change))

    def _on_wifi_change(self, news: Message | None) -> None:
        from companion.table.menu.phone_pages import show_wifi_change

        self._submit(Call(lambda table: show_wifi_change(table, news)))

    def _check(self) -> "Checks":
        from companion.system.checks import check_all

        options = copy.copy(self.options)
        options.settings = self.settings.current
        return check_all(options, playing=True)

    def _warn_of_no_page(self, error: UserError) -> None:
        self._warn(error.message)
        self._warn(say("The game goes on, and tries again. Check web.address in the settings."))

    def _warn(self, message: Message) -> None:
        self.options.echo(message, err=True)


def _main_menu(table: Table, headline: Message | None) -> Mode:
    from companion.table.menu.main_page import MainPage

    return MainPage(table, headline)


def seeds(first: int | None) -> Iterator[str]:
    """Yield a seed for each game that is started. With a `first`, a whole run repeats."""
    for number in count():
        if first is None:
            yield os.urandom(16).hex()
        else:
            yield f"{first}/{number}" if number else str(first)
