"""`make bench`, or `make bench ARGS="latency launch"`. See docs/programmers/performance.md."""

import importlib
import platform
import sys

USUAL = (
    "latency",
    "frames",
    "launch",
    "saves",
    "playouts",
    "pace",
    "slips",
    "presses",
    "starting",
    "talk",
    "backups",
)

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
for name in sys.argv[1:] or USUAL:
    importlib.import_module(f"tools.benchmarks.{name}").main()
