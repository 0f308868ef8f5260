"""Which cases a command is about."""

import fnmatch
import re
from collections.abc import Iterable, Sequence
from functools import cache

from sycl_litmus_common.errors import UsageError, unknown
from sycl_litmus_gen.model import Case, Catalogue, Rule


def matches(case_id: str, globs: Iterable[str]) -> bool:
    pattern = _pattern(tuple(globs))
    return bool(pattern.match(case_id) or pattern.match(case_id.partition("/")[0]))


@cache
def _pattern(globs: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, globs)) or "(?!)")


def describe_miss(catalogue: Catalogue, glob: str) -> str:
    if "/" in glob:
        return unknown("case", glob, (case.id for case in catalogue.cases))
    return unknown("rule", glob, catalogue.rules)


def select_rules(catalogue: Catalogue, globs: Sequence[str]) -> dict[Rule, list[Case]]:
    """Rules that match, or have a case that does, with their matching cases."""
    names = [*catalogue.rules, *(case.id for case in catalogue.cases)]
    for glob in globs:
        if not any(matches(name, [glob]) for name in names):
            raise UsageError(describe_miss(catalogue, glob))
    selected = {}
    for rule in catalogue.rules.values():
        cases = [case for case in rule.cases if not globs or matches(case.id, globs)]
        if cases or not globs or matches(rule.id, globs):
            selected[rule] = cases
    return selected


def select_cases(catalogue: Catalogue, globs: Sequence[str], apis: Sequence[str]) -> list[Case]:
    rules = select_rules(catalogue, globs)
    cases = [case for rule, cases in rules.items() if rule.family.api in apis for case in cases]
    if not cases:
        reasons = (f"{rule.id}: {rule.metadata.untestable}" for rule in rules if not rule.cases)
        reason = next(reasons, f"this profile runs only the {' and '.join(apis)} rules")
        raise UsageError(f"no case is selected; {reason}")
    return cases


def shard_of(cases: Sequence[Case], shard: tuple[int, int] | None) -> list[Case]:
    index, count = shard or (1, 1)
    if count > len(cases):
        raise UsageError(f"{len(cases)} cases cannot be split into {count} shards")
    return list(cases[index - 1 :: count])
