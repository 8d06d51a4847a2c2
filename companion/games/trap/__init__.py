"""Trap Surprise: sliding traps over hidden pawns."""

from pathlib import Path

from companion.sdk import OwnWords

say = OwnWords(Path(__file__).parent)
