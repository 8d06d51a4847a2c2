"""Runs in the guest: plays the spinner's tick as the loop does, at every phase of lgpio's timer."""

import sys
import time
from contextlib import closing

from companion.outputs.audio.sounds import TUNES
from hardware.buzzer import Buzzer
from hardware.pi import Pi
from hardware.wiring import PIEZO_PIN

((HERTZ, SECONDS),) = TUNES["tick"]

if __name__ == "__main__":
    with closing(Pi()) as pi, closing(Buzzer(PIEZO_PIN, pi)) as buzzer:
        for count in range(int(sys.argv[1])):
            buzzer.play(HERTZ)
            time.sleep(SECONDS)
            buzzer.stop()
            time.sleep(0.04 + count % 20 / 1000)
            print(time.monotonic())
