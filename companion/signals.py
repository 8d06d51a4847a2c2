"""Signal handlers that last for a block."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
"""The signals that stop the box. Unhandled, the last two would leave the lights on."""


@contextmanager
def handling(signals: Iterable[signal.Signals], handler: Callable[[], object]) -> Iterator[None]:
    """Call `handler` on these signals during the block. One that is ignored (nohup) stays so."""
    wanted = (number for number in signals if signal.getsignal(number) != signal.SIG_IGN)
    before = {number: signal.signal(number, lambda *_: handler()) for number in wanted}
    try:
        yield
    finally:
        for number, usual in before.items():
            signal.signal(number, usual)
