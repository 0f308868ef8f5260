"""The sets of observations that the rules allow.

A gate opens by itself when a call stays blocked, so which gates are open is itself observed. No
constraint says that a gate must still be closed, unless a rule forbids the call to block.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar

from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.operations import Operation


@dataclass(frozen=True, slots=True)
class Observation:
    """What the interpreter saw at the end of one operation."""

    values: tuple[int, ...] = ()
    closed: frozenset[int] = frozenset()
    stalled: bool = False  # It took so long that a gate opened by itself.


class Topic(StrEnum):
    """What a group of the foundation rules is about. Which of them applies varies in shrinking."""

    ORDER = auto()
    COMPLETE = auto()
    CONTENTS = auto()
    ERRORS = auto()


@dataclass(frozen=True, slots=True)
class Constraint:
    rules: tuple[str, ...]  # The most particular first.
    allowed: str
    topic: Topic | None = field(default=None, kw_only=True)

    about_order: ClassVar[bool] = True

    def breach(self, seen: Observation) -> str | None:
        """Says what was seen, if that is not allowed."""
        raise NotImplementedError

    @property
    def needs_patience(self) -> bool:
        """Whether a breach is the absence of an event, which only a long wait can show."""
        return False


@dataclass(frozen=True, slots=True)
class Waits(Constraint):
    gates: frozenset[int]

    def breach(self, seen: Observation) -> str | None:
        return "it returned with the gate closed" if self.gates & seen.closed else None


@dataclass(frozen=True, slots=True)
class DoesNotWait(Constraint):
    def breach(self, seen: Observation) -> str | None:
        return "it blocked until a gate opened" if seen.stalled else None

    @property
    def needs_patience(self) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class FalseWhileHeld(Constraint):
    gates: frozenset[int]

    def breach(self, seen: Observation) -> str | None:
        held = self.gates & seen.closed
        return "it was true with the gate closed" if held and seen.values[0] else None


@dataclass(frozen=True, slots=True)
class IsTrue(Constraint):
    polled: bool = False

    def breach(self, seen: Observation) -> str | None:
        return None if seen.values[0] else "it was false"

    @property
    def needs_patience(self) -> bool:
        return self.polled


@dataclass(frozen=True, slots=True)
class Shows(Constraint):
    values: Sequence[int | None]  # None where anything is allowed.

    about_order: ClassVar[bool] = False

    def breach(self, seen: Observation) -> str | None:
        if len(seen.values) != len(self.values):
            return f"there were {len(seen.values)} values, not {len(self.values)}"
        for n, (value, wanted) in enumerate(zip(seen.values, self.values, strict=True)):
            if wanted is not None and value != wanted:
                return f"value {n} was {value}, not {wanted}"
        return None


@dataclass(frozen=True, slots=True)
class AtLeast(Constraint):
    count: int

    about_order: ClassVar[bool] = False

    def breach(self, seen: Observation) -> str | None:
        return f"it had {seen.values[0]}" if seen.values[0] < self.count else None


@dataclass(frozen=True, slots=True)
class AtMost(Constraint):
    count: int

    about_order: ClassVar[bool] = False

    def breach(self, seen: Observation) -> str | None:
        return f"it had {seen.values[0]}" if seen.values[0] > self.count else None


@dataclass(frozen=True, slots=True)
class Step:
    """An operation with what the model says of it."""

    operation: Operation
    constraints: tuple[Constraint, ...]
    may_block: bool
    features: frozenset[Feature]  # Of the program up to and including this step.


Program = Sequence[Step]
