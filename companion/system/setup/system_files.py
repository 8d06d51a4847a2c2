"""The files that setup adds to the system as they are. Their texts are in files/."""

import re
from pathlib import Path
from typing import NamedTuple

from companion.system import host
from companion.system.service import FAILURE_REPORTER, RECOVERED_SERVICE, UNIT_PATH
from companion.system.wifi import KEEPER_PATH

_TEXTS = Path(__file__).with_name("files")
_LISTENING_ON_80 = re.compile(r"(?m)^ *\d+: \w+:0050 \S+ 0A (?:\S+ +){3}(\d+)")


class SystemFile(NamedTuple):
    """A file's name in files/, and its place in the system."""

    source: str
    path: str

    @property
    def text(self) -> str:
        """What it must hold."""
        return (_TEXTS / self.source).read_text(encoding="utf-8")


QUIET_CARD = (
    SystemFile("quiet-card.sh", "etc/systemd/system-generators/tabletop-companion"),
    SystemFile("journald.conf", "etc/systemd/journald.conf.d/90-tabletop-companion.conf"),
    SystemFile("swap.conf", "etc/rpi/swap.conf.d/90-tabletop-companion.conf"),
    SystemFile(
        "timesyncd.conf", "etc/systemd/system/systemd-timesyncd.service.d/tabletop-companion.conf"
    ),
    SystemFile(
        "leases.conf", "etc/systemd/system/NetworkManager.service.d/tabletop-companion.conf"
    ),
)
FAILURE_REPORT = (
    SystemFile("report-failure.sh", FAILURE_REPORTER),
    SystemFile("recovered.service", f"etc/systemd/system/{RECOVERED_SERVICE}"),
)
WIFI = (
    SystemFile("hotspot.sh", "etc/NetworkManager/dispatcher.d/50-tabletop-companion"),
    SystemFile("keep-wifi.sh", KEEPER_PATH),
)
OWN_FOLDER = f"{UNIT_PATH}.d"
PORT_80 = SystemFile("port-80.conf", f"{OWN_FOLDER}/port-80.conf")
ALL = (*QUIET_CARD, *FAILURE_REPORT, *WIFI, PORT_80)


def has_another_web_server(root: Path) -> bool:
    """Whether another user listens on port 80. The game starts early, and would take it away."""
    tables = "".join(host.read(root / "proc/net" / name) or "" for name in ("tcp", "tcp6"))
    owners = set(_LISTENING_ON_80.findall(tables))
    return bool(owners and owners - {host.run(root, "id", "-u").output})
