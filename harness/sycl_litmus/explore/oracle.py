"""Compares what a program showed with what the model allows."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from sycl_litmus.explore import basics
from sycl_litmus.explore.constraints import (
    Constraint,
    FalseWhileHeld,
    Observation,
    Program,
    Topic,
    Waits,
)
from sycl_litmus.explore.features import Feature, in_order, rules_of
from sycl_litmus.explore.operations import Look
from sycl_litmus.judging.expectations import FINDING_PREFIX
from sycl_litmus.results.symptoms import Kind
from sycl_litmus.running.launcher import Limits

_MOST_FEATURES_TO_BLAME = 6
_FOUNDATIONS = ("submit.", "order.", "wait.", "hostacc.", "event.", "hosttask.", "async.")


class Mishap(StrEnum):
    """Why a program did not reach its end."""

    ERROR = "error"
    CRASH = "crash"
    HANG = "hang"


_KINDS = {Mishap.ERROR: Kind.EXCEPTION, Mishap.CRASH: Kind.CRASH, Mishap.HANG: Kind.TIMEOUT}


@dataclass(frozen=True)
class Trace:
    observations: tuple[Observation, ...]
    mishap: Mishap | None = None
    detail: str = ""


class Runner(Protocol):
    limits: Limits

    def run(self, program: Program, grace: float) -> Trace: ...

    def stop(self) -> None: ...


@dataclass(frozen=True)
class Violation:
    program: Program  # Up to the step that shows it.
    cause: Constraint | Mishap
    seen: str
    observation: Observation | None = None  # Of its last step, unless that is a mishap.

    @property
    def features(self) -> frozenset[Feature]:
        return self.program[-1].features

    @property
    def shape(self) -> tuple[str, str]:
        """The kind of symptom. Shrinking keeps it."""
        if isinstance(self.cause, Mishap):
            return (self.cause, basics.VALID)
        return (type(self.cause).__name__, self.cause.topic or self.cause.rules[-1])

    @property
    def symptom(self) -> str:
        kind = _KINDS[self.cause] if isinstance(self.cause, Mishap) else Kind.WRONG_RESULT
        return kind.saying(self.seen.removeprefix("it threw: "))

    @property
    def rules(self) -> tuple[str, ...]:
        """The one to blame first. Once shrunk, a program needs every feature that it has."""
        own: tuple[str, ...]
        if isinstance(self.cause, Mishap):
            own, of_features = (basics.VALID,), rules_of(self.features, about_order=False)
        else:
            own, of_features = self.cause.rules, rules_of(self.features, self.cause.about_order)
        first = () if self.singles_out_a_feature else own
        return tuple(dict.fromkeys((*first, *of_features, *own)))

    @property
    def singles_out_a_feature(self) -> bool:
        """Not where a lone operation fails its own check, nor where a race resisted shrinking."""
        fails_alone = len(self.program) == 1 and not isinstance(self.cause, Mishap)
        return 0 < len(self.features) <= _MOST_FEATURES_TO_BLAME and not fails_alone

    @property
    def id(self) -> str:
        """What an expectation can name, as it names a case."""
        return self._id_under(self.rules[0])

    @property
    def former_id(self) -> str | None:
        """Release 0.1.0 had one rule for each topic, and expectations may still name that."""
        topic = None if isinstance(self.cause, Mishap) else self.cause.topic
        is_renamed = topic and self.rules[0].startswith(_FOUNDATIONS)
        return self._id_under(f"basic.{topic}") if is_renamed else None

    @property
    def is_general(self) -> bool:
        """Whether many unrelated faults break the rule that is blamed."""
        return self.rules[0] in basics.BASICS or self.rules[0].startswith(_FOUNDATIONS)

    def _id_under(self, rule: str) -> str:
        needs = (feature.replace("_", "-") for feature in in_order(self.features))
        return "/".join([FINDING_PREFIX, rule, *needs])

    @property
    def length(self) -> int:
        """In operations. An earlier Look changes nothing, and is not written."""
        return 1 + sum(not isinstance(step.operation, Look) for step in self.program[:-1])

    @property
    def allowed(self) -> str:
        return (
            "the program runs to its end" if isinstance(self.cause, Mishap) else self.cause.allowed
        )

    @property
    def needs_patience(self) -> bool:
        cause = self.cause
        return cause is Mishap.HANG if isinstance(cause, Mishap) else cause.needs_patience

    def includes(self, other: "Violation") -> bool:
        """Whether this is `other`, or a consequence of it, with at most some features added."""
        # Where a command ignores a dependency, every wait that rests on it returns early.
        consequence = other.shape[1] == Topic.ORDER and isinstance(
            self.cause, Waits | FalseWhileHeld
        )
        return (consequence or self.shape == other.shape) and self.features >= other.features


def first_violation(program: Program, trace: Trace) -> Violation | None:
    """Only the first counts: after it, the model and the implementation are in different states."""
    for index, (step, seen) in enumerate(zip(program, trace.observations, strict=False)):
        for constraint in step.constraints:
            if breach := constraint.breach(seen):
                return Violation(program[: index + 1], constraint, breach, seen)
    if trace.mishap:
        return Violation(program[: len(trace.observations) + 1], trace.mishap, trace.detail)
    return None
