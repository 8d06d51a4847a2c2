import json
import random
import subprocess

command = ["companion", "play", "trap", "--seed", "1", "--pipe"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
    while (table := json.loads(game.stdout.readline()))["ask"] != "over":
        print("pick", random.choice(table["choices"]), file=game.stdin, flush=True)
print(table["winner"], "wins")
