"""Letting a phone in, and allowing what one asks for. Both take a hold on the box itself."""

from collections.abc import Iterator
from itertools import cycle
from typing import ClassVar

from msgspec.structs import replace

from companion.table.inputs import ApprovalRequest
from companion.table.menu import commands
from companion.table.menu.commands import Command
from companion.table.menu.page import Page, Situation, entry, row
from companion.view.digits import Ticker, writing
from companion.view.model import Beat, View
from companion.view.sprite import colour
from companion.words.message import say

TITLE = say("Connect a phone")
_COLUMN_SECONDS = 0.25


class PhonePage(Page, frozen=True, kw_only=True):
    """While it is open, a device with no key may ask to be let in."""

    address: str

    lasts: ClassVar[float | None] = 60.0

    def view(self, situation: Situation) -> View:
        view = row(TITLE, [entry("close", say("Close"), "phone")], None)
        return replace(view, news=say("Open {address}", address=self.address))

    def beats(self, view: View) -> Iterator[Beat]:
        """The address runs across the matrix, after the picture of a phone, again and again."""
        address = self.address
        columns = range(len(writing(address)[0]))
        tickers = (Ticker(address, first, colour("white")) for first in columns)
        running = (Beat(replace(view, picture=each), _COLUMN_SECONDS) for each in tickers)
        return cycle([Beat(view, 1.0), *running])

    def choose(self, name: str, situation: Situation) -> Command:
        return self.back(situation)

    def back(self, situation: Situation) -> Command:
        return commands.ShowFirstPage("phone")


class ApprovalPage(Page, frozen=True, kw_only=True):
    """Leaving it in any other way than by the hold says no."""

    petition: ApprovalRequest

    lasts: ClassVar[float | None] = 30.0

    def view(self, situation: Situation) -> View:
        allow = entry("allow", say("Allow"), self.petition.picture, hold=True)
        view = row(say("A phone asks"), [allow], None)
        assert view.prompt
        return replace(view, news=self.petition.words, prompt=replace(view.prompt, on_the_box=True))

    def choose(self, name: str, situation: Situation) -> Command:
        return commands.Grant()

    def back(self, situation: Situation) -> Command:
        """After the wrong phone has been turned away, the right one can ask."""
        address = situation.household.address
        if self.petition.stranger and address:
            return commands.Show(PhonePage(address=address()))
        return commands.Leave()
