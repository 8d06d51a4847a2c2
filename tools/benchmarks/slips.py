"""A family slips once, plays on, and puts the box right. Counts the presses and taps it takes."""

from itertools import product
from statistics import median

from harness.slips import SLIPS, WAYS, evening

GAMES = 100
LATER = (0, 5)


def main():
    print(f"Of {GAMES} games: true ends; then presses and taps to mend, as median and most")
    for later, (way, arguments), slip in product(LATER, WAYS.items(), SLIPS):
        evenings = (evening(arguments, slip, seed, later) for seed in range(GAMES))
        ends, presses, taps = zip(*evenings, strict=True)
        by_button = _spread(presses) if "score" in way else "-"
        print(f"  {later} later  {way:<20}{slip:<18}{sum(ends):4}  {by_button:<8}{_spread(taps)}")


def _spread(counts):
    """Some slips mend themselves, and take none."""
    counts = [count for count in counts if count] or [0]
    return f"{median(counts):g}, {max(counts)}"
