"""Which findings the expectations already account for."""

from collections.abc import Callable
from functools import cache

from sycl_litmus.explore.oracle import Violation
from sycl_litmus.judging.expectations import Expectation
from sycl_litmus.judging.judge import expects
from sycl_litmus.judging.known import Known
from sycl_litmus.results.verdicts import RIGHT
from sycl_litmus_gen.model import Catalogue


def known_by(catalogue: Catalogue, known: Known) -> Callable[[Violation], bool]:
    """An entry must list the symptom, and name the finding or a whole rule that it rests on."""

    @cache
    def of_whole_rule(rule: str) -> list[Expectation]:
        cases = catalogue.rules[rule].cases if rule in catalogue.rules else ()
        governing = set(map(known.governing, cases))
        if not all(each and RIGHT.isdisjoint(each.entry.verdicts) for each in governing):
            return []
        return [each for each in governing if each and all(map(each.entry.covers, cases))]

    def is_known(violation: Violation) -> bool:
        of_rules = (each for rule in violation.rules for each in of_whole_rule(rule))
        names = filter(None, (violation.id, violation.former_id))
        entries = (*(each for name in names for each in known.of_finding(name)), *of_rules)
        return any(expects(each, violation.symptom) for each in entries)

    return is_known
