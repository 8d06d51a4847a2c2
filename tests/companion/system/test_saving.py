import os

import pytest

from companion.config.reading import read_settings
from companion.config.saving import EXAMPLE, save_settings
from companion.errors import UserError
from companion.words.translator import Translator

CHANGES = {"language": "fr", "lights.colour_order": "rgb", "matrix.rotation": 90}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[ring]\nsize = 12",
        b"matrix.size = 8\nring.size = 12\nmatrix.mirror = true",
        b"matrix.size = 8\nlights.brightness = 0.5\n[ring]\nsize = 12",
        b"matrix = { size = 8 }\nlights = {}",
        b'Language = "en"\n[LIGHTS]\nColor-Order = "bgr"\n[Matrix]\n"Rotation" = "180"',
        "# Léa\r\n[ring]\r\nsize = 12\r\n".encode("utf-16"),
        "# Léa\r[ring]\rsize = 12\r".encode("cp1252"),
        EXAMPLE.read_bytes(),
    ],
    ids=range(9),
)
def test_any_file_that_loads_takes_the_changes_and_no_others(path, content):
    path.write_bytes(content)
    before = read_settings(path)
    save_settings(path, CHANGES)
    after = read_settings(path)
    assert (after.language, after.lights.colour_order, after.matrix.rotation) == ("fr", "rgb", 90)
    assert (after.ring, after.matrix.size) == (before.ring, before.matrix.size)


def test_comments_and_spelling_stay(path):
    text = "# Ours\n\n[Matrix]  # the lid\nRotation = 0   # a guess\n# The end\n"
    path.write_text(text)
    save_settings(path, {"matrix.rotation": 180})
    assert path.read_text() == text.replace("= 0", "= 180")


@pytest.mark.parametrize("text", ["[ring]\n", "# Ours\n\n[ring]\n", "boards = []\n[ring]\n"])
def test_a_key_that_is_added_and_removed_leaves_no_trace(path, text):
    path.write_text(text)
    save_settings(path, {"language": "fr"})
    assert read_settings(path).language == "fr"
    save_settings(path, {"language": None})
    assert path.read_text() == text


def test_a_link_stays_a_link_and_the_mode_is_kept(path, tmp_path):
    (tmp_path / "real.toml").touch(0o600)
    path.symlink_to("real.toml")
    save_settings(path, CHANGES)
    assert (path.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert read_settings(tmp_path / "real.toml").language == "fr"


@pytest.mark.parametrize(
    ("text", "changes"), [("matrix = [", CHANGES), ("ring.size = 8", {"ring.first": 8})]
)
def test_settings_that_would_not_load_are_not_written(path, text, changes):
    path.write_text(text)
    with pytest.raises(UserError) as refused:
        save_settings(path, changes)
    assert Translator("en")(refused.value.message).startswith(str(path))
    assert (path.read_text(), list(path.parent.iterdir())) == (text, [path])


def test_a_full_card_loses_nothing(path, monkeypatch):
    def no_room(_):
        raise OSError(28, "No space left on device")

    path.write_text("# Ours\n")
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(UserError) as refusal:
        save_settings(path, CHANGES)
    assert refusal.value.message.values == {"file": str(path), "reason": "No space left on device"}
    assert (path.read_text(), list(path.parent.iterdir())) == ("# Ours\n", [path])


@pytest.mark.parametrize(
    "content",
    [
        b"ring.size = 12",
        b"[lights]\nbrightness = 0.2",
        b"# Ours",
        b"\xef\xbb\xbf[ring]\r\n\r\n",
        b"",
    ],
)
def test_changes_that_are_taken_back_leave_every_byte_as_it_was(path, content):
    changes = {"lights.build": "apa102", "language": "fr", "web.address": "0.0.0.0:8765"}
    path.write_bytes(content)
    save_settings(path, changes)
    assert read_settings(path).lights.build == "apa102"
    save_settings(path, dict.fromkeys(changes))
    assert path.read_bytes() == content
