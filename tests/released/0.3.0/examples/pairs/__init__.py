"""Turn two cards. A pair is yours, and you go again. Whoever has most pairs wins."""

from pathlib import Path

from companion.sdk import OwnWords

say = OwnWords(Path(__file__).parent)
SHEET = Path(__file__).with_name("pictures.toml")
