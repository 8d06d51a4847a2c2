"""Programs written against the last release get the answers that it gave."""

import json

import pytest

from harness.command import piped
from harness.transcripts import FOLDER, KINDS, promised


@pytest.mark.parametrize("kind", KINDS)
def test_a_transcript_replays_with_the_same_public_fields(kind):
    changes = [json.loads(line) for line in (FOLDER / f"{kind}.jsonl").read_text().splitlines()]
    lines = piped(*changes[0]["arguments"].split(), lines=[each["sent"] for each in changes[1:]])
    recorded = {}
    for number, (change, line) in enumerate(zip(changes, lines, strict=True), start=1):
        recorded |= change
        assert promised(line) == promised(recorded), f"line {number}"
