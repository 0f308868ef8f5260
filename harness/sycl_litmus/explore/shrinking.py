"""Answers Hypothesis while it looks for a simpler program with the same fault."""

import time
from functools import cached_property

from sycl_litmus.explore.constraints import Program
from sycl_litmus.explore.operations import Operation
from sycl_litmus.explore.oracle import Runner, Violation, first_violation

SLOW_GRACE = 0.01
_TRIES_FOR_A_RACE = 6
_MOST_EXAMPLES = 5000  # A count, so that a loaded machine shrinks as far as an idle one.


class Stop(BaseException):
    """Leaves Hypothesis, which takes any Exception for a failed example."""


class Shrinking:
    """Accepts the same symptom from no other features, so one fault cannot slip into another."""

    def __init__(
        self, runner: Runner, program: Program, original: Violation, seconds: float
    ) -> None:
        self.original = original
        self._deadline = time.monotonic() + seconds
        self._examples = 0
        self._runner = runner
        # Hypothesis needs the same answer each time, and many of its examples are one program.
        self._tried: dict[tuple[Operation, ...], Violation | None] = {_key(program): original}

    @cached_property
    def _tries(self) -> int:
        """A race needs several runs of each program."""
        if self.original.needs_patience or all(self._run(self.original.program) for _ in range(3)):
            return 1
        return _TRIES_FOR_A_RACE

    def _run(self, program: Program) -> Violation | None:
        violation = first_violation(program, self._runner.run(program, SLOW_GRACE))
        return violation if violation and self.original.includes(violation) else None

    def still_fails(self, program: Program) -> bool:
        self._examples += 1
        if self._examples > _MOST_EXAMPLES or time.monotonic() >= self._deadline:
            raise Stop
        if (key := _key(program)) not in self._tried:
            runs = (self._run(program) for _ in range(self._tries))
            self._tried[key] = next(filter(None, runs), None)
        return self._tried[key] is not None

    def simplest(self, count: int) -> list[Violation]:
        distinct = {_key(each.program): each for each in self._tried.values() if each}
        del distinct[_key(self.original.program)]
        simpler = (
            each for each in reversed(distinct.values()) if _size(each) <= _size(self.original)
        )
        return sorted(simpler, key=_size)[:count]


def _size(violation: Violation) -> tuple[int, int]:
    return len(violation.features), violation.length


def _key(program: Program) -> tuple[Operation, ...]:
    return tuple(step.operation for step in program)
