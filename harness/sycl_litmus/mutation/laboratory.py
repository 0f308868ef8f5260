"""A copy of impl/ in the build folder, which can be edited, rebuilt and put to the cases."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from sycl_litmus.building.builder import Builder
from sycl_litmus.judging.judge import verdict_of
from sycl_litmus.planning.gates import USUAL_GATE
from sycl_litmus.planning.needs import needs_of, still_to_try
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.running.jobs import Job, Triage, triage
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.running.probing import run_other_needs, run_probes
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus.system.files import write_if_changed
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.documents import read_text
from sycl_litmus_gen.model import DEVICE_PROBES, Case, Catalogue

_LARGEST_GROUP = 25


class Laboratory:
    """Use it in a `with` block. `profile` must build its implementation from a subdirectory."""

    def __init__(
        self, catalogue: Catalogue, profile: Profile, options: Options, *, for_headers: bool = False
    ) -> None:
        assert profile.cmake.subdirectory
        self.catalogue = catalogue
        self.original = Path(profile.cmake.subdirectory)
        self.personalities = profile.personalities
        name = "header-mutants" if for_headers else "mutants"
        self._copy = options.build_dir.resolve() / f"sycl-litmus-{name}/impl"
        # An edited header makes most files stale, and those compile faster as one unit, which is
        # the runtime's default. Either setting turns its optimisation off.
        setting = {"CMAKE_BUILD_TYPE": "None"} if for_headers else {"CMAKE_UNITY_BUILD": "OFF"}
        use = {"subdirectory": str(self._copy), "variables": profile.cmake.variables | setting}
        cmake = profile.cmake.model_copy(update=use)
        gate = profile.gate or USUAL_GATE  # A mutant that breaks a gate must not get another.
        profile = profile.model_copy(update={"name": name, "cmake": cmake, "gate": gate})
        self.builder = Builder(catalogue, profile, options, Progress(quiet=True))
        self._options = options
        self.use_personality(options.personality)

    def __enter__(self) -> Self:
        self.builder.__enter__()
        self._refresh_copy()
        return self

    def __exit__(self, *_: object) -> None:
        self.builder.__exit__()

    def build(self, cases: Sequence[Case]) -> None:
        """Builds the implementation as it now is, these cases, and what they need."""
        needs = needs_of(self.catalogue, cases)
        self.builder.build_together(needs, cases)
        self.builder.build_probes(needs)
        self.builder.build_cases(dict.fromkeys((*needs, *cases)))

    def rebuild_libraries(self) -> None:
        """They are shared libraries, so the programs that are built already pick them up."""
        programs = self.builder.built.programs
        self.builder.project.refresh({programs[p] for p in DEVICE_PROBES.values() if p in programs})

    @contextmanager
    def edited(self, sources: Mapping[str, str]) -> Iterator[None]:
        try:
            self._write(sources)
            yield
        finally:
            self._write({file: read_text(self.original / file) for file in sources})

    def use_personality(self, name: str) -> None:
        """For later runs; the programs are the same under all."""
        options = replace(self._options, personality=name)
        self.launcher = Launcher(self.builder.profile, options, self.builder.folder)

    def try_needs(self, cases: Sequence[Case]) -> dict[str, Outcome]:
        needs, scheduler = needs_of(self.catalogue, cases), self._scheduler()
        found = run_probes(self.builder, scheduler, needs)
        return run_other_needs(self.builder, scheduler, still_to_try(needs, cases, found), found)

    def triage(self, cases: Sequence[Case], probes: Mapping[str, Outcome]) -> Triage:
        return triage(self.builder, cases, probes)

    @contextmanager
    def running(self, jobs: Sequence[Job]) -> Iterator[Iterator[tuple[str, Outcome]]]:
        """Gives the outcomes of "must" cases as they come. Leaving the block abandons the rest."""
        # Half of the processes stay free, so that a suspect is confirmed at once.
        scheduler = self._scheduler()
        size = min(math.ceil(2 * len(jobs) / scheduler.size), _LARGEST_GROUP)
        with closing(scheduler.run(jobs, largest_group=max(size, 1))) as outcomes:
            yield ((case, _judged(outcome)) for case, outcome in outcomes)

    def _write(self, sources: Mapping[str, str]) -> None:
        for file, text in sources.items():
            write_if_changed(self._copy / file, text)
        self.builder.project.notice_edits()

    def _scheduler(self) -> Scheduler:
        return Scheduler(self.launcher, self._options.jobs)

    def _refresh_copy(self) -> None:
        """Also undoes the edit of a run that was killed. Unchanged files keep their times."""
        wanted = {p.relative_to(self.original) for p in self.original.rglob("*") if p.is_file()}
        for path in list(self._copy.rglob("*")):
            if path.is_file() and path.relative_to(self._copy) not in wanted:
                path.unlink()
        for name in wanted:
            copy, content = self._copy / name, (self.original / name).read_bytes()
            if not copy.exists() or copy.read_bytes() != content:
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)


def _judged(outcome: Outcome) -> Outcome:
    verdict, message = verdict_of("must", outcome)
    return outcome.model_copy(update={"verdict": verdict, "message": message})
