"""A family's jobs, each from a new box and by what is on a small phone, in Chromium and Firefox."""

import io
import json
import zipfile
from urllib.parse import urlsplit

import pytest
from PIL import Image

from companion.games.board_files import read_file
from harness.web.chromium import PHONE
from harness.web.phones import SMALL, ChromiumPhone, FirefoxPhone, firefox
from harness.web.served import LAGOON

MARKUP = "<img src=x>&amp;{0}"


@pytest.fixture(scope="module")
def driver():
    with firefox() as driver:
        yield driver


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def phone(request, on_network, serve, visit, tmp_path):
    served = serve(data=tmp_path / "saves").resume()
    if request.param == "chromium":
        yield ChromiumPhone(served, visit(served.link, PHONE | {"viewport": SMALL}))
    else:
        yield (phone := FirefoxPhone(served, request.getfixturevalue("driver")))
        phone.open("about:blank")


def follow(phone, link):
    address = urlsplit(phone.read(link, "href"))
    return phone.served.request("GET", f"{address.path}?{address.query}")


def test_three_named_children_keep_score_and_a_wrong_finding_is_mended(phone):
    phone.tap("La Petite Sirène", "Keeping the score", "List of names")
    for typed, answer in [
        ("Zoé", "Done."),
        ("zoe", "Zoé is in the list already"),
        ("Marie-Charlotte-Joséphine", "is too long: 24 letters at most"),
        ("Jean-Baptiste", "Done."),
        (MARKUP, "Done."),
    ]:
        phone.type("First name", typed)
        phone.tap("Add")
        assert phone.sees(answer)
    phone.tap("Go back", "Go back", "3 players")
    for colour, child in {"Pink": "Zoé", "Sky Blue": "Jean-Baptiste", "Orange": MARKUP}.items():
        phone.choose(colour, child)
    phone.tap("Start", "We are ready")
    assert phone.sees("Zoé to play")
    assert phone.sees(MARKUP)
    box = phone.served
    while box.ask != "found":
        phone.tap("Spin")
        phone.sees("")
    mover = box.match.position.mover
    phone.tap("symbol", "Put it right")
    phone.sees("plays next")
    assert box.match.position.symbols[mover] == ("symbol",)
    child = box.table.runner.session.children[mover].name
    phone.tap(f"One more: {child}'s animals", "Cancel", "Put it right")
    phone.tap(f"One fewer: {child}'s symbols", f"One more: {child}'s animals", "Save")
    assert phone.sees("to play")
    position = box.match.position
    assert (position.symbols[mover], position.fauna[mover], box.ask) == ((), 1, "spin")
    assert phone.run("document.images.length") == 0


PASTE = """(() => {{
  const event = new Event("paste", {{ cancelable: true }});
  event.clipboardData = {{ getData: () => {text} }};
  document.querySelector(".entry [name=face]").dispatchEvent(event);
}})()"""


def test_a_pasted_column_fills_the_rows_and_an_abandoned_draft_is_only_offered(phone):
    phone.tap("For parents", "Your spinners and boards", "Make a spinner")
    phone.read("Face")
    phone.run(PASTE.format(text=json.dumps("• chat\r\nchien\t🐷\r\n\r\n1,5\r\n")))
    assert [phone.read(f"Face{n}") for n in ("", " #2", " #3", " #4")] == [
        "chat",
        "chien",
        "🐷",
        "1,5",
    ]
    phone.tap("Save", "Edit: Our spinner")
    phone.type("Face", "lapin")
    phone.reload()
    assert phone.sees("It is not saved yet")
    assert phone.read("Face") == "lapin"
    phone.tap("Go back", "Edit: Our spinner")
    assert phone.read("Face") == "chat"
    phone.tap("Open my unsaved changes")
    assert phone.sees("It is not saved yet")
    phone.tap("Save")
    assert phone.sees("Our spinner (2) chat, chien, Pig, 1,5")


def test_a_spinner_is_made_tried_edited_removed_put_back_and_played(phone):
    phone.tap("For parents", "Your spinners and boards", "Make a spinner")
    phone.type("Name", "Ferme")
    phone.type("Face", "chat, chien")
    phone.back()
    phone.tap("Make a spinner")
    phone.type("Face #2", "poule")
    phone.reload()
    assert [phone.read(each) for each in ("Face", "Face #2")] == ["chat, chien", "poule"]
    phone.run("void (window.Math.random = () => 0.5)")  # Firefox gives scripts their own Math.
    phone.tap("Try it")
    assert phone.sees("Try it chien")
    phone.tap("Save", "Edit: Ferme")
    phone.type("Size #3", "2")
    phone.choose("Colour #3", "Pink")
    phone.tap("Add a face")
    phone.type("Face #4", "<b>'''\"{0}")
    phone.tap("Save", "Remove: Ferme", "Put back: Ferme")
    assert phone.read("Edit: Ferme", "href")
    spinner = read_file(phone.served.settings_path.parent / "boards" / "Ferme.toml")
    assert spinner.odds() == {"chat": 1, "chien": 1, "poule": 2, "<b>'''\"{0}": 1}
    assert len({face.picture.large for face in spinner.faces}) == 4
    phone.tap("Go back", "Go back", "The spinner", "Spinner: Ferme", "New game", "Spin")
    phone.sees("")
    assert phone.served.log()[-1][-1] in spinner.odds()


def test_an_edition_is_described_and_a_file_is_uploaded_but_a_photograph_is_not(phone, tmp_path):
    phone.tap("For parents", "Your spinners and boards", "Describe your Petite Sirène")
    phone.type("Symbol", "fourchette")
    phone.choose("Top", "Blue")
    phone.type("How many #2", "1")
    assert phone.sees("too few symbols")
    phone.type("How many #2", "3")
    phone.tap("Save")
    assert phone.sees("Saved. To play, open “La Petite Sirène”")
    board = read_file(phone.served.settings_path.parent / "boards" / "Our edition.toml")
    assert (board.bands["blue"], board.bands["red"], board.symbols[1].count) == ("up", "left", 3)
    assert (board.symbols[0].name, len(board.symbols[0].pixels)) == ("fourchette", 8)

    Image.new("RGB", (64, 64), "blue").save(photograph := tmp_path / "board.jpg")
    phone.upload("Or upload a board file", photograph)
    assert phone.sees("is not a text file")
    (file := tmp_path / "sea.toml").write_bytes(b"=\n" + LAGOON)
    phone.upload("Or upload a board file", file)
    assert phone.sees("sea.toml is not valid TOML")
    phone.type("The board file's text", 'spinner = [{face = "a"}, {face = "b"}]')
    phone.tap("Save")
    assert phone.read("Edit: sea", "href")


def test_history_printing_checking_a_backup_and_shutting_out(phone):
    box = phone.served
    box.start("trap", "18", names={"white": MARKUP}).play_until("over")
    phone.tap("Menu", "For parents", "Games played")
    assert phone.sees(f"Wins · Trap Surprise {MARKUP} 1")

    phone.tap("Go back", "Things to print")
    pdf = follow(phone, "Trap Surprise: board and pieces (PDF)")
    assert pdf.content.startswith(b"%PDF")
    assert "trap-surprise-board-and-pieces.pdf" in pdf.getheader("Content-Disposition")

    phone.tap("Go back", "Check the box")
    assert phone.sees("The box has found nothing wrong.")
    (box.settings_path.parent / "broken.toml").write_text("spinner = 3")
    box.app.change_settings({"boards": ["broken.toml"]})
    phone.tap("Go back", "Check the box")
    assert phone.sees("Something is wrong. The first line below says what. Your board “broken”")

    phone.tap("Go back", "Backup", "Make a backup")
    download = follow(phone, "Download the backup")
    assert download.status == 200, download.text
    backup = zipfile.ZipFile(io.BytesIO(download.content))
    assert "games.sqlite3" in backup.namelist()

    old = box.query
    phone.tap("Go back", "Other devices", "Shut the others out", "Yes")
    assert phone.sees("Done.")
    phone.tap("Go back", "Go back")
    assert (phone.sees("Play again"), box.device(old).status) == (True, 403)


def test_back_stays_on_the_site_in_a_lesson_and_a_game(phone):
    phone.tap("Trap Surprise", "On the lights", "Start")
    phone.back()
    phone.tap("Trap Surprise")
    phone.served.pause_after_a_tap = 1.5
    phone.tap("How to play")
    assert phone.sees("1 / ")
    phone.tap("Next")
    assert phone.sees("2 / ")
    assert phone.run("document.querySelector('.board svg').checkVisibility()")
    phone.served.pause_after_a_tap = None
    for text in ("On the lights", "Carry on", "to play"):
        phone.back()
        assert phone.sees(text)
