"""Shows text on a serial display, and ships the firmware for one. No game code."""
