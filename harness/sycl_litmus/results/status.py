"""The exit status of a run."""

from collections.abc import Sequence

from sycl_litmus.results.model import CaseResult, Results
from sycl_litmus.results.verdicts import UNTESTED


def exit_status(results: Results) -> int:
    if results.run.interrupted or nothing_was_tested(results.cases):
        return 2
    return 1 if results.unexpected_cases or results.unexpected_incidents else 0


def nothing_was_tested(cases: Sequence[CaseResult]) -> bool:
    musts = [case for case in cases if case.strength == "must"]
    return not cases or (bool(musts) and all(case.verdict in UNTESTED for case in musts))
