"""Letting a phone in, and allowing what one asks for. Both take a hold on the box itself."""

from collections.abc import Callable, Iterator
from itertools import chain, cycle

from msgspec import Struct
from msgspec.structs import replace

from companion.table.menu.page import Page, entry, menu_view
from companion.table.modes import play
from companion.table.notices import notice
from companion.table.table import Mode, Table
from companion.view.digits import Ticker, writing
from companion.view.model import Beat, Confirmation, View
from companion.view.picture import Picture
from companion.view.sprite import colour
from companion.words.message import Message, say

TITLE = say("Connect a phone")
NO_NETWORK = notice("phone", "red", say("The box has no network"), 2.5, "bad")
ADDRESS_SECONDS, APPROVAL_SECONDS = 60.0, 30.0
"""How long each page stays open."""
_ALLOWED = notice("phone", "green", say("Done!"), 1.0, "good")
_COLUMN_SECONDS = 0.25


class PhonePage(Page):
    """Shows the box's address. While it is open, a device with no key may ask to join."""

    screen = "phone"

    def __init__(self, table: Table, address: str, opened_from: Mode) -> None:
        super().__init__(table)
        self._address, self._opened_from = address, opened_from

    def enter(self) -> None:
        super().enter()
        self.start_timer(ADDRESS_SECONDS, self.carry_on)

    def view(self) -> View:
        view = menu_view(TITLE, [entry("close", say("Close"), "phone")], None)
        return replace(view, news=say("Open {address}", address=self._address))

    def beats(self, view: View) -> Iterator[Beat]:
        """The address runs across the matrix, after the picture of a phone, again and again."""
        address = self._address
        columns = range(len(writing(address)[0]))
        tickers = (Ticker(address, first, colour("white")) for first in columns)
        running = (Beat(replace(view, picture=each), _COLUMN_SECONDS) for each in tickers)
        return cycle([Beat(view, 1.0), *running])

    def choose(self, name: str) -> None:
        self.back()

    def back(self) -> None:
        self.table.switch(self._opened_from)


class ApprovalRequest(Struct, frozen=True):
    """A phone asks for a hold of the box's big button. `answer` is called once, by the loop."""

    picture: Picture
    words: Message
    answer: Callable[[bool], None]
    joining: bool = False
    """The device has no key yet. It is heard only while *Connect a phone* is open."""

    def put_to(self, table: Table) -> None:
        """Ask the players, or refuse at once if the table cannot ask now."""
        mode = table.mode
        busy = isinstance(mode, ApprovalPage) or not mode.takes_presses
        if busy or (self.joining and not isinstance(mode, PhonePage)):
            self.answer(False)
        else:
            table.switch(ApprovalPage(table, self, mode if self.joining else None))


class ApprovalPage(Page):
    """Asks for a hold to approve a phone's request. Leaving it in any other way refuses."""

    def __init__(self, table: Table, request: ApprovalRequest, after_refusal: Mode | None) -> None:
        """After the wrong phone has been turned away, `after_refusal` lets the right one ask."""
        super().__init__(table)
        self._request, self._after_refusal = request, after_refusal
        self._approved = False

    def enter(self) -> None:
        super().enter()
        self.start_timer(APPROVAL_SECONDS, self.carry_on)

    def leave(self) -> None:
        self._request.answer(self._approved)

    def view(self) -> View:
        allow = entry("allow", say("Allow"), self._request.picture, hold=True)
        # A box with no menu button needs this entry: there, the hold for the menu would allow.
        deny = entry("deny", say("Refuse"), "abandon")
        view = menu_view(say("A phone asks"), [allow, deny], self.cursor)
        assert view.prompt
        how = say("If so, press and hold. If not, move on to the cross.")
        prompt = Confirmation("menu", view.prompt.options, view.prompt.cursor, tips=(how,))
        return replace(view, news=self._request.words, prompt=prompt)

    def choose(self, name: str) -> None:
        self._approved = name == "allow"
        if self._approved:
            play(self.table, chain([_ALLOWED], self.table.runner.carry_on()))
        else:
            self.back()

    def back(self) -> None:
        if self._after_refusal:
            self.table.switch(self._after_refusal)
        else:
            self.carry_on()

    def on_close(self, *, save: bool) -> None:
        if not save:
            self.back()
