"""The one module that starts processes. None of them, nor their children, outlives its use."""

import math
import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil

from sycl_litmus_common.errors import UsageError

_LONGEST_LINE = 65536
_running: set["Process"] = set()
_running_lock = threading.Lock()


class Stalled(Exception):
    """The process used up the time it was allowed."""


class Stopped(Exception):
    """stop_all() ended the process, so how it ended means nothing."""


class Process:
    def __init__(
        self,
        command: Sequence[str | Path],
        environment: Mapping[str, str] | None = None,
        *,
        interactive: bool = False,
    ) -> None:
        """`environment` is added to our own. Standard error joins standard output."""
        self._stopped = False
        self._unread = b""
        self._allowance: _Allowance | None = None
        with _running_lock:
            try:
                self._process = subprocess.Popen(
                    command,
                    env={**os.environ, **(environment or {})},
                    stdin=subprocess.PIPE if interactive else subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    bufsize=0,
                    start_new_session=True,  # Ctrl-C must not look like a crash of the case.
                )
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", error)
                raise UsageError(f"cannot run {command[0]}: {cause}") from error
            _running.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._kill()
        with _running_lock:
            _running.discard(self)
        self._process.__exit__(None, None, None)

    def allow(self, seconds: float) -> None:
        """From now on, reading raises Stalled once the process has had this much time."""
        self._allowance = _Allowance(self._process.pid, seconds)

    def send(self, line: str) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # Reading will show how the process ended.
            self._process.stdin.write(f"{line}\n".encode())

    def lines(self) -> Iterator[str]:
        """Yields output until the process has ended. A later call goes on where this one stops."""
        while True:
            line, newline, rest = self._unread.partition(b"\n")
            if newline or len(line) > _LONGEST_LINE:
                self._unread = rest
                yield line.decode(errors="replace")
            elif chunk := self._read():
                self._unread += chunk
            elif line:
                self._unread += b"\n"
            else:
                return

    @property
    def status(self) -> int:
        """Once lines() is exhausted: the exit status, or minus the number of a signal."""
        return self._process.wait()

    def _read(self) -> bytes:
        assert self._process.stdout
        pipe = self._process.stdout
        while True:
            # A child of the process may keep the pipe open after the process has gone.
            ended = self._process.poll() is not None
            if self._stopped:
                raise Stopped
            if self._allowance and self._allowance.is_spent():
                raise Stalled
            readable = select.select([pipe], [], [], 0 if ended else 0.2)[0]
            if readable and (chunk := pipe.read(_LONGEST_LINE)):
                return chunk
            if ended:
                return b""
            if readable:
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(0.2)

    def _kill(self) -> None:
        if self._process.poll() is None:
            kill_descendants(self._process.pid)  # Ninja gives each of them a group of its own.
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)


class _Allowance:
    """Time spent waiting for a core does not count, so a loaded machine causes no timeout."""

    _IDLE_SHARE = 0.04
    _LONGEST_STRETCH = 10

    def __init__(self, pid: int, seconds: float) -> None:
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


@dataclass(frozen=True)
class Completed:
    status: int
    output: str


def run(
    command: Sequence[str | Path],
    environment: Mapping[str, str] | None = None,
    seconds: float = math.inf,
) -> Completed:
    with Process(command, environment) as process:
        process.allow(seconds)
        try:
            output = "\n".join(process.lines())
        except Stalled:
            raise UsageError(f"{command[0]} did not finish within {seconds:g} s") from None
        return Completed(process.status, output)


def stop_all() -> None:
    with _running_lock:
        for process in _running:
            process._stopped = True
            process._kill()


def kill_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def describe_status(status: int) -> str:
    if -status in signal.valid_signals() and -status < signal.SIGRTMIN:
        return f"was ended by {signal.Signals(-status).name}"
    return f"exited with status {status}"
