"""Renaming and merging children from phones, and what becomes of the text that a family types."""

import json
from contextlib import closing
from dataclasses import replace
from unittest.mock import Mock
from urllib.parse import urlencode

import pytest

from companion.config.schema import Display
from companion.outputs.audio.output import SpeakerOutput
from companion.outputs.serial_display import SerialDisplay
from companion.web import server
from companion.web.parents.children import Children
from harness import printing
from harness.displays import open_display
from harness.rig import ENGLISH
from harness.web.chromium import PHONE
from harness.web.phones import SMALL, ChromiumPhone
from harness.web.served import JSON

MERMAID = "🧜\u200d♀\ufe0f"


@pytest.fixture
def speaker(monkeypatch):
    """Notes the text that would go to the voice."""
    output = Mock(spec=SpeakerOutput, current="a card", said=[])
    output.play_test.side_effect = lambda words: output.said.append(ENGLISH.spoken(words))
    monkeypatch.setattr(
        server, "Children", lambda context, *rest: Children(replace(context, speaker=output), *rest)
    )
    return output


@pytest.fixture
def box(serve, speaker):
    return serve().start("trap", names={"white": "Tomm", "red": "Ana"})


@pytest.fixture
def phone_at(box, visit):
    def phone_at(topic="names"):
        page = visit(box.link, PHONE | {"viewport": SMALL})
        page.goto(f"{box.link}parents#{topic}")
        return ChromiumPhone(box, page)

    return phone_at


def win_as(box, name):
    box.start("trap", "18", names={"white": name, "red": "Ana"}).play_until("over")
    assert box.match.winner == "white"


def edit(phone, name):
    phone.tap(f"Edit: {name}")
    phone.read("Said as (optional)")  # The list has a "First name" too.


def children(box):
    return [(each.name, each.said_as) for each in box.store.roster.children]


def test_two_phones_edit_one_child_and_neither_undoes_the_other(box, phone_at, speaker):
    one, other = phone_at(), phone_at()
    for phone in (one, other):
        edit(phone, "Tomm")
    one.type("First name", "ANA")
    one.tap("Save")
    assert one.sees("Ana is in the list already")
    one.type("First name", "Thomas")
    other.type("Said as (optional)", "TOH-ma")
    other.tap("Hear it")
    assert other.sees("Listen to the box.")
    assert (speaker.said, children(box)[0]) == (["Toh-ma"], ("Tomm", ""))
    for phone in (one, other):
        phone.tap("Save")
        assert phone.sees("Done.")
    assert other.read("First name") == "Thomas"
    assert children(box) == [("Thomas", "TOH-ma"), ("Ana", "")]
    player = box.moment.view.hands[0].player
    assert (ENGLISH(player), ENGLISH.spoken(player)) == ("Thomas", "Toh-ma")


def test_two_phones_merge_a_pair_in_opposite_ways_and_one_child_has_all_the_wins(box, phone_at):
    for name in ("Tomm", "Tom"):
        win_as(box, name)
    one, other, outdated = phone_at(), phone_at(), phone_at()
    outdated.read("Remove: Tomm")
    for phone, kept, merged in [(one, "Tom", "Tomm"), (other, "Tomm", "Tom")]:
        phone.tap(f"Edit: {kept}")
        phone.choose("The same child as", merged)
    one.tap("Merge", "No")
    assert len(children(box)) == 3
    for phone in (one, other):
        phone.tap("Merge")
    assert one.sees("Give the games and wins of Tomm to Tom")
    one.tap("Yes")
    assert one.sees("Done.")
    other.tap("Yes")
    outdated.tap("Remove: Tomm")
    for phone in (other, outdated):
        assert phone.sees("That child has been merged with Tom.")
    assert children(box) == [("Ana", ""), ("Tom", "")]
    other.tap("Go back", "Go back", "Games played")
    assert other.sees("Wins · Trap Surprise Tom 2")
    assert other.sees("Tom, Ana On the lights Tom wins!")


def test_a_removed_child_s_wins_can_be_given_to_another(box, phone_at):
    win_as(box, "Tomm")
    phone = phone_at()
    phone.tap("Remove: Tomm")
    phone.type("First name", "Tom")
    phone.tap("Add", "Edit: Tom")
    phone.choose("The same child as", "Tomm (removed)")
    phone.tap("Merge", "Yes", "Go back", "Go back", "Games played")
    assert phone.sees("Wins · Trap Surprise Tom 1")


def test_a_name_that_cannot_be_heard_gets_the_reason(box, speaker):
    def refusal(**spelling):
        return box.request("POST", "/parents/children/say", json.dumps(spelling), JSON).text

    assert "will say the colour" in refusal(name="🦄")
    assert "cannot be shown, U+001B" in refusal(name="Ada", said_as="\x1b[2J")
    speaker.has_a_voice.return_value = False
    assert "cannot speak now" in refusal(name="Ada")
    speaker.current, speaker.cards.return_value = None, []
    assert "finds no speaker" in refusal(name="Ada")
    assert speaker.said == []


TYPED = {  # As the page shows it, as the voice is given it, and a part of it on an LCD.
    "<img src=x>&lt;": ("<img src=x>&lt;", "img src x lt", "<img"),
    "{0}{name}$body": ("{0}{name}$body", "0 name body", "{0}{name}"),
    f"Mia {MERMAID}": (f"Mia {MERMAID}", "Mia", "Mia"),
    "\u202eنور\u200b": ("نور", "nour", "nour"),
}


def test_a_typed_name_stays_text_in_the_page_the_voice_and_the_display(box, phone_at, speaker):
    phone, table = phone_at(), phone_at()
    table.open(box.link)
    edit(phone, "Tomm")
    with open_display("serlcd", (20, 4)) as lcd:
        settings = Display(dialect="serlcd", columns=20, rows=4)
        output = SerialDisplay(lcd.port, settings, ENGLISH)
        box.loop.outputs.append(box.enter_context(closing(output)))
        for typed, (shown, said, on_the_lcd) in TYPED.items():
            phone.type("First name", typed)
            phone.tap("Hear it", "Save")
            assert phone.sees(f"{shown} Done.")
            assert table.sees(shown)
            in_the_game = ENGLISH.spoken(box.moment.view.hands[0].player)
            assert (speaker.said[-1], in_the_game) == (said, said)
            lcd.wait_for(lambda lines, part=on_the_lcd: f">{part}" in " ".join(lines))
            phone.tap("Go back", "Go back", "Games played")
            assert phone.sees(f"{shown}, Ana")
            assert (phone.run("document.images.length"), table.run("document.images.length")) == (
                0,
                0,
            )
            phone.tap("Go back", "Children's names")
            edit(phone, shown)
        assert lcd.model.faults == []
    phone.type("First name", "A\x07da")
    phone.tap("Save")
    assert phone.sees("cannot be shown, U+0007")
    assert children(box)[0] == ("نور", "")


def test_an_edition_s_typed_words_stay_text_in_its_pdf(box, phone_at, tmp_path):
    """No PDF has a child's name. A board's name and its symbols do get there."""
    phone = phone_at("design/edition")
    phone.type("Name", "{0} & {nb}")
    phone.type("Symbol", "a\x1bb")
    assert phone.sees("U+001B")
    for number, symbol in enumerate(["<b>**a**", ") tj ({x}\\", "نور", "🐶"], start=1):
        phone.type(f"Symbol #{number}", symbol)
    phone.tap("Save")
    assert phone.sees("Saved.")
    query = urlencode({"board": box.settings.boards[0], "paper": "a4", "printout": "game"})
    (pdf := tmp_path / "game.pdf").write_bytes(box.request("GET", f"/parents/kit?{query}").content)
    text = " ".join(page.text for page in printing.Kit(pdf).pages)
    for printed in (
        "{0} & {nb}",
        "<b>**a**",
        ") tj ({x}\\",
        "???",
        "Dog",
    ):  # It cannot draw Arabic.
        assert printed in text
