"""Ctrl-C, SIGTERM and a hang-up raise one KeyboardInterrupt, which nothing can then cut short."""

import os
import signal
import stat
from collections.abc import Iterator
from contextlib import contextmanager

from sycl_litmus.system.host import is_linux

_received: list[int] = []
_deferring = False


@contextmanager
def listening() -> Iterator[None]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if is_linux():  # nohup asks to outlive the terminal by ignoring these.
        of_terminal = (signal.SIGHUP, signal.SIGQUIT)
        numbers += [n for n in of_terminal if signal.getsignal(n) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, _interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _interrupt(number: int, _: object) -> None:
    _received.append(number)
    if signal.Signals(number).name == "SIGHUP":  # Writing to a terminal that has gone is an error.
        for descriptor in (1, 2):
            if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    if len(_received) == 1 and not _deferring:
        raise KeyboardInterrupt


@contextmanager
def deferred() -> Iterator[None]:
    """For the last steps of a command, which is about to end anyway."""
    global _deferring
    _deferring = True
    try:
        yield
    finally:
        _deferring = False


def exit_status() -> int:
    return 128 + (_received[0] if _received else signal.SIGINT)
