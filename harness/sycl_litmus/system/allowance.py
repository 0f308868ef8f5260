"""A time limit that a loaded machine does not use up."""

import time
from contextlib import suppress
from pathlib import Path

import psutil


class Allowance:
    """Time that a process spends waiting for a core counts only a tenth."""

    _IDLE_SHARE = 0.04
    _LONGEST_STRETCH = 10

    def __init__(self, pid: int, seconds: float) -> None:
        self.seconds = seconds
        self._pid = pid
        self._left = seconds
        self._sampled_at = time.monotonic()
        self._cpu_seconds: float | None = None
        self._delays: dict[Path, float] = {}

    def is_spent(self) -> bool:
        now = time.monotonic()
        if (elapsed := now - self._sampled_at) >= 0.5:
            elapsed = min(elapsed, 1)  # The harness itself may have been suspended.
            used, delayed = self._sample()
            is_working = self._IDLE_SHARE < used / elapsed < 1
            # A thread that mostly sleeps, as a gate's does, is held up each time that it wakes.
            spent = used if is_working else max(min(used, elapsed), elapsed - delayed)
            self._left -= max(spent, elapsed / self._LONGEST_STRETCH)
            self._sampled_at = now
        return self._left <= 0

    def _sample(self) -> tuple[float, float]:
        """Since the last one: the CPU time, and the longest that a thread queued for a core."""
        try:
            process = psutil.Process(self._pid)
            family = [process, *process.children(recursive=True)]
            cpu_seconds = sum(sum(each.cpu_times()[:4]) for each in family)
        except psutil.Error:
            return 0, 0
        delays = {}
        with suppress(OSError):  # A thread has just ended.
            for member in family:
                for file in Path(f"/proc/{member.pid}/task").glob("*/schedstat"):
                    delays[file] = int(file.read_text().split()[1]) / 1e9
        used = 0 if self._cpu_seconds is None else cpu_seconds - self._cpu_seconds
        delayed = max(
            (now - self._delays.get(file, now) for file, now in delays.items()), default=0
        )
        self._cpu_seconds, self._delays = cpu_seconds, delays
        return used, delayed
