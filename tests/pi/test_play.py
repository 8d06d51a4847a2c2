"""An evening with the reference build, in order: from plugging it in to switching it off."""

from hardware.wiring import BUTTON_PINS, PIEZO_PIN
from harness.guest.player import logged_in
from harness.guest.probe import OUTPUT, TRANSFER


def test_the_box_wakes_by_itself_as_an_unprivileged_service(guest, player):
    player.resting_picture()
    status = guest.read(f"/proc/{player.service('MainPID')}/status").decode()
    assert "Uid:\t1000\t1000\t1000\t1000" in status
    assert "CapEff:\t0000000000000400" in status  # Only to listen on port 80.
    assert player.service("NRestarts") == "0"
    assert {sent.value for sent in guest.probe.events(TRANSFER)} == {6_400_000}


def test_it_says_hello_on_the_piezo_and_falls_silent(guest, player):
    player.resting_picture()
    levels = [edge.value for edge in guest.probe.events(OUTPUT) if edge.pin == PIEZO_PIN]
    assert sum(levels) > 100
    assert levels[-1] == 0


def test_a_bouncing_press_counts_once_and_a_glitch_not_at_all(player):
    first = player.resting_picture()
    player.press("right")
    player.press("right", 0.005, bounce=())
    assert player.resting_picture() != first
    player.press("left", bounce=())
    assert player.resting_picture() == first


def test_a_press_is_one_move_with_nobody_logged_in(guest, player):
    player.play_a_move()
    picture, moves = player.resting_picture(), player.moves()
    player.press("go")
    assert player.resting_picture() != picture
    assert player.moves() == moves + 1
    assert not logged_in(guest)


def test_a_move_that_has_been_shown_outlasts_a_power_cut(guest, player):
    player.play_a_move()
    picture, moves, pressed_at = player.resting_picture(), player.moves(), guest.now()
    guest.begin("close_and_open", BUTTON_PINS["go"], [0.08])
    guest.watch_for(lambda: {colours for _, colours in player.frames(pressed_at)} - picture)
    guest.cut_power()

    guest.power_on()
    assert player.resting_picture() != picture
    assert player.moves() == moves + 1
    player.press("go")
    guest.wait_for(lambda: player.moves() == moves + 2, "the game to go on")


def test_switch_off_puts_the_lights_out_and_shuts_the_pi_down(guest, player):
    player.resting_picture()
    if not player.moves():
        player.play_a_move()
    player.resting_picture()
    player.press("back")
    player.choose("grown-ups")
    player.move_to("off")
    guest.begin("close_and_open", BUTTON_PINS["go"], [2.0])
    guest.wait_until_off()
    assert "reboot: Power down" in guest.console()
    assert not player.is_lit()
