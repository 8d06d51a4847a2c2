"""The manual's last three sections, in order, on a box with a game in progress."""

from harness.guest import cards, manual
from harness.guest.boot_copies import contents
from harness.guest.player import SETTINGS

FOLDERS = "/home/pi/.config/tabletop-companion /home/pi/.local/share/tabletop-companion"


def test_a_backup_brings_back_the_game_and_the_settings(guest, player):
    player.play_a_move()
    moves, settings = player.moves(), guest.read(f"/home/pi/{SETTINGS}")
    manual.follow(guest, manual.BACK_UP)

    stop, pack, start = manual.BACK_UP
    archive = next(word for word in pack.split() if word.endswith(".tar.gz"))
    manual.follow(guest, [stop, f"rm -r {FOLDERS}", f"tar -xzf {archive}", start])
    assert (player.moves(), guest.read(f"/home/pi/{SETTINGS}")) == (moves, settings)
    player.play_a_move()


def test_an_update_brings_the_new_code_and_keeps_the_game(guest, player):
    moves = player.moves()
    guest.user(
        f"""cd {manual.ORIGIN} && touch NEWS && git add NEWS
        git -c user.name=pi -c user.email=pi@raspberrypi commit --quiet -m News"""
    )
    manual.follow(guest, manual.UPDATE)
    guest.power_on()
    guest.root(f"test -e /home/pi/{manual.CHECKOUT}/NEWS")
    guest.wait_for(player.is_lit, "the lights")
    assert player.moves() == moves


def test_removing_leaves_only_the_family_s_own_files(guest, player):
    manual.follow(guest, manual.REMOVE)
    guest.power_on()
    assert contents(guest.card.boot) == contents(cards.installed().boot)
    left = guest.root(
        "find /etc /usr/local /var/lib /home/pi -iname '*companion*' -prune -print | sort"
    )
    assert left.output.split() == FOLDERS.split()
    assert player.frames() == []
