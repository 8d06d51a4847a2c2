"""The real command, played to the end by two phones and the mock buttons in turn."""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import cycle

import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By

from companion.cells import cell_place
from companion.engine.match import Match
from companion.games.catalog import catalog
from companion.table.guards import STYLES
from harness.rig import ENGLISH, setup_for
from harness.stand_in_os import StandInOs
from harness.web.chromium import BEFORE_THE_PAGE, button
from harness.web.screens import OUT_OF_SIGHT
from harness.web.served import LAGOON, TIMEOUT
from harness.web.webkit import webkit

COMMAND = [sys.executable, "-m", "companion", "--lang", "en"]


class Companion(ExitStack):
    def __init__(self, *arguments, command=(*COMMAND, "--web", "127.0.0.1:0")):
        super().__init__()
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*command, *map(str, arguments)]
        self.process = self.enter_context(subprocess.Popen(command, text=True, **pipes))
        self.callback(self.process.kill)
        self.link = self.process.stderr.readline().split()[-1]

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.report()

    def report(self):
        return json.loads(self.process.stdout.readline())


def short_game(name, seed):
    """The choices of a well-played game, its winner, and the name of the winner."""
    game = catalog()[name]
    match, choices = Match(game, setup_for(game, seed)), []
    while not match.winner:
        choices.append(game.computer_choice(match.position, "medium", len(choices)))
        match.play(choices[-1])
    return choices, match.winner, ENGLISH(game.player_name(match.winner))


def press_toward(companion, choice):
    """Answer by the buttons alone, and return the last report."""
    cursor = companion.send("")["cursor"]  # A blank line changes nothing, and gets a report.
    for attempt in range(20):
        if cursor == choice:
            return companion.send("go")
        (x, y), (to_x, to_y) = cell_place(cursor), cell_place(choice)
        ways = {"left": to_x < x, "right": to_x > x, "up": to_y < y, "down": to_y > y}
        arrows = [arrow for arrow, nearer in ways.items() if nearer]
        cursor = companion.send(arrows[attempt // 2 % len(arrows)])["cursor"]
    raise AssertionError(f"the arrows do not lead to {choice}")


@pytest.mark.parametrize(("game", "seed"), [("trap", "18"), ("sirene", "26")])
def test_two_phones_and_the_buttons_play_to_the_end(visit, game, seed):
    choices, winner, name = short_game(game, seed)
    with Companion("play", game, "--seed", seed, "--pipe") as companion:
        companion.report()
        phones = [visit(companion.link), visit(companion.link)]
        for number, (choice, phone) in enumerate(zip(choices, cycle([*phones, None])), start=1):
            if phone:
                phone.tap(f"body[data-opening$='-{number}'] [data-choice='{choice}']")
                phone.wait_for_selector(f"body[data-opening$='-{number + 1}']")
            else:
                assert press_toward(companion, choice)["refused"] is None
        last = companion.send("")
        assert (last["ask"], last["winner"]) == ("over", winner)
        for phone in phones:
            expect(phone.get_by_role("heading", level=1)).to_have_text(f"{name} wins!")
        phones[0].tap(".onward")
        expect(phones[1].get_by_role("button", name="Play again")).to_be_visible()
        _, errors = companion.process.communicate(timeout=TIMEOUT)
        assert (companion.process.returncode, errors) == (0, "")


def test_with_no_terminal_a_browser_is_enough(visit, tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text("sound.speech = false\n")
    places = ["--data", str(tmp_path), "--config", str(settings)]
    with Companion("play", "trap", "--simulate", *places) as companion:
        phone = visit(companion.link)
        phone.wait_for_selector("[data-choice='b2']")
        time.sleep(
            STYLES["choose"].animation
        )  # In real time, a tap just after an animation is refused.
        phone.tap("[data-choice='b2']")
        expect(phone.get_by_text("opens b2")).to_be_visible()
        companion.process.terminate()
        assert companion.process.wait(TIMEOUT) == 0
        expect(phone.get_by_text("switched off")).to_be_visible()


@pytest.mark.slow
@pytest.mark.browser
def test_a_whole_game_in_webkit():
    choices, _, name = short_game("sirene", "26")
    with Companion("play", "sirene", "--seed", "26", "--pipe") as companion, webkit() as safari:
        companion.report()
        safari.implicitly_wait(TIMEOUT)
        safari.get(companion.link)
        safari.execute_script(
            f"{BEFORE_THE_PAGE}; window.faults = []; onerror = (f) => faults.push(f)"
        )
        for number, choice in enumerate(choices, start=1):
            opened = f"body[data-opening$='-{number}'] [data-choice='{choice}']"
            safari.find_element(By.CSS_SELECTOR, opened).click()
        safari.find_element(By.CSS_SELECTOR, ".onward")
        assert safari.find_element(By.TAG_NAME, "h1").text == f"{name} wins!"
        assert safari.execute_script(f"return ({OUT_OF_SIGHT})()") == []
        assert safari.execute_script("return faults") == []


ON_LOOPBACK = """
import socket
from companion.cli.main import main
from companion.web import access, address

create_server = socket.create_server
socket.create_server = lambda _, **options: create_server(("127.0.0.1", 0), **options)
address.Site.on_network = True
access.from_own_machine = lambda request: False
main()
"""
"""The command as it is on the home network, though it listens only on loopback."""


def test_from_setup_to_a_phone_that_names_a_child_and_adds_a_board(visit, tmp_path, monkeypatch):
    with StandInOs(tmp_path / "pi") as system, monkeypatch.context() as during_setup:
        during_setup.setenv("PATH", str(system.root / "usr/bin"))
        assert system.run("setup", typed="1\ny\ny\n").exit_code == 0
    with Companion(*system.arguments("--pipe"), command=[sys.executable, "-c", ON_LOOPBACK]) as box:

        def hold_when_asked():
            expect(phone.get_by_role("dialog")).to_contain_text("hold its big button")
            shown = phone.get_by_role("dialog").get_by_role("img").get_attribute("aria-label")
            assert shown in json.dumps(box.send("wait 0"))
            box.send("hold go 2500")

        box.report()
        address = re.search(r"127\.0\.0\.1:\d+", json.dumps(box.send("pick phone")))[0]
        phone = visit(f"http://{address}/")
        button(phone, "Ask to join").tap()
        hold_when_asked()
        phone.get_by_role("link", name="For parents").tap()
        phone.get_by_role("link", name="Children's names").tap()
        phone.get_by_role("textbox", name="First name").fill("Zoé")
        button(phone, "Add").tap()
        hold_when_asked()
        expect(phone.get_by_text("Done.")).to_be_visible()

        phone.get_by_role("link", name="Go back").tap()
        phone.get_by_role("link", name="Your spinners and boards").tap()
        faulty = {"name": "<i>sea.toml", "mimeType": "text/plain", "buffer": b"=\n" + LAGOON}
        phone.get_by_label("Or upload a board file").set_input_files(faulty)
        expect(phone.get_by_text("<i>sea.toml is not valid TOML")).to_be_visible()
        phone.keyboard.press("Delete")  # The faulty line is selected.
        button(phone, "Save").tap()
        expect(button(phone, "Remove: <i>sea")).to_be_visible()

        phone.goto(f"http://{address}/")  # The phone remembers its key.
        expect(button(phone, "La Petite Sirène")).to_be_visible()
        box.send("pick sirene")
        assert any("<i>sea" in json.dumps(box.send("pick board")) for _ in range(5))
        box.send("pick grown-ups")
        with phone.expect_response("**/tap?*"):
            phone.locator("select[name=pink]").select_option("Zoé")
        box.send("pick start")
        expect(phone.get_by_role("list", name="Players")).to_contain_text("Zoé")
