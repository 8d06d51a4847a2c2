"""Puts up each screen in turn, at its fullest, for checks and for pictures."""

import sys
from importlib import import_module
from unittest.mock import patch

from companion.system.findings import FINE, fault, note
from companion.table.inputs import OpenCorrections, Pick
from companion.web.parents.wifi import WifiForm
from companion.words.message import verbatim
from harness.games import EXAMPLE, manuals_examples
from harness.stand_in_network import HOME, StandInNetwork
from harness.tray.sliding import FITTED
from harness.web.chromium import catch_up
from harness.web.served import LAGOON

SIZES = ({"width": 360, "height": 560}, {"width": 560, "height": 360})
SETTINGS = (
    'names = { pink = "Marie-Charlotte Lefebvre", red = "Maximilienne", cyan = "Léo" }\n' + FITTED
)

OUT_OF_SIGHT = """() => {
    const needed = "h1, h2, p, li, button, a, label, select, textarea, .board, .code, .card span";
    const lists = ".rows *, .told *, [data-layout=setup] .choices *, .list *";
    const faulty = (each) => {
        const { left, top, right, bottom, width } = each.getBoundingClientRect();
        const beyond = Math.min(left, innerWidth - right) < -1;
        const below = (top < -1 || bottom > innerHeight + 1) && !each.matches(lists);
        const spilt = each.matches(".card") && each.scrollHeight > each.clientHeight + 1;
        const squeezed = each.matches(".action") && bottom - top > width;
        return width > 0 && (beyond || below || spilt || squeezed);
    };
    const screen = document.querySelector("dialog[open]") ?? document.querySelector("main");
    return [...screen.querySelectorAll(needed)].filter(faulty).map((each) => each.outerHTML);
}"""
"""What is cut off or squeezed, but for the far end of a list."""


def screens(served, page):
    """Yields each one's name once it is on show. The table must be on the home network."""
    page.goto(served.link)
    for name in _of_the_table(served, page):
        if served.moment.prompt_id:
            catch_up(page, served.moment)
        yield name
    yield from _for_parents(served, page)
    yield from _for_joining(served, page)


def _of_the_table(served, page):
    def correct():
        served.loop.inbox.put(OpenCorrections())
        served.settle()

    served.start("sirene", players=4, hints=True)
    yield "four mermaids"
    served.play_until("square", moves=12)
    yield "a square"
    served.start("sirene", players=4, board="reef", real=True).play_until("found")
    yield "a report on the reef"
    correct()
    yield "put it right on the reef"
    served.start("sirene", players=4, score_only=True)
    yield "score only before a spin"
    served.play_until("found", moves=6)
    yield "score only"
    correct()
    yield "put it right with score only"
    served.press("back")
    yield from _two_symbols(served, page)
    served.start("sirene", players=4, turns_only=True)
    yield "turns before a spin"
    while "blocked" not in served.choices:
        served.pick("spin")
    yield "turns after a spin"
    catch_up(page, served.moment)
    page.tap("[data-do=list]")
    yield "who has won"
    correct()
    yield "put the turn right"
    served.start("trap", score_only=True).pick("red", "white")
    yield "traps with score only"
    served.start("trap", real=True).pick("b2")
    yield "a report of a trap"
    served.pick("red")
    correct()
    yield "put the traps right"
    served.press("back")
    served.open_menu()
    yield "the menu"
    served.pick("grown-ups")
    yield "the menu for grown-ups"
    catch_up(page, served.moment)
    page.tap("[data-choice=abandon]")
    yield "a question"
    served.press("back")
    yield from _of_a_game(served, page)
    served.pick("phone")
    yield "connect a phone"
    served.start("trap", tray=True)
    served.player.open(["c3"])
    served.player.open(["a1"])
    yield "the tray is untidy"
    served.games["pairs"] = _pairs()
    served.start("pairs").play_until("card", moves=14)
    yield "another package's game"
    served.start("spinner")
    yield "the spinner"
    served.start("die").pick("spin")
    yield "the die"
    edition, spinner = _the_manuals_files(served.settings_path.parent)
    served.start("spinner", board=spinner).pick("spin")
    yield "your own spinner"
    served.start("sirene", board=edition, real=True).play_until("found", moves=4)
    yield "your own edition"
    served.start("trap", "18").play_until("over")
    yield "a win"
    served.start("trap", score_only=True).pick(*["red"] * 12)
    yield "a win with score only"


def _two_symbols(served, page):
    served.start("sirene", score_only=True)
    while not served.moment.view.undo_arrow:
        served.settle()
        choice = "symbol" if "symbol" in served.choices else "spin"
        served.loop.inbox.put(Pick(choice, served.moment.prompt_id))
        served.wait(1)
    yield "are they all different"


def _of_a_game(served, page):
    served.pick("trap")
    yield "the ways of Trap Surprise"
    served.pick("earlier")
    yield "earlier games"
    served.press("back")
    served.pick("own-board")
    yield "the options of Trap Surprise"
    served.pick("play")
    yield "ready"
    served.press("back")
    served.press("back")
    served.pick("lesson")
    yield "a lesson"
    served.pick("next", "next")
    yield "a lesson's board"
    while not served.moment.view.examples:
        served.pick("next")
    yield "a lesson's cards"
    served.press("back")
    served.press("back")
    served.pick("sirene")
    yield "the ways of La Petite Sirène"
    served.pick("computer", "players=4", "hints", "way=own-board")
    yield "the options of La Petite Sirène"
    catch_up(page, served.moment)
    page.tap("[data-choice=board]")
    yield "a list of boards"
    served.press("back")
    served.press("back")
    own = [*_the_manuals_files(served.settings_path.parent)]
    served.app.change_settings({"boards": own})
    served.settle()
    served.pick("spinner")
    yield "a list of spinners"
    served.press("back")


def _the_manuals_files(folder):
    for number, example in enumerate(manuals_examples()):
        (path := folder / f"{number}.toml").write_text(example)
        yield str(path)


def _pairs():
    """It has pixel art, and no drawings."""
    with patch.object(sys, "path", [*sys.path, str(EXAMPLE)]):
        return import_module("pairs.game").Pairs()


def _for_parents(served, page):
    advice = verbatim("The power supply is too weak for these lights. Use the official one.")
    findings = [("Settings", FINE), ("Power", fault(advice)), ("Speech", note(advice))]
    served.enter_context(patch("companion.system.checks.check_all", return_value=findings))
    air = served.enter_context(StandInNetwork(served.settings_path.parent))
    air.joined = air.kept = HOME
    served.enter_context(patch.object(WifiForm, "_require", return_value=air.open(lambda _: None)))
    board = {"name": "Notre édition.toml", "mimeType": "text/plain", "buffer": b"=\n" + LAGOON}
    (served.settings_path.parent / board["name"]).write_bytes(LAGOON)
    served.app.change_settings({"boards": [board["name"], "gone.toml"]})
    served.settle()
    page.goto(served.link.replace("?", "parents?"))
    yield "for parents"
    for topic, sign in {
        "names": "li",
        "comfort": "input",
        "history": "a",
        "replay/1": "li",
        "kit": "a",
        "backup": "button",
        "devices": "svg",
        "network": ".search:not([hidden])",
        "checks": "li",
        "boards": "li",
    }.items():
        page.evaluate("topic => { location.hash = topic }", topic)
        page.wait_for_selector(f"[data-topic]:not([hidden]) {sign}", state="attached")
        page.wait_for_selector(f"[data-topic={topic.partition('/')[0]}]")
        yield topic.partition("/")[0]
    page.evaluate("id => { location.hash = `child/${id}` }", served.store.roster.children[0].id)
    page.wait_for_selector("[data-topic=child]:not([inert]) option >> nth=1", state="attached")
    yield "a child"
    page.evaluate("location.hash = 'network'")
    page.tap(".search")
    page.select_option("[name=network]", index=3)
    yield "another network"
    page.evaluate("location.hash = 'boards'")
    page.tap("[href='#design/spinner']")
    page.wait_for_selector("[data-topic=design]:not([inert]) .trial[aria-disabled=true]")
    yield "a new spinner"
    for number, face in enumerate(("chat", "chien", "poule")):
        page.locator("[name=face]").nth(number).fill(face)
    page.wait_for_selector(".preview .slice >> nth=2")
    yield "three animals"
    page.evaluate("location.hash = 'design/edition'")
    page.wait_for_selector(".preview .slice >> nth=7")
    yield "your own edition's form"
    page.evaluate("location.hash = 'boards'")
    page.set_input_files("[data-topic=boards] input", board | {"name": "Mer.toml"})
    page.wait_for_selector("[data-topic=board] .fault")
    yield "a faulty board"


def _for_joining(served, page):
    page.evaluate("localStorage.clear()")
    page.goto(served.link.partition("?")[0] + "?key=old")
    page.tap(".join")
    page.wait_for_selector(".outcome:not(:empty)")
    yield "shut out"
    served.open_menu()
    served.pick("phone")
    page.tap(".join")
    served.play_tap()
    page.wait_for_selector(".approval[open]")
    yield "asking to join"
    page.goto(served.link)
    catch_up(page, served.moment)
    yield "a phone asks"
    served.start("sirene", players=4)
    catch_up(page, served.moment)
    served.web.close()
    page.wait_for_selector(".cut-off")
    yield "switched off"
