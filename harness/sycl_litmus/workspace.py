"""One implementation in its build folder: builds cases, probes it, and says what can be run."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from filelock import FileLock, Timeout

from sycl_litmus import __version__
from sycl_litmus.building import manifest
from sycl_litmus.building.batches import compile_batches, make_batches
from sycl_litmus.building.project import Project
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.outcome import Outcome, build_error
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.executor import Executor, Job, default_processes, group_jobs
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.system.files import make_folder
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError, unknown
from sycl_litmus_gen.model import DEVICE_PROBES, PROBE_PREFIX, Case, Catalogue

_PROBES_IN_A_PROCESS = 8


@dataclass(frozen=True)
class Triage:
    """Each case either has its outcome already, or is a job."""

    settled: dict[str, Outcome]
    jobs: list[Job]


class Workspace:
    """Use it in a `with` block, which keeps other runs out of the folder."""

    def __init__(
        self, catalogue: Catalogue, profile: Profile, options: Options, progress: Progress
    ) -> None:
        self._catalogue = catalogue
        self._profile = profile
        self._options = options
        self._progress = progress
        name = re.sub(r"[^\w.-]", "_", profile.name)
        self.folder = options.build_dir.resolve() / f"sycl-litmus-{name}"
        self.launcher = self._make_launcher()
        self.digest = manifest.suite_digest(catalogue.root)
        self._built = manifest.Manifest(suite_digest=self.digest)
        self._lock = FileLock(self.folder / "lock")

    def __enter__(self) -> Self:
        if self._options.no_build:
            self._built = manifest.load_manifest(self.folder, self.digest)
            return self
        make_folder(self.folder)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            self._progress.stage(f"Waiting for another run that uses {self.folder}")
            self._lock.acquire()
        manifest.forget_manifest(self.folder)
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @cached_property
    def project(self) -> Project:
        support = self._catalogue.root / "tests/support"
        return Project(self._profile, self.folder, support, self._options.jobs, self._progress)

    def build_probes(self, apis: Iterable[str]) -> None:
        """Always all of an API's probes: their program is then the same for every selection."""
        wanted = set(apis)
        probes = [p for p in self._catalogue.probes.values() if p.template.api in wanted]
        self._compile("probes", probes)
        for probe in DEVICE_PROBES.values():
            if diagnostics := self._built.errors.get(probe):
                problem = f"{self._profile.name} cannot build a program that only lists devices"
                raise UsageError(
                    f"{problem}:\n{diagnostics[:2500]}\n{self._profile.advice}".strip()
                )

    def build_cases(self, cases: Sequence[Case]) -> None:
        """Leaves out those that need a probe which did not compile."""
        wanted = [case for case in cases if self._built.errors.keys().isdisjoint(case.needs)]
        # Where a declaration is missing, the other cases should not be compiled twice for it.
        declarations = [c for c in wanted if self._catalogue.rule_of(c).metadata.declaration]
        apart = set(declarations)
        self._compile("cases", [case for case in wanted if case not in apart], declarations)

    def use_personality(self, name: str) -> None:
        """For later runs; the programs are the same under all."""
        self._options = replace(self._options, personality=name)
        self.launcher = self._make_launcher()

    def export(self) -> None:
        """Makes the folder ready for --no-build."""
        manifest.add_libraries(self.folder, next(iter(self._built.programs.values())))

    def probe(self, names: Iterable[str]) -> dict[str, Outcome]:
        """Runs these probes, which must include those they need. No device is an error."""
        self._progress.stage(f"Probing {self._profile.name}")
        wanted = set(names)
        waiting = [probe for probe in self._catalogue.probes.values() if probe.id in wanted]
        found: dict[str, Outcome] = {}
        while ready := [p for p in waiting if p.id not in found and found.keys() >= set(p.needs)]:
            triage = self.triage(ready, found)
            found |= triage.settled | self.execute(triage.jobs, _PROBES_IN_A_PROCESS)
            for name in found.keys() & DEVICE_PROBES.values():
                self._require_device(found[name])
        return found

    def can_run(self, case: Case, probes: Mapping[str, Outcome]) -> bool:
        return self._unmet_need(case, probes) is None

    def triage(self, cases: Iterable[Case], probes: Mapping[str, Outcome]) -> Triage:
        triage = Triage({}, [])
        for case in cases:
            if unmet := self._unmet_need(case, probes):
                triage.settled[case.id] = unmet
            elif case.id in self._built.errors:
                triage.settled[case.id] = build_error(self._built.errors[case.id])
            else:
                controls = tuple(self._job(self._catalogue.probes[need]) for need in case.needs)
                triage.jobs.append(self._job(case, controls))
        return triage

    def execute(self, jobs: Sequence[Job], largest_group: int) -> dict[str, Outcome]:
        with Executor(self.launcher, self._options.jobs or default_processes()) as executor:
            for group in group_jobs(jobs, largest_group):
                executor.start(group)
            return {job.id: executor.outcomes[job.id].result() for job in jobs}

    def implementation(self, probes: Mapping[str, Outcome]) -> Implementation:
        outcomes = (probes[name] for name in DEVICE_PROBES.values() if name in probes)
        facts = dict(fact for outcome in outcomes for fact in outcome.facts)
        facts = {name: facts[name] for name in facts.keys() & Implementation.model_fields.keys()}
        version = self._built.version
        if "sycl" not in self._profile.apis:
            version = version or facts.get("opencl_driver", "")
        elif self._profile.cmake.subdirectory == str(SUITE / "impl"):
            version = __version__
        facts.setdefault("device", facts.get("opencl_device", ""))
        facts.setdefault("backend", facts.get("opencl_platform", ""))
        return Implementation(**facts | {"name": self._profile.name, "version": version})

    def _compile(self, what: str, *groups: Sequence[Case]) -> None:
        if self._options.no_build or not any(groups):
            return
        self._progress.stage(f"Building {sum(map(len, groups))} {what} with {self._profile.name}")
        batches = [batch for group in groups for batch in make_batches(group, self.project.jobs)]
        compiled = compile_batches(self.project, batches)
        built = self._built
        built.programs |= compiled.programs
        built.errors = {k: v for k, v in built.errors.items() if k not in compiled.programs}
        built.errors |= compiled.errors
        built.version = self.project.version
        built.save(self.folder)

    def _job(self, case: Case, controls: tuple[Job, ...] = ()) -> Job:
        if case.id not in self._built.programs:
            raise UsageError(f"{case.id} is not in {self.folder}: build with the same selection")
        program = self.folder / "bin" / self._built.programs[case.id]
        return Job(id=case.id, program=program, configuration=case.configuration, controls=controls)

    def _unmet_need(self, case: Case, probes: Mapping[str, Outcome]) -> Outcome | None:
        for need in case.needs:
            found = probes[need]
            if found.verdict is Verdict.UNSUPPORTED:
                return Outcome(verdict=Verdict.UNSUPPORTED, message=found.message)
            if found.verdict is not Verdict.PASS:
                message = (
                    f"needs {need.removeprefix(PROBE_PREFIX)}, whose probe says: {found.message}"
                )
                return Outcome(verdict=Verdict.BLOCKED, message=message)
        return None

    def _require_device(self, found: Outcome) -> None:
        if found.verdict is Verdict.PASS:
            return
        choices = dict.fromkeys(f"\n  {value}" for name, value in found.facts if name == "choice")
        cause = found.failures[0].observed if found.failures else found.message
        help_text = (
            f"\nThe choices are:{''.join(choices)}" if choices else f"\n{self._profile.advice}"
        )
        raise UsageError(f"{self._profile.name} found no usable device: {cause}{help_text}".strip())

    def _make_launcher(self) -> Launcher:
        profile, options = self._profile, self._options
        if options.personality and not profile.personalities:
            raise UsageError(f"--personality is for the bundled runtime; {profile.name} has none")
        if options.personality and options.personality not in profile.personalities:
            raise UsageError(unknown("personality", options.personality, profile.personalities))
        chosen = {"SYCL_LITMUS_EXPORTER": profile.exporter, "SYCL_LITMUS_DEVICE": options.device}
        if profile.personalities:
            chosen["SYCL_LITMUS_PERSONALITY"] = options.personality or profile.personalities[0]
        return Launcher(
            runner=profile.runner,
            environments={
                name: profile.environment_in(self.folder, name) | chosen
                for name in ("", *profile.configurations)
            },
            timeout_scale=options.timeout_scale,
        )
