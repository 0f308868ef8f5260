"""Shows what a long command is doing: a bar on a terminal, plain lines in a log."""

import time
from typing import Self

import rich.progress
from rich.console import Console


class Progress:
    _LOG_INTERVAL = 10

    def __init__(self, *, quiet: bool = False) -> None:
        self._console = Console(stderr=True, quiet=quiet, markup=False, highlight=False)
        self._bar = rich.progress.Progress(
            rich.progress.TextColumn("{task.description}", markup=False),
            rich.progress.BarColumn(),
            rich.progress.MofNCompleteColumn(),
            rich.progress.TimeElapsedColumn(),
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("", total=None)
        self._stage = ""
        self._logged_at = 0.0

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._bar.stop()

    def stage(self, text: str) -> None:
        self._stage, self._logged_at = text, time.monotonic()
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(text, total=None)
        if not self._console.is_terminal:
            self._console.print(text, soft_wrap=True)

    def advance(self, done: int, total: int) -> None:
        self._bar.update(self._task, completed=done, total=total)
        if (
            not self._console.is_terminal
            and time.monotonic() > self._logged_at + self._LOG_INTERVAL
        ):
            self._logged_at = time.monotonic()
            self._console.print(f"{self._stage}: {done}/{total}", soft_wrap=True)
