"""From power-on to hello on the card image, against a bare service that lights one frame.

It needs what `make test-pi` needs, so `make bench` runs it only when asked: `ARGS=hello`.
"""

import contextlib
import io
import re
import statistics

from companion.system.service import UNIT_PATH
from companion.system.setup.card import FIRST_START
from harness.guest import cards
from harness.guest.card import ROOT_START
from harness.guest.guest import Guest
from harness.guest.player import HatPlayer
from harness.guest.qemu import Parts
from tools.image.__main__ import enter

BOOTS = 3
HAT = Parts(sense_hat=True)
BARE = """ExecStart=/usr/bin/python3 -c "open('/dev/fb0', 'wb').write(bytes(range(128)))" """


def bare(unit):
    return re.sub(r"^ExecStart=.*", BARE, unit, flags=re.M)


def seconds_to_light(used_card, unit):
    card = cards.scratch_copy(used_card, "hello_unit")
    (card.folder / "unit").write_text(unit)
    enter(card.image, ROOT_START, card.folder, ["cp", "/mnt/unit", f"/{UNIT_PATH}"])
    for _ in range(BOOTS):
        guest = Guest(cards.scratch_copy(card, "hello_boot"), HAT)
        guest.plug_in()
        try:
            guest.watch_for(HatPlayer(guest).first_light)
            yield HatPlayer(guest).first_light()
        finally:
            guest.cut_power()


def main():
    card = cards.scratch_copy(cards.image(), __name__)
    with contextlib.redirect_stdout(io.StringIO()), Guest(card, HAT) as guest:
        guest.root(f"rm /{FIRST_START}")
        game = guest.read(f"/{UNIT_PATH}").decode()
        guest.shut_down()
    units = {
        "the game": game,
        "a bare service, started as early": bare(game),
    }
    print(f"Seconds from power-on to the first frame: median of {BOOTS}, and range")
    for name, unit in units.items():
        times = list(seconds_to_light(card, unit))
        print(
            f"  {name:<38}{statistics.median(times):6.2f}  ({min(times):.2f} to {max(times):.2f})"
        )
