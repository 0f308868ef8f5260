"""One run, from its options to its results. The pytest plugin drives it."""

import time
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from sycl_litmus import __version__
from sycl_litmus.explore import FINDING_PREFIX
from sycl_litmus.judging.expectations import covering, load_expectations, needs_of
from sycl_litmus.judging.judge import Allowed, allowed_by, judge, short_path
from sycl_litmus.judging.update import update_expectations
from sycl_litmus.mutation.mutants import mistakes_by_rule
from sycl_litmus.plan import Plan
from sycl_litmus.planning.options import Options
from sycl_litmus.planning.selection import describe_miss, matches, select_cases
from sycl_litmus.profiles.profile import load_profile
from sycl_litmus.reports import write_reports
from sycl_litmus.repro import reproducer
from sycl_litmus.results.model import (
    CaseResult,
    Implementation,
    Note,
    Results,
    RuleRecord,
    Run,
    Shard,
    Suite,
)
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import BREAKS
from sycl_litmus.running.executor import group_jobs
from sycl_litmus.system.files import locked, make_folder
from sycl_litmus.system.paths import PACKAGE, SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus.workspace import Workspace
from sycl_litmus_common.errors import UsageError, unknown
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue, Rule

SPECIFICATIONS = {"SYCL-Docs": "4d100820", "OpenCL-Docs": "1fb076bc"}


class Session:
    def __init__(self, catalogue: Catalogue, options: Options, progress: Progress) -> None:
        """Checks everything that can be checked before the build."""
        self.catalogue = catalogue
        self.options = options
        self.progress = progress
        self._started = datetime.now(UTC)
        self._clock = time.monotonic()
        self._profile = load_profile(options.impl)
        self.workspace = Workspace(catalogue, self._profile, options, progress)
        self.cases = self._select()
        self.expected_file = self._find_expected_file()
        is_new = options.update_expected and self.expected_file and not self.expected_file.exists()
        self._expectations = (
            load_expectations(self.expected_file) if self.expected_file and not is_new else []
        )
        if options.out and not options.build_only:
            make_folder(options.out)
        self._mistakes = mistakes_by_rule(catalogue.root)
        self._probes: dict[str, Outcome] = {}
        self._implementation = Implementation(name=self._profile.name)

    def build_only(self) -> None:
        self.workspace.build_probes(case.template.api for case in self.cases)
        self.workspace.build_cases(self.cases)
        self.workspace.export()

    def prepare(self, cases: Sequence[Case]) -> Plan:
        workspace = self.workspace
        workspace.build_probes(case.template.api for case in cases)
        self._probes = workspace.probe(need for case in cases for need in case.needs)
        self._implementation = workspace.implementation(self._probes)
        workspace.build_cases([case for case in cases if workspace.can_run(case, self._probes)])
        triage = workspace.triage(cases, self._probes)
        allowed = self._allowed()
        for job in triage.jobs:
            job.expected_to_break = job.id in allowed and BREAKS.issuperset(
                allowed[job.id].verdicts
            )
        return Plan(
            launcher=workspace.launcher,
            repeat=self.options.repeat,
            groups=group_jobs(triage.jobs),
            settled=triage.settled,
            allowed=allowed,
        )

    def conclude(self, outcomes: Mapping[str, Outcome], *, interrupted: bool) -> Results:
        """Judges the outcomes so far, and writes what the options ask for."""
        if self.options.update_expected and self.expected_file and not interrupted:
            suite = needs_of(self.catalogue.cases)
            judged = list(self._judged(outcomes))
            update_expectations(self.expected_file, self._implementation, judged, suite)
            self._expectations = load_expectations(self.expected_file)
        results = self._results(outcomes, interrupted)
        if self.options.out:
            with locked(self.options.out):
                write_reports(results, self.options.out)
        return results

    def idle_expectations(self) -> Iterator[str]:
        """Globs that match no case of the suite, or no probe."""
        ids = [case.id for case in self.catalogue.cases]
        probes = [name.removeprefix(PROBE_PREFIX) for name in self.catalogue.probes]
        for expectation in self._expectations:
            miss = f"{short_path(expectation.path)}:{expectation.line} matches no case"
            for glob in expectation.entry.cases:
                names_a_finding = glob.startswith(f"{FINDING_PREFIX}/")
                if not names_a_finding and not any(matches(case, [glob]) for case in ids):
                    yield f"{miss}: {describe_miss(self.catalogue, glob)}"
            for glob in expectation.entry.needs:
                if not any(matches(probe, [glob]) for probe in probes):
                    yield f"{miss}: {unknown('probe', glob, probes)}"

    def _select(self) -> list[Case]:
        cases = select_cases(self.catalogue, self.options.globs, self._profile.apis)
        index, count = self.options.shard or (1, 1)
        if count > len(cases):
            raise UsageError(f"{len(cases)} cases cannot be split into {count} shards")
        return cases[index - 1 :: count]

    def _find_expected_file(self) -> Path | None:
        path = self.options.expected or (self._profile.expected and Path(self._profile.expected))
        if self.options.update_expected:
            installed = SUITE.is_relative_to(PACKAGE) and path and path.is_relative_to(SUITE)
            if not path or installed:
                raise UsageError("--update-expected needs a file of yours: add --expected FILE")
            make_folder(path.parent)
        return path or None

    def _allowed(self) -> dict[str, Allowed]:
        found = covering(self._expectations, self._implementation, needs_of(self.cases))
        allowed = {expectation: allowed_by(expectation) for expectation in set(found.values())}
        return {case: allowed[expectation] for case, expectation in found.items()}

    def _judged(self, outcomes: Mapping[str, Outcome]) -> Iterator[CaseResult]:
        allowed = self._allowed()
        for case in self.cases:
            if case.id in outcomes:
                strength = self.catalogue.rule_of(case).metadata.strength
                yield judge(case.id, strength, outcomes[case.id], allowed.get(case.id))

    def _with_reproducer(self, result: CaseResult) -> CaseResult:
        if result.verdict not in BREAKS:
            return result
        case = next(c for c in self.catalogue.rules[result.rule].cases if c.id == result.id)
        text = reproducer(self.catalogue, case, self._profile)
        return result.model_copy(update={"reproducer": text})

    def _results(self, outcomes: Mapping[str, Outcome], interrupted: bool) -> Results:
        options = self.options
        rules = [r for r in self.catalogue.rules.values() if r.family.api in self._profile.apis]
        return Results(
            format=1,
            implementation=self._implementation,
            suite=Suite(
                version=__version__, digest=self.workspace.digest, specifications=SPECIFICATIONS
            ),
            run=Run(
                started=self._started.isoformat(timespec="seconds"),
                seconds=round(time.monotonic() - self._clock, 1),
                selection=options.globs,
                shard=options.shard and Shard(index=options.shard[0], count=options.shard[1]),
                interrupted=interrupted,
                partial=interrupted or len(outcomes) < sum(len(rule.cases) for rule in rules),
                personality=options.personality,
                repeat=options.repeat,
            ),
            cases=tuple(map(self._with_reproducer, self._judged(outcomes))),
            rules=tuple(_record(rule, self._mistakes.get(rule.id, ())) for rule in rules),
            probes=tuple(
                Note(id=name, verdict=found.verdict, message=found.message)
                for name, found in sorted(self._probes.items())
            ),
            unattributed=tuple(
                Note(id=case, verdict=outcome.unattributed[0], message=outcome.unattributed[1])
                for case, outcome in sorted(outcomes.items())
                if outcome.unattributed
            ),
        )


def _record(rule: Rule, mistakes: tuple[str, ...]) -> RuleRecord:
    metadata = rule.metadata
    return RuleRecord(
        id=rule.id,
        family=rule.family.title,
        api=rule.family.api,
        strength=metadata.strength,
        statement=metadata.statement,
        reasoning=metadata.reasoning or "",
        anchors=metadata.anchors,
        origin=metadata.origin,
        template=rule.template.name,
        untestable=metadata.untestable or "",
        cases=len(rule.cases),
        mistakes=mistakes,
    )
