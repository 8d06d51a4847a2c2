"""`companion setup` and its undoing, for a box whose serial display changes both boot files."""

from bisect import bisect

import pyte
import pytest

from harness.guest import boot_copies, cards
from harness.guest.boot_copies import BACKUPS, BOOT_FILES, contents
from harness.guest.guest import Guest
from harness.guest.player import SERVICE, Player, write_settings
from harness.guest.qemu import SILENT


@pytest.fixture(scope="module")
def guest():
    with Guest(cards.scratch_copy(cards.installed(), __name__), SILENT) as guest:
        write_settings(guest, 'display.port = "/dev/serial0"')
        guest.root("sync")
        yield guest


@pytest.fixture(scope="module")
def original():
    return contents(cards.installed().boot)


def spoilt(files, old, new):
    return {name: found for name, found in files.items() if found not in (old[name], new[name])}


def without_emptied_backups(copy):
    """A cut at the one sector that names a backup lets fsck empty that backup.

    The boot file itself is still the old one then, and the next `setup` makes the backup again.
    """
    as_cut, repaired = copy[0], dict(copy[-1])
    for name, backup in zip(BOOT_FILES, BACKUPS, strict=True):
        if repaired[backup] == b"" and repaired[name] == as_cut[backup]:
            repaired[backup] = as_cut[backup]
    return [as_cut, repaired]


def test_the_boot_files_are_whole_at_every_moment_of_setup_and_after(guest, original, tmp_path):
    with boot_copies.noting_moments(guest.card) as moments:
        guest.user("companion setup --yes")
        new = contents(guest.card.boot)
        guest.wait_for(lambda: len(moments) >= 200, "200 moments")
        guest.shut_down()  # which writes all that Linux was keeping for later
    assert b"\ndtparam=spi=on" in new["config.txt"]
    assert b"serial0" not in new["cmdline.txt"]
    assert [new[name] for name in BACKUPS] == [original[name] for name in BOOT_FILES]
    assert contents(guest.card.boot) == new

    at_power_on = cards.installed().copy_boot_partition(tmp_path / "boot.img")
    copies = dict(boot_copies.after_each_sector(guest.card, at_power_on))
    guest.power_on()
    checked = map(without_emptied_backups, copies.values())
    damage = [[spoilt(files, original, new) for files in copy] for copy in checked]
    at_moments = [damage[bisect(list(copies), moment) - 1] for moment in moments]
    print(f"{len(moments)} moments, and {len(copies) - 1} sectors written")
    assert [found for found in at_moments if any(found)] == []
    assert {sector: found for sector, found in enumerate(damage) if any(found)} == {}
    assert list(copies.values())[-1][0] == new


def test_the_display_on_the_header_follows_the_table_and_shows_no_login(guest):
    def screen():
        display = pyte.Screen(80, 24)
        pyte.ByteStream(display).feed(guest.serial_output())
        return " ".join(display.display).split()

    player = Player(guest)
    player.resting_picture()
    menu = guest.wait_for(screen, "the display")
    player.play_a_move()
    guest.wait_for(lambda: screen() not in ([], menu), "the game on the display")
    assert b"login:" not in guest.serial_output()


def test_undo_puts_back_every_byte_and_is_as_safe(guest, original, tmp_path):
    before, logged = contents(guest.card.boot), guest.card.write_log.stat().st_size
    partition = guest.card.copy_boot_partition(tmp_path / "boot.img")
    guest.user("companion setup --undo --yes")
    assert before != contents(guest.card.boot) == original
    assert guest.user("id -Gn").output.split() == ["pi", "sudo"]
    assert guest.root(f"systemctl cat {SERVICE}", check=False).status != 0
    assert not Player(guest).is_lit()

    copies = boot_copies.after_each_sector(guest.card, partition, since=logged)
    damage = [spoilt(files, before, original) for _, copy in copies for files in copy]
    assert not any(found.keys() & BOOT_FILES for found in damage)


def test_a_setup_that_a_power_cut_stops_is_finished_by_the_next(guest, original):
    def has_begun():
        if guest.card.write_log.stat().st_size > logged:
            return guest.card.boot_file("config.txt") not in (None, original["config.txt"])
        return False

    logged = guest.card.write_log.stat().st_size
    guest.begin_as_user("companion setup --yes")
    guest.watch_for(has_begun)
    guest.cut_power()

    guest.power_on()
    guest.user("companion setup --yes")
    files = contents(guest.card.boot)
    assert [files[name] for name in BACKUPS] == [original[name] for name in BOOT_FILES]
    assert files["config.txt"].count(b"\ndtparam=spi=on") == 1
    assert files["cmdline.txt"].split() == original["cmdline.txt"].split()[1:]
    assert Player(guest).service("UnitFileState") == "enabled"
