"""Puts each mutant to the cases of its rule."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from sycl_litmus.mutation.laboratory import Laboratory
from sycl_litmus.mutation.mutants import Mutant, mutated_sources
from sycl_litmus.mutation.trial import Trial
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import BREAKS, Verdict
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError, unknown
from sycl_litmus_gen.model import Case, Catalogue, Rule

Status = Literal["killed", "survived", "error"]


class Fate(BaseModel):
    """One entry of `mutants.json`."""

    id: str
    rule: str
    killed_by: tuple[str, ...] = ()  # One case for each personality; none unless all killed it.
    status: Status
    mistake: str
    synthetic: bool
    message: str = ""
    seconds: float = 0


@dataclass(frozen=True)
class _Baseline:
    """What the unmutated implementation does under one personality."""

    probes: dict[str, Outcome]
    outcomes: dict[str, Outcome]


class _Survived(Exception):
    pass


class Campaign:
    def __init__(
        self, catalogue: Catalogue, profile: Profile, options: Options, mutants: Sequence[Mutant]
    ) -> None:
        """Checks everything that can be checked before the build."""
        self._laboratory = Laboratory(catalogue, profile, options)
        self._header_laboratory = Laboratory(catalogue, profile, options, for_headers=True)
        self._rules = catalogue.rules
        for mutant in mutants:
            self._check_names(mutant)
        # Edits of one file follow each other, so that no second file is compiled to undo the last.
        self._mutants = sorted(mutants, key=lambda mutant: (mutant.edits_header, mutant.files))
        self._baselines: dict[str, _Baseline] = {}

    def run(self, progress: Progress) -> Iterator[Fate]:
        with self._laboratory, self._header_laboratory:
            self._prepare(progress)
            progress.stage(f"Trying {len(self._mutants)} mutants")
            for done, mutant in enumerate(self._mutants, 1):
                yield self._try(mutant)
                progress.advance(done, len(self._mutants))

    def _check_names(self, mutant: Mutant) -> None:
        rule = self._rules.get(mutant.rule)
        if rule is None:
            raise UsageError(f"mutant {mutant.id}: {unknown('rule', mutant.rule, self._rules)}")
        if rule.metadata.strength != "must" or not rule.cases:
            raise UsageError(f"mutant {mutant.id}: no case of {rule.id} can fail")
        for name in mutant.personalities:
            if name not in (known := self._laboratory.personalities):
                raise UsageError(f"mutant {mutant.id}: {unknown('personality', name, known)}")

    def _prepare(self, progress: Progress) -> None:
        rules_under = defaultdict(set)
        for mutant in self._mutants:
            for personality in mutant.personalities:
                rules_under[personality].add(mutant.rule)
        cases = self._cases_of({mutant.rule for mutant in self._mutants})
        progress.stage(f"Building the unmutated implementation and {len(cases)} cases")
        self._laboratory.build(cases)
        for personality, rules in rules_under.items():
            progress.stage(f"Running the cases unmutated ({personality})")
            self._baselines[personality] = self._baseline(personality, self._cases_of(rules))

    def _cases_of(self, rules: set[str]) -> list[Case]:
        return [case for case in self._laboratory.catalogue.cases if case.rule_id in rules]

    def _baseline(self, personality: str, cases: Sequence[Case]) -> _Baseline:
        self._laboratory.use_personality(personality)
        probes = self._laboratory.try_needs(cases)
        triage = self._laboratory.triage(cases, probes)
        with self._laboratory.running(triage.jobs) as outcomes:
            return _Baseline(probes, triage.settled | dict(outcomes))

    def _try(self, mutant: Mutant) -> Fate:
        started = time.monotonic()
        status: Status
        try:
            kills = self._kills(mutant)
            status, message = "killed", kills[0][1].message
        except _Survived as survival:
            kills, status, message = [], "survived", str(survival)
        except UsageError as error:
            kills, status, message = [], "error", str(error)
        return Fate(
            **mutant.model_dump(include={"id", "rule", "mistake", "synthetic"}),
            killed_by=tuple(dict.fromkeys(case for case, _ in kills)),
            status=status,
            message=message,
            seconds=round(time.monotonic() - started, 1),
        )

    def _kills(self, mutant: Mutant) -> list[tuple[str, Outcome]]:
        rule = self._rules[mutant.rule]
        witnesses = {name: self._witnesses(rule, name) for name in mutant.personalities}
        laboratory = self._header_laboratory if mutant.edits_header else self._laboratory
        kills = []
        with laboratory.edited(mutated_sources(mutant, laboratory.original)):
            if mutant.edits_header:
                laboratory.build(rule.cases)
            else:
                laboratory.rebuild_libraries()
            for personality, cases in witnesses.items():
                laboratory.use_personality(personality)
                known = None if mutant.edits_header else self._baselines[personality].probes
                trial = Trial(laboratory, cases, known or laboratory.try_needs(cases))
                if not (killer := trial.find_killer()):
                    raise _Survived(f"under the {personality} personality: {trial.describe()}")
                kills.append((killer, trial.outcomes[killer]))
        return kills

    def _witnesses(self, rule: Rule, personality: str) -> list[Case]:
        """The cases that pass unmutated."""
        outcomes = self._baselines[personality].outcomes
        passing = [case for case in rule.cases if outcomes[case.id].verdict is Verdict.PASS]
        for case in rule.cases:
            outcome = outcomes[case.id]
            if outcome.verdict in BREAKS or not passing:
                problem = f"{case.id} is '{outcome.verdict}' with no mutant ({personality})"
                raise UsageError(f"{problem}: {outcome.message}")
        return passing
