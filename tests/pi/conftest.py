import shutil
from contextlib import suppress

import pytest

from harness.guest import cards
from harness.guest.guest import Guest, GuestError
from harness.guest.player import Player
from harness.guest.qemu import SILENT

PROGRAMS = ("qemu-system-x86_64", "mmdebstrap", "mtype", "gcc", "xz", "make")


@pytest.fixture(scope="session", autouse=True)
def programs():
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        pytest.exit(
            f"{', '.join(missing)} not found: see docs/programmers/development.md", returncode=1
        )


@pytest.fixture(scope="module")
def guest(request):
    """The reference build, with no speaker, just booted for the first time since `setup`."""
    card = cards.scratch_copy(cards.set_up(), request.module.__name__)
    with Guest(card, SILENT) as guest:
        yield guest


@pytest.fixture
def player(guest):
    return Player(guest)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Show the guest's own account of a failure."""
    try:
        return (yield)
    except Exception:
        if (guest := item.funcargs.get("guest")) and guest.is_on:
            with suppress(GuestError, OSError):
                guest.root("journalctl --boot --lines=60", check=False)
        raise
