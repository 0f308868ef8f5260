"""From the cases that broke to their causes."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum

from sycl_litmus.results.model import CaseResult, Results, RuleRecord
from sycl_litmus.results.scoring import rule_results
from sycl_litmus.results.symptoms import Kind, kind_of, pattern_for
from sycl_litmus.results.verdicts import BREAKS, Verdict


class Harm(IntEnum):
    """The worst first."""

    WRONG_BEHAVIOUR = 0
    CRASH_OR_HANG = 1
    VALID_PROGRAM_REFUSED = 2
    DOES_NOT_COMPILE = 3
    WRONG_OR_MISSING_ERROR = 4


@dataclass(frozen=True)
class Fault:
    """Cases that one entry of the expectations explains, or that break one rule in one way."""

    cases: tuple[CaseResult, ...]  # The one to show comes first.
    rules: tuple[RuleRecord, ...]  # Those that it breaks, that case's first.
    blocked: tuple[CaseResult, ...]

    @property
    def example(self) -> CaseResult:
        return self.cases[0]

    @property
    def harm(self) -> Harm:
        return _harm(self.example)

    @property
    def blocked_rules(self) -> list[str]:
        """Apart from its own."""
        own = {rule.id for rule in self.rules}
        return [rule for rule in dict.fromkeys(c.rule for c in self.blocked) if rule not in own]


def faults(results: Results) -> list[Fault]:
    """The new ones first, and then by harm."""
    rules = {each.rule.id: each.rule for each in rule_results(results)}
    causes, blocked = defaultdict(list), defaultdict(list)
    for case in results.cases:
        blocked[case.blocked_by].append(case)
        if case.verdict in BREAKS:
            causes[_cause(case)].append(case)
    found = []
    for cases in causes.values():
        cases.sort(
            key=lambda case: (_harm(case), case.verdict == Verdict.FLAKY, case.id.count("="))
        )
        broken = tuple(rules[name] for name in dict.fromkeys(case.rule for case in cases))
        found.append(Fault(tuple(cases), broken, tuple(b for c in cases for b in blocked[c.id])))
    return sorted(
        found, key=lambda each: (not each.example.unexpected, each.harm, -len(each.blocked))
    )


def _cause(case: CaseResult) -> tuple[str, ...]:
    if case.explanation:
        return (case.explanation,)
    way = pattern_for(case.symptoms[0]) if case.symptoms else case.verdict
    return case.rule, way, str(case.unexpected)


def _harm(case: CaseResult) -> Harm:
    kind = kind_of(case.symptoms[0]) if case.symptoms else case.verdict
    if kind in (Kind.CRASH, Kind.TIMEOUT):
        return Harm.CRASH_OR_HANG
    if kind == Kind.BUILD_ERROR:
        return Harm.DOES_NOT_COMPILE
    expected = case.failures[0].expected if case.failures else ""
    if kind == Kind.EXCEPTION or expected == "it returns":
        return Harm.VALID_PROGRAM_REFUSED
    is_about_an_error = expected.startswith(("it throws", "an exception")) or "errc::" in expected
    return Harm.WRONG_OR_MISSING_ERROR if is_about_an_error else Harm.WRONG_BEHAVIOUR
