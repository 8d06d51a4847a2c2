"""`make image` refuses a wrong base before it needs root. tests/pi builds from a right one."""

import lzma
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from harness.imager import check_manifest
from harness.programs import require
from tools.image.__main__ import IMAGE_NAME, manifest

PROJECT = Path(__file__).parents[1]
MEBIBYTE = 1 << 20
STATUS = "Package: cloud-init\n\nPackage: dpkg\nEssential: yes\nArchitecture: arm64\n"
LITE = {
    "etc/rpi-issue": "Generated using pi-gen, stage2\n",
    "etc/machine-id": "uninitialized\n",
    "var/lib/dpkg/status": STATUS,
}


def card(folder, changes=()):
    """A tiny image with the layout and the marks of Raspberry Pi OS Lite."""
    for name, text in (LITE | dict(changes)).items():
        (path := folder / "tree" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    command = [require("/usr/sbin/mke2fs"), "-q", "-d", folder / "tree", folder / "root", "1M"]
    subprocess.run(command, check=True, capture_output=True)
    entries = struct.pack("<4xB3xII4xB3xII32x", 0x0C, 1, 2047, 0x83, 2048, 2048)
    return (bytes(446) + entries + b"\x55\xaa").ljust(MEBIBYTE, b"\0") + (
        folder / "root"
    ).read_bytes()


def refusal(folder, content):
    (base := folder / "base.img.xz").write_bytes(content)
    (out := folder / "out").mkdir()
    (out / IMAGE_NAME).write_text("an earlier image")
    command = [sys.executable, "-m", "tools.image", base, out]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Download Raspberry Pi OS Lite" in done.stderr
    assert "Traceback" not in done.stderr
    assert base.read_bytes() == content
    assert {path.name: path.read_text() for path in out.iterdir()} == {
        IMAGE_NAME: "an earlier image"
    }
    return done.stderr


def packed(image):
    return lzma.compress(image, preset=0)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"etc/rpi-issue": ""}, "is not Raspberry Pi OS"),
        ({"etc/rpi-issue": "Generated using pi-gen, stage4\n"}, "is not the Lite edition"),
        ({"var/lib/dpkg/status": STATUS.replace("arm64", "armhf")}, "32-bit"),
        ({"var/lib/dpkg/status": STATUS.replace("cloud-init", "nano")}, "too old"),
        ({"opt/tabletop-companion/pyvenv.cfg": ""}, "has the game already"),
        ({"etc/machine-id": "0123456789abcdef" * 2}, "has been started"),
    ],
)
def test_the_image_of_another_system_is_refused(tmp_path, changes, words):
    assert words in refusal(tmp_path, packed(card(tmp_path, changes)))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda image: image, "Cannot unpack"),
        (lambda image: packed(image)[:-40], "Cannot unpack"),
        (lambda image: packed(b"<html>Not found</html>"), "two partitions"),
        (lambda image: packed(image[:-512]), "cut short"),
        (lambda image: packed(image[:MEBIBYTE] + bytes(MEBIBYTE)), "is damaged"),
    ],
)
def test_a_damaged_image_is_refused(tmp_path, spoil, words):
    assert words in refusal(tmp_path, spoil(card(tmp_path)))


def test_the_image_s_manifest_is_one_that_the_imager_takes():
    check_manifest(manifest(Path(__file__), Path(__file__), "https://example.org/card.img.xz"))
