"""La Petite Sirène: a spinner and face-down tokens."""

from pathlib import Path

from companion.sdk import OwnWords

say = OwnWords(Path(__file__).parent)
