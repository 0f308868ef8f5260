"""Runs side by side, and what changed between two of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sycl_litmus.results.model import CaseResult, Results, RuleRecord
from sycl_litmus.results.scoring import RuleResult, rule_results
from sycl_litmus.results.symptoms import pattern_for
from sycl_litmus.results.verdicts import BREAKS, RIGHT, UNTESTED, Verdict


@dataclass(frozen=True)
class Row:
    rule: RuleRecord
    cells: tuple[RuleResult, ...]  # One for each run.

    @property
    def is_broken(self) -> bool:
        return any(cell.breaks for cell in self.cells)

    @property
    def differs(self) -> bool:
        """Among the runs that tried the rule. To hold in fewer variants is no difference."""
        return len({_behaviour(cell) for cell in self.cells if cell.cases}) > 1


class Direction(StrEnum):
    REGRESSED = "Regressed"
    NEWLY_TESTED = "Newly testable, and broken"
    LOST = "No longer tested"
    FIXED = "Fixed"
    FLAKY = "Known to be flaky"
    OTHER = "Other changes"


@dataclass(frozen=True)
class Change:
    """Cases of one rule that changed in the same way."""

    before: CaseResult  # The first of them, as it was.
    after: tuple[CaseResult, ...]


def matrix(runs: Sequence[Results]) -> dict[str, list[Row]]:
    """Rows by family. A rule that a run does not know is not in that run's score."""
    columns = [{each.rule.id: each for each in rule_results(run)} for run in runs]
    rules = {name: each.rule for column in columns for name, each in column.items()}
    rules |= {rule.id: rule for run in runs for rule in run.rules}
    families = defaultdict(list)
    for name, rule in rules.items():
        absent = RuleResult(rule.model_copy(update={"cases": 0}), ())
        cells = tuple(column.get(name, absent) for column in columns)
        families[rule.family].append(Row(rule, cells))
    return dict(families)


def changes(before: Results, after: Results) -> Mapping[Direction, list[Change]]:
    """Of the cases that both runs have, and of the rules whose cases differ between them."""
    earlier = {case.id: case for case in before.cases}
    groups = defaultdict(list)
    for case in after.cases:
        if (old := earlier.get(case.id)) and _result(old, case) != _result(case, old):
            key = _direction(old, case), case.rule, _result(old, case), _result(case, old)
            groups[key].append(case)
    found: dict[Direction, list[Change]] = {direction: [] for direction in Direction}
    for (direction, *_), cases in groups.items():
        found[direction].append(Change(earlier[cases[0].id], tuple(cases)))
    for change in _changes_of_rules(before, after):
        alike = found[_direction(change.before, change.after[0])]
        if all(each.before.rule != change.before.rule for each in alike):
            alike.append(change)
    return found


def _changes_of_rules(before: Results, after: Results) -> Iterator[Change]:
    """Where two versions of the suite have each run all of their own cases of a rule."""
    earlier = {each.rule.id: each for each in rule_results(before)}
    for now in rule_results(after):
        then = earlier.get(now.rule.id)
        if not then or not all(len(each.cases) == each.variants > 0 for each in (then, now)):
            continue
        old, new = _telling_cases(then), _telling_cases(now)
        is_alike = old[0].verdict == new[0].verdict or bool(then.breaks and now.breaks)
        if not is_alike and {c.id for c in then.cases} != {c.id for c in now.cases}:
            yield Change(old[0], tuple(new))


def _telling_cases(rule: RuleResult) -> Sequence[CaseResult]:
    return rule.breaks or [case for case in rule.cases if case.verdict in RIGHT] or rule.cases


def unshared_cases(before: Results, after: Results) -> int:
    return len({case.id for case in before.cases} ^ {case.id for case in after.cases})


def _behaviour(result: RuleResult) -> tuple[bool, bool, frozenset[str]]:
    return bool(result.breaks), bool(result.breaks or result.passed), frozenset(result.choices)


def _result(case: CaseResult, other: CaseResult) -> tuple[Verdict, str]:
    """As far as it can be compared with the other's: older results have no symptoms."""
    if case.verdict == Verdict.OBSERVED:
        return case.verdict, case.message
    patterns = sorted(set(map(pattern_for, case.symptoms))) if other.symptoms else []
    return case.verdict, "; ".join(patterns)


def _direction(old: CaseResult, new: CaseResult) -> Direction:
    before, after = old.verdict, new.verdict
    if old.strength != new.strength:  # The rule has changed, and not the implementation.
        return Direction.OTHER
    if before in UNTESTED:
        return Direction.NEWLY_TESTED if after in BREAKS else Direction.OTHER
    if after in UNTESTED:  # A break that can no longer be put to the test has not been fixed.
        return Direction.OTHER if before in BREAKS else Direction.LOST
    could_flip = old.racy or new.racy or Verdict.FLAKY in (before, after)
    if could_flip and not new.unexpected and not BREAKS.isdisjoint((before, after)):
        return Direction.FLAKY
    if before in BREAKS:
        return Direction.OTHER if after in BREAKS else Direction.FIXED
    return Direction.REGRESSED if after in BREAKS else Direction.OTHER
