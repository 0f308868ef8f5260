"""One run: calls the stages in order."""

import os
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime

from sycl_litmus import __version__
from sycl_litmus.building.builder import Builder
from sycl_litmus.judging.expectations import untried
from sycl_litmus.judging.judge import judge, judge_incidents
from sycl_litmus.judging.known import Known, idle_globs
from sycl_litmus.judging.source import expectations_file, expectations_for
from sycl_litmus.judging.update import Evidence, update_expectations
from sycl_litmus.planning.needs import needs_of, still_to_try, unmet_need, waves
from sycl_litmus.planning.options import Options
from sycl_litmus.planning.selection import select_cases, shard_of
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.profiles.profile import shell_line
from sycl_litmus.reports import write_reports
from sycl_litmus.repro import Writer
from sycl_litmus.results.catalogue import SPECIFICATIONS, rule_records
from sycl_litmus.results.model import Implementation, Note, Results, Run, Shard, Suite
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.jobs import triage
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.running.probing import identify, probe
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus.system import interruptions, secrets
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
        self.launcher = Launcher(profile, options, self.builder.folder)
        self._scheduler = Scheduler(self.launcher, options.jobs)
        selected = select_cases(catalogue, options.globs, profile.apis)
        self._excluded = dict.fromkeys(filter(self.builder.exclusion.covers, selected))
        if len(self._excluded) == len(selected):
            raise UsageError("every selected case is excluded, or needs one that is")
        self.cases = shard_of([c for c in selected if c not in self._excluded], options.shard)
        self._expectations = expectations_for(options, profile, catalogue)
        if options.out and not options.build_only:
            make_folder(options.out)
        self._implementation = Implementation(name=profile.name)
        self._tried: dict[str, Outcome] = {}  # With the probes, and all else that is needed.
        self._outcomes: dict[str, Outcome] = {}

    @property
    def writer(self) -> Writer:
        line = self.builder.built.compile_line
        return Writer(self.catalogue, self._profile, self._implementation, line, self.launcher.gate)

    def build_only(self) -> None:
        needs = needs_of(self.catalogue, self.cases)
        with self.builder:
            self.builder.build_together(needs, self.cases)
            self.builder.build_probes(needs)
            for cases in _in_turn(needs, self.cases):
                self._build(cases)
            self.builder.export()

    def run(self, cases: Sequence[Case]) -> Conclusion:
        """Whatever ends it, the verdicts so far reach their files."""
        error: BaseException | None = None
        try:
            with self.builder:
                self._carry_out(cases)
        except (KeyboardInterrupt, UsageError, OSError) as cause:
            if not self._outcomes:
                raise
            error = cause
        with interruptions.deferred():
            return self._conclude(error)

    def _carry_out(self, selected: Sequence[Case]) -> None:
        builder, needs = self.builder, needs_of(self.catalogue, selected)
        builder.build_together(needs, selected)
        self._tried |= probe(builder, self._scheduler, needs)
        self._implementation = identify(builder, self._tried)
        known = Known(self._expectations, self._implementation)
        wanted = {case.id for case in selected}
        for cases in _in_turn(still_to_try(needs, selected, self._tried), selected):
            self._build([case for case in cases if not unmet_need(case, self._tried)])
            self._progress.stage(f"Running {len(cases)} cases")
            with closing(self._outcomes_of(cases, known)) as outcomes:
                for done, (name, outcome) in enumerate(outcomes, 1):
                    self._tried[name] = outcome
                    if name in wanted:
                        self._outcomes[name] = outcome
                    self._progress.advance(done, len(cases))

    def _build(self, cases: Sequence[Case]) -> None:
        failing = [e.entry for e in self._expectations if Verdict.BUILD_ERROR in e.entry.verdicts]
        self.builder.build_cases(cases, lambda case: any(each.covers(case) for each in failing))

    def _outcomes_of(self, cases: Sequence[Case], known: Known) -> Generator[tuple[str, Outcome]]:
        for wave in waves(cases):
            found = triage(self.builder, wave, self._tried)
            yield from found.settled.items()
            jobs = [known.informed(job, self.catalogue.case(job.id)) for job in found.jobs]
            yield from self._scheduler.run(jobs, repeat=self._options.repeat)

    def _conclude(self, error: BaseException | None) -> Conclusion:
        options, interrupted = self._options, error is not None
        remarks: list[str] = []
        path = expectations_file(options, self._profile)
        if options.update_expected and path and not interrupted:
            incidents = self._scheduler.ledger.incidents
            evidence = Evidence(
                self.catalogue, self._implementation, self._outcomes, incidents, self._tried
            )
            try:
                remarks += (f"{path}: {change}" for change in update_expectations(path, evidence))
                self._expectations = expectations_for(options, self._profile, self.catalogue)
            except (UsageError, OSError) as cause:
                error = cause
        results = self._results(interrupted=interrupted)
        if options.out:
            write_reports(results, options.out)
        remarks += idle_globs(self._expectations, self.catalogue)
        if path and not options.update_expected:
            remarks += untried(path, self._implementation)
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
                gate=self.launcher.gate if "sycl" in self._profile.apis else "",
                program=os.environ.get("SYCL_LITMUS_CALLED_AS") or Run().program,
                options=shell_line(map(secrets.hidden, options.choice_of_implementation)),
            ),
            rules=rules,
            cases=tuple(map(self.writer.with_reproducer, judged)),
            probes=tuple(
                Note(id=name, verdict=found.verdict, message=found.message)
                for name, found in sorted(self._tried.items())
                if name not in self._outcomes
            ),
            unattributed=tuple(ledger.dismissed),
            incidents=tuple(judge_incidents(ledger.incidents, catalogue, known)),
            excluded=tuple(case.id for case in self._excluded),
        )


def _in_turn(needs: Sequence[Case], selected: Sequence[Case]) -> list[list[Case]]:
    """The cases that others need come first, so that nothing is compiled only to be blocked."""
    first = [case for case in needs if not case.is_early_probe]
    needed = set(first)
    return list(filter(None, (first, [case for case in selected if case not in needed])))
