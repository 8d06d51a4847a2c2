"""The parents' requests, against a box whose files are in a temporary folder."""

import io
import json
import zipfile
from dataclasses import replace
from unittest.mock import Mock
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.requests import Request

from companion.games import board_files
from companion.games.board_files import file_name
from companion.outputs.audio.alsa import Speaker
from companion.outputs.audio.output import SpeakerOutput
from companion.web import access, limits, server
from companion.web.parents import board_form, reports, routes
from companion.web.parents.settings import SettingsForm
from harness.rig import ENGLISH
from harness.saves import full_disk
from harness.web.served import JSON, LAGOON, get_a_token

FILE = {"Content-Type": "application/octet-stream"}
CHANGES = ["settings", "boards", "boards/remove", "backup", "restore", "shut-out"]
CHANGES += ["children/rename", "children/merge"]
CHANGES += ["children", "children/remove", "boards/form", "boards/put-back", "backup/link"]
CHANGES += ["wifi", "wifi/search", "wifi/forget"]
COIN = {"kind": "spinner", "name": "Coin", "spinner": [{"face": "heads"}, {"face": "tails"}]}
READINGS = ["settings", "boards", "history", "history/1", "checks", "devices", "kit", "children"]


@pytest.fixture
def box(serve, tmp_path):
    settings = "# Ours.\n[sound]\nvolume = 0.5  # Granny sleeps.\n"
    return serve(settings, data=tmp_path / "box").start("trap")


def get(box, path, **values):
    return json.loads(box.request("GET", f"/parents/{path}{box.query}&{urlencode(values)}").text)


def post(box, path, body=(), headers=None, **values):
    kind, body = (FILE, body) if isinstance(body, bytes) else (JSON, json.dumps(body))
    target = f"/parents/{path}{box.query}&{urlencode(values)}"
    response = box.request("POST", target, body, kind | (headers or {}))
    box.settle()
    return response


def files(box):
    folder = box.settings_path.parent
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


@pytest.mark.usefixtures("from_a_phone")
class TestFromAPhone:
    def test_without_the_key_nothing_is_read_or_asked(self, box):
        assert {box.request("GET", f"/parents/{path}").status for path in READINGS} == {403}
        assert box.ask_approval("/parents/pass").status == 403
        assert box.taps.empty()

    def test_a_change_takes_a_hold_which_lasts_a_while(self, box, monkeypatch):
        for headers in ({}, {"Parents-Pass": "a guess"}):
            assert {post(box, path, {}, headers).status for path in CHANGES} == {401}
        granted = get_a_token(box)
        assert post(box, "settings", {"volume": 1}, granted).status == 200
        assert post(box, "backup", {}, granted | {"Origin": "http://a.example"}).status == 403
        assert box.ask == "cell"
        monkeypatch.setattr(limits, "TOKEN_SECONDS", 0)
        assert post(box, "settings", {"volume": 1}, get_a_token(box)).status == 401

    def test_shutting_out_ends_streams_keys_and_passes_for_good(self, serve, tmp_path):
        box = serve(data=tmp_path).start("trap")
        old, granted = box.query, get_a_token(box)
        other = box.device(old)
        key = json.loads(post(box, "shut-out", {}, granted).text)
        other.response.read()  # It would time out if the stream went on.
        assert (box.device(old).status, box.device(f"?key={key}").status) == (403, 200)
        assert post(box, "backup", {}, granted).status == 401
        box.close()
        assert serve(data=tmp_path).query == f"?key={key}"


@pytest.mark.parametrize(
    ("client", "headers", "own"),
    [
        ("127.0.0.1", [], True),
        ("192.168.1.20", [], True),
        ("192.168.1.21", [], False),
        ("::ffff:192.168.1.21", [], False),
        ("127.0.0.1", [(b"x-forwarded-for", b"192.168.1.21")], False),
    ],
)
def test_the_tables_own_machine_is_known_by_its_address(client, headers, own):
    ends = {"client": (client, 1), "server": ("192.168.1.20", 8765)}
    assert access.from_own_machine(Request({"type": "http", "headers": headers, **ends})) == own


def test_settings_take_effect_at_once_and_keep_the_comments(box):
    device, names = box.device(), {"white": " Zoé ", "red": "<b>{0}"}
    patch = {"names": names, "language": "fr", "volume": 0.2, "brightness": 0.1, "pace": "quick"}
    assert post(box, "settings", patch).status == 200
    box.play_tap()
    state, status = device.catch_up(box.moment), box.moment.status
    assert [hand["player"] for hand in state["hands"]] == ["Zoé", "<b>{0}"]
    assert (state["language"], status.volume, status.pace) == ("fr", 0.2, "quick")
    box.look()
    assert box.app.lights.wiring.brightness == 0.1
    assert "# Ours.\n" in box.settings_path.read_text()
    assert "volume = 0.2  # Granny sleeps." in box.settings_path.read_text()
    limits = {"brightest": pytest.approx(0.195, abs=0.001), "longest_name": 24}
    assert (get(box, "settings") | {"names": names}).items() >= (patch | limits).items()
    post(box, "settings", {"names": {"red": ""}})
    assert [hand["player"] for hand in device.catch_up(box.moment)["hands"]] == ["Zoé", "Rouge"]


@pytest.mark.parametrize(
    ("patch", "status", "cause"),
    [
        ({"names": {"red": "x" * 25}, "volume": 1}, 422, "24 letters at most"),
        ({"volume": 2, "pace": "slow"}, 422, "from 0 to 1"),
        ({"language": "de"}, 422, "one of en, fr"),
        ({"boards": ["any file"]}, 400, ""),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(box, patch, status, cause):
    before, response = files(box), post(box, "settings", patch)
    assert (response.status, cause in response.text) == (status, True)
    assert (files(box), box.taps.empty()) == (before, True)


def test_two_phones_do_not_undo_each_other(box):
    for name in ("Zoé", "Léo"):  # Neither has seen the other's.
        assert post(box, "children", name).status == 200
    box.play_taps()
    assert [each["name"] for each in get(box, "children")] == ["Zoé", "Léo"]

    post(box, "boards/form", COIN)
    assert "already" in post(box, "boards/form", COIN).text
    opened = get(box, "boards/open", entry="boards/Coin.toml")
    since = {"entry": "boards/Coin.toml", "version": opened["version"]}
    first, second = (COIN | {"spinner": [*COIN["spinner"], {"face": each}]} for each in "xy")
    assert post(box, "boards/form", first, **since).status == 200
    before = files(box)
    assert "Another phone" in post(box, "boards/form", second, **since).text
    assert files(box) == before
    post(box, "boards/form", second | {"name": "Mine"}, **since)
    assert [each["name"] for each in get(box, "boards")["own"]] == ["Coin", "Mine"]


def test_a_name_in_the_settings_is_one_of_the_children_and_can_be_removed(serve):
    box = serve('names.red = "Zoé"').start("trap")
    assert "Zoé is in the list already" in post(box, "children", " ZOE ").text
    (child,) = get(box, "children")
    post(box, "children/rename", {"id": child["id"], "name": "Zoë-Lou"})
    post(box, "children/remove", child["id"])
    box.play_taps()
    assert (get(box, "children"), box.settings.names) == ([], {})


def test_a_board_from_another_folder_can_be_removed_and_put_back(box, tmp_path):
    (path := tmp_path / "sea.toml").write_bytes(LAGOON)
    box.app.change_settings({"boards": [str(path)]})
    assert get(box, "boards/open", entry=path)["form"] is None  # Its comments would be lost.
    post(box, "boards/remove", str(path))
    assert [each["name"] for each in get(box, "boards")["removed"]] == ["sea"]
    post(box, "boards/put-back", "sea")
    assert [each.read_bytes() for each in box.app.settings.board_files] == [LAGOON]


def test_any_words_typed_in_the_form_come_back_as_they_were():
    words = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=16)

    @settings(derandomize=True, max_examples=40, deadline=None, database=None)
    @given(st.lists(words | st.just("cat"), min_size=2, max_size=4))
    def check(faces):
        form = board_form.BoardForm("spinner", "Ours", list(map(board_form.Sector, faces)))
        assert board_form.from_text(board_form.to_text(form), "Ours") == form

    check()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "a/b"}, "no slash"),
        ({"name": "x" * 33}, "1 to 32 letters"),
        ({"spinner": [{"face": "a"}, {"face": " "}]}, "at least two"),
        ({"spinner": [{"face": "a"}, {"face": "b" * 17}]}, "too long"),
        ({"spinner": [{"face": "a"}, {"face": "b", "weight": 0}]}, "size from"),
        ({"kind": "edition"}, "one symbol"),
    ],
)
def test_a_slip_in_the_form_is_named_and_nothing_is_cut(box, change, cause):
    before = files(box)
    assert cause in post(box, "boards/form", COIN | change).text
    assert files(box) == before


def test_every_picture_of_the_form_can_be_used(box):
    pictures = get(box, "boards/form")["choices"]["pictures"]
    form = COIN | {
        "spinner": [{"face": f"{n}", "picture": each} for n, each in enumerate(pictures)]
    }
    sectors = json.loads(post(box, "boards/preview", form).text)["sectors"]
    assert len({str(each["picture"]) for each in sectors}) == len(pictures) == 12


def test_the_checks_read_the_settings_as_the_next_start_will(box):
    for text, verdict in (('language = "en"', "fine"), ("[[[", "fault")):
        box.app.settings.file.write_text(text)
        assert {each["topic"]: each["verdict"] for each in get(box, "checks")}[
            "Settings"
        ] == verdict


def test_the_checks_answer_even_if_one_of_them_fails(box, monkeypatch):
    monkeypatch.setattr(type(box.app.options), "misnamed_settings", property(lambda _: 1 / 0))
    verdicts = {each["topic"]: each["verdict"] for each in get(box, "checks")}
    assert (verdicts["Other checks"], verdicts["Saving games"]) == ("note", "fine")


def test_a_backups_link_needs_its_own_token(box):
    token = json.loads(post(box, "backup/link", {}).text)
    asked = (box.request("GET", f"/parents/backup?token={each}") for each in ("", "a", token))
    assert [each.status for each in asked] == [401, 401, 200]


def test_a_board_is_added_to_the_menu_replaced_and_removed(box):
    def offered():
        box.open_menu()
        box.pick("sirene")
        labels = set()
        for _ in range(6):
            box.pick("board")
            labels.add(ENGLISH(box.moment.view.prompt.option("board").label))
        box.press("back")
        box.pick("carry-on")
        return "Board: Mer d'été" in labels

    for content in (LAGOON, LAGOON + b"# Again.\n"):
        assert post(box, "boards", content, name="../../Mer d'été.toml.txt").status == 200
    folder = box.settings_path.parent / "boards"
    assert sorted(path.name for path in folder.iterdir()) == [
        "Mer d'été (2).toml",
        "Mer d'été.toml",
    ]
    assert offered()
    (own,) = get(box, "boards")["own"]
    post(box, "boards/remove", own["entry"])
    assert not offered()
    assert (folder / "Mer d'été.toml").exists()


@pytest.mark.parametrize(
    ("uploaded", "kept"),
    [("C:\\a\\b.TOML", "b.toml"), ("..", "board.toml"), ("a\0\n", "a.toml"), ("é" * 99, None)],
)
def test_an_uploads_name_is_only_a_name(uploaded, kept):
    assert file_name(uploaded) == (kept or "é" * 32 + ".toml")


def test_a_faulty_or_huge_board_or_one_too_many_is_refused(box, monkeypatch):
    before, faulty = files(box), LAGOON.replace(b"fauna =", b"fuana =")
    examined = json.loads(post(box, "boards/check", faulty, name="sea.toml").text)
    assert examined["fault"].startswith("sea.toml: ")
    assert "Did you mean fauna?" in examined["fault"]
    assert post(box, "boards", faulty, name="sea.toml").text == examined["fault"]
    assert "over 64 KB" in post(box, "boards", b"#" * 70_000, name="sea.toml").text
    monkeypatch.setattr(board_files, "MAX_BOARDS", 0)
    assert "Remove one" in post(box, "boards", LAGOON, name="sea.toml").text
    assert files(box) == before


def test_a_board_that_can_hardly_be_won_is_warned_of_before_it_is_added(box):
    eels = LAGOON.replace(b'"eel", weight = 1', b'"eel", weight = 300')
    examined = json.loads(post(box, "boards/check", eels, name="eels.toml").text)
    (warning,) = examined["warnings"]
    assert (examined["fault"], warning.split(":")[0]) == (None, "eels can hardly be won")


def test_a_spinner_is_added_to_the_menu_and_printed_like_a_board(box):
    coin = b'spinner = [{face = "heads"}, {face = "tails"}]'
    assert post(box, "boards", coin, name="coin.toml").status == 200
    box.open_menu()
    box.pick("spinner", "board")
    assert ENGLISH(box.moment.view.prompt.option("board").label) == "Spinner: coin"
    printable = {each["label"]: each["value"] for each in get(box, "boards")["printable"]}
    assert list(printable) == ["lagoon", "reef", "cove", "die", "coin"]
    dial = box.request("GET", f"/parents/kit?board={printable['coin']}&paper=a4")
    assert dial.content.startswith(b"%PDF")


def test_the_history_and_a_replay_tell_what_was_played(box):
    box.pick("b2")
    (game,) = get(box, "history")["games"]
    assert (game["title"], game["outcome"]) == ("Trap Surprise", "Unfinished game")
    last = get(box, f"history/{game['id']}")["moves"][-1]
    assert (last["number"], "opens b2" in last["lines"][0]) == (1, True)
    assert box.request("GET", "/parents/history/" + "9" * 30).status == 422


def test_the_history_tells_who_played_and_where_a_few_games_at_a_time(box, tmp_path, monkeypatch):
    (ours := tmp_path / "Ours.toml").write_bytes(LAGOON)
    box.start("trap", bots={"red": "easy"}, names={"white": "Ada"})
    box.start("sirene", players=3, board="reef", names={"cyan": "Bob"})
    box.start("sirene", score_only=True)
    monkeypatch.setattr(box.store, "now", lambda: None)
    box.start("sirene", real=True, board=str(ours))
    monkeypatch.setattr(reports, "GAMES_AT_A_TIME", 3)
    newest = get(box, "history")
    oldest = get(box, "history", before=newest["games"][-1]["id"])
    games = newest["games"] + oldest["games"]
    assert [(", ".join(each["players"]), each["board"]) for each in games[:4]] == [
        ("Pink, Sky Blue", "Keeping the score · Ours"),
        ("Pink, Sky Blue", "Keeping the score"),
        ("Pink, Bob, Orange", "On the lights · reef"),
        ("Ada, Computer", "Against the computer"),
    ]
    assert [each["when"] == "Date unknown" for each in games[:2]] == [True, False]
    assert (newest["more"], oldest["more"]) == (True, False)


def test_the_kit_is_a_pdf_of_one_of_the_boxs_boards(box):
    assert box.request("GET", "/parents/kit?board=lagoon&paper=a4").content.startswith(b"%PDF")
    elsewhere = urlencode({"board": box.settings_path, "paper": "a4"})
    assert "has no board" in box.request("GET", f"/parents/kit?{elsewhere}").text


def test_a_backup_brings_games_settings_and_boards_to_another_box(box, serve, tmp_path):
    box.pick("b2")
    post(box, "boards", LAGOON, name="sea.toml")
    post(box, "settings", {"names": {"red": "Zoé"}})
    backup = post(box, "backup").content
    own = '# Mono.\nweb.address = ":1234"\nlights.build = "max7219"\nlights.max_milliamps = 300\n'
    other = serve(own, data=tmp_path / "other").resume()
    post(other, "boards", LAGOON, name="pond.toml")
    assert (
        json.loads(post(other, "restore", backup).text)
        == "Restored. Games added: 1. Boards added: sea."
    )
    settings = other.settings
    assert (settings.names, settings.sound.volume) == ({"red": "Zoé"}, 0.5)
    assert [board["name"] for board in get(other, "boards")["own"]] == ["pond", "sea"]
    assert set(own.splitlines()) < set(other.settings_path.read_text().splitlines())
    other.pick("trap", "reopen")
    assert other.match.position.hole == "b2"


def test_a_bad_backup_changes_nothing(box, serve, monkeypatch, tmp_path):
    sound = zipfile.ZipFile(io.BytesIO(post(box, "backup").content))
    members = {name: sound.read(name) for name in sound.namelist()}
    other = serve(data=tmp_path / "other").resume()
    before = files(other)
    for content, cause in [
        (b"a letter", "not a backup"),
        (zipped(members)[:-30], "not a backup"),
        (zipped({"settings.toml": ""}), "not a backup"),
        (zipped(members | {"games.sqlite3": "a letter"}), "not a backup"),
        (zipped(members | {"settings.toml": "language = 3"}), "settings.toml: language"),
    ]:
        assert cause in post(other, "restore", content).text
    monkeypatch.setattr(routes, "LARGEST_BACKUP", 100)
    assert post(other, "restore", zipped(members)).status == 413
    assert (files(other), get(other, "history")["games"]) == (before, [])


def test_no_name_in_a_backup_becomes_a_path(box):
    games = zipfile.ZipFile(io.BytesIO(post(box, "backup").content)).read("games.sqlite3")
    members = {"boards/../../sea.toml": LAGOON, "settings.toml": 'boards = ["elsewhere.toml"]'}
    assert post(box, "restore", zipped(members | {"games.sqlite3": games})).status == 200
    assert box.settings.boards == ("boards/sea.toml",)
    assert (box.settings_path.parent / "boards" / "sea.toml").read_bytes() == LAGOON


def test_the_speakers_are_listed_chosen_and_tested(serve, visit, monkeypatch):
    cards = [Speaker("Device", "<b>USB Audio"), Speaker("Headphones", "Headphones")]
    output = Mock(spec=SpeakerOutput, current=cards[0], **{"cards.return_value": cards})
    monkeypatch.setattr(
        server,
        "SettingsForm",
        lambda context, *rest: SettingsForm(replace(context, speaker=output), *rest),
    )
    box = serve().resume()
    page = visit(box.link)
    page.goto(f"{box.link}parents#comfort")
    for label, card in [("<b>USB Audio", "Device"), ("Automatic", None)]:
        with page.expect_response(lambda r: r.request.method == "POST" and "settings" in r.url):
            page.get_by_label("Speaker").select_option(label=label)
        assert box.settings.sound.speaker == card
    with page.expect_response("**/speaker/test?*"):
        page.get_by_role("button", name="Play a test").tap()
    output.play_test.assert_called_once()


def test_a_full_card_gives_a_backup_and_explains_why_it_takes_none(box):
    box.start("trap").pick("a1")
    post(box, "backup")  # It loads what it needs, and gets a token.
    with full_disk():
        box.pick("a2")
        content = post(box, "backup").content
        refusal = post(box, "restore", content)
    assert (refusal.status, "memory card is full" in refusal.text) == (422, True)
    assert "/" not in refusal.text
    assert post(box, "restore", content).status == 200
