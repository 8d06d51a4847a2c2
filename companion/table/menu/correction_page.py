"""*Put it right*. Its changes are a draft, and become one move when it is saved."""

from contextlib import suppress
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.cells import cell_name
from companion.engine.position import TURN, Fix, IllegalAnswerError, Over, Position
from companion.table.menu.page import (
    Command,
    Correct,
    MenuContext,
    Page,
    Refuse,
    entry,
    menu_view,
)
from companion.table.session import Session
from companion.view import common_scenes
from companion.view.model import Option, Piece, Prompt, View
from companion.view.picture import Canvas
from companion.view.sprite import Sprite, colour
from companion.words.message import say

TITLE = say("Put it right")
ASK = "fix"


class CorrectionPage(Page, frozen=True, kw_only=True):
    """Lists what the box believes about the real table, so that the players can change it."""

    draft: tuple[str, ...] = ()
    opened: bool = False
    """The values of the entry under the cursor are on offer, in place of the entries."""

    @classmethod
    def starting_from(cls, cell: str | None, session: Session) -> Self:
        """Open the page with the hole, or else the mover's own piece, on `cell`."""
        position = session.match.position
        owners = (None, colour(position.ask().player or "white"))
        for belief in session.correction_options(position) if cell else ():
            for value in belief.values if belief.about and belief.about.colour in owners else ():
                if value.place and cell_name(*value.place) == cell:
                    with suppress(IllegalAnswerError):
                        return cls(cursor=belief.name, draft=cls()._with(value.name, session))
        return cls()

    def view(self, context: MenuContext) -> View:
        session, position = self._drafted(context)
        entries = _entries(session, position)
        view = menu_view(TITLE, entries, self.cursor or _likeliest(session, entries), ASK)
        if self.opened:
            view = _values_of(next(each for each in entries if each.name == self.cursor), view)
        table = session.view_without_prompt(position)
        return replace(view, hands=table.hands, grid=table.grid)

    def choose(self, name: str, context: MenuContext) -> Command:
        session, position = self._drafted(context)
        for option in _entries(session, position):
            if option.name == name and option.values:
                return replace(self, cursor=name, opened=True)
            if name == option.current:
                return replace(self, cursor=option.name, opened=False)
            if name in (value.name for value in option.values):
                with suppress(IllegalAnswerError):
                    draft = self._with(name, session)
                    return CorrectionPage(cursor=option.name, draft=draft)
                return Refuse("not-a-choice")
        return Correct((*self.draft, name))

    def back(self, context: MenuContext) -> Command:
        """Close the list of values, or else save the draft.

        Saving restarts the current turn, since a spin or a question may no longer fit the table.
        """
        if self.opened:
            return replace(self, opened=False)
        if not self.draft:
            return "carry-on"
        session, position = self._drafted(context)
        if isinstance(ask := position.ask(), Over):
            return Correct(self.draft)
        # Naming the player in turn changes nothing, so the turn goes to another and comes back.
        other = next(player for player in position.players if player != ask.player)
        fixes = (
            *self.draft,
            *(str(Fix(TURN, None, player or "")) for player in (other, ask.player)),
        )
        was_fresh = session.match.corrections(fixes)[-1].after.ask() == ask
        return Correct(self.draft if was_fresh else fixes)

    def cycles(self, name: str, view: View) -> bool:
        options = view.prompt.options if view.prompt else ()
        return any(value.name == name for option in options for value in option.values)

    def _drafted(self, context: MenuContext) -> tuple[Session, Position]:
        session = context.session
        assert session
        if not self.draft:
            return session, session.match.position
        return session, session.match.corrections(self.draft)[-1].after

    def _with(self, text: str, session: Session) -> tuple[str, ...]:
        """Return the draft with this fix in place of any earlier one about the same thing.

        A fix that restores the game's own value is left out. Raises IllegalAnswerError.
        """
        position = session.match.position

        def subject(fix: str) -> Fix:
            return replace(Fix.parse(fix, position.players), value="")

        others = tuple(fix for fix in self.draft if subject(fix) != subject(text))
        unchanged = text in (option.current for option in session.correction_options(position))
        draft = others if unchanged else (*others, text)
        if draft:
            session.match.corrections(draft)
        return draft


def _entries(session: Session, position: Position) -> list[Option]:
    """Choosing whose turn it is also closes the page, so the player in turn has no entry."""

    def turn(player: str) -> Option:
        label, shade = common_scenes.whose_turn(session.scene_options.names[player]), colour(player)
        option = entry(str(Fix(TURN, None, player)), label, Sprite("starter", tint=shade))
        return replace(option, about=Piece("starter", label, ">", shade))

    others = (player for player in position.players if player != position.ask().player)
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
    """An entry's board, whose spots go by the names of the entry's values."""

    option: Option

    def draw(self, size: int) -> Canvas:
        assert self.option.picture
        canvas = self.option.picture.draw(size)
        for value in self.option.values:
            assert value.place
            canvas.spots[value.name] = canvas.spots[cell_name(*value.place)]
        return canvas
