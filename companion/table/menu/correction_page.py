"""*Put it right*. Its changes are a draft, and become one move when it is saved."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from companion.cells import cell_name
from companion.engine.position import TURN, Fix, IllegalAnswerError, Over, Position
from companion.table.guards import Press
from companion.table.inputs import Intent, Pick
from companion.table.menu.page import Page, entry, menu_view
from companion.table.modes import correct
from companion.table.session import Session
from companion.table.table import Table
from companion.view import common_scenes
from companion.view.model import Option, Piece, Prompt, View
from companion.view.picture import Canvas
from companion.view.sprite import Sprite, colour
from companion.words.message import say

TITLE = say("Put it right")
ASK = "fix"


def open_corrections(table: Table, cell: str | None = None) -> None:
    """Open *Put it right*, with the hole, or else the mover's own piece, on `cell`."""
    if not (session := table.runner.session) or not session.real_pieces:
        table.playback.refuse("not-real-pieces")
        return
    page = CorrectionPage(table, session)
    if cell:
        page.start_from(cell)
    table.switch(page)


class CorrectionPage(Page):
    """Lists what the box believes about the real table, so that the players can change it."""

    screen = "fix"

    def __init__(self, table: Table, session: Session) -> None:
        super().__init__(table)
        self._session = session
        self._draft: tuple[str, ...] = ()
        self._next_turn: str | None = None
        """The fix that names who plays next, once a phone has chosen her."""
        self._opened: str | None = None
        """The entry whose values are on offer, in place of the entries."""

    def start_from(self, cell: str) -> None:
        """Put the hole, or else the mover's own piece, on `cell`."""
        position = self._position
        owners = (None, colour(position.ask().player or "white"))
        for belief in self._session.correction_options(position):
            for value in belief.values if belief.about and belief.about.colour in owners else ():
                if value.place and cell_name(*value.place) == cell:
                    with suppress(IllegalAnswerError):
                        self._draft, self.cursor = self._with(value.name), belief.name
                        return

    def view(self) -> View:
        session, position = self._session, self._position
        entries = _entries(session, position, self._next_turn)
        view = menu_view(TITLE, entries, self.cursor or _likeliest(session, entries), ASK)
        if self._opened:
            view = _values_of(next(each for each in entries if each.name == self._opened), view)
        table = session.view_without_prompt(position)
        return replace(view, hands=table.hands, grid=table.grid)

    def on_intent(self, intent: Intent, press: Press) -> None:
        """On the box, choosing whose turn it is saves. A phone has a Save button."""
        if isinstance(intent, Pick) and intent.quick and self._is_a_turn(intent.choice):
            self._next_turn = intent.choice
            self.redraw()
        else:
            super().on_intent(intent, press)

    def choose(self, name: str) -> None:
        for option in self._session.correction_options(self._position):
            if option.name == name and option.values:
                self._opened = name
                return
            if name in (value.name for value in option.values):
                self.cursor = option.name
                try:
                    self._draft = self._draft if name == option.current else self._with(name)
                    self._opened = None
                except IllegalAnswerError:
                    self.table.playback.refuse("not-a-choice")
                return
        correct(self.table, (*self._draft, name))

    def back(self) -> None:
        """Close the list of values, or else save the draft."""
        if self._opened:
            self.cursor, self._opened = self._opened, None
        else:
            self.on_close(save=True)

    def on_close(self, *, save: bool) -> None:
        if save and self._next_turn and self._next_turn != _turn(self._position.ask().player):
            correct(self.table, (*self._draft, self._next_turn))
        elif save and self._draft:
            correct(self.table, self._fixes())
        else:
            self.carry_on()

    def is_repeatable(self, intent: Intent, press: Press) -> bool:
        """A value, or a phone's choice of who plays next, changes only the draft."""
        if isinstance(intent, Pick) and intent.quick and self._is_a_turn(intent.choice):
            return True
        prompt = self.table.playback.moment.view.prompt
        values = (value for option in prompt.options for value in option.values) if prompt else ()
        return isinstance(intent, Pick) and any(value.name == intent.choice for value in values)

    def _is_a_turn(self, name: str) -> bool:
        return name in map(_turn, self._session.match.position.players)

    @property
    def _position(self) -> Position:
        """The position with the draft applied."""
        match = self._session.match
        return match.corrections(self._draft)[-1].after if self._draft else match.position

    def _fixes(self) -> tuple[str, ...]:
        """Return the draft, with fixes that restart the turn: its spin may no longer fit."""
        position = self._position
        if isinstance(ask := position.ask(), Over):
            return self._draft
        # Naming the player in turn changes nothing, so the turn goes to another and comes back.
        other = next(player for player in position.players if player != ask.player)
        turns = map(_turn, (other, ask.player))
        fixes = (*self._draft, *turns)
        was_fresh = self._session.match.corrections(fixes)[-1].after.ask() == ask
        return self._draft if was_fresh else fixes

    def _with(self, text: str) -> tuple[str, ...]:
        """Return the draft with this fix in place of any earlier one about the same thing.

        A fix that restores the game's own value is left out. Raises IllegalAnswerError.
        """
        session = self._session
        position = session.match.position

        def subject(fix: str) -> Fix:
            return replace(Fix.parse(fix, position.players), value="")

        others = tuple(fix for fix in self._draft if subject(fix) != subject(text))
        unchanged = text in (option.current for option in session.correction_options(position))
        draft = others if unchanged else (*others, text)
        if draft:
            session.match.corrections(draft)
        return draft


def _turn(player: str | None) -> str:
    return str(Fix(TURN, None, player or ""))


def _entries(session: Session, position: Position, next_turn: str | None) -> list[Option]:
    """The player who plays next has no entry for her turn."""

    def turn(player: str) -> Option:
        label, shade = common_scenes.whose_turn(session.scene_options.names[player]), colour(player)
        option = entry(_turn(player), label, Sprite("starter", tint=shade))
        return replace(option, about=Piece("starter", label, ">", shade))

    next_turn = next_turn or _turn(position.ask().player)
    others = (player for player in position.players if _turn(player) != next_turn)
    return [*session.correction_options(position), *map(turn, others)]


def _likeliest(session: Session, entries: list[Option]) -> str | None:
    """The first entry about whoever moved last."""
    movers = (event.player for event in session.match.moves[-1].events())
    shade = next((colour(player) for player in movers if player), None)
    return (
        next((each.name for each in entries if each.about and each.about.colour == shade), None)
        if shade
        else None
    )


def _values_of(option: Option, page: View) -> View:
    if not option.values[0].place:
        return menu_view(option.label, option.values, option.current, ASK)
    assert option.picture
    start = next((each for each in option.values if each.name == option.current), option.values[0])
    prompt = Prompt(ASK, option.values, start.name)
    return replace(page, picture=_Named(option), task=option.label, prompt=prompt)


class _Named(Struct, frozen=True):
    """An entry's board, with a spot for the cursor under the name of each of its values."""

    option: Option

    def draw(self, size: int) -> Canvas:
        assert self.option.picture
        canvas = self.option.picture.draw(size)
        for value in self.option.values:
            assert value.place
            canvas.spots[value.name] = canvas.spots[cell_name(*value.place)]
        return canvas
