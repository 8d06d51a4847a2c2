"""`make image`: turns Raspberry Pi OS Lite into the card image and its Imager manifest."""

import argparse
import hashlib
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import tomllib
from datetime import date
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
SOURCES = ("pyproject.toml", "README.md", "companion", "hardware", "firmware_bridge")
IMAGE_NAME = "tabletop-companion.img.xz"
MANIFEST_NAME = "tabletop-companion.rpi-imager-manifest"

SECTOR = 512
EXTRA_BYTES = 256 << 20
"""Added to the root partition, for the game, its libraries and the voice."""
PROGRAMS = {"xz": "xz-utils", "e2fsck": "e2fsprogs", "unshare": "util-linux"}
WANTED = "Download Raspberry Pi OS Lite (64-bit), Trixie or later, and give its .img.xz as it is."
DEVICES = {
    "Raspberry Pi 5": "pi5-64bit",
    "Raspberry Pi 4": "pi4-64bit",
    "Raspberry Pi 3": "pi3-64bit",
    "Raspberry Pi Zero 2 W": "pi3-64bit",
}

_PARTITION = struct.Struct("<4xB3xII")  # type, first sector, sectors
_TABLE_START, _FAT32, _LINUX = 446, 0x0C, 0x83


class BuildError(Exception):
    """A fault that the person who builds can put right."""


def build(base: Path, out: Path, packages: list[str]) -> None:
    """Write the image and the manifest in `out`. They replace earlier ones only on success."""
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if missing := [package for name, package in PROGRAMS.items() if not shutil.which(name)]:
        raise BuildError(f"This needs Linux, and: sudo apt install {' '.join(missing)}")
    if not base.is_file():
        raise BuildError(f"There is no file {base}. {WANTED}")
    if (out / IMAGE_NAME).exists() and base.samefile(out / IMAGE_NAME):
        raise BuildError(f"{base} is the image that this would replace. {WANTED}")
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.absolute(), prefix="unfinished-") as folder:
        work = Path(folder)
        card = work / "card.img"
        print(f"Unpacking {base}", flush=True)
        unpack(base, card)
        offset = root_offset(card, base)
        check_system(card, offset, base)
        print("Installing", flush=True)
        grow(card, offset)
        copy_sources(work / "sources")
        enter(card, offset, work / "sources", ["bash", "/mnt/install.sh", *packages])
        print("Compressing", flush=True)
        _run(["xz", "--keep", "--threads=0", card], "Cannot compress the image.")
        packed = card.with_suffix(".img.xz")
        url = os.environ.get("IMAGE_URL") or (out / IMAGE_NAME).resolve().as_uri()
        text = json.dumps(manifest(card, packed, url), indent=2)
        (work / MANIFEST_NAME).write_text(f"{text}\n")
        packed.replace(out / IMAGE_NAME)
        (work / MANIFEST_NAME).replace(out / MANIFEST_NAME)
    print(f"Wrote {out / IMAGE_NAME}. To write it to a card, open {out / MANIFEST_NAME}.")


def unpack(base: Path, card: Path) -> None:
    """Decompress the base, which also verifies its checksums."""
    with base.open("rb") as packed, card.open("wb") as unpacked:
        command = ["xz", "--decompress", "--threads=0"]
        done = subprocess.run(command, stdin=packed, stdout=unpacked, stderr=subprocess.PIPE)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").rpartition(": ")[2].strip()
        raise BuildError(f"Cannot unpack {base}: {reason}. {WANTED}")


def root_offset(card: Path, base: Path) -> int:
    """Check the partition table, and return the byte at which the root file system starts."""
    with card.open("rb") as file:
        table = file.read(SECTOR).ljust(SECTOR, b"\0")
    boot, root, *others = _PARTITION.iter_unpack(table[_TABLE_START:-2])
    kinds = [kind for kind, _, _ in (boot, root, *others)]
    if table[-2:] != b"\x55\xaa" or kinds != [_FAT32, _LINUX, 0, 0]:
        raise BuildError(f"{base} does not have a Raspberry Pi card's two partitions. {WANTED}")
    _, start, sectors = root
    if (start + sectors) * SECTOR > card.stat().st_size:
        raise BuildError(f"{base} is cut short. {WANTED}")
    return start * SECTOR


def check_system(card: Path, offset: int, base: Path) -> None:
    """Refuse any system but an unused 64-bit Raspberry Pi OS Lite that has cloud-init."""
    partition = f"{card}?offset={offset}"

    def debugfs(request: str) -> str:
        command = ["debugfs", "-R", request, partition]
        return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout

    _run(["e2fsck", "-fn", partition], f"The file system in {base} is damaged. {WANTED}")
    issue, packages = debugfs("cat /etc/rpi-issue"), debugfs("cat /var/lib/dpkg/status")
    faults = {
        "is not Raspberry Pi OS": not issue,
        "is not the Lite edition": "stage2" not in issue,
        "is the 32-bit edition": re.search(
            r"^Package: dpkg\n(.+\n)*Architecture: armhf", packages, re.M
        ),
        "is too old: it has no cloud-init": "Package: cloud-init\n" not in packages,
        "has the game already": debugfs("stat /opt/tabletop-companion"),
        "has been started, so it may hold passwords and keys": debugfs(
            "cat /etc/machine-id"
        ).strip()
        not in ("", "uninitialized"),
    }
    if fault := next((words for words, found in faults.items() if found), None):
        raise BuildError(f"{base} {fault}. {WANTED}")


def grow(card: Path, offset: int) -> None:
    """Enlarge the root partition, which is the last. `enter` fits the file system to it."""
    size = card.stat().st_size + EXTRA_BYTES
    sectors = (size - offset) // SECTOR
    with card.open("r+b") as file:
        file.truncate(size)
        file.seek(_TABLE_START + 2 * _PARTITION.size - 4)
        file.write(sectors.to_bytes(4, "little"))


def copy_sources(folder: Path) -> None:
    """Copy what the image needs from the project, and nothing else that lies in it."""
    folder.mkdir()
    for source in (*(PROJECT / name for name in SOURCES), HERE / "install.sh"):
        if source.is_dir():
            skipped = shutil.ignore_patterns("__pycache__", ".*")
            shutil.copytree(source, folder / source.name, ignore=skipped)
        else:
            shutil.copy(source, folder)


def enter(card: Path, offset: int, folder: Path, command: list[str]) -> None:
    """Run a command as root inside the card's system, with `folder` at /mnt."""
    sudo = ["sudo"] if os.getuid() else []
    if subprocess.call([*sudo, "bash", HERE / "enter.sh", card, str(offset), folder, *command]):
        raise BuildError("Installing in the image failed: the cause is above.")


def manifest(card: Path, packed: Path, url: str) -> dict[str, object]:
    """Describe the image to Raspberry Pi Imager, which then offers to set up Wi-Fi."""
    version = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"]
    system = {
        "name": "Tabletop Companion",
        "description": f"Trap Surprise, La Petite Sirène ({version})",
        "icon": "",
        "url": url,
        "release_date": date.today().isoformat(),
        "extract_size": card.stat().st_size,
        "extract_sha256": _sha256(card),
        "image_download_size": packed.stat().st_size,
        "image_download_sha256": _sha256(packed),
        "init_format": "cloudinit-rpi",
        "devices": sorted(set(DEVICES.values())),
    }
    devices = [
        {"name": name, "description": "", "tags": [tag], "matching_type": "inclusive"}
        for name, tag in DEVICES.items()
    ]
    return {"imager": {"devices": devices}, "os_list": [system]}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _run(command: list[str | Path], problem: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError(f"{(done.stdout + done.stderr)[-600:].strip()}\n{problem}")


def main() -> None:
    """Build from the command line."""
    parser = argparse.ArgumentParser(prog="make image", description=__doc__)
    parser.add_argument("base", help="Raspberry Pi OS Lite's .img.xz")
    parser.add_argument("out", type=Path, help="the folder for the image and the manifest")
    parser.add_argument("packages", nargs="*", help="what apt must install")
    given = parser.parse_args()
    if not given.base:
        sys.exit(f"Run `make image BASE=FILE`. {WANTED}")
    try:
        build(Path(given.base).expanduser(), given.out, given.packages)
    except (BuildError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
