"""The parents' choice of the home's Wi-Fi. A password comes in, and never goes out."""

from msgspec import Struct

from companion.errors import UserError
from companion.system.network_manager import Security
from companion.system.wifi import Hotspot, Wifi
from companion.web.address import Site
from companion.words.message import say
from companion.words.translator import Translator


class WifiChoice(Struct, forbid_unknown_fields=True):
    """A network's name, as it was listed or typed, and its password."""

    name: str
    password: str


class WifiForm:
    """Builds the topic's JSON, and passes on its changes."""

    def __init__(self, wifi: Wifi | None, site: Site, translate: Translator) -> None:
        self._wifi, self._site, self._translate = wifi, site, translate

    def describe(self) -> object:
        """Return where the box is, in words, and whether it has a network to forget."""
        wifi = self._require()
        connection, home = wifi.status()
        if wifi.hotspot:
            told = [say("The box is on its own Wi-Fi, {network}.", network=wifi.hotspot.name)]
        elif connection:
            told = [say("The box is on {network}.", network=connection.name)]
        else:
            told = [say("The box is on no Wi-Fi.")]
        if connection and not connection.is_ours:
            told.append(
                say("That network was set up on the Pi itself. This page leaves it as it is.")
            )
        elif home is not None and not connection:
            told.append(say("Its home Wi-Fi is {network}.", network=home))
        if wifi.outcome and wifi.outcome not in told:
            told.insert(0, wifi.outcome)
        return {"told": list(map(self._translate, told)), "hasHome": home is not None}

    def search(self) -> object:
        """Return the networks in reach, each with whether it needs a password."""
        free = (Security.OPEN, Security.ENHANCED_OPEN)
        networks = self._require().search()
        return [{"name": each.name, "isLocked": each.security not in free} for each in networks]

    def join(self, choice: WifiChoice) -> str:
        """Start to join, and say what to do next, as the phone is about to lose the box."""
        self._require().join(choice.name, choice.password)
        advice = say(
            "The box is trying that network, and will say how it went within a minute or two. Then"
            " put this phone on the Wi-Fi that it names, and open {link}",
            link=self._site.url_by_name(),
        )
        return self._translate(advice)

    def forget(self) -> None:
        """Start to forget the home's network."""
        self._require().forget()

    def _require(self) -> Wifi:
        if self._wifi is None:
            raise UserError(say("To choose the Wi-Fi here, run `companion setup` on the Pi."))
        return self._wifi


def hotspot_code(hotspot: Hotspot) -> str:
    """Return the text of a QR code that joins the hotspot."""
    return f"WIFI:T:WPA;S:{hotspot.name};P:{hotspot.password};;"
