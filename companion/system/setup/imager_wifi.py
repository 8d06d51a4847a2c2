"""Moves the Imager's network settings out of netplan, whose files a power cut can empty."""

import configparser
import io
import re
import tempfile
from pathlib import Path

from companion import durable
from companion.system import host
from companion.system.network_manager import HOME_ID, HOME_UUID

NETWORK_CONFIG = "boot/firmware/network-config"
PROFILES = "etc/NetworkManager/system-connections"
_NOT_BY_CLOUD_INIT = "etc/cloud/cloud.cfg.d/99_tabletop-companion.cfg"
_RADIO_STATE = "var/lib/NetworkManager/NetworkManager.state"


def take_network_settings(root: Path) -> None:
    """Write them as NetworkManager's own files. What netplan cannot read is left to cloud-init."""
    if (root / _NOT_BY_CLOUD_INIT).exists():
        return
    text = host.read(root / NETWORK_CONFIG) or ""
    profiles = _as_profiles(root, text) if re.search(r"(?m)^\s*[^#\s]", text) else []
    if profiles is None:
        return
    home = next((each for each in profiles if each["connection"]["type"] == "wifi"), None)
    if home:  # The parents' page can change or forget it.
        home["connection"].update(
            {"id": HOME_ID, "uuid": HOME_UUID, "autoconnect-retries": "0", "auth-retries": "0"}
        )
        durable.replace(root / _RADIO_STATE, b"[main]\nWirelessEnabled=true\n")
    for number, profile in enumerate(profiles):
        profile.write(written := io.StringIO(), space_around_delimiters=False)
        name = HOME_ID if profile is home else f"imager-{number}"
        path = root / PROFILES / f"{name}.nmconnection"
        durable.replace(path, written.getvalue().encode(), mode=0o600)
    durable.replace(root / _NOT_BY_CLOUD_INIT, b"network: {config: disabled}\n")


def _as_profiles(root: Path, text: str) -> list[configparser.ConfigParser] | None:
    """Have netplan translate the settings, in a folder in memory."""
    with tempfile.TemporaryDirectory(dir=root / "run") as folder:
        files = {"0.yaml": "network: {version: 2, renderer: NetworkManager}", "1.yaml": text}
        for name, content in files.items():
            path = Path(folder, "etc/netplan", name)
            durable.replace(path, content.encode(errors="surrogateescape"), mode=0o600)
        if not host.run(root, "netplan", "generate", "--root-dir", folder).ok:
            return None
        profiles = []
        for path in sorted(Path(folder, "run/NetworkManager/system-connections").glob("*")):
            profiles.append(profile := configparser.ConfigParser(interpolation=None))
            profile.read(path, encoding="utf-8")
        return profiles or None
