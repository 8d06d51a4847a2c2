"""The former home of `TUNES`."""

from companion.outputs.audio.sounds import TUNES

__all__ = ["TUNES"]
