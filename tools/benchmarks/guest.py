"""Launch, press to light and idle load on the real kernel and lgpio, in instruction-counted time.

It needs what `make test-pi` needs, so `make bench` runs it only when asked: `ARGS=guest`.
"""

import contextlib
import io
import statistics
from typing import NamedTuple

from harness.guest import cards
from harness.guest.guest import Guest
from harness.guest.player import SERVICE, Player
from harness.guest.probe import CONTACT

LAUNCHES, PRESSES, IDLE_SECONDS = 5, 40, 20
SPARE_PIN = 2
UNIT = "measured"

BASELINE = """
import signal, spidev
from gpiozero.pins.lgpio import LGPIOFactory
from tools.benchmarks.baseline import wire_up
spi = spidev.SpiDev()
spi.open(0, 0)
spi.max_speed_hz = 6_400_000
button = wire_up(LGPIOFactory(chip=0), spi)
button.pin.bounce = {bounce}
button.when_pressed()
signal.pause()
"""


class Figures(NamedTuple):
    launch_ms: float
    press_ms: float
    slowest_press_ms: float
    idle_percent: float
    of_which_lgpio: float
    wakeups_a_second: float


def launch(player, arguments):
    """Milliseconds from just before Python starts. Closing a spare contact marks that moment."""
    guest = player.guest
    guest.root(f"systemctl stop {UNIT}", check=False)
    began = guest.now()
    script = f"""echo {SPARE_PIN} 1 > /sys/module/board/parameters/contact
        exec setpriv --reuid=pi --regid=pi --init-groups --reset-env {cards.PYTHON} {arguments}"""
    guest.write("/run/measured.sh", script.encode())
    guest.root(f"systemd-run --collect -u {UNIT} --working-directory=/dev/shm sh /run/measured.sh")
    guest.sleep(6)
    lit_at = next(at for at, colours in player.frames(began) if any(colours))
    return 1000 * (lit_at - guest.probe.events(CONTACT, began)[0].at)


def press(player, button, count):
    """Milliseconds from the contact's closing to the start of the first changed frame."""
    guest = player.guest
    guest.sleep(2 + count / 4999)  # so that presses fall at every phase of lgpio's polling
    began = guest.now()
    player.press(button, bounce=())
    guest.sleep(0.2)
    closed_at = guest.probe.events(CONTACT, began)[0].at
    return 1000 * (player.frames(closed_at)[0][0] - closed_at)


def idle(guest):
    """Of the process and of its busiest thread, which is lgpio's: a core's share, and wake-ups."""
    threads = f"/proc/$(systemctl show --value -p MainPID {UNIT})/task/*/schedstat"
    look = f"cut -d' ' -f1 /proc/uptime; cat {threads}"
    output = guest.root(f"sleep 5; {look}; echo; sleep {IDLE_SECONDS}; {look}").output
    before, after = (
        [[*map(float, line.split())] for line in part.splitlines()] for part in output.split("\n\n")
    )
    seconds = after[0][0] - before[0][0]
    pairs = list(zip(before[1:], after[1:], strict=True))
    shares = [100 * (new[0] - old[0]) / 1e9 / seconds for old, new in pairs]
    return sum(shares), max(shares), sum(new[2] - old[2] for old, new in pairs) / seconds


def measure(player, arguments, buttons):
    _warm_up, *launches = (launch(player, arguments) for _ in range(LAUNCHES + 1))
    load = idle(player.guest)
    if len(buttons) > 1:
        player.press("back")  # The menu does not blink, so the next frame is the press's own.
    presses = [press(player, buttons[count % len(buttons)], count) for count in range(PRESSES)]
    return Figures(statistics.median(launches), statistics.median(presses), max(presses), *load)


def main():
    with contextlib.redirect_stdout(io.StringIO()):  # The guest echoes every command.
        card = cards.scratch_copy(cards.set_up(), __name__)
        with Guest(card, skip_idle_time=True) as guest:
            player, results = Player(guest), {}
            guest.root(f"systemctl stop {SERVICE}")
            # In memory, as the guest's clock would leap ahead while it waited for the host's disk.
            data = "--data /dev/shm/games"
            start = f"runuser -u pi -- companion play sirene --seed 1 --pipe {data}"
            guest.root(f"yes go | head -20 | {start} > /dev/null")
            results["the game"] = measure(player, f"-m companion {data}", ("right", "left"))
            for name, bounce in (("baseline", None), ("debounced", 0.01)):
                guest.write("/run/baseline.py", BASELINE.format(bounce=bounce).encode())
                results[name] = measure(player, "/run/baseline.py", ("go",))
    print(f"{'In the guest':<20}", *(f"{name:>10}" for name in results))
    for field, *figures in zip(Figures._fields, *results.values(), strict=True):
        print(f"  {field.replace('_', ' '):<18}", *(f"{figure:10.1f}" for figure in figures))
