"""A copy of impl/ in the build folder, which can be edited, rebuilt and put to the cases."""

import math
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from sycl_litmus.judging.judge import verdict_of
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.running.executor import Executor, Job, default_processes, group_jobs
from sycl_litmus.system.files import write_if_changed
from sycl_litmus.system.progress import Progress
from sycl_litmus.workspace import Triage, Workspace
from sycl_litmus_common.documents import read_text
from sycl_litmus_gen.model import Case, Catalogue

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
        profile = profile.model_copy(update={"name": name, "cmake": cmake})
        self.workspace = Workspace(catalogue, profile, options, Progress(quiet=True))
        self._processes = options.jobs or default_processes()
        self._apis: set[str] = set()

    def __enter__(self) -> Self:
        self.workspace.__enter__()
        self._refresh_copy()
        return self

    def __exit__(self, *_: object) -> None:
        self.workspace.__exit__()

    def build(self, cases: Sequence[Case]) -> None:
        """Builds the implementation as it now is, the probes, and these cases."""
        self._apis = {case.template.api for case in cases}
        self.rebuild_libraries()
        self.workspace.build_cases(cases)

    def rebuild_libraries(self) -> None:
        """They are shared libraries, so the programs that are built already pick them up."""
        self.workspace.build_probes(self._apis)

    @contextmanager
    def edited(self, sources: Mapping[str, str]) -> Iterator[None]:
        try:
            for file, text in sources.items():
                write_if_changed(self._copy / file, text)
            yield
        finally:
            for file in sources:
                write_if_changed(self._copy / file, read_text(self.original / file))

    def use_personality(self, name: str) -> None:
        self.workspace.use_personality(name)

    def probe(self, cases: Sequence[Case]) -> dict[str, Outcome]:
        return self.workspace.probe(need for case in cases for need in case.needs)

    def triage(self, cases: Sequence[Case], probes: Mapping[str, Outcome]) -> Triage:
        return self.workspace.triage(cases, probes)

    @contextmanager
    def running(self, jobs: Sequence[Job]) -> Iterator[Iterator[tuple[str, Outcome]]]:
        """Gives the outcomes of "must" cases as they come. Leaving the block abandons the rest."""
        # Half of the processes stay free, so that a suspect is confirmed at once.
        size = min(math.ceil(2 * len(jobs) / self._processes), _LARGEST_GROUP)
        with Executor(self.workspace.launcher, self._processes) as executor:
            for group in group_jobs(jobs, max(size, 1)):
                executor.start(group)
            case_of = {future: case for case, future in executor.outcomes.items()}
            yield ((case_of[done], _judged(done.result())) for done in as_completed(case_of))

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
