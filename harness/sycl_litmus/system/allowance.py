"""A time limit that a loaded machine does not use up."""

import time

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

    def is_spent(self) -> bool:
        now = time.monotonic()
        if (elapsed := now - self._sampled_at) >= 0.5:
            cpu_seconds = self._cpu_seconds_so_far()
            used = 0 if self._cpu_seconds is None else cpu_seconds - self._cpu_seconds
            elapsed = min(elapsed, 1)  # The harness itself may have been suspended.
            share = used / elapsed
            working = self._IDLE_SHARE < share < 1
            self._left -= max(used, elapsed / self._LONGEST_STRETCH) if working else elapsed
            self._sampled_at, self._cpu_seconds = now, cpu_seconds
        return self._left <= 0

    def _cpu_seconds_so_far(self) -> float:
        try:
            process = psutil.Process(self._pid)
            return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(True)))
        except psutil.Error:
            return self._cpu_seconds or 0
