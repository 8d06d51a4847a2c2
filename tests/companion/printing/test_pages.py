"""What is on the pages, and that a printer can print all of it."""

import subprocess
from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from companion.cells import cell_place
from companion.config.schema import Settings
from companion.games.kit import printouts
from companion.games.sirene.board_file import built_in_board
from companion.games.sirene.geometry import geometry_of
from companion.games.sirene.pages import sirene_card, tiling_of
from companion.games.spinner.game import DIE
from companion.games.trap import rules
from companion.games.trap.pages import trap_card
from companion.printing import palette
from companion.printing.parts import Parts
from companion.printing.pieces import TOKEN
from companion.testing import SimulatedBox
from companion.words.translator import Translator
from harness.catalogs import FOLDERS, SOURCE, said_in, translations
from harness.printing import Kit, game_pages, own_board, printed
from harness.programs import require
from harness.rig import settings_from

ONE_BUTTON_MONO = '[lights]\nbuild = "max7219"\n[buttons]\nonly_go = true'
KITS = [
    ("lagoon", "a4", "en"),
    ("reef", "letter", "fr"),
    ("lagoon", "a4", "fr", ONE_BUTTON_MONO),
    ("lagoon", "letter", "fr", 'lights.build = "sense-hat"'),
]
MARGIN = 8


def assert_nothing_in_the_margins(kit):
    folder = kit.path.parent
    dots = ["-r", "50.8"]  # Two to a millimetre.
    subprocess.run([require("pdftoppm"), *dots, "-gray", kit.path, folder / "page"], check=True)
    pictures = sorted(folder.glob("page-*.pgm"))
    assert len(pictures) == len(kit.pages)
    for path, page in zip(pictures, kit.pages, strict=True):
        with Image.open(path) as picture:
            left, top, right, bottom = (dot / 2 for dot in ImageChops.invert(picture).getbbox())
        assert min(left, top, page.size[0] - right, page.size[1] - bottom) >= MARGIN, path.name


@pytest.mark.parametrize(("which", "size"), [(KITS[0], (210, 297)), (KITS[1], (215.9, 279.4))])
def test_every_page_has_the_size_of_the_paper(kit, which, size):
    assert {tuple(round(side, 1) for side in page.size) for page in kit(*which).pages} == {size}


def test_the_pages_come_in_order(kit):
    assert kit().titles == [
        "La Petite Sirène: lagoon",
        "The 45 tokens",
        "Mermaids and mats",
        "The lid",
        "Trap Surprise",
        "La Petite Sirène",
        "Trap Surprise: the board",
        "Trap Surprise: the 25 traps",
        "Trap Surprise: the pawns",
    ]


@pytest.mark.parametrize("which", KITS)
def test_nothing_lies_where_a_printer_cannot_reach(kit, which):
    assert_nothing_in_the_margins(kit(*which))


@pytest.mark.parametrize("which", KITS)
def test_no_text_has_had_to_shrink_out_of_sight(kit, which):
    assert min(word.size for page in kit(*which).pages for word in page.words) >= 7


@pytest.mark.parametrize("which", KITS[1:])
def test_a_french_kit_has_no_english_in_it(kit, which):
    files = [*SOURCE.glob("printing/*.py"), *SOURCE.glob("games/*/pages.py")]
    known = {english: text for each in FOLDERS for english, text in translations(each).items()}
    french = {english: known[english] for path in files for english in said_in(path)}
    text = " ".join(page.text for page in kit(*which).pages)
    assert [english for english in french if french[english] != english and english in text] == []
    assert "Un de tes pions ? Prends-le, et rejoue." in text
    assert "couronne" in text


@pytest.mark.parametrize("which", KITS[:2])
def test_the_board_has_its_files_squares_and_bubbles_each_in_its_named_place(kit, which):
    board = built_in_board(which[0])
    geometry, cell = geometry_of(board.rows), tiling_of(board).cell
    squares, bubbles = set(), set()
    for page in kit(*which).pages[: len(tiling_of(board).columns)]:
        (sea,) = (shape for shape in page.shapes if shape.fill == palette.WATER)
        names = [word for word in page.words if sea.holds(word.start)]
        places = {
            word.text: ((word.start[0] - sea.x) // cell, (word.start[1] - sea.y) // cell)
            for word in names
        }
        shifts = {
            (cell_place(name)[0] - x, cell_place(name)[1] - y) for name, (x, y) in places.items()
        }
        assert len(shifts) == 1
        named = {place: name for name, place in places.items()}
        for found, side in ((squares, cell - 1), (bubbles, cell * 0.7)):
            centres = (shape.centre for shape in page.squares(side) if sea.holds(shape.centre))
            found |= {named[(x - sea.x) // cell, (y - sea.y) // cell] for x, y in centres}
    assert (squares, bubbles) == (set(geometry.squares), set(geometry.bubbles))


def test_bands_follow_the_board_file_and_the_buttons_keep_their_colours(tmp_path):
    def left_right_up_down(shapes):
        faces = {palette.NAMED[face]: face for face in ("red", "green", "yellow", "blue")}
        at = {faces[shape.fill]: shape.centre for shape in shapes if shape.fill in faces}
        across, down = (sorted(at, key=lambda face, i=i: at[face][i]) for i in (0, 1))
        return [*across[::3], *down[::3]]

    swapped = ('red = "up"', 'red = "left"'), ('blue = "left"', 'blue = "up"')
    kit = printed(tmp_path, "--board", own_board(tmp_path, *swapped))
    bands = [shape for shape in kit.pages[0].shapes if max(shape.width, shape.height) > 170]
    buttons = kit.titled("The lid")[0].squares(30)
    assert left_right_up_down(bands) == ["red", "green", "blue", "yellow"]
    assert left_right_up_down(buttons) == ["blue", "green", "red", "yellow"]


def test_the_tokens_are_the_boards_mix_with_backs_all_alike(kit):
    (page,) = kit().titled("The 45 tokens")
    mix = built_in_board("lagoon").tokens()
    words = page.text.lower().replace("animal", "fauna").split()
    assert Counter(word for word in words if word in mix) == mix
    frames = page.squares(TOKEN - 1.8)
    assert Counter(frame.fill for frame in frames) == {
        palette.NAMED["green"]: 23,
        palette.NAMED["red"]: 16,
        palette.BLACK: 6,
        palette.SEA: 45,
    }
    backs = {
        tuple(
            (round(shape.x - back.x), round(shape.y - back.y), shape.fill)
            for shape in page.shapes
            if back.holds(shape.centre)
        )
        for back in frames
        if back.fill == palette.SEA
    }
    assert len(backs) == 1


def test_a_board_of_any_size_fits_four_sheets_and_has_room_for_its_tokens():
    for width, height in product(range(2, 17), range(1, 17)):
        rows = ("SP".ljust(width, "."), *["." * width] * (height - 1))
        tiling = tiling_of(replace(built_in_board("lagoon"), rows=rows))
        assert tiling.cell > TOKEN
        assert [x for sheet in tiling.columns for x in sheet] == list(range(width))
        assert [y for sheet in tiling.rows for y in sheet] == list(range(height))
        assert max(len(tiling.columns), len(tiling.rows)) <= 2


def test_the_largest_board_is_printed_whole(tmp_path):
    board = own_board(tmp_path, rows=["S" + "*" * 15, *["*" * 16] * 14, "*" * 15 + "P"])
    kit = game_pages(board, "letter")
    names = " ".join(page.text for page in kit.titled("La Petite Sirène: own")).split()
    assert set(names) >= {f"{x}{y}" for x in "abcdefghijklmnop" for y in range(1, 17)}
    assert sum(page.text.count("animal") for page in kit.titled("The 254 tokens")) == 232
    assert_nothing_in_the_margins(kit)


def test_the_cards_lead_with_score_only_and_put_each_finding_on_its_button(kit):
    def reports(card):
        assert card.text.index("On your own board") < card.text.index("How to play")
        faces = {shade: face for face, shade in palette.NAMED.items()}
        buttons = sorted(shape for shape in card.squares(12) if shape.fill in faces)
        (row,) = {round(button.centre[1]) for button in buttons}
        text = " ".join(word.text for word in card.words if 5 < word.start[1] - row < 14)
        return [faces[button.fill] for button in buttons], " ".join(text.split())

    trap, sirene = kit().pages[4:6]
    assert reports(trap) == (["red", "yellow", "blue"], "a red pawn a white pawn nothing")
    assert reports(sirene) == (
        ["red", "green", "yellow", "blue"],
        "symbol the prince animal blocked Ursula nothing to keep",
    )


def test_a_sense_hat_gets_a_cover_and_cards_about_its_stick(kit):
    hat = kit(*KITS[3])
    assert hat.titles[3].endswith("Sense HAT")
    assert all("manette" in card.text for card in hat.pages[4:6])
    assert not any("bouton" in card.text for card in hat.pages[4:6])
    colours = {shape.fill for card in hat.pages[4:6] for shape in card.shapes}
    assert colours.isdisjoint(palette.BUTTONS.values())


def test_a_pads_card_names_the_pad_and_shows_what_the_box_shows_while_it_waits(tmp_path):
    settings = 'buttons.wired = false\nusb.go = "key 288 on Pad"'
    parts = Parts.of(settings_from(settings))
    (tmp_path / "card.pdf").write_bytes(printouts(None, parts)[1].pdf("a4", Translator("en")))
    (page,) = Kit(tmp_path / "card.pdf").pages
    assert "Press the pad's button" in page.text
    assert "big button" not in page.text
    assert "Hold for three seconds" in page.text
    with SimulatedBox("play", "trap", "--score-only", "--first", "red") as box:
        for found in ["red"] * 7 + ["white"] * 4 + ["empty"]:  # The card's score, with Red to play.
            box.send(f"pick {found}")
        box.send("wait 5000")
        lit = [led != "000000" for row in box.now["matrix"] for led in row]
    assert list(map(bool, trap_card(parts).legend.leds)) == lit


def test_trap_surprise_has_a_trap_and_a_token_for_each_cell_and_each_hides_the_next(kit):
    board, traps, pawns = kit().titled("Trap Surprise: ")
    cells = [shape for shape in board.squares(30.4) if shape.fill == palette.SAND]
    strips = [shape for shape in traps.sized(27, 45) if shape.fill]
    handles = [shape for shape in traps.sized(27, 18) if shape.fill]
    assert len(cells) == len(strips) == len(handles) == 25
    assert TOKEN + 4 < strips[0].height - handles[0].height < cells[0].width
    faces = Counter(frame.fill for frame in pawns.squares(TOKEN - 1.8))
    red, blank = palette.NAMED["red"], palette.NAMED["silver"]
    assert faces == {palette.GREY: 12, red: 12, blank: 1, palette.SEA: 25}
    assert len([place for place in pawns.squares(TOKEN) if place.fill == palette.WHITE]) == 24


def test_moving_one_trap_onto_the_hole_leaves_the_board_as_a_push_does():
    position = rules.start(rules.Options()).after("white")[0].after("c3")[0].after("red")[0]
    pushes = position.ask().answers
    assert set(pushes) == {"a3", "b3", "d3", "e3", "c1", "c2", "c4", "c5"}
    assert [position.after(cell)[0].hole for cell in pushes] == list(pushes)


def test_each_game_lists_only_its_own_pages_under_names_that_say_so(tmp_path):
    def names(file, settings="", language="en"):
        found = printouts(file, Parts.of(settings_from(settings)))
        return [each.file_name(Translator(language)) for each in found]

    assert names(None, 'lights.build = "sense-hat"') == [
        "trap-surprise-board-and-pieces.pdf",
        "trap-surprise-rule-card.pdf",
        "cover-for-a-pi-with-a-sense-hat.pdf",
    ]
    odd = replace(built_in_board("reef"), name='../"Été" 貝')
    assert names(odd, language="fr")[0] == "la-petite-sirene-ete-bei-plateau-et-pieces.pdf"
    assert (names(DIE), names(DIE, "ring.size = 0")) == (["the-dial-die.pdf"], [])
    card = printouts(None, Parts.of(Settings()))[1]
    (tmp_path / "card.pdf").write_bytes(card.pdf("a4", Translator("en")))
    assert Kit(tmp_path / "card.pdf").titles == ["Trap Surprise"]


def test_an_edition_with_more_tokens_than_the_lagoon_holds_is_printed_with_no_board(tmp_path):
    rows = "\n".join(["PPPPPPPP"] * 8)
    (tmp_path / "big.toml").write_text(
        f'symbols = [{{name="fork", count=60, picture="""{rows}"""}}]'
    )
    kit = game_pages(tmp_path / "big.toml")
    tokens = kit.titled("The 66 tokens")
    assert kit.titles[0] == "The 66 tokens"
    assert sum(page.text.count("fork") for page in tokens) == 60
    pixels = Counter(pixel.fill for page in tokens for pixel in page.squares(1.31))
    assert pixels.most_common(1)[0][1] == 60 * 64


@pytest.mark.parametrize("ring", [0, 8, 13, 24, 100])
@pytest.mark.parametrize(
    ("matrix", "monochrome"),
    [(0, False), (5, False), (8, False), (16, False), (8, True), (16, True)],
)
def test_the_cards_show_the_boxs_own_matrix_and_ring(matrix, monochrome, ring):
    parts = replace(Parts.of(Settings()), matrix_size=matrix, ring_size=ring, monochrome=monochrome)
    cards = trap_card(parts), sirene_card(built_in_board("reef"), parts)
    for card, side in zip(cards, (matrix or 8, max(matrix, 8)), strict=True):
        assert {len(each.leds) for each in card.examples if not each.on_the_ring} == {side**2}
        assert {len(each.leds) for each in card.examples if each.on_the_ring} == {ring} - {0}


def test_the_cards_speak_only_of_the_lights_and_buttons_that_the_box_has(kit):
    usual, small = (" ".join(page.text for page in kit(*k).pages[-5:-3]) for k in KITS[1:3])
    for words in ("boutons de couleur", "verte"):
        assert words in usual
        assert words not in small
    assert "Appui de trois secondes" in small
