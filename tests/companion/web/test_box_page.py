"""The simulated box in a browser: what it draws, and what its buttons do."""

import io
import random

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.outputs.audio.sounds import tune_samples
from companion.outputs.serial_display import screen_of
from companion.web.box.view import USUAL_DISPLAY
from harness.players import sensible_choice
from harness.rig import ENGLISH, ONLY_GO
from harness.waiting import eventually
from harness.web.box_page import SILENT, BoxPage
from harness.web.chromium import LAPTOP, PHONE

HAT = 'lights.build = "sense-hat"\n'
BUILDS = {"reference": "", "5x5": "matrix.size = 5\n", "sense-hat": HAT}
SMALL = {"viewport": {"width": 480, "height": 360}}


@pytest.fixture
def open_box(serve, visit):
    def open_box(settings=SILENT, screen=SMALL, **options):
        served = serve(settings).resume()
        return BoxPage(served, visit(served.web.box_link, screen, **options))

    return open_box


def rows_of(served, display=USUAL_DISPLAY):
    return screen_of(served.moment, served.clock.now(), display, ENGLISH)


def start(served, game):
    """Take the way of playing in which the box does most, and the usual answer to the rest."""
    served.choose(game)
    while served.ask == "menu":
        ways = (each for each in ("in-the-box", "own-board") if each in served.row)
        served.choose(next(ways, served.moment.cursor))
    assert served.match.game.name == game


def play(box, moves):
    """Compare the page with the bus at every prompt. Return the different frames."""
    served, rng, frames = box.served, random.Random(1), set()
    for _ in range(moves):
        if served.ask == "over":
            break
        choice = sensible_choice(served.match, rng) if served.row[1:] else served.row[0]
        served.choose(choice)
        frames.add(repr(box.match_the_bus()))
    if served.settings.lights.build != "sense-hat":
        box.match_the_display(rows_of(served))
    return frames


@pytest.mark.slow
@pytest.mark.parametrize("game", ["trap", "sirene"])
@pytest.mark.parametrize("build", BUILDS)
def test_a_whole_game_by_the_drawn_buttons(open_box, build, game):
    box = open_box(SILENT + BUILDS[build])
    start(box.served, game)
    assert len(play(box, 1000)) > 5
    assert box.served.ask == "over"


@pytest.mark.parametrize("build", BUILDS)
def test_the_spinner_by_the_drawn_button(open_box, build):
    box = open_box(SILENT + BUILDS[build])
    start(box.served, "spinner")
    assert len(play(box, 4)) > 1
    assert len(box.served.match.moves[1:]) == 4


@pytest.mark.parametrize(
    ("settings", "game", "leds", "buttons"),
    [
        ("", "trap", 64 + 24, 6),
        ("matrix = {size = 16, tiles = 4, rotation = 90}", "sirene", 256 + 24, 6),
        ('lights.build = "max7219"', "trap", 64 + 8, 6),
        ('lights.build = "apa102"\nring.size = 12\n' + ONLY_GO, "sirene", 64 + 12, 1),
        ("matrix.size = 0\n" + ONLY_GO, "spinner", 24, 1),
        ("ring.size = 0", "sirene", 64, 6),
        (HAT + "matrix.rotation = 90", "trap", 64, 5),
    ],
)
def test_it_draws_the_build_in_the_settings(open_box, settings, game, leds, buttons):
    box = open_box(SILENT + settings)
    box.served.start(game)
    play(box, 1)
    assert len(box.served.match.moves[1:]) == 1
    assert box.page.locator(".led").count() == leds
    assert box.page.get_by_role("button").count() == buttons
    assert box.page.locator(".display").is_visible() == (HAT not in settings)


def test_the_lid_follows_a_matrix_that_grows_for_a_larger_board(open_box):
    box = open_box()
    box.served.start("sirene", board="reef")
    assert len(box.match_the_bus().matrix) == 16


def test_each_led_shines_in_its_own_place_on_the_screen(open_box):
    box = open_box(SILENT + BUILDS["5x5"], LAPTOP)
    box.served.start("trap").pick("c3", "e3", "e1")
    seen, window = box.match_the_bus(), box.page.locator("#matrix").bounding_box()
    screen = Image.open(io.BytesIO(box.page.screenshot(clip=window))).convert("RGB")
    drawn = screen.resize((5, 5), Image.Resampling.NEAREST)

    def look_of(red, green, blue, dark):
        level, name = max((red, "red"), (green, "green"), (blue, "blue"))
        return "dark" if level < dark else "white" if min(red, green, blue) > 0.8 * level else name

    sent = [look_of(*led.to_bytes(3), dark=1) for row in seen.matrix for led in row]
    assert [look_of(*drawn.getpixel((n % 5, n // 5)), dark=80) for n in range(25)] == sent
    assert set(sent) >= {"dark", "green", "blue"}


@pytest.mark.parametrize("dialect", ["ansi", "matrix-orbital", "bridge"])
def test_the_display_is_the_one_in_the_settings(open_box, dialect):
    box = open_box(SILENT + f'display = {{dialect = "{dialect}", columns = 24, rows = 3}}')
    box.served.start("trap", names={"white": "<b>Zoé"}, first="white")
    rows = rows_of(box.served, box.served.settings.display)
    assert any("<b>Zo" in row for row in rows)
    box.match_the_display(rows)


def test_keys_and_fingers_hold_the_pins_down(open_box):
    box = open_box(screen=PHONE)
    pins = box.served.simulator.pin_factory
    for key, pin in {"Space": 17, "Enter": 17, "ArrowUp": 27, "ArrowRight": 24, "m": 25}.items():
        for act in (box.page.keyboard.down, box.page.keyboard.down):  # The second is a repeat.
            act(key)
        box.next_edge()
        assert not pins.pin(pin).state
        box.page.keyboard.up(key)
        assert (box.next_edge()[0], pins.pin(pin).state) == ("release", True)
    box.page.touchscreen.tap(*box.centre("left"))
    box.page.keyboard.press("ArrowDown")
    assert [box.next_edge()[1] for _ in range(4)] == ["left", "left", "down", "down"]


@pytest.mark.parametrize(
    "leave",
    [
        lambda page: page.close(),
        lambda page: page.reload(),
        lambda page: page.evaluate("dispatchEvent(new Event('blur'))"),
    ],
    ids=["closed", "reloaded", "unfocused"],
)
def test_a_page_that_is_left_lets_go(open_box, leave):
    box = open_box()
    box.page.keyboard.down("Space")
    assert box.next_edge() == ("press", "go")
    leave(box.page)
    assert box.next_edge() == ("release", "go")


def test_the_page_says_when_the_simulator_has_stopped(open_box):
    box = open_box()
    box.match_the_bus()
    box.served.web.close()
    expect(box.page.get_by_role("alert")).to_contain_text("has stopped")
    expect(box.page.locator('.led:not([fill="#000000"])')).to_have_count(0)


@pytest.mark.usefixtures("on_network")
def test_a_hold_there_lets_a_phone_in(open_box, visit):
    box = open_box()
    served, phone = box.served, visit(box.served.link.partition("?")[0])
    served.choose("phone")
    phone.get_by_role("button", name="Ask to join").tap()
    served.play_tap()
    served.press("go")
    assert "key=" not in phone.url
    served.hold()
    phone.wait_for_url(served.link)


LISTEN = """
    window.played = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        window.played.push([when * 16000, [...this.buffer.getChannelData(0)]]);
        start.call(this, when);
    };
"""


def test_the_page_plays_the_samples_of_the_mixer(open_box):
    box = open_box("sound.speech = false", before=LISTEN)
    box.page.keyboard.press("x")
    eventually(lambda: box.served.app.box.speaker.has_a_listener)
    box.served.table.playback.sound("good")
    box.served.wait(0)
    tune = [sample for sample in tune_samples("good") if sample]
    heard = "window.played.flatMap(([, samples]) => samples).filter(Boolean)"
    box.page.wait_for_function(f"() => {heard}.length >= {len(tune)}")
    assert [round(sample * 2**15) for sample in box.page.evaluate(heard)] == tune
