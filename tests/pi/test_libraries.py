"""Our drivers on the real lgpio and spidev, with the service out of the way."""

from bisect import bisect
from collections import Counter

import pytest

from hardware.wiring import PIEZO_PIN
from harness.guest import ticks
from harness.guest.cards import in_checkout
from harness.guest.player import SERVICE
from harness.guest.probe import OUTPUT


@pytest.fixture(scope="module", autouse=True)
def _free_pins(guest):
    guest.root(f"systemctl stop {SERVICE}")


def test_the_real_libraries_keep_the_contract_that_the_stand_ins_keep(guest):
    # As root, which may move the pins' contacts.
    contract = in_checkout("-m pytest -q --noconftest tests/hardware/test_contract.py")
    assert " passed" in guest.root(f"export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1; {contract}").output


def test_200_of_200_ticks_are_heard(guest):
    began = guest.now()
    ends = list(map(float, guest.user(in_checkout("-m harness.guest.ticks 200")).output.split()))
    edges = [edge for edge in guest.probe.events(OUTPUT, began) if edge.pin == PIEZO_PIN]
    pulses = Counter(bisect(ends, edge.at) for edge in edges if edge.value)
    print("Pulses in a tick, and how often:", sorted(Counter(pulses.values()).items()))
    assert len(ends) == 200
    assert len(pulses) >= 200
    assert pulses.total() >= 200 * ticks.HERTZ * ticks.SECONDS
    assert edges[-1].value == 0
