"""Talks to the compiled interpreter, and starts it again after a crash or a hang."""

import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any, Self

from sycl_litmus.explore.constraints import Observation, Program
from sycl_litmus.explore.oracle import Mishap, Trace
from sycl_litmus.running.launcher import Launcher, Limits
from sycl_litmus.running.transcript import EVENT
from sycl_litmus.system.processes import Process, Stalled, describe_status
from sycl_litmus_common.errors import UsageError

_START_SECONDS = 60
_MOST_OUTPUT = 300
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Interpreter:
    def __init__(self, executable: Path, launcher: Launcher, limits: Limits) -> None:
        self._command = [*launcher.runner, str(executable), "--reporter", "litmus"]
        self._environment = launcher.environment(None, limits)
        self._scale = launcher.timeout_scale
        self._process: Process | None = None
        self._output = ""
        self.limits = limits

    def __enter__(self) -> Self:
        self._started()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def run(self, program: Program, grace: float) -> Trace:
        process = self._started()
        process.allow(self.limits.case * self._scale)
        process.send(encode(program, round(1000 * grace * max(self._scale, 1))))
        observations: list[Observation] = []
        error = ""
        try:
            for kind, text in self._events(process):
                if kind == "done":
                    return Trace((*observations,), Mishap.ERROR if error else None, error)
                if kind == "step" and not error:
                    observations.append(_observation(text))
                elif kind == "error":
                    error = error or text.replace("\v", " ")
            mishap, how = Mishap.CRASH, f"it {describe_status(process.status)} {self._output}"
        except Stalled:
            mishap, how = Mishap.HANG, "it did not finish, with every gate open"
        self.stop()
        return Trace((*observations,), Mishap.ERROR if error else mishap, error or how.strip())

    def _started(self) -> Process:
        if self._process:
            return self._process
        self._process = process = Process(self._command, self._environment, interactive=True)
        process.allow(_START_SECONDS * self._scale)
        try:
            if any(kind == "ready" for kind, _ in self._events(process)):
                return process
            how = describe_status(process.status)
        except Stalled:
            how = "hangs"
        self.stop()
        raise UsageError(f"the interpreter {how} before its first program: {self._output}")

    def _events(self, process: Process) -> Iterator[tuple[str, str]]:
        self._output = ""
        for line in process.lines():
            if event := EVENT.search(line):
                yield event[1], event[2]
            elif line:
                self._output = _COLOUR.sub("", line)[
                    -_MOST_OUTPUT:
                ]  # The last is nearest the cause.


def encode(program: Program, grace_ticks: int) -> str:
    words: list[object] = [grace_ticks, len(program)]
    for step in program:
        words += (int(step.may_block), type(step.operation).__name__)
        _flatten(step.operation, words)
    return " ".join(map(str, words))


def _flatten(value: Any, words: list[object]) -> None:
    if isinstance(value, int):
        words.append(int(value))
    elif value is None:
        words.append(-1)
    elif isinstance(value, tuple):
        words.append(len(value))
        for item in value:
            _flatten(item, words)
    elif isinstance(value, Enum):
        words.append(value.value)
    elif is_dataclass(value):
        for name in value.__dataclass_fields__:
            _flatten(getattr(value, name), words)


def _observation(text: str) -> Observation:
    values, closed, stalled = text.split("|")
    return Observation(
        tuple(map(int, values.split())), frozenset(map(int, closed.split())), bool(stalled)
    )
