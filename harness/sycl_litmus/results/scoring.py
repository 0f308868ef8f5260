"""From the verdicts of cases to the standing of rules, and the score of each family."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sycl_litmus.results.model import CaseResult, Results, RuleRecord
from sycl_litmus.results.verdicts import BREAKS, UNTESTED, Verdict


class Standing(StrEnum):
    CONFORMING = "conforming"  # Every case that the suite has for the rule ran and passed.
    PARTLY_TESTED = "partly tested"  # It held wherever it was tried, which was not everywhere.
    BROKEN = "broken"  # Whether or not that was expected.
    UNTESTED = "untested"


@dataclass(frozen=True)
class RuleResult:
    rule: RuleRecord
    cases: tuple[CaseResult, ...]

    @property
    def variants(self) -> int:
        """How many cases the rule has, whether they ran or not."""
        return max(self.rule.cases, len(self.cases))

    @property
    def passed(self) -> list[CaseResult]:
        return [case for case in self.cases if case.verdict == Verdict.PASS]

    @property
    def breaks(self) -> list[CaseResult]:
        return [case for case in self.cases if case.verdict in BREAKS]

    @property
    def untested(self) -> list[CaseResult]:
        return [case for case in self.cases if case.verdict in UNTESTED]

    @property
    def unexpected(self) -> list[CaseResult]:
        return [case for case in self.cases if case.unexpected]

    @property
    def choices(self) -> dict[str, list[CaseResult]]:
        """What the implementation chose under a "may" rule, and in which cases."""
        choices = defaultdict(list)
        for case in self.cases:
            if case.verdict == Verdict.OBSERVED:
                choices[case.message].append(case)
        return dict(choices)

    @property
    def standing(self) -> Standing | None:
        """None for a rule that is in no score: it leaves a choice, or it has no case."""
        if self.rule.strength != "must" or not self.variants:
            return None
        if self.breaks:
            return Standing.BROKEN
        if len(self.passed) == self.variants:
            return Standing.CONFORMING
        return Standing.PARTLY_TESTED if self.passed else Standing.UNTESTED


@dataclass(frozen=True)
class Score:
    """How many "must" rules have each standing."""

    conforming: int
    partly_tested: int
    broken: int
    untested: int

    @property
    def total(self) -> int:
        return self.conforming + self.partly_tested + self.broken + self.untested


def rule_results(results: Results) -> list[RuleResult]:
    """Every rule that the results know of, in the catalogue's order."""
    rules = {rule.id: rule for rule in results.rules}
    cases = defaultdict(list)
    for case in results.cases:
        cases[case.rule].append(case)
        if case.rule not in rules:
            rules[case.rule] = _undescribed_rule(case)
    return [RuleResult(rule, tuple(cases[rule.id])) for rule in rules.values()]


def by_family(rules: Iterable[RuleResult]) -> dict[str, list[RuleResult]]:
    """Keyed by the family's title."""
    families = defaultdict(list)
    for each in rules:
        families[each.rule.family].append(each)
    return dict(families)


def score(rules: Iterable[RuleResult]) -> Score:
    counts = Counter(each.standing for each in rules)
    return Score(*(counts[standing] for standing in Standing))


def score_by_family(results: Results) -> dict[str, Score]:
    return {title: score(rules) for title, rules in by_family(rule_results(results)).items()}


def _undescribed_rule(case: CaseResult) -> RuleRecord:
    """A results file need not describe its rules."""
    family = case.rule.partition(".")[0]
    return RuleRecord(id=case.rule, family=family, api="sycl", strength=case.strength, statement="")
