"""Which cases a command is about."""

from collections.abc import Iterable, Sequence

from sycl_litmus.planning.selectors import selector
from sycl_litmus_common.errors import UsageError, unknown
from sycl_litmus_gen.model import Case, Catalogue, Rule


def matches(case: Case, selectors: Iterable[str]) -> bool:
    return any(selector(text).matches(case) for text in selectors)


def describe_miss(catalogue: Catalogue, text: str) -> str:
    rules, slash, _ = text.partition("/")
    if not slash or not any(map(selector(text).matches_rule, catalogue.rules)):
        return unknown("rule", rules, catalogue.rules)
    if selector(text).is_an_id:
        try:
            return (
                f"{catalogue.case(text).id} is valid, but not among the cases that run by default"
            )
        except ValueError as error:
            return f"{text}: {error}"
    return f"no case has all that {text!r} asks for; a last term '*' leaves the other axes free"


def select_rules(catalogue: Catalogue, selectors: Sequence[str]) -> dict[Rule, list[Case]]:
    """Rules that match, or have a case that does. An id may name any valid combination."""
    selected: dict[Rule, dict[Case, None]] = {}
    for text in selectors or ["*"]:
        found = _selected_by(catalogue, text)
        if not found:
            raise UsageError(describe_miss(catalogue, text))
        for rule, cases in found.items():
            selected.setdefault(rule, {}).update(dict.fromkeys(cases))
    return {
        rule: list({case: None for case in rule.cases if case in selected[rule]} | selected[rule])
        for rule in catalogue.rules.values()
        if rule in selected
    }


def _selected_by(catalogue: Catalogue, text: str) -> dict[Rule, list[Case]]:
    try:
        wanted = selector(text)
        if wanted.is_an_id and text.partition("/")[0] in catalogue.rules:
            case = catalogue.case(text)
            return {catalogue.rule_of(case): [case]}
    except ValueError as error:
        raise UsageError(f"{text}: {error}") from error
    found = {rule: list(filter(wanted.matches, rule.cases)) for rule in catalogue.rules.values()}
    is_of_rules = "/" not in text
    return {r: c for r, c in found.items() if c or (is_of_rules and wanted.matches_rule(r.id))}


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
