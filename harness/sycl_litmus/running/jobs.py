"""Sorts cases into those that have their outcome already, and jobs to run."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus.building.builder import Builder
from sycl_litmus.building.diagnostics import build_error
from sycl_litmus.planning.needs import unmet_need
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus_gen.metadata import Api
from sycl_litmus_gen.model import Case


@dataclass(frozen=True)
class Job:
    """A case that can be run."""

    id: str
    program: Path
    api: Api = "sycl"
    configuration: str | None = None
    controls: tuple["Job", ...] = ()  # What it needs, which must still pass for a hang to count.
    alone: bool = False  # It shares no process.
    is_first_kernel: bool = False  # Nobody knows yet how long the JIT compiler takes.
    expected_to_break: bool = False
    known_races: tuple[str, ...] = ()  # Patterns of the symptoms that it shows now and then.


@dataclass(frozen=True)
class Triage:
    settled: dict[str, Outcome]
    jobs: list[Job]


def triage(builder: Builder, cases: Iterable[Case], tried: Mapping[str, Outcome]) -> Triage:
    def job(case: Case, controls: tuple[Job, ...] = ()) -> Job:
        program = builder.program_of(case)
        return Job(
            case.id,
            program,
            case.template.api,
            case.configuration,
            controls,
            case.scene.metadata.alone,
        )

    found = Triage({}, [])
    for case in cases:
        if builder.exclusion.covers(case):
            found.settled[case.id] = Outcome(verdict=Verdict.BLOCKED, message="it is excluded")
        elif unmet := unmet_need(case, tried):
            found.settled[case.id] = unmet
        elif case.id in builder.built.errors:
            found.settled[case.id] = _not_compiled(builder, case)
        elif case.template.is_only_compiled:
            found.settled[case.id] = Outcome(verdict=Verdict.PASS)
        else:
            runnable = (need for need in case.prerequisites if not need.template.is_only_compiled)
            found.jobs.append(job(case, tuple(map(job, runnable))))
    return found


def _not_compiled(builder: Builder, case: Case) -> Outcome:
    error = build_error(builder.built.errors[case.id])
    rule = builder.catalogue.rules.get(case.rule_id)
    if rule and rule.metadata.declaration and rule.metadata.strength == "may":
        return Outcome(verdict=Verdict.OBSERVED, message="does not compile", output=error.output)
    return error


def group_jobs(jobs: Iterable[Job], largest: int) -> list[list[Job]]:
    """Jobs that share a process. Known faults stay apart, since they may damage it."""
    compatible = defaultdict(list)
    for job in jobs:
        key = job.program, job.configuration, job.expected_to_break, job.alone and job.id
        compatible[key].append(job)
    return [
        same[start : start + largest]
        for same in compatible.values()
        for start in range(0, len(same), largest)
    ]
