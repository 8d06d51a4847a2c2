"""Programs written against a release get the answers that it gave."""

import json

import pytest

from harness.command import piped
from harness.transcripts import FIELDS, FOLDER, KINDS

TRANSCRIPTS = sorted(FOLDER.glob("*/*.jsonl"))


def test_every_kind_of_game_has_a_transcript():
    assert {path.stem for path in TRANSCRIPTS} == set(KINDS)


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_transcript_replays_with_the_same_public_fields(path):
    changes = [json.loads(line) for line in path.read_text().splitlines()]
    lines = piped(*changes[0]["arguments"].split(), lines=[each["sent"] for each in changes[1:]])
    expected = {}
    for number, (change, line) in enumerate(zip(changes, lines, strict=True), start=1):
        expected |= {field: change[field] for field in FIELDS if field in change}
        found = {field: line[field] for field in FIELDS}
        if found["ask"] == "menu":  # Entries may be added.
            found["choices"] = [name for name in found["choices"] if name in expected["choices"]]
        if found["ask"] == "fix":  # Its entries may change.
            found |= {field: expected[field] for field in ("choices", "cursor")}
        assert found == expected, f"line {number}"
