"""One run: calls the stages in order."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime

from sycl_litmus import __version__
from sycl_litmus.building.builder import Builder
from sycl_litmus.judging.judge import judge, judge_incidents
from sycl_litmus.judging.known import Known, idle_globs
from sycl_litmus.judging.source import expectations_file, expectations_for
from sycl_litmus.judging.update import Evidence, update_expectations
from sycl_litmus.planning.needs import unmet_need
from sycl_litmus.planning.options import Options
from sycl_litmus.planning.selection import select_cases, shard_of
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.reports import write_reports
from sycl_litmus.repro import with_reproducer
from sycl_litmus.results.catalogue import SPECIFICATIONS, rule_records
from sycl_litmus.results.model import Implementation, Note, Results, Run, Shard, Suite
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.running.jobs import triage
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.running.probing import identify, run_probes
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus.system import interruptions
from sycl_litmus.system.files import make_folder
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.model import Case, Catalogue


@dataclass(frozen=True)
class Conclusion:
    results: Results
    remarks: list[str]  # For the terminal alone.
    error: BaseException | None  # What cut the run short, to be raised once it has been told.


class Session:
    def __init__(self, catalogue: Catalogue, options: Options, progress: Progress) -> None:
        """Checks everything that can be checked before the build."""
        self.catalogue = catalogue
        self._options = options
        self._progress = progress
        self._started = datetime.now(UTC)
        self._clock = time.monotonic()
        self._profile = profile = load_profile(options.impl)
        self.builder = Builder(catalogue, profile, options, progress)
        self._scheduler = Scheduler(Launcher(profile, options, self.builder.folder), options.jobs)
        self.cases = shard_of(select_cases(catalogue, options.globs, profile.apis), options.shard)
        self._expectations = expectations_for(options, profile)
        if options.out and not options.build_only:
            make_folder(options.out)
        self._implementation = Implementation(name=profile.name)
        self._probes: dict[str, Outcome] = {}
        self._outcomes: dict[str, Outcome] = {}

    def build_only(self) -> None:
        with self.builder:
            self.builder.build_probes(case.template.api for case in self.cases)
            self.builder.build_cases(self.cases)
            self.builder.export()

    def run(self, cases: Sequence[Case]) -> Conclusion:
        """Whatever ends it, the verdicts so far reach their files."""
        error: BaseException | None = None
        try:
            with self.builder:
                self._prepare(cases)
                self._execute(cases)
        except (KeyboardInterrupt, UsageError, OSError) as cause:
            if not self._outcomes:
                raise
            error = cause
        with interruptions.deferred():
            return self._conclude(error)

    def _prepare(self, cases: Sequence[Case]) -> None:
        builder = self.builder
        builder.build_probes(case.template.api for case in cases)
        self._progress.stage(f"Probing {self._profile.name}")
        self._probes = run_probes(builder, self._scheduler, (n for c in cases for n in c.needs))
        self._implementation = identify(builder, self._probes)
        builder.build_cases([case for case in cases if not unmet_need(case, self._probes)])

    def _execute(self, cases: Sequence[Case]) -> None:
        found = triage(self.builder, cases, self._probes)
        known = Known(self._expectations, self._implementation)
        jobs = [known.informed(job, self.catalogue.case(job.id)) for job in found.jobs]
        self._progress.stage(f"Running {len(cases)} cases")
        self._outcomes |= found.settled
        with closing(self._scheduler.run(jobs, repeat=self._options.repeat)) as outcomes:
            for name, outcome in outcomes:
                self._outcomes[name] = outcome
                self._progress.advance(len(self._outcomes), len(cases))

    def _conclude(self, error: BaseException | None) -> Conclusion:
        options, interrupted = self._options, error is not None
        remarks: list[str] = []
        path = expectations_file(options, self._profile)
        if options.update_expected and path and not interrupted:
            incidents = self._scheduler.ledger.incidents
            evidence = Evidence(self.catalogue, self._implementation, self._outcomes, incidents)
            try:
                remarks += (f"{path}: {change}" for change in update_expectations(path, evidence))
                self._expectations = expectations_for(options, self._profile)
            except (UsageError, OSError) as cause:
                error = cause
        results = self._results(interrupted=interrupted)
        if options.out:
            write_reports(results, options.out)
        remarks += idle_globs(self._expectations, self.catalogue)
        return Conclusion(results, remarks, error)

    def _results(self, *, interrupted: bool) -> Results:
        catalogue, options, ledger = self.catalogue, self._options, self._scheduler.ledger
        known = Known(self._expectations, self._implementation)
        rules = tuple(rule_records(catalogue, self._profile.apis))
        judged = (
            judge(case, catalogue.rule_of(case).metadata.strength, self._outcomes[case.id], known)
            for case in self.cases
            if case.id in self._outcomes
        )
        digest = self.builder.built.suite_digest
        return Results(
            format=1,
            implementation=self._implementation,
            suite=Suite(version=__version__, digest=digest, specifications=SPECIFICATIONS),
            run=Run(
                started=self._started.isoformat(timespec="seconds"),
                seconds=round(time.monotonic() - self._clock, 1),
                selection=options.globs,
                shard=options.shard and Shard(index=options.shard[0], count=options.shard[1]),
                interrupted=interrupted,
                partial=interrupted or len(self._outcomes) < sum(rule.cases for rule in rules),
                personality=options.personality,
                repeat=options.repeat,
            ),
            rules=rules,
            cases=tuple(with_reproducer(each, catalogue, self._profile) for each in judged),
            probes=tuple(
                Note(id=name, verdict=found.verdict, message=found.message)
                for name, found in sorted(self._probes.items())
            ),
            unattributed=tuple(ledger.dismissed),
            incidents=tuple(judge_incidents(ledger.incidents, catalogue, known)),
        )
