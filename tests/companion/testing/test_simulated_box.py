import re
import subprocess
import sys

import pytest
from PIL import Image

from harness.command import piped

LCD = "display.dialect = 'serlcd'"


def test_it_answers_as_the_pipe_does(simulated_box):
    arguments, lines = ("play", "sirene", "--seed", "3"), ["go", "go", "tap go", "wait 9", "x"]
    box = simulated_box(*arguments)
    assert [box.now, *map(box.send, lines)] == piped(*arguments, lines=lines)


@pytest.mark.parametrize(
    ("arguments", "settings", "complaint"),
    [
        (["play", "chess"], "", "No such command 'chess'"),
        (["play", "trap", "--grace"], "", "--grace goes with --deposit"),
        ([], "matrix.size = 7", "matrix.size: 7 will not do"),
        ([], 'boards = ["gone.toml"]', "gone.toml"),
    ],
)
def test_what_the_command_refuses_is_a_value_error(simulated_box, arguments, settings, complaint):
    with pytest.raises(ValueError, match=complaint):
        simulated_box(*arguments, settings=settings)


def test_it_has_a_screen_and_an_ear(simulated_box):
    box = simulated_box("play", "trap", "--seed", "1", "--lang", "fr", settings=LCD)
    assert box.screen == [">Blanc 0 Rouge 0", "Ouvre une trappe"]
    box.send("go")
    assert (box.sounds[-2:], box.speech[-2]) == (["slide", "good"], "Un pion blanc !")
    assert (last := box.speech[-1]) not in box.heard
    box.send("wait 4000")
    assert last in box.heard
    for line in ("back", "pick mute"):
        box.send(line)
    heard = len(box.sounds), len(box.speech)
    box.send("pick repeat")
    assert (len(box.sounds), len(box.speech)) == heard


def test_a_failing_test_shows_the_lights(pytester):
    pytester.makepyfile("def test_it(simulated_box): assert not simulated_box('play', 'trap').now")
    output = pytester.runpytest_inprocess("-p", "companion.testing.plugin").stdout.str()
    assert "Lift a trap" in output
    with Image.open(re.search(r"The lights: (.*)", output)[1]) as picture:
        assert len(picture.getcolors(1 << 16)) > 5


def test_a_box_that_is_never_closed_ends_quietly(tmp_path):
    code = "import sys, companion.testing as t; box = t.SimulatedBox('play', 'trap', *sys.argv[1:])"
    result = subprocess.run([sys.executable, "-c", code, "--data", tmp_path], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
