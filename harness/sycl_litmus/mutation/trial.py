"""Looks for one case that `sycl-litmus run` would report as broken."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sycl_litmus.mutation.laboratory import Laboratory
from sycl_litmus.planning.needs import unmet_need
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import BREAKS, Verdict
from sycl_litmus_gen.model import Case


class Trial:
    def __init__(
        self, laboratory: Laboratory, cases: Sequence[Case], needs: Mapping[str, Outcome]
    ) -> None:
        """`needs` may date from before the edit: those of a case that breaks are tried again."""
        self._laboratory = laboratory
        self._cases = {case.id: case for case in cases}
        self._needs = dict(needs)
        self.outcomes: dict[str, Outcome] = {}

    def find_killer(self) -> str | None:
        # A busy batch can hide a fault, so each case runs alone before the mutant survives.
        for alone in (False, True):
            while suspect := self._first_break(alone=alone):
                needs = self._laboratory.try_needs([self._cases[suspect]])
                if not unmet_need(self._cases[suspect], needs):
                    return suspect
                self._needs |= needs  # The suspect is now blocked, as it would be in a run.
        return None

    def describe(self) -> str:
        counts = Counter(outcome.verdict for outcome in self.outcomes.values())
        tally = ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items()))
        for case, outcome in self.outcomes.items():
            if outcome.verdict is not Verdict.PASS:
                return f"{tally}; {case}: {outcome.message}"
        return tally

    def _first_break(self, *, alone: bool) -> str | None:
        triage = self._laboratory.triage(list(self._cases.values()), self._needs)
        self.outcomes |= triage.settled
        for case, outcome in triage.settled.items():
            rule = self._laboratory.catalogue.rule_of(self._cases[case])
            if outcome.verdict is Verdict.BUILD_ERROR and rule.metadata.declaration:
                return case
        jobs = [replace(job, alone=job.alone or alone) for job in triage.jobs]
        with self._laboratory.running(jobs) as outcomes:
            for case, outcome in outcomes:
                self.outcomes[case] = outcome
                if outcome.verdict in BREAKS:
                    return case
        return None
