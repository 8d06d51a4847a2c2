"""Letting a phone in, and allowing what one asks for. Both take a hold on the box itself."""

from collections.abc import Iterator
from itertools import cycle
from typing import ClassVar

from msgspec.structs import replace

from companion.table.inputs import ApprovalRequest
from companion.table.menu.page import (
    Command,
    MenuContext,
    Page,
    ShowMainPage,
    entry,
    menu_view,
)
from companion.table.notices import notice
from companion.view.digits import Ticker, writing
from companion.view.model import Beat, View
from companion.view.sprite import colour
from companion.words.message import say

TITLE = say("Connect a phone")
NO_NETWORK = notice("phone", "red", say("The box has no network"), 2.5, "bad")
_COLUMN_SECONDS = 0.25


class PhonePage(Page, frozen=True, kw_only=True):
    """Shows the box's address. While it is open, a device with no key may ask to join."""

    address: str

    timeout: ClassVar[float | None] = 60.0

    def view(self, context: MenuContext) -> View:
        view = menu_view(TITLE, [entry("close", say("Close"), "phone")], None)
        return replace(view, news=say("Open {address}", address=self.address))

    def beats(self, view: View) -> Iterator[Beat]:
        """The address runs across the matrix, after the picture of a phone, again and again."""
        address = self.address
        columns = range(len(writing(address)[0]))
        tickers = (Ticker(address, first, colour("white")) for first in columns)
        running = (Beat(replace(view, picture=each), _COLUMN_SECONDS) for each in tickers)
        return cycle([Beat(view, 1.0), *running])

    def choose(self, name: str, context: MenuContext) -> Command:
        return self.back(context)

    def back(self, context: MenuContext) -> Command:
        return ShowMainPage("phone", grown_ups=True)


class ApprovalPage(Page, frozen=True, kw_only=True):
    """Asks for a hold to approve a phone's request. Leaving it in any other way refuses."""

    request: ApprovalRequest

    timeout: ClassVar[float | None] = 30.0

    def view(self, context: MenuContext) -> View:
        allow = entry("allow", say("Allow"), self.request.picture, hold=True)
        # A box with no menu button needs this entry: there, the hold for the menu would allow.
        deny = entry("deny", say("Refuse"), "abandon")
        view = menu_view(say("A phone asks"), [allow, deny], None)
        assert view.prompt
        how = say("If so, press and hold. If not, move on to the cross.")
        prompt = replace(view.prompt, on_the_box=True, instructions=(how,))
        return replace(view, news=self.request.words, prompt=prompt)

    def choose(self, name: str, context: MenuContext) -> Command:
        return "approve" if name == "allow" else self.back(context)

    def back(self, context: MenuContext) -> Command:
        """After the wrong phone has been turned away, the right one can ask."""
        if self.request.joining and context.phone and (address := context.phone.address):
            return PhonePage(address=address)
        return "carry-on"
