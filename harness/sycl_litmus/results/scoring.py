"""From the verdicts of cases to the standing of rules, and the score of each family."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sycl_litmus.results.model import CaseResult, Results, RuleRecord
from sycl_litmus.results.verdicts import BREAKS, UNTESTED, Verdict


class Standing(StrEnum):
    HOLDS = "no break found"  # Each case passed, or lacks an optional feature.
    PARTLY_TESTED = (
        "partly tested"  # It held where it was tried, but cases were blocked or not run.
    )
    EARLIER_REVISION = "earlier revision"  # The answer is one that the text used to require.
    BROKEN = "broken"  # Whether or not that was expected.
    UNTESTED = "untested"


Score = Counter[Standing]  # How many "must" rules have each standing.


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
        """What the implementation chose where it could, and in which cases."""
        choices = defaultdict(list)
        for case in self.cases:
            if case.verdict == Verdict.OBSERVED:
                choices[case.message].append(case)
        return dict(choices)

    @property
    def applicable(self) -> int:
        """How many of its cases are not about an optional feature that is absent."""
        return self.variants - sum(case.verdict == Verdict.UNSUPPORTED for case in self.cases)

    @property
    def standing(self) -> Standing | None:
        """None for a rule that is in no score: it leaves a choice, or none of its cases applies."""
        if self.rule.strength != "must" or not self.applicable:
            return None
        if self.breaks:
            return Standing.BROKEN
        if self.choices:
            return Standing.EARLIER_REVISION
        if len(self.passed) == self.applicable:
            return Standing.HOLDS
        return Standing.PARTLY_TESTED if self.passed else Standing.UNTESTED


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
    return Counter(each.standing for each in rules if each.standing)


def _undescribed_rule(case: CaseResult) -> RuleRecord:
    """A results file need not describe its rules."""
    family = case.rule.partition(".")[0]
    return RuleRecord(id=case.rule, family=family, api="sycl", strength=case.strength, statement="")
