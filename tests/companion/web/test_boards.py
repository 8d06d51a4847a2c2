"""The parents' boards: lists become faces, no version is lost, and the menu's choice follows."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from companion.view.moment import Sentence
from companion.web.parents.board_form import BoardForm, Sector, with_lists_split
from companion.web.state import StateEncoder
from companion.words.translator import Translator
from harness.web.served import JSON, get_a_token


class Page:
    def __init__(self, box):
        self.box, self.token = box, get_a_token(box)
        self.folder = box.settings_path.parent / "boards"

    def get(self, path, **values):
        return json.loads(self.box.request("GET", f"/parents/{path}?{urlencode(values)}").text)

    def post(self, path, body, **values):
        address = f"/parents/{path}?{urlencode(values)}"
        response = self.box.request("POST", address, json.dumps(body), JSON | self.token)
        assert response.status == 200, response.text
        self.box.play_taps()

    def save(self, name, faces, editing=None):
        since = {}
        if editing:
            entry = f"boards/{editing}.toml"
            since = {"entry": entry, "version": self.get("boards/open", entry=entry)["version"]}
        form = {"kind": "spinner", "name": name, "spinner": [{"face": faces}]}
        self.post("boards/form", form, **since)

    def in_the_menu(self):
        own = self.get("boards")["own"]
        return {each["name"]: "".join(s["label"] for s in each["sectors"]) for each in own}


@pytest.fixture
def page(serve, tmp_path):
    return Page(serve("# Ours.\n", data=tmp_path / "box").start("trap"))


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("chat\r\nchien\r\npoule\r\n", "chat|chien|poule"),
        ("chat\tchien\tpoule\n", "chat|chien|poule"),
        ("1,2,3", "1|2|3"),
        ("1,2", "1|2"),
        ("1,5; 2,5;3", "1,5|2,5|3"),
        ("1,5, cat,2,", "1,5|cat|2"),
    ],
)
def test_a_list_in_one_field_becomes_faces(typed, faces):
    form = with_lists_split(BoardForm("spinner", "Ours", [Sector(typed), Sector()]))
    assert "|".join(each.face.strip() for each in form.spinner) == faces


def test_every_removed_and_replaced_board_can_be_put_back(page):
    page.save("Ours", "a,b")
    (page.folder / "Ours.toml.old").write_text('spinner = [{face = "y"}, {face = "z"}]')  # 0.3.0's.
    page.post("boards/remove", "boards/Ours.toml")
    page.save("Ours", "c,d")
    page.save("Ours", "e,f", editing="Ours")
    page.save("Ours", "g,h", editing="Ours")
    removed = page.get("boards")["removed"]
    assert sorted(each["holds"] for each in removed) == ["a, b", "c, d", "e, f", "y, z"]
    for each in removed:
        page.post("boards/put-back", each["id"])
    assert sorted(page.in_the_menu().values()) == ["ab", "cd", "ef", "gh", "yz"]
    assert (page.in_the_menu()["Ours"], page.get("boards")["removed"]) == ("gh", [])


def test_a_renamed_board_stays_the_menu_s_choice(page):
    page.save("Farm", "a,b")
    preferences = page.box.table.preferences
    preferences.save(preferences.current.with_picks("spinner", {"board": "own:Farm"}))
    page.save("Lagoon", "a,b", editing="Farm")  # A built-in board has this name.
    assert preferences.current.picks["spinner"] == {"board": "own:Lagoon (2)"}
    page.save("Zoo", "a,b", editing="Lagoon")
    assert preferences.current.picks["spinner"] == {"board": "own:Zoo"}


def test_a_page_shows_a_name_as_typed_and_is_given_it_as_said(serve, visit):
    mia = "<b>Мия 🧜\u200d♀\ufe0f"
    box = serve(f'names.white = "{mia}"\nnames.red = "{mia} 2"').start("trap")
    expect(visit(box.link).locator("body")).to_contain_text(mia)
    spoken = (Sentence(1, box.moment.view.hands[0].player),)
    assert b'"b Miya"' in StateEncoder(Translator("en")).parts(box.moment, spoken)["speech"]
