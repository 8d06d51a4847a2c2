"""What we rely on in lgpio and spidev.

`make test` runs this on their stand-ins, and `make test-pi` on the real ones, in the guest.
"""

import queue
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from hardware.pi import import_lgpio, import_spidev
from harness.stand_in_pi import StandInPi

GUEST_BOARD = Path("/sys/module/board/parameters")
CHIP_SELECT = 8
IN_USE, OUTPUT, PULLS = 1, 2, 32 | 64 | 128


class GuestBench:
    """The other side of the pins, in the guest."""

    def press(self, pin):
        self._move(pin, 1, 0.05)

    def release(self, pin):
        self._move(pin, 0, 0.05)

    def glitch(self, pin, seconds):
        self._move(pin, 1, seconds)
        self.release(pin)

    def pulses(self, pin):
        return int((GUEST_BOARD / "pulses").read_text().split(",")[pin])

    def transfer_count(self):
        return int((GUEST_BOARD / "transfers").read_text())

    def _move(self, pin, closed, seconds):
        (GUEST_BOARD / "contact").write_text(f"{pin} {closed}")
        time.sleep(seconds)


class StandInBench(StandInPi):
    def pulses(self, pin):
        return import_lgpio().pulses(pin)

    def transfer_count(self):
        return len(self.transfers())


@pytest.fixture
def bench(tmp_path):
    if (GUEST_BOARD / "contact").exists():
        yield GuestBench()
    else:
        with StandInBench(tmp_path) as bench:
            bench.occupy(CHIP_SELECT, "spi0 CS0")
            yield bench


@pytest.fixture
def lgpio(bench):
    return import_lgpio()


@pytest.fixture
def chip(lgpio):
    """GPIO26 is an output."""
    handle = lgpio.gpiochip_open(0)
    lgpio.gpio_claim_output(handle, 26)
    yield handle
    with suppress(lgpio.error):
        lgpio.gpiochip_close(handle)


@pytest.fixture
def spi(bench):
    with closing(import_spidev().SpiDev()) as device:
        yield device


@pytest.fixture
def alerts(lgpio, chip):
    """The level and time of each alert from GPIO17, which is debounced for 10 ms."""
    heard = queue.SimpleQueue()
    lgpio.gpio_claim_input(chip, 17, lgpio.SET_PULL_UP)
    lgpio.gpio_set_debounce_micros(chip, 17, 10_000)
    lgpio.gpio_claim_alert(chip, 17, lgpio.BOTH_EDGES, lgpio.SET_PULL_UP)
    listener = lgpio.callback(
        chip, 17, lgpio.BOTH_EDGES, lambda _, __, level, ___: heard.put((level, time.monotonic()))
    )
    yield heard
    listener.cancel()


def refusal(call, *arguments):
    with pytest.raises(import_lgpio().error) as raised:
        call(*arguments)
    return str(raised.value).strip("'")


def wait_for_silence(lgpio, chip, pin=26):
    while lgpio.tx_busy(chip, pin, lgpio.TX_PWM):
        time.sleep(0.005)


def test_a_chip_tells_its_name_and_who_has_a_pin(lgpio, chip):
    assert lgpio.gpio_get_chip_info(chip) == [0, 58, "gpiochip0", "pinctrl-bcm2711"]
    lgpio.gpio_claim_input(chip, 5)
    lines = [lgpio.gpio_get_line_info(chip, pin) for pin in (5, 6, CHIP_SELECT)]
    assert [(mode & IN_USE, name, user) for _, _, mode, name, user in lines] == [
        (1, "GPIO5", "lg"),
        (0, "GPIO6", ""),
        (1, "GPIO8", "spi0 CS0"),
    ]


def test_mistakes_are_refused_in_these_words(lgpio, chip):
    assert refusal(lgpio.gpiochip_open, 9) == "can not open gpiochip"
    assert refusal(lgpio.gpio_claim_input, chip, CHIP_SELECT) == "GPIO busy"
    assert refusal(lgpio.gpio_get_line_info, chip, 99) == "bad GPIO number"
    assert refusal(lgpio.gpio_free, chip, 6) == "GPIO not allocated"
    assert refusal(lgpio.tx_pwm, chip, 26, 20_000, 50) == "bad PWM frequency"
    assert refusal(lgpio.tx_pwm, chip, 26, 0, 0) == "bad PWM micros"
    lgpio.gpiochip_close(chip)
    assert refusal(lgpio.gpiochip_close, chip) == "unknown handle"
    assert refusal(lgpio.gpio_claim_input, chip, 5) == "unknown handle"


def test_a_pin_belongs_to_one_handle_until_it_is_freed_or_that_is_closed(lgpio, chip):
    other = lgpio.gpiochip_open(0)
    for pin in (5, 6):
        lgpio.gpio_claim_input(other, pin)
        assert refusal(lgpio.gpio_claim_output, chip, pin) == "GPIO busy"
    lgpio.gpio_free(other, 5)
    lgpio.gpio_claim_output(chip, 5)
    lgpio.gpiochip_close(other)
    lgpio.gpio_claim_output(chip, 6)


def test_a_pull_changes_only_once_the_pin_has_been_freed(lgpio, chip):
    def claim(pull):
        lgpio.gpio_claim_input(chip, 5, pull)
        return lgpio.gpio_get_mode(chip, 5) & PULLS, lgpio.gpio_read(chip, 5)

    assert claim(lgpio.SET_PULL_UP) == (32, 1)
    assert claim(lgpio.SET_PULL_DOWN) == (32, 1)
    lgpio.gpio_free(chip, 5)
    assert claim(lgpio.SET_PULL_DOWN) == (64, 0)


def test_writing_makes_a_pin_an_output(lgpio, chip):
    lgpio.gpio_write(chip, 12, 1)
    assert (lgpio.gpio_get_mode(chip, 12) & OUTPUT, lgpio.gpio_read(chip, 12)) == (OUTPUT, 1)


def test_a_level_is_reported_once_it_has_outlasted_the_debounce(bench, lgpio, chip, alerts):
    bench.glitch(17, 0.002)
    assert alerts.get(timeout=30)[0] == 1  # Before the first report, even no change is news.
    bench.glitch(17, 0.002)
    pressed_at = time.monotonic()
    bench.press(17)
    level, heard_at = alerts.get(timeout=30)
    assert (level, lgpio.gpio_read(chip, 17)) == (0, 0)
    assert heard_at - pressed_at >= 0.01
    bench.release(17)
    bench.glitch(17, 0.03)
    assert [alerts.get(timeout=30)[0] for _ in range(3)] == [1, 0, 1]


def test_counted_cycles_all_come_out_and_end_low(bench, lgpio, chip):
    before = bench.pulses(26)
    lgpio.tx_pwm(chip, 26, 1800, 50, 0, 22)
    lgpio.tx_pwm(chip, 26, 900, 50, 0, 5)
    wait_for_silence(lgpio, chip)
    assert (bench.pulses(26) - before, lgpio.gpio_read(chip, 26)) == (27, 0)


def test_a_wave_does_not_claim_its_pin(bench, lgpio, chip):
    before = bench.pulses(13)
    lgpio.tx_pwm(chip, 13, 1800, 50, 0, 5)
    wait_for_silence(lgpio, chip, 13)
    assert bench.pulses(13) == before


def test_an_endless_wave_gives_way_to_the_next(bench, lgpio, chip):
    before = bench.pulses(26)
    lgpio.tx_pwm(chip, 26, 1800, 50)
    while bench.pulses(26) < before + 30:
        time.sleep(0.005)
    lgpio.tx_pwm(chip, 26, 1800, 0, 0, 1)
    wait_for_silence(lgpio, chip)
    assert lgpio.gpio_read(chip, 26) == 0


def test_the_queue_holds_ten_waves_and_an_endless_one_does_not_keep_its_place(lgpio, chip):
    def room_after(cycles):
        lgpio.tx_pwm(chip, 26, 10, 50, 0, cycles)
        return lgpio.tx_room(chip, 26, lgpio.TX_PWM)

    assert [room_after(cycles) for cycles in (9999, 0, 0, 1)] == [9, 8, 8, 8]
    assert [room_after(1) for _ in range(8)][-1] == 0
    assert refusal(room_after, 1) == "TX queue full"
    lgpio.tx_pwm(chip, 26, 0, 0)
    assert lgpio.tx_room(chip, 26, lgpio.TX_PWM) == 10


def test_a_wave_that_is_cancelled_at_once_is_often_not_heard(bench, lgpio, chip):
    def is_heard():
        before = bench.pulses(26)
        lgpio.tx_pwm(chip, 26, 1800, 50)
        lgpio.tx_pwm(chip, 26, 0, 0)
        return bench.pulses(26) > before

    assert not all(is_heard() for _ in range(50))


@pytest.mark.parametrize(("length", "transfers"), [(0, 0), (1, 1), (4096, 1), (4097, 2)])
def test_a_write_longer_than_the_buffer_is_split(bench, spi, length, transfers):
    before = bench.transfer_count()
    spi.open(0, 0)
    spi.writebytes2(bytes(length))
    assert bench.transfer_count() - before == transfers


def test_a_bus_must_exist_and_be_open(spi):
    with pytest.raises(FileNotFoundError):
        spi.open(9, 9)
    spi.open(0, 0)
    spi.close()
    with pytest.raises(OSError, match="Bad file descriptor"):
        spi.writebytes2(b"1")
