import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.table.inputs import Back, Hurry, Pick
from companion.web import limits
from companion.web.http import RefusedError
from companion.web.routes import read_tap
from harness.rig import Rig


@pytest.fixture
def device(trap):
    device = trap.device()
    device.catch_up(trap.moment)
    return device


def test_a_tap_is_played(trap, device):
    assert trap.post(device.pick("b2")) == 204
    trap.play_tap()
    assert trap.match.position.hole == "b2"


def test_a_tap_on_an_outdated_picture_is_refused(trap, device):
    trap.pick("b2")
    assert trap.post(device.pick("b1")) == 409
    assert trap.taps.empty()


def test_of_two_taps_at_once_only_the_first_counts(trap, device):
    assert [trap.post(device.pick(cell)) for cell in ("b2", "b1")] == [204, 204]
    trap.play_tap()
    trap.play_tap()
    assert (trap.match.position.hole, trap.table.playback.moment.refusal) == ("b2", "outdated")


def test_a_tap_from_before_a_restart_is_refused(trap, device, serve):
    restarted = serve().start("trap")
    assert restarted.moment.prompt_id == trap.moment.prompt_id
    assert restarted.post(device.pick("b2")) == 409


def test_during_an_animation_a_tap_only_hurries_or_opens_the_menu(trap, device):
    trap.tap("go")
    assert trap.post({"do": "pick", "choice": "c1", "opening": None}) == 409
    assert trap.post({"do": "undo", "opening": None}) == 409
    assert trap.post({"do": "back", "opening": None}) == 204
    assert trap.post({"do": "hurry"}) == 204
    assert [trap.taps.get_nowait() for _ in range(2)] == [Back(), Hurry()]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"\xff\xfe", 400),
        (b"[" * 1000, 400),
        (b'{"do": "stop", "opening": OPENING}', 400),
        (b'{"do": "pick", "opening": OPENING}', 400),
        (b'{"do": "pick", "choice": "a1"}', 400),
        (b'{"do": "pick", "choice": 1, "opening": OPENING}', 400),
        (b'{"do": "pick", "choice": "\\ud800", "opening": OPENING}', 400),
        (b'{"do": "pick", "choice": "a1", "opening": OPENING, "more": 1}', 400),
        (b'{"do": "pick", "choice": "z9", "opening": OPENING}', 422),
        (b'{"do": "undo", "opening": OPENING}', 422),
        (b'{"do": "correct", "opening": OPENING}', 422),
        (b'{"do": "back", "opening": OPENING}' + b" " * limits.MESSAGE_BYTES, 413),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_message_does_no_harm(trap, device, caplog, body, status):
    opening = json.dumps(device.state["opening"]).encode()
    assert trap.post(body.replace(b"OPENING", opening)) == status
    assert trap.taps.empty()
    assert trap.post(device.pick("a1")) == 204
    assert caplog.records == []


def test_a_form_cannot_tap(trap, device):
    assert trap.post(device.pick("a1"), headers={"Content-Type": "text/plain"}) == 415


def test_a_huge_message_is_refused_before_it_has_all_come(trap):
    connection = trap.connect()
    headers = {"Content-Type": "application/json", "Content-Length": str(10**12)}
    connection.request("POST", "/tap", b" " * 2 * limits.MESSAGE_BYTES, headers)
    assert connection.getresponse().status == 413


def test_too_many_taps_are_refused(trap, device, monkeypatch):
    monkeypatch.setattr(limits, "TAPS_A_SECOND", 0.001)
    statuses = [trap.post(device.pick("a1")) for _ in range(limits.TAP_BURST + 2)]
    assert statuses == [204] * limits.TAP_BURST + [429] * 2


def test_the_allowance_comes_back_at_the_stated_rate():
    rate_limit = limits.RateLimit()
    taken = [sum(rate_limit.spend(now) for _ in range(100)) for now in (0, 1, 60)]
    assert taken == [limits.TAP_BURST, limits.TAPS_A_SECOND, limits.TAP_BURST]


def test_any_message_is_a_legal_input_or_a_refusal():
    with Rig() as rig:
        moment, choices = rig.start("trap").moment, rig.choices
    words = st.sampled_from(["pick", "undo", "back", "now", "a1", "z9", None, 1, []])
    fields = st.fixed_dictionaries({"do": words, "opening": words}, optional={"choice": words})
    legal = [Back(), *(Pick(choice, moment.prompt_id) for choice in choices)]

    @settings(derandomize=True, max_examples=300, deadline=None, database=None)
    @given(st.binary() | fields.map(lambda tap: json.dumps(tap).encode()))
    def check(body):
        try:
            outcome = read_tap(body, moment, "now")
        except RefusedError as refused:
            outcome = refused.status
        assert outcome in [*legal, 400, 409, 422]

    check()
