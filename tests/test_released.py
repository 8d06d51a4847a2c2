"""What users stored with a release still opens. Never edit the files in released/."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from companion.config.reading import read_settings
from harness.command import companion, piped
from harness.released import has_all_of

RELEASE = Path(__file__).with_name("released") / "0.2.0"
RECORDED = json.loads((RELEASE / "box.json").read_text())


@pytest.fixture
def box(tmp_path):
    return shutil.copytree(RELEASE / "box", tmp_path / "box")


def test_the_settings_have_the_same_values(box):
    settings = json.loads(msgspec.json.encode(read_settings(box / "settings.toml")))
    assert has_all_of(settings, RECORDED["settings"])


def test_the_history_is_whole_and_the_unfinished_game_carries_on(box):
    history = json.loads(companion("history", "--json", "--data", box / "data").stdout)
    assert has_all_of(history, RECORDED["history"])
    (line,) = piped("--config", box / "settings.toml", "--data", box / "data")
    assert (line["game"], line["winner"], bool(line["choices"])) == ("sirene", None, True)
