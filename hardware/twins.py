"""Former name of `virtual_leds`, until tests/pi has switched."""

from hardware.virtual_leds import *  # noqa: F403
