"""Times commands, and holds a figure beside its reach."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

RUN = ("./sycl-litmus", "run")
ONE_RULE = "buffer.dtor.hostptr-blocks"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def reach(self) -> str:
        if self.at_most is not None:
            return f"at most {self.at_most:g}: {'met' if self.value <= self.at_most else 'MISSED'}"
        if self.at_least is not None:
            return (
                f"at least {self.at_least:g}: {'met' if self.value >= self.at_least else 'MISSED'}"
            )
        return ""


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float  # Of the command and everything it started.
    peak_megabytes: float  # Of the largest of those processes.
    output: str


def measure(
    command: Sequence[str | Path],
    folder: Path,
    environment: Mapping[str, str] | None = None,
    statuses: Sequence[int] = (0,),
) -> Usage:
    variables = {**os.environ, "CCACHE_DISABLE": "1", **(environment or {})}
    with tempfile.TemporaryFile("w+") as log:
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read()
    if process.returncode not in statuses:
        raise SystemExit(f"{output[-3000:]}\n{command} exited with {process.returncode}")
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def profile_of(name: str, cold: Usage, warm: Usage) -> Iterator[Figure]:
    """What a second run does not repeat is compiling, for the host and for the device."""
    yield Figure(f"{name}: compiling", cold.cpu_seconds - warm.cpu_seconds, "CPU s")
    yield Figure(f"{name}: running", warm.cpu_seconds, "CPU s")
