"""The one module that starts processes. None of them, nor their children, outlives its use."""

import ctypes
import math
import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn, Self

import psutil

from sycl_litmus.system.allowance import Allowance
from sycl_litmus_common.errors import UsageError

_LONGEST_LINE = 65536
_PR_SET_CHILD_SUBREAPER = 36
_running: set["Process"] = set()
_running_lock = threading.Lock()
_stopping = threading.Event()


class Stalled(Exception):
    """The process used up the time it was allowed."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"did not finish within {round(seconds, 1):g} s")


class Stopped(Exception):
    """all_stopped() ended the process, so how it ended means nothing."""


class Process:
    def __init__(
        self,
        command: Sequence[str | Path],
        environment: Mapping[str, str] | None = None,
        *,
        interactive: bool = False,
    ) -> None:
        """`environment` is added to our own. Standard error joins standard output."""
        self._unread = b""
        self._allowance: Allowance | None = None
        _adopt_orphans()
        with _running_lock:
            if _stopping.is_set():
                raise Stopped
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
        self._process.__exit__(None, None, None)
        with _running_lock:
            _running.discard(self)
            if not _running:  # Until then, another process may be using a daemon.
                _kill_orphans()

    def allow(self, seconds: float) -> None:
        """From now on, reading raises Stalled once the process has had this much time."""
        self._allowance = Allowance(self._process.pid, seconds)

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
            if _stopping.is_set():
                raise Stopped
            if self._allowance and self._allowance.is_spent():
                raise Stalled(self._allowance.seconds)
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
            _kill_descendants(self._process.pid)  # Ninja gives each of them a group of its own.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)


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
        output = "\n".join(process.lines())
        return Completed(process.status, output)


def become(command: Sequence[str], environment: Mapping[str, str]) -> NoReturn:
    """Replaces this process, so that the command has the terminal and its signals."""
    sys.stdout.flush()
    try:
        os.execvpe(command[0], list(command), {**os.environ, **environment})
    except OSError as error:
        raise UsageError(f"cannot run {command[0]}: {error.strerror}") from error


def cores() -> int:
    return len(os.sched_getaffinity(0))


@contextmanager
def all_stopped() -> Iterator[None]:
    """Ends every process, and lets no thread start another meanwhile."""
    with _running_lock:
        _stopping.set()
        for process in _running:
            process._kill()
    try:
        yield
    finally:
        _stopping.clear()


@cache
def _adopt_orphans() -> None:
    """A daemon leaves its session and its parent. This makes it a child of ours."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _kill_orphans() -> None:
    def is_orphan(child: psutil.Process) -> bool:
        # Children that others started, such as pytest's workers, share our session.
        with suppress(ProcessLookupError):
            return os.getsid(child.pid) != os.getsid(0)
        return False

    # The children of one that is killed become ours in turn.
    while orphans := list(filter(is_orphan, psutil.Process().children())):
        for orphan in orphans:
            with suppress(psutil.Error):
                orphan.kill()
        if psutil.wait_procs(orphans, timeout=5)[1]:
            return  # One is stuck in a driver, or is not ours to kill.


def _kill_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def describe_status(status: int) -> str:
    if -status in signal.valid_signals() and -status < signal.SIGRTMIN:
        return f"was ended by {signal.Signals(-status).name}"
    return f"exited with status {status}"
