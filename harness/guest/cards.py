"""The cards that the tests start from. Each is made from an earlier one, and then kept.

`python -m harness.guest.cards` builds them ahead of the tests.
"""

import io
import os
import subprocess
import tarfile
from functools import cache

from harness.guest import manual
from harness.guest.base import base_card
from harness.guest.cache import LAST_RUN, PROJECT, cached, digest
from harness.guest.card import ROOT_START, Card
from harness.guest.guest import PASSWORD, Guest
from harness.guest.qemu import SILENT
from tools.image import __main__ as builder

PYTHON = f"/home/pi/{manual.CHECKOUT}/.venv/bin/python"

_RECIPE = (PROJECT / "pyproject.toml", PROJECT / "Makefile")
_RUN_IN_THE_GUEST = (
    *("companion", "hardware", "firmware_bridge"),
    *("tests/hardware", "harness/guest/ticks.py", "tools/benchmarks/baseline.py"),
    *("harness/__init__.py", "harness/stand_in_pi.py", "harness/stand_ins"),
)
_QUICKEST_XZ = "--lzma2=preset=0,dict=64KiB,nice=8,depth=1"

_AS_THE_IMAGER_LEAVES_IT = f"""
    usermod --password "$(openssl passwd -6 {PASSWORD})" pi
    systemctl --quiet disable userconfig
    touch /etc/cloud/cloud-init.disabled  # It would double each boot. The image's tests keep it.
"""
_FOR_THE_TESTS = """
    apt-get install -y -qq python3-pytest > /dev/null
    mkdir -p /srv/pipewire/partial
    apt-get install -qq --download-only --no-install-recommends \\
        -o Dir::Cache::Archives=/srv/pipewire pipewire-alsa wireplumber dbus-user-session
"""
_PUBLISH = f"""
    cd {manual.ORIGIN}
    git init --quiet --initial-branch=main
    git config core.compression 0
    rm -rf ./*
    tar --extract --touch --file $tree
    git add --all
    git -c user.name=pi -c user.email=pi@raspberrypi commit --quiet --allow-empty -m Publish
    cd
"""
_COMPILE = f"cd {manual.CHECKOUT} && {PYTHON} -m compileall -q companion hardware firmware_bridge"
"""Otherwise each test would, at the first launch on its own copy of the card."""


def scratch_copy(card, module):
    """It stays until that module runs again, with the logs of its last boot."""
    return card.copy_to(LAST_RUN / module.rpartition(".")[2])


def in_checkout(arguments):
    """A command that runs the installed Python."""
    return f"cd /home/pi/{manual.CHECKOUT} && {PYTHON} {arguments}"


@cache
def packed_base():
    """The base, as it would be downloaded."""
    base = base_card()

    def pack(folder):
        with (folder / "lite.img.xz").open("wb") as packed:
            subprocess.run(["xz", "-cT0", _QUICKEST_XZ, base.image], stdout=packed, check=True)

    return cached("packed-base", [base.folder.name], pack) / "lite.img.xz"


@cache
def image():
    """The card that `make image` gives. Its folder has the .img.xz and the manifest too."""
    base = packed_base()

    def make(folder):
        (command,) = manual.BUILD_IMAGE
        before = base.stat()
        words = [*command.replace("FILE", str(base)).split(), f"OUT={folder}"]
        subprocess.run(words, cwd=PROJECT, env=os.environ | {"XZ_OPT": _QUICKEST_XZ}, check=True)
        assert (base.stat().st_mtime_ns, base.stat().st_size) == (
            before.st_mtime_ns,
            before.st_size,
        )
        builder.unpack(folder / builder.IMAGE_NAME, Card(folder).image)

    code = digest(*_files("companion", "hardware", "firmware_bridge", "tools/image"))
    return Card(cached("image", [base.parent.name, code, *_RECIPE], make))


@cache
def installed():
    """The way by Git, up to `companion setup`.

    These commands run in a chroot, which has a network and is many times quicker than the guest.
    A change of the code alone is only pulled.
    """
    base = base_card()

    def install(folder):
        get_git, *others = manual.BEFORE_SETUP
        as_user = [manual.script([get_git]), _PUBLISH, manual.script(others), _COMPILE]
        _in_chroot(base.copy_to(folder), _AS_THE_IMAGER_LEAVES_IT, as_user, _FOR_THE_TESTS)
        (folder / "code").write_text(code)

    def pull(folder):
        as_user = [_PUBLISH, f"git -C {manual.CHECKOUT} pull --quiet", _COMPILE]
        _in_chroot(Card(first).copy_to(folder), "", as_user, "")

    code = digest(*_files(*_RUN_IN_THE_GUEST))
    recipe = [manual.BEFORE_SETUP, _AS_THE_IMAGER_LEAVES_IT, _FOR_THE_TESTS, *_RECIPE]
    first = cached("installed", [base.folder.name, *recipe], install)
    if (first / "code").read_text() == code:
        return Card(first)
    return Card(cached("pulled", [first.name, code], pull))


@cache
def set_up():
    """The reference build, after all the commands under Install."""

    def finish(folder):
        with Guest(installed().copy_to(folder), SILENT) as guest:
            manual.follow(guest, manual.FROM_SETUP)

    return Card(cached("set-up", [installed().folder.name, manual.FROM_SETUP], finish))


def _in_chroot(card, before, as_user, after):
    """Run scripts as root, as the user, and as root. The working tree is in the file $tree."""
    shared = card.folder / "shared"
    shared.mkdir()
    (shared / "tree.tar").write_bytes(_working_tree())
    (shared / "model").write_text("Raspberry Pi 4 Model B")
    given = "export DEBIAN_FRONTEND=noninteractive tree=/mnt/tree.tar MODEL_FILE=/mnt/model"
    (shared / "user.sh").write_text("\n".join([given, *as_user]))
    script = f"""{before}
        install -d -o pi {manual.ORIGIN}
        echo 'pi ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/no-terminal
        echo 'APT::Install-Recommends "false";' > /etc/apt/apt.conf.d/fewer
        runuser --login pi --command 'bash -e /mnt/user.sh' < /dev/null
        rm /etc/sudoers.d/no-terminal
        {after}"""
    builder.grow(card.image, ROOT_START)
    run_inside(card, shared, script)


def run_inside(card, shared, script):
    """Run a script as root in the card's system, in a chroot, with the folder `shared` at /mnt."""
    builder.enter(card.image, ROOT_START, shared, ["bash", "-ec", script])


def _working_tree():
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for file in _files():
            tar.add(file, file.relative_to(PROJECT))
    return archive.getvalue()


def _files(*folders):
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *folders]
    names = subprocess.check_output(command, cwd=PROJECT, text=True).split("\0")
    return sorted(path for name in names if (path := PROJECT / name).is_file())


if __name__ == "__main__":
    set_up()
    image()
