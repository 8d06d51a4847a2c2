"""`companion print` with odd names, bad paths and bad sizes."""

import errno
import os
import subprocess

import pytest

from companion.printing.paper import Paper
from companion.words.translator import Translator
from harness.printing import Kit, game_pages, own_board, printed, run
from harness.programs import require


def test_names_from_a_file_stay_text(tmp_path):
    names = {"shell": "{nb} {count}", "pearl": "**a** __b__", "star": r") Tj (\\", "crown": "Ёж Ωé"}
    board = own_board(tmp_path, *((f'"{old}"', f"'{new}'") for old, new in names.items()))
    kit = game_pages(board.rename(tmp_path / "{board} %s.toml"))
    assert kit.titles[0] == "La Petite Sirène: {board} %s"
    assert [kit.pages[1].text.count(name) for name in names.values()] == [4] * 4
    assert all(name in kit.pages[2].text for name in names.values())


def test_letters_that_cannot_be_printed_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.printing.paper.system_font", lambda letter: None)
    board = own_board(tmp_path, ('"shell"', '"貝 shell"'))
    result = run(tmp_path, "--board", board, tmp_path / "kit.pdf")
    assert result.stderr == "These letters cannot be printed, and show as ?: 貝\n"
    assert result.stdout.endswith("kit.pdf: 9 pages. Print at 100%, on one side.\n")
    assert Kit(tmp_path / "kit.pdf").pages[1].text.count("? shell") == 4


def test_a_letter_is_borrowed_from_the_system_unless_it_would_be_misspelt(tmp_path):
    if not subprocess.check_output([require("fc-list"), ":charset=265e"]):
        pytest.skip("no font here has a chess knight")
    paper = Paper("a4", Translator("en"))
    paper.page("♞ ש", "")
    (tmp_path / "kit.pdf").write_bytes(paper.to_bytes())
    assert Kit(tmp_path / "kit.pdf").pages[0].text.startswith("♞ ?")


def test_the_smallest_game_is_printed(tmp_path):
    board = tmp_path / "tiny.toml"
    board.write_text(
        'map = "PS**."\nsymbols = [{name = "star", count = 2}]\ntokens = {fauna = 0, ursula = 0}\n'
        'spinner = [{face = "red"}, {face = "green"}, {face = "yellow"}, {face = "blue"}]\n'
        'bands = {red = "up", green = "right", yellow = "down", blue = "left"}'
    )
    kit = printed(tmp_path, "--board", board, settings="[matrix]\nsize = 5")
    assert kit.titles[1] == "The 2 tokens"
    assert "For up to 2 players" in kit.pages[5].text
    assert "This game needs 8×8 lights" in kit.pages[5].text


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["."], "is a folder. Name a file"),
        (["nowhere/kit.pdf"], "There is no folder nowhere."),
        (["notes.txt"], "notes.txt exists and is not a PDF."),
        (["notes.txt/kit.pdf"], "There is no folder notes.txt."),
        (["x" * 300], "The PDF cannot go to"),
        (["--board", "atlantis", "kit.pdf"], "There is no board atlantis."),
        (["--board", "notes.txt", "kit.pdf"], "not valid TOML"),
        (["--led-pitch", "22", "kit.pdf"], "--led-pitch must be from 2 to 21 millimetres."),
        (["--led-pitch", "nan", "kit.pdf"], "--led-pitch must be from"),
        (["--ring-diameter", "0", "kit.pdf"], "--ring-diameter must be from 20 to 1000"),
        (["--lang", "fr", "notes.txt"], "notes.txt existe et n'est pas un PDF."),
    ],
)
def test_a_mistake_is_named_and_touches_no_file(tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("My notes")
    result = run(tmp_path, *arguments)
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"notes.txt", "settings.toml"}
    assert (tmp_path / "notes.txt").read_text() == "My notes"


def test_an_old_pdf_is_replaced_through_its_link(tmp_path):
    (tmp_path / "old.pdf").write_bytes(b"%PDF-old")
    (tmp_path / "kit.pdf").symlink_to("old.pdf")
    assert len(printed(tmp_path, "--board", "die").pages) == 1
    assert (tmp_path / "kit.pdf").is_symlink()


def test_a_full_disk_leaves_the_old_pdf_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    (tmp_path / "kit.pdf").write_bytes(b"%PDF-old")
    result = run(tmp_path, "--board", "die", tmp_path / "kit.pdf")
    assert result.exit_code == 2
    assert "No space left on device" in result.stderr
    assert (tmp_path / "kit.pdf").read_bytes() == b"%PDF-old"
    assert {path.name for path in tmp_path.iterdir()} == {"kit.pdf", "settings.toml"}
