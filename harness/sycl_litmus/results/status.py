"""The exit status of a run."""

from collections.abc import Sequence

from sycl_litmus.results.model import CaseResult, Results
from sycl_litmus.results.verdicts import UNTESTED


def exit_status(results: Results) -> int:
    if results.run.interrupted or nothing_was_tested(results.cases):
        return 2
    return int(any(case.unexpected for case in results.cases) or any(results.unexpected_incidents))


def nothing_was_tested(cases: Sequence[CaseResult]) -> bool:
    musts = [case for case in cases if case.strength == "must"]
    return not cases or (bool(musts) and all(case.verdict in UNTESTED for case in musts))
