"""Ctrl-C and SIGTERM raise one KeyboardInterrupt, which nothing can then cut short."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_received: list[int] = []
_deferring = False


def listen() -> None:
    def interrupt(number: int, _: object) -> None:
        _received.append(number)
        if len(_received) == 1 and not _deferring:
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)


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
