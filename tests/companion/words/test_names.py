"""Names and faces as families type them: what is accepted, shown and heard."""

import zlib

import pytest

from companion.games.board_files import read_file
from companion.games.sirene.words import a_finding
from companion.testing import SimulatedBox
from companion.wheel import gallery
from companion.words.message import say
from companion.words.names import child_name, name_problem, tidy_name
from companion.words.translator import LANGUAGES, Translator
from harness import printing, programs
from harness.voice import spoken

ENGLISH, FRENCH = Translator("en"), Translator("fr")
MERMAID = "🧜\u200d♀\ufe0f"
SAID = {
    "Marie-Charlotte": "Marie-Charlotte",
    "Оля": "Olya",
    "TOM": "Tom",
    "ÉLÉA": "Éléa",
    f"Mia {MERMAID}": "Mia",
    "ليلى": "lila",
    "نور": "nour",
    "שרה": "sarah",
    "さくら": "sakura",
    "Łucja": "Lucja",
    "Léa M.": "Léa M",
    "N'Golo 2": "N'Golo 2",
}


@pytest.mark.parametrize(("name", "said"), [*SAID.items(), ("🦄", "Rouge"), ("?!", "Rouge")])
def test_a_name_is_shown_as_typed_and_said_as_a_name(name, said):
    message = child_name(name, "", say("Red"))
    assert (FRENCH(message), FRENCH.spoken(message)) == (name, said)


def test_a_parent_s_spelling_comes_first_unless_it_says_nothing():
    assert ENGLISH.spoken(child_name("Maëlys", "Ma-é-LISSE", "Red")) == "Ma-é-Lisse"
    assert ENGLISH.spoken(child_name("Maëlys", "🦄", "Red")) == "Maëlys"


@pytest.mark.parametrize("language", LANGUAGES)
def test_pico_says_each_name_and_no_two_alike(language):
    texts = [Translator(language).spoken(child_name(name, "", "")) for name in SAID]
    sounds = {spoken(text, language) for text in texts}
    assert len(sounds) == len(SAID)
    assert min(map(len, sounds)) > 0.2 * 32_000


def test_the_box_speaks_the_transliterated_name():
    def recording(name):
        with SimulatedBox("play", "trap", "--name", f"white={name}") as box:
            box.send("wait 4")
            return zlib.crc32(box.recording())

    programs.require("pico2wave")
    assert recording("Оля") == recording("Olya") != recording("Юля")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (f" Mia\xa0 {MERMAID}\n", f"Mia {MERMAID}"),
        ("\u202aZoe\u0301\u200b\u202c", "Zoé"),
        ("a" * 23 + MERMAID, "a" * 23 + MERMAID),
        ("Ada \U0001faff", "Ada \U0001faff"),
    ],
)
def test_the_settings_and_the_command_take_the_same_names(typed, name):
    assert (tidy_name(typed), name_problem(name)) == (name, None)
    in_toml = "".join(f"\\U{ord(each):08x}" for each in typed)
    for given, settings in [(["--name", f"white={typed}"], ""), ([], f'names.white = "{in_toml}"')]:
        with SimulatedBox("play", "trap", *given, settings=settings) as box:
            assert any(line.startswith(f"{name} ") for line in box.speech)


@pytest.mark.parametrize(
    ("name", "cause"), [("a" * 25, "too long: 24"), ("A\x1bda", "cannot be shown, U.001B")]
)
def test_a_faulty_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(ValueError, match=cause):
        SimulatedBox("play", "trap", "--name", f"white={name}")
    with pytest.raises(ValueError, match=cause):
        SimulatedBox(settings=f'names.white = "{name}"'.replace("\x1b", "\\u001b"))


def spinner_file(folder, *faces):
    listed = ", ".join(f'{{face = "{face}"}}' for face in faces)
    (folder / "ours.toml").write_text(f"spinner = [{listed}]", "utf-8")
    return folder / "ours.toml"


def test_an_emoji_gets_our_picture_and_its_word(tmp_path):
    faces = read_file(spinner_file(tmp_path, "🐶", "🐈\u200d⬛", "❤\ufe0f")).faces
    assert [ENGLISH.spoken(face.label) for face in faces] == ["Dog", "Cat", "Heart"]
    assert [FRENCH(face.label) for face in faces] == ["Chien", "Chat", "Cœur"]
    drawn = [gallery.drawings()[name].rows for name in ("dog", "cat", "heart")]
    assert [" ".join(face.picture.large) for face in faces] == drawn


@pytest.mark.parametrize("language", LANGUAGES)
def test_pico_tells_any_face_from_the_others(tmp_path, language):
    names = (
        "🐶",
        "🐕",
        "chien",
        "🦄",
        "🚀",
        "1",
        "+1",
        "-1",
        "?",
        "...",
        "Кот",
        "🔴",
        "STOP",
        "stop",
    )
    faces = read_file(spinner_file(tmp_path, *names)).faces
    sounds = {spoken(Translator(language).spoken(face.label), language) for face in faces}
    assert len(sounds - {b""}) == len(names)
    assert len({faces[index].picture.large for index in (3, 4, 5)}) == 3


def test_a_dial_with_such_faces_is_printed_with_no_warning(tmp_path):
    board = spinner_file(tmp_path, "🐶", f"Mia {MERMAID}", "نور", "<b>{0}")
    settings = f'names.pink = "Mia {MERMAID}"'
    result = printing.run(tmp_path, "--board", board, tmp_path / "kit.pdf", settings=settings)
    assert (result.exit_code, result.stderr) == (0, "")
    assert printing.Kit(tmp_path / "kit.pdf").titles == ["The dial: ours"]


def test_an_edition_s_emoji_symbol_is_heard():
    assert FRENCH.spoken(a_finding("🐶")) == "le symbole Chien"


def test_an_lcd_shows_such_names_in_its_own_letters():
    settings = f'display.dialect = "serlcd"\nnames = {{white = "Mia {MERMAID}", red = "Оля"}}'
    with SimulatedBox("play", "trap", settings=settings) as box:
        assert box.screen[0].replace(">", "") == "Mia 0  Olya 0"
