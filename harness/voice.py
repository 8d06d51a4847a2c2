"""The real voice's samples, to look for in a recording."""

from companion.outputs.audio.voice import PICO, Voice
from harness import programs


def spoken(text, language="en"):
    programs.require(PICO)
    return Voice().synthesise(text, language).tobytes()
