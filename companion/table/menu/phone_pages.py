"""Letting a phone in, and allowing what one asks for. Both take a hold on the box itself."""

from collections.abc import Callable, Iterator
from itertools import chain, cycle
from textwrap import wrap

from msgspec import Struct
from msgspec.structs import replace

from companion.table.menu.page import Page, entry, menu_view
from companion.table.modes import play
from companion.table.notices import notice
from companion.table.table import Mode, PhoneAccess, Table
from companion.view.digits import Ticker, writing
from companion.view.model import Beat, Confirmation, View
from companion.view.picture import Picture
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, Pronounced, say, verbatim

TITLE = say("Connect a phone")
_NO_NETWORK = say("The box has no network")
NO_NETWORK = notice("phone", "red", _NO_NETWORK, 2.5, "bad")
ADDRESS_SECONDS, HOTSPOT_SECONDS, APPROVAL_SECONDS = 60.0, 300.0, 30.0
"""How long each page stays open."""
_ALLOWED = notice("phone", "green", say("Done!"), 1.0, "good")
_COLUMN_SECONDS = 0.25
_DIGITS_IN_A_GROUP = 4


class PhonePage(Page):
    """Shows the way to the box: its address, or its hotspot's password.

    While it is open, a device with no key may ask to join.
    """

    screen = "phone"

    def __init__(self, table: Table, phone: PhoneAccess, opened_from: Mode | None) -> None:
        super().__init__(table)
        self.news: Message | None = None
        """How the choice of a network went."""
        self._phone, self._opened_from = phone, opened_from
        self._running_text = ""

    def enter(self) -> None:
        super().enter()
        wifi = self._phone.wifi
        takes_longer = wifi and (wifi.hotspot or wifi.is_busy)
        self.start_timer(HOTSPOT_SECONDS if takes_longer else ADDRESS_SECONDS, self.carry_on)

    def view(self) -> View:
        wifi, address = self._phone.wifi, self._phone.address
        entries, self._running_text = [entry("close", say("Close"), "phone")], ""
        if wifi and wifi.is_busy:
            words = say("One moment. The box is getting its Wi-Fi ready.")
        elif wifi and (hotspot := wifi.hotspot):
            name, password = hotspot
            self._running_text = " ".join(wrap(password, _DIGITS_IN_A_GROUP))
            words = _how_to_join(name, self._running_text, address or "")
            entries.insert(0, entry("repeat", say("Say it again"), "repeat"))
        elif address:
            self._running_text, words = address, say("Open {address}", address=address)
            if wifi:  # A hotel's network, or a guests' one, keeps its devices apart.
                entries.append(entry("hotspot", say("The box's own Wi-Fi"), "wifi", hold=True))
        else:
            words = _NO_NETWORK
        news = verbatim(self.news, words) if self.news else words
        return replace(menu_view(TITLE, entries, self.cursor), news=news)

    def beats(self, view: View) -> Iterator[Beat]:
        """The digits run across the matrix, after the picture of a phone, again and again."""
        assert view.news
        text = self._running_text
        tickers = (Ticker(text, first, colour("white")) for first in range(len(writing(text)[0])))
        running = (Beat(replace(view, picture=each), _COLUMN_SECONDS) for each in tickers)
        phone = Beat(replace(view, picture=Sprite("phone")), 1.0)
        return chain([replace(phone, speech=(view.news,))], cycle([*running, phone]))

    def choose(self, name: str) -> None:
        if name == "close":
            self.back()
            return
        if name == "hotspot" and self._phone.wifi:
            self.news = None
            self._phone.wifi.start_hotspot(leave_network=True)
        self.show_afresh()

    def show_afresh(self) -> None:
        """Say everything again, and start the page's time again."""
        self.cursor = None
        self.table.switch(self)

    def back(self) -> None:
        if self._opened_from:
            self.table.switch(self._opened_from)
        else:
            self.carry_on()


def connect_a_phone(table: Table, phone: PhoneAccess, opened_from: Mode) -> None:
    """Open the page. With no network, start to make one."""
    if phone.wifi and (phone.wifi.hotspot or not phone.address):
        phone.wifi.start_hotspot()
    table.switch(PhonePage(table, phone, opened_from))


def show_wifi_change(table: Table, news: Message | None) -> None:
    """Update the page. For `news`, open it: the phone that is waiting has lost the box."""
    page, phone = table.mode, table.phone_access()
    if not isinstance(page, PhonePage):
        if not (news and phone and page.takes_presses):
            return
        page = PhonePage(table, phone, None)
    page.news = news
    page.show_afresh()


def _how_to_join(name: str, password: str, address: str) -> Message:
    spelt = ". ".join(", ".join(group) for group in password.split())
    return say(
        "Wi-Fi {name}, password {password}. If no page opens, open {address}",
        name=Pronounced(name, name.replace("-", " ")),
        password=Pronounced(password, spelt),
        address=address,
    )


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
