"""Whether what a case needs is there."""

from collections.abc import Iterable, Iterator, Mapping

from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import BREAKS, RIGHT, UNTESTED, Verdict
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue


def needs_of(catalogue: Catalogue, cases: Iterable[Case]) -> list[Case]:
    """The probes and the cases of other rules that must run first, in the catalogue's order."""
    needed = dict.fromkeys(need for case in cases for need in case.forerunners)
    usual = (case for case in (*catalogue.probes.values(), *catalogue.cases) if case in needed)
    return list(dict.fromkeys((*usual, *needed)))


def still_to_try(
    needs: Iterable[Case], cases: Iterable[Case], found: Mapping[str, Outcome]
) -> list[Case]:
    """Of the `needs` of `cases`. A probe that has passed leaves no suspect to be tried."""
    wanted = {need for case in cases for need in case.prerequisites}
    in_doubt = [n for n in wanted if n.id not in found or found[n.id].verdict not in RIGHT]
    wanted.update(each for n in in_doubt for s in n.suspects for each in (s, *s.prerequisites))
    return [need for need in needs if need in wanted and need.id not in found]


def waves(cases: Iterable[Case]) -> Iterator[list[Case]]:
    """Each case comes in a later wave than those of `cases` that it needs."""
    waiting = dict.fromkeys(cases)
    while wave := [case for case in waiting if waiting.keys().isdisjoint(case.forerunners)]:
        yield wave
        for case in wave:
            del waiting[case]


def unmet_need(case: Case, found: Mapping[str, Outcome]) -> Outcome | None:
    """The outcome of a case that cannot be run. A need that has not been tried is not unmet."""
    unmet = [n for n in case.prerequisites if n.id in found and found[n.id].verdict not in RIGHT]
    for need in unmet:  # Mending the others would not make the case run.
        if found[need.id].verdict is Verdict.UNSUPPORTED:
            return Outcome(
                verdict=Verdict.UNSUPPORTED, message=found[need.id].message, lacks=need.id
            )
    if not unmet:
        return None
    broken = (n for n in unmet[0].suspects if n.id in found and found[n.id].verdict in BREAKS)
    need = next(broken, unmet[0])
    outcome = found[need.id]
    if need.is_probe:
        cause = f"{need.id.removeprefix(PROBE_PREFIX)}, whose probe says"
    else:
        cause = f"{need.id}, which {'is blocked' if outcome.verdict in UNTESTED else 'is broken'}"
    message = f"needs {cause}: {outcome.message}"
    return Outcome(
        verdict=Verdict.BLOCKED,
        message=message,
        lacks=unmet[0].id,
        blocked_by=need.id,
        disturbed=outcome.disturbed,
    )
