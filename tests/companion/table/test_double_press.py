"""A double press is one action, whatever is under it."""

import pytest

from companion.table.inputs import Back, OpenCorrections, Pick, Undo
from companion.table.menu.page import Page
from harness.rig import ARROWS, Rig

GAP = 0.2
SITUATIONS = {
    "no game": lambda rig: rig.resume(),
    "a cell": lambda rig: rig.start("trap").pick("c3"),
    "a spin": lambda rig: rig.start("sirene"),
    "a square": lambda rig: rig.start("sirene").pick("spin"),
    "a report": lambda rig: rig.start("trap", real=True).pick("c3"),
    "a symbol's kind": lambda rig: (rig.start("sirene", real=True).pick("spin"), rig.press("up")),
    "score only": lambda rig: rig.start("trap", score_only=True),
    "a swim": lambda rig: rig.start("sirene", score_only=True).pick("spin"),
    "a win": lambda rig: rig.start("trap", deposit=True, deal=["empty"] * 25).pick("c3"),
    "the menu": lambda rig: (rig.start("trap").pick("c3"), rig.press("back")),
    "a won menu": lambda rig: (SITUATIONS["a win"](rig), rig.press("back")),
    "a game's page": lambda rig: (SITUATIONS["the menu"](rig), rig.pick("trap")),
    "earlier games": lambda rig: (
        rig.start("trap").pick("a1"),
        SITUATIONS["a game's page"](rig),
        rig.pick("earlier"),
    ),
    "put it right": lambda rig: (
        SITUATIONS["score only"](rig),
        rig.player.submit(OpenCorrections()),
    ),
}


def outcome(situation, prepare, press, times):
    with Rig(pace="quick").drawing_only_when_looked_at() as rig:
        SITUATIONS[situation](rig)
        prepare(rig)
        for _ in range(times):
            press(rig)
            rig.wait(GAP - 0.05)
        rig.settle()
        session, mode = rig.table.runner.session, rig.table.mode
        return (
            rig.table.stopped or (rig.ask, rig.moment.cursor, bool(rig.moment.browsed)),
            (type(mode), mode.cursor) if isinstance(mode, Page) else None,
            session and (session.match.setup, rig.log(), session.saved.hints),
            rig.table.preferences.current,
        )


def on_offer(situation):
    with Rig().drawing_only_when_looked_at() as rig:
        SITUATIONS[situation](rig)
        prompt = rig.moment.view.prompt
        return prompt.options[:2] if prompt.ask in ("cell", "square") else prompt.options, prompt


def assert_one_action(situation, press, prepare=lambda rig: None):
    once, twice = (outcome(situation, prepare, press, times) for times in (1, 2))
    assert once == twice


@pytest.mark.parametrize("situation", SITUATIONS)
def test_on_the_box(situation):
    options, prompt = on_offer(situation)
    if prompt.ask in ("menu", "fix"):
        for option in options:
            point = lambda rig, option=option: rig.table.playback.point_at(option)  # noqa: E731
            assert_one_action(situation, lambda rig: rig.tap("go"), point)
    else:
        for button in ("go", *ARROWS) if prompt.arrows_answer else ("go",):
            assert_one_action(situation, lambda rig, button=button: rig.tap(button))
    if situation not in ("a report", "a swim"):  # There, the two undo.
        assert_one_action(situation, lambda rig: rig.tap("back"))


@pytest.mark.parametrize("situation", SITUATIONS)
def test_on_a_screen(situation):
    """The second tap lands on whatever is then first on the screen, or comes from another phone."""

    def tapping(first):
        def tap(rig):
            again = getattr(rig, "tapped", False)
            rig.tapped, prompt = True, rig.moment.view.prompt
            under = prompt.options[0].name if again and prompt and prompt.options else first
            rig.loop.inbox.put(Pick(under, rig.moment.prompt_id))

        return tap

    for option in on_offer(situation)[0]:
        assert_one_action(situation, tapping(option.name))
    assert_one_action(situation, lambda rig: rig.loop.inbox.put(Back()))
    assert_one_action(situation, lambda rig: rig.loop.inbox.put(Undo(rig.moment.prompt_id)))


@pytest.mark.parametrize(("gap", "moves"), [(0.2, 2), (0.6, 2), (1.5, 3)])
def test_back_twice_undoes_a_report_only_if_it_is_quick_even_while_that_is_shown(gap, moves):
    with Rig() as rig:
        rig.start("trap", real=True).pick("c3")
        rig.tap("up")
        for _ in range(2):
            rig.tap("back")
            rig.wait(gap - 0.05)
        rig.settle()
        assert (len(rig.log()), rig.ask) == (moves, "found" if moves == 2 else "cell")


def test_hammering_on_back_undoes_once():
    with Rig() as rig:
        rig.start("trap", score_only=True).pick(*["red"] * 5)
        for _ in range(40):
            rig.tap("back")
            rig.wait(GAP - 0.05)
        assert rig.match.position.held["red"] == 4


def test_a_double_press_on_a_cell_does_not_run_on_into_its_report(simulated_box):
    box = simulated_box("play", "trap", "--pieces", "real")
    *_, last = map(box.send, ["tap go", "wait 300", "tap go", "wait 1500", "tap go"])
    assert (last["ask"], last["events"], last["refused"]) == ("found", [], "too-soon")
