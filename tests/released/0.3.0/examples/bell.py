import json
import sys
from urllib.request import urlopen
from gpiozero import Buzzer

bell, winner = Buzzer(21), None
for line in urlopen(sys.argv[1]):
    before, winner = winner, json.loads(line).get("winner")
    if winner and not before:
        bell.beep(on_time=0.2, off_time=0.1, n=3, background=False)
        print(winner, "wins", flush=True)
