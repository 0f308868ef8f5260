"""Talks to the compiled interpreter, and starts it again after a crash or a hang."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any, Self

from sycl_litmus.explore.constraints import Observation, Program
from sycl_litmus.explore.operations import Span, Transfer
from sycl_litmus.explore.oracle import Mishap, Trace
from sycl_litmus.running.channel import OUTPUT, Channel
from sycl_litmus.running.launcher import Launcher, Limits
from sycl_litmus.running.printout import Printout
from sycl_litmus.system.processes import Stalled, describe_status
from sycl_litmus.system.trouble import was_killed
from sycl_litmus_common.errors import UsageError


class Interpreter:
    def __init__(self, executable: Path, launcher: Launcher, limits: Limits) -> None:
        self._executable = executable
        self._launcher = launcher
        self._environment = launcher.environment(None, limits)
        self._channel: Channel | None = None
        self._printout = Printout()
        self.limits = limits

    def __enter__(self) -> Self:
        self._started()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        if self._channel:
            self._channel.process.close()
            self._channel = None

    def run(self, program: Program, grace: float) -> Trace:
        channel, scale = self._started(), self._launcher.timeout_scale
        channel.process.allow(self._launcher.case_seconds(self.limits))
        channel.process.send(encode(program, round(1000 * grace * max(scale, 1))))
        observations: list[Observation] = []
        error = ""
        try:
            for kind, text in self._events(channel):
                if kind == "done":
                    reports = (incident.symptom for incident in self._printout.incidents())
                    error = error or next(reports, "")
                    return Trace((*observations,), Mishap.ERROR if error else None, error)
                if kind == "step" and not error:
                    observations.append(_observation(text))
                elif kind == "error":
                    error = error or text.replace("\v", " ")
            status = channel.process.status
            if was_killed(status):
                raise UsageError(f"the interpreter {describe_status(status)}, from outside")
            mishap, how = Mishap.CRASH, self._printout.explaining(f"it {describe_status(status)}")
        except Stalled:
            mishap, how = Mishap.HANG, "it did not finish, with every gate open"
        self.stop()
        return Trace((*observations,), Mishap.ERROR if error else mishap, error or how)

    def _started(self) -> Channel:
        if self._channel:
            return self._channel
        command = [self._executable]
        channel = Channel(self._launcher, "sycl", command, self._environment, interactive=True)
        self._channel = channel
        try:
            if any(kind == "ready" for kind, _ in self._events(channel)):
                return channel
            how = describe_status(channel.process.status)
        except Stalled:
            how = "hangs"
        self.stop()
        raise UsageError(
            self._printout.explaining(f"before its first program, the interpreter {how}")
        )

    def _events(self, channel: Channel) -> Iterator[tuple[str, str]]:
        self._printout = Printout()
        for kind, text in channel.events():
            if kind == OUTPUT:
                self._printout.add(text)
            else:
                yield kind, text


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
        if isinstance(value, Transfer | Span):  # Each may be absent, which reads as -1.
            words.append(1)
        for name in value.__dataclass_fields__:
            _flatten(getattr(value, name), words)


def _observation(text: str) -> Observation:
    values, closed, stalled = text.split("|")
    return Observation(
        tuple(map(int, values.split())), frozenset(map(int, closed.split())), bool(stalled)
    )
