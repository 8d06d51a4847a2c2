"""The spinner alone, for any game on the table."""

from pathlib import Path

from companion.sdk import OwnWords

say = OwnWords(Path(__file__).parent)
