"""Whether what a case needs is there."""

from collections.abc import Iterable, Iterator, Mapping

from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import RIGHT, UNTESTED, Verdict
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue


def needs_of(catalogue: Catalogue, cases: Iterable[Case]) -> list[Case]:
    """The probes and the cases of other rules that must run first, in the catalogue's order."""
    needed = dict.fromkeys(need for case in cases for need in case.prerequisites)
    usual = (case for case in (*catalogue.probes.values(), *catalogue.cases) if case in needed)
    return list(dict.fromkeys((*usual, *needed)))


def waves(cases: Iterable[Case]) -> Iterator[list[Case]]:
    """Each case comes in a later wave than those of `cases` that it needs."""
    waiting = {case.id: case for case in cases}
    while wave := [case for case in waiting.values() if waiting.keys().isdisjoint(case.needs)]:
        yield wave
        for case in wave:
            del waiting[case.id]


def unmet_need(case: Case, found: Mapping[str, Outcome]) -> Outcome | None:
    """The outcome of a case that cannot be run. A need that has not been tried is not unmet."""
    unmet = {n: found[n] for n in case.needs if n in found and found[n].verdict not in RIGHT}
    for outcome in unmet.values():  # Mending the others would not make the case run.
        if outcome.verdict is Verdict.UNSUPPORTED:
            return Outcome(verdict=Verdict.UNSUPPORTED, message=outcome.message)
    for need, outcome in unmet.items():
        if need.startswith(PROBE_PREFIX):
            cause = f"{need.removeprefix(PROBE_PREFIX)}, whose probe says"
        else:
            cause = f"{need}, which {'is blocked' if outcome.verdict in UNTESTED else 'is broken'}"
        message = f"needs {cause}: {outcome.message}"
        return Outcome(verdict=Verdict.BLOCKED, message=message, disturbed=outcome.disturbed)
    return None
