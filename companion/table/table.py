"""The parts of the table that every mode works with, and the base class of a mode."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from companion.config.store import SettingsStore
from companion.errors import UserError
from companion.saves.roster import FollowSettings, RosterChange
from companion.saves.store import SaveStore
from companion.table import notices
from companion.table.guards import Press, PressGuard
from companion.table.inputs import Intent
from companion.table.playback import Playback
from companion.table.preferences import Preferences, PreferenceStore
from companion.table.runner import GameRunner
from companion.table.speech import Speech
from companion.view.model import View
from companion.view.moment import Screen, Status
from companion.words.message import Message

log = logging.getLogger(__name__)


class Mode:
    """What the table is doing: showing an animation, awaiting an answer, or showing a page.

    A mode owns its state and its timers. Its timers end when the table leaves it.
    """

    screen: ClassVar[Screen] = "notice"
    takes_presses: ClassVar[bool] = True

    def __init__(self, table: "Table") -> None:
        self.table = table
        self._timers: dict[Callable[[], None], float] = {}

    def enter(self) -> None:
        """Show the mode, which has just become the current one."""

    def leave(self) -> None:
        """Clean up, as another mode is about to take over or the table to stop."""

    def redraw(self) -> None:
        """Show the mode again, after a change of settings."""

    def add_status(self, status: Status) -> Status:
        """Return the status with whatever only this mode knows."""
        return status

    def is_repeatable(self, intent: Intent, press: Press) -> bool:
        """Return whether people repeat this intent on purpose, so that it is no double press."""
        return False

    def on_press(self) -> None:
        """Note that somebody is at the table, whether or not their press counts."""

    def on_opened_by(self, press: Press) -> None:
        """Note the press that has just led here from the game."""

    def on_intent(self, intent: Intent, press: Press) -> None:
        """Carry out an intent that the guards have accepted."""

    def on_mistake(self) -> None:
        """Help a player whose press meant nothing here."""

    def on_close(self, *, save: bool) -> None:
        """Carry out a phone's Save or Cancel."""

    def on_beats_end(self) -> None:
        """Go on, as the beats have run out or no longer block input."""

    def on_silence(self) -> None:
        """Go on, as the voice has nothing left to say."""

    def start_timer(self, seconds: float, action: Callable[[], None]) -> None:
        """Call `action` after so many seconds, in place of any earlier timer for it."""
        self._timers[action] = self.table.now() + seconds

    def stop_timers(self) -> None:
        """Cancel every timer."""
        self._timers.clear()

    @property
    def timer_due(self) -> float:
        """The time of the next timer, or infinity."""
        return min(self._timers.values(), default=math.inf)

    def run_next_timer(self) -> None:
        """Call the action of the earliest timer."""
        action = min(self._timers, key=self._timers.__getitem__)
        del self._timers[action]
        action()


class MoveSource(Protocol):
    """A source of moves besides the buttons and phones, which may also add advice to a view."""

    @property
    def fitted(self) -> bool:
        """Whether the box has it, so that the menu offers it."""

    @property
    def moves_for_computers(self) -> bool:
        """Whether a computer player's move must come from it too."""

    def advise(self, view: View) -> View:
        """Return the game's waiting view, with any advice added."""

    def update(self) -> float:
        """Play any move that is due, and return when to be called again."""


class OwnWifi(Protocol):
    """The box's hotspot. Nothing here waits for the network."""

    @property
    def hotspot(self) -> tuple[str, str] | None:
        """Its name and its password, while it is up."""

    @property
    def is_busy(self) -> bool:
        """Whether a network is being made, joined or left."""

    def start_hotspot(self, *, leave_network: bool = False) -> None:
        """Start to make it. Without `leave_network`, a known network that connects comes first."""


class PhoneAccess(Protocol):
    """The page for phones, when it is served on a network."""

    @property
    def address(self) -> str | None:
        """What to type in a phone's browser, or None while there is no network."""

    @property
    def wifi(self) -> OwnWifi | None:
        """None for a box that cannot make a network."""


@dataclass(kw_only=True)
class Table:
    """The game, the screen, the voice, the settings and the current mode. For the loop's thread."""

    runner: GameRunner
    store: SaveStore
    preferences: PreferenceStore
    settings: SettingsStore
    now: Callable[[], float]
    main_menu: Callable[["Table", Message | None], Mode]
    """Makes the menu's first page, with a headline or its usual title."""
    phone_access: Callable[[], PhoneAccess | None]
    can_switch_off: bool
    volatile_storage: bool
    """The file system discards every write at power-off."""
    move_source: MoveSource | None = None
    stopped: bool = False
    switched_off: bool = False
    """It was the menu's *Switch off* that stopped the table."""
    speech: Speech = field(default_factory=Speech)
    guard: PressGuard = field(default_factory=PressGuard)

    def __post_init__(self) -> None:
        self.playback = Playback(self.now, notices.HELLO.view, self.speech)
        self.mode = Mode(self)
        self._story: tuple[Message, ...] = ()
        self.apply_settings()

    def switch(self, mode: Mode) -> None:
        """Leave the current mode, and enter another."""
        self.mode.leave()
        self.mode.stop_timers()
        self.mode = mode
        self.playback.set_asleep(False)
        self.update_status()
        mode.enter()

    def open_menu(self, headline: Message | None = None) -> None:
        """Switch to the menu's first page."""
        self.switch(self.main_menu(self, headline))

    def wake(self) -> None:
        """Note that somebody is at the table, and bring the lights back if they were out."""
        self.mode.on_press()
        self.playback.set_asleep(False)

    def redraw(self) -> None:
        """Show what a phone has changed."""
        self.wake()
        self.mode.redraw()

    def stop(self) -> None:
        """End the loop."""
        self.switch(Mode(self))
        self.stopped = True

    def save_preferences(self, preferences: Preferences) -> None:
        """Save the preferences, and apply them to the game in play."""
        self.preferences.save(preferences)
        self.runner.update_session()
        self.update_status()

    def change_roster(self, change: RosterChange) -> None:
        """Change the children or their seats. Another phone may just have made that impossible."""
        try:
            self.runner.change_roster(change)
        except UserError:
            self.playback.refuse("outdated")
        self.update_status()

    def apply_settings(self) -> None:
        """Apply the settings and the roster, as they are now."""
        self.runner.change_roster(FollowSettings(self.settings.current.names))
        self.update_status()

    def show_due_beats(self) -> None:
        """Show each beat that is due."""
        playback = self.playback
        while playback.beat_ends is not None and playback.beat_ends <= self.now():
            blocked = playback.moment.prompt_id is None
            try:
                beat = playback.next_beat()
            except Exception:
                log.exception("A scene failed; the game goes on")
                beat = None
                playback.end_the_beats()
            if beat is None or (beat.lingers and blocked):
                if blocked:
                    self.guard.on_animation_end(self.now())
                self.mode.on_beats_end()

    def update_story(self, *, new_game: bool = False) -> None:
        """Update the list of last moves. One that has not been shown yet stays out of it."""
        session = self.runner.session
        try:
            if new_game or not self.runner.unshown:
                self._story = session.story() if session and not new_game else ()
        except Exception:
            log.exception("The story cannot be told; the game goes on")
        self.update_status()

    def update_status(self) -> None:
        """Give the outputs the current settings and counts."""
        preferences, settings = self.preferences.current, self.settings.current
        session, saving = self.runner.session, self.store.all_saved and not self.volatile_storage
        status = Status(
            screen=self.mode.screen,
            level=preferences.level,
            muted=preferences.muted,
            pace=preferences.pace,
            brightness=settings.lights.brightness,
            volume=settings.sound.volume * preferences.voice,
            language=self.settings.translate.language,
            warning=None if saving else notices.NOT_SAVING,
            story=self._story,
            can_undo=bool(self.runner.can_undo and session and session.game.has_players),
            undo_is_a_peek=bool(session and session.undo_is_a_peek),
            can_correct=self.runner.can_correct,
            children={child.name: child.id for child in self.runner.roster.children},
        )
        self.playback.set_status(self.mode.add_status(status))
