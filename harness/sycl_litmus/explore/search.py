"""Finds violations, confirms them, has Hypothesis shrink them, and goes on."""

import itertools
import math
import time
from collections import Counter
from collections.abc import Callable, Set
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity

from sycl_litmus.explore.constraints import Program
from sycl_litmus.explore.features import Feature, in_order, rules_of
from sycl_litmus.explore.generation.strategies import programs
from sycl_litmus.explore.oracle import Mishap, Runner, Trace, Violation, first_violation
from sycl_litmus.explore.shrinking import SLOW_GRACE, Shrinking, Stop
from sycl_litmus.running.launcher import ALONE, Limits

# Haste can hide a fault or raise a false suspicion, but only a patient run makes a finding.
SEARCHING = Limits(grace=0.002, patience=0.15, case=3)
_PROGRAMS_IN_A_ROUND = 2000
_TRIES_TO_CONFIRM = 5
_FALSE_SUSPICIONS = 10  # Of one shape, in a row. After that it is followed up only now and then.
_FINDINGS_FOR_A_RULE = 4
_PROGRAMS_FOR_A_TURN = 500


@dataclass(frozen=True)
class Budget:
    seconds: float = math.inf
    programs: float = math.inf
    findings: float = math.inf
    shrink_seconds: float = 60  # For each finding, even past the end of the search.


@dataclass(frozen=True)
class Finding:
    violation: Violation
    known: bool
    found_after: float  # Seconds into the search, when it first showed.

    @property
    def rule(self) -> str:
        return self.violation.rules[0]


@dataclass
class Tally:
    programs: int = 0
    seconds: float = 0
    unconfirmed: int = 0
    is_finished: bool = False
    operations: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)  # How often each was put to the test.
    findings: list[Finding] = field(default_factory=list)

    def count(self, program: Program, trace: Trace) -> None:
        self.programs += 1
        if reached := program[: len(trace.observations)]:
            self.operations.update(type(step.operation).__name__ for step in reached)
            tested = {rule for step in reached for each in step.constraints for rule in each.rules}
            features = reached[-1].features
            self.rules.update(tested.union(rules_of(features, False), rules_of(features, True)))


class _Violated(Exception):
    pass


class Search:
    def __init__(
        self,
        features: Set[Feature],
        start: Callable[[Limits], AbstractContextManager[Runner]],
        is_known: Callable[[Violation], bool] = lambda _: False,
        on_progress: Callable[[Tally], None] = lambda _: None,
    ) -> None:
        self.tally = Tally()
        self._features = frozenset(features)
        self._start = start
        self._is_known = is_known
        self._on_progress = on_progress
        self._false_suspicions: Counter[tuple[str, str]] = Counter()
        self._began = time.monotonic()

    def run(self, seed: int, budget: Budget) -> None:
        with self._start(SEARCHING) as runner:
            self._began = time.monotonic()
            for number in itertools.count():
                if self._is_spent(budget):
                    self.tally.is_finished = True
                    return
                self._round(runner, f"{seed}/{number}", budget)
                runner.stop()  # What an implementation leaks, or a fault damaged, goes with it.

    def _is_spent(self, budget: Budget) -> bool:
        tally = self.tally
        tally.seconds = time.monotonic() - self._began
        self._on_progress(tally)
        return (
            tally.seconds >= budget.seconds
            or tally.programs >= budget.programs
            or sum(not finding.known for finding in tally.findings) >= budget.findings
        )

    def _round(self, runner: Runner, seed: str, budget: Budget) -> None:
        """Ends with one new finding, or with none after many programs."""
        shrinking: Shrinking | None = None
        found_after = 0.0

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=_PROGRAMS_IN_A_ROUND,
            phases=(Phase.generate, Phase.shrink),
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
            database=None,
            deadline=None,
        )
        @hypothesis.given(programs(self._features))
        def conforms(program: Program) -> None:
            nonlocal shrinking, found_after
            if not shrinking:
                if self._is_spent(budget):
                    raise Stop
                found_after = self.tally.seconds
                if violation := self._examine(runner, program):
                    shrinking = Shrinking(runner, program, violation, budget.shrink_seconds)
            if shrinking and shrinking.still_fails(program):
                raise _Violated

        simpler = None
        try:
            with suppress(Stop, _Violated):
                conforms()
            candidates = shrinking.simplest(3) if shrinking else ()
            simpler = next(filter(None, map(self._confirm, candidates)), None)
        finally:  # If the search is cut short, a confirmed finding is kept as it is.
            if shrinking:
                self._record(simpler or shrinking.original, found_after)

    def _examine(self, runner: Runner, program: Program) -> Violation | None:
        # Now and then with more time, in case the implementation is slow to show a fault.
        grace = SLOW_GRACE if self.tally.programs % 16 == 15 else SEARCHING.grace
        trace = runner.run(program, grace)
        self.tally.count(program, trace)
        suspicion = first_violation(program, trace)
        if not suspicion or self._is_familiar(suspicion):
            return None
        doubts = self._false_suspicions[suspicion.shape]
        if doubts >= _FALSE_SUSPICIONS and self.tally.programs % doubts:
            return None
        if (violation := self._confirm(suspicion)) and not self._is_familiar(violation):
            del self._false_suspicions[suspicion.shape]
            return violation
        self.tally.unconfirmed += not violation
        self._false_suspicions[suspicion.shape] += 1
        if suspicion.cause is Mishap.HANG:  # The implementation may just be slow.
            runner.limits = replace(runner.limits, case=min(2 * runner.limits.case, ALONE.case))
        elif not suspicion.needs_patience:
            runner.stop()  # An earlier fault may have damaged the process.
        return None

    def _is_familiar(self, violation: Violation) -> bool:
        findings = self.tally.findings
        if any(violation.includes(finding.violation) for finding in findings):
            return True
        rules = violation.rules
        related = [finding for finding in findings if finding.rule in rules]
        if any(finding.known for finding in related) and self._is_known(violation):
            return True
        # Known findings must not use up the room for new ones.
        counts = Counter(finding.rule for finding in related if not finding.known)
        return any(counts[each.rule] >= self._most_findings(each) for each in related)

    def _most_findings(self, like: Finding) -> int:
        """Shrinking takes time, so other rules get their turn before one gets a further finding."""
        if like.violation.is_general:
            return _FINDINGS_FOR_A_RULE
        return min(1 + self.tally.programs // _PROGRAMS_FOR_A_TURN, _FINDINGS_FOR_A_RULE)

    def _confirm(self, suspicion: Violation) -> Violation | None:
        """Runs the program in a fresh process, a few times in case the fault is a race."""
        program, shown = suspicion.program, 0
        with self._start(ALONE) as runner:
            for _ in range(_TRIES_TO_CONFIRM):
                violation = first_violation(program, runner.run(program, ALONE.grace))
                if violation and violation.shape == suspicion.shape:
                    shown += 1
                    # What only a long wait shows may be chance, or kernels being compiled.
                    if shown == 2 or not suspicion.needs_patience:
                        return violation
                elif suspicion.needs_patience:
                    break
        return None

    def _record(self, violation: Violation, found_after: float) -> None:
        findings = self.tally.findings
        findings[:] = [each for each in findings if not each.violation.includes(violation)]
        findings.append(Finding(violation, self._is_known(violation), found_after))
        costly = violation.cause is Mishap.CRASH or violation.needs_patience
        if costly and violation.singles_out_a_feature:
            # Meeting it again would cost a restart or a long wait each time.
            self._features -= {in_order(violation.features)[0]}
