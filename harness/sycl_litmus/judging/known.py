"""What the expectations say of one implementation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from sycl_litmus.judging.expectations import Expectation
from sycl_litmus.planning.selection import describe_miss
from sycl_litmus.planning.selectors import selector
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.symptoms import fits, verdict_for
from sycl_litmus.results.verdicts import BREAKS, Verdict
from sycl_litmus.running.jobs import Job
from sycl_litmus_common.errors import unknown
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue


class Known:
    def __init__(self, expectations: Sequence[Expectation], implementation: Implementation) -> None:
        applying = [each for each in expectations if each.applies_to(implementation)]
        self._of_verdicts = [each for each in reversed(applying) if each.entry.verdicts]
        self._of_incidents = [each for each in applying if each.entry.incidents]
        self._governing: dict[str, Expectation | None] = {}

    def governing(self, case: Case) -> Expectation | None:
        """Of the entries that give the case a verdict, the last."""
        if case.id not in self._governing:
            covering = (each for each in self._of_verdicts if each.entry.covers(case))
            self._governing[case.id] = next(covering, None)
        return self._governing[case.id]

    def judging(self, case: Case, verdict: Verdict) -> Expectation | None:
        """A case that lacks a feature is never run, so what else is known of it does not matter."""
        if verdict is Verdict.UNSUPPORTED:
            for each in self._of_verdicts:
                if verdict in each.entry.verdicts and each.entry.covers(case):
                    return each
        return self.governing(case)

    def of_finding(self, name: str) -> Iterator[Expectation]:
        """A glob such as "*" is about cases, and excuses no finding."""
        for each in self._of_verdicts:
            if any(fnmatchcase(name, glob) for glob in each.entry.finding_globs):
                yield each

    def tolerating(self, case: Case, symptom: str) -> Expectation | None:
        """The entry that lets the case show this now and then."""
        listing = (each for each in self._of_incidents if fits(symptom, each.entry.incidents))
        return next((each for each in listing if each.entry.covers(case)), None)

    def informed(self, job: Job, case: Case) -> Job:
        """Tells the job what to try harder to see, and what to try harder to get past."""
        governing = self.governing(case)
        verdicts = governing.entry.verdicts if governing else ()
        listed = (each.entry.incidents for each in self._of_incidents if each.entry.covers(case))
        races = (pattern for patterns in listed for pattern in patterns)
        return replace(
            job,
            expected_to_break=bool(verdicts) and BREAKS.issuperset(verdicts),
            known_races=tuple(each for each in races if verdict_for(each) not in verdicts),
        )


def idle_globs(expectations: Iterable[Expectation], catalogue: Catalogue) -> Iterator[str]:
    """Describes those that match no case of the suite, or nothing that one needs."""
    cases = [*catalogue.cases, *catalogue.probes.values()]
    for expectation in expectations:
        for text in (*expectation.entry.case_selectors, *expectation.entry.need_selectors):
            if not any(map(selector(text).matches, cases)):
                probes = text.startswith(PROBE_PREFIX)
                miss = (
                    unknown("probe", text, catalogue.probes)
                    if probes
                    else describe_miss(catalogue, text)
                )
                yield f"{expectation.place} matches no case: {miss}"
