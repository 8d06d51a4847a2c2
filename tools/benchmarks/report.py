import re
from pathlib import Path


def peak_megabytes(process="self"):
    """Its highest resident memory. `getrusage` would count that of the process that started it."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024


def compare(what, ours, other, unit, *, at_most):
    ratio = ours / other
    verdict = "met" if ratio <= at_most else "MISSED"
    print(f"  {what:<34}{ours:8.2f} / {other:7.2f} {unit:<3}{ratio:6.2f}×", end="")
    print(f"  (at most {at_most}×: {verdict})")
