"""Builds a stand-in for Raspberry Pi OS Lite's image from Debian, with the scripts in image/."""

import os
import subprocess
from pathlib import Path

from harness.guest.cache import cached
from harness.guest.card import Card
from harness.pi_wheels import PYPROJECT, download_wheels

IMAGE = Path(__file__).with_name("image")


def base_card():
    """Return a card as the Imager writes it with no customisation."""
    requirements = [
        *PYPROJECT["build-system"]["requires"],
        *PYPROJECT["project"]["dependencies"],
        "editables",
    ]

    def fetch_debian(folder):
        _as_root(IMAGE / "debian.sh", folder, *_mirrors())

    def build_kernel(folder):
        subprocess.run([IMAGE / "kernel.sh", folder, debian / "kernel"], check=True)

    def fetch_wheels(folder):
        download_wheels(requirements, folder, "3.13", "x86_64")
        download_wheels(["lgpio==0.2.2.0"], folder, "3.11", "x86_64")  # None is for 3.13.

    def write_card(folder):
        _as_root(IMAGE / "base.sh", folder, debian / "debian.tar", kernel, wheels)

    wheels = cached("wheels", requirements, fetch_wheels)
    debian = cached("debian", [IMAGE / "debian.sh"], fetch_debian)
    kernel = cached("kernel", [IMAGE / "kernel.sh", IMAGE / "board", debian.name], build_kernel)
    return Card(cached("base", [IMAGE, kernel.name, wheels.name], write_card))


def _mirrors():
    """Debian's and its security archive's: this computer's own, unless one is given."""
    if given := os.environ.get("DEBIAN_MIRROR"):
        return given, f"{given}-security"
    listing = ["apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)"]
    lines = subprocess.check_output(listing, text=True).splitlines()
    known = dict(line.rsplit(maxsplit=1) for line in lines if " " in line.strip())
    if not known.keys() >= {"Debian", "Debian-Security"}:
        raise LookupError("apt knows no Debian mirror here: set DEBIAN_MIRROR to one.")
    return known["Debian"], known["Debian-Security"]


def _as_root(script, folder, *arguments):
    sudo = ["sudo"] if os.getuid() else []
    try:
        subprocess.run([*sudo, script, folder, *arguments], check=True)
    finally:
        subprocess.run([*sudo, "chown", "-R", str(os.getuid()), folder], check=True)
