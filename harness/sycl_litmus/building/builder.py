"""Builds the cases of one implementation in its folder, or finds them built there."""

import re
import shutil
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from sycl_litmus.building.batches import compile_batches, make_batches
from sycl_litmus.building.manifest import Manifest, forget_manifest, load_manifest, suite_digest
from sycl_litmus.building.project import Project
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import SOURCE, Profile, shell_line
from sycl_litmus.system import processes, secrets
from sycl_litmus.system.files import make_folder
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.model import DEVICE_PROBES, Case, Catalogue


class Builder:
    """Use it in a `with` block, which keeps other runs out of the folder."""

    def __init__(
        self, catalogue: Catalogue, profile: Profile, options: Options, progress: Progress
    ) -> None:
        self.catalogue = catalogue
        self.profile = profile
        self._options = options
        self._progress = progress
        name = re.sub(r"[^\w.-]", "_", profile.name)
        self.folder = options.build_dir.resolve() / f"sycl-litmus-{name}"
        self.built = Manifest(suite_digest=suite_digest(catalogue.root), recipe=profile.recipe)
        self._lock = FileLock(self.folder / "lock")

    def __enter__(self) -> Self:
        if self._options.no_build:
            self.built = load_manifest(self.folder, self.built)
            return self
        make_folder(self.folder)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            self._progress.stage(f"Waiting for another run that uses {self.folder}")
            self._lock.acquire()
        forget_manifest(self.folder)
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @cached_property
    def project(self) -> Project:
        support = self.catalogue.root / "tests/support"
        return Project(self.profile, self.folder, support, self._options.jobs, self._progress)

    def build_probes(self, needs: Iterable[Case]) -> None:
        """Always all of an API's probes: their program is then the same for every selection."""
        wanted = [case for case in needs if case.is_probe]
        apis = {case.template.api for case in wanted}
        usual = (probe for probe in self.catalogue.probes.values() if probe.template.api in apis)
        probes = list(dict.fromkeys((*usual, *wanted)))
        self._compile("probes", probes)
        for probe in DEVICE_PROBES.values():
            if diagnostics := self.built.errors.get(probe):
                problem = f"{self.profile.name} cannot build a program that only lists devices"
                raise UsageError(f"{problem}:\n{diagnostics[:2500]}\n{self.profile.advice}".strip())

    def build_cases(self, cases: Sequence[Case]) -> None:
        """Leaves out those that need something which did not compile."""
        wanted = [case for case in cases if self.built.errors.keys().isdisjoint(case.needs)]
        # Where a declaration is missing, the other cases should not be compiled twice for it.
        declarations = [c for c in wanted if self.catalogue.rule_of(c).metadata.declaration]
        apart = set(declarations)
        self._compile("cases", [case for case in wanted if case not in apart], declarations)

    def program_of(self, case: Case) -> Path:
        if case.id not in self.built.programs:
            raise UsageError(f"{case.id} is not in {self.folder}: build with the same selection")
        return self.folder / "bin" / self.built.programs[case.id]

    def export(self) -> None:
        """Copies Catch2 and the C++ library in: a machine without a compiler may lack them."""
        program = self.folder / "bin" / next(iter(self.built.programs.values()))
        linked = processes.run(["ldd", program]).output
        (self.folder / "lib").mkdir(exist_ok=True)
        for name, path in re.findall(r"(lib(?:Catch2|stdc\+\+|gcc_s)\S*) => (/.*) \(0x", linked):
            if Path(path).resolve() != self.folder / "lib" / name:
                shutil.copy(path, self.folder / "lib" / name)

    def _compile(self, what: str, *groups: Sequence[Case]) -> None:
        if self._options.no_build or not any(groups):
            return
        self._progress.stage(f"Building {sum(map(len, groups))} {what} with {self.profile.name}")
        batches = [batch for group in groups for batch in make_batches(group, self.project.jobs)]
        compiled = compile_batches(self.project, batches)
        built = self.built
        built.programs |= compiled.programs
        built.errors = {k: v for k, v in built.errors.items() if k not in compiled.programs}
        built.errors |= compiled.errors
        built.version = self.project.version
        if not built.compile_line and (self.profile.cmake.targets or self.profile.cmake.function):
            before, after = self.project.standalone_command()
            words = (*before, SOURCE, *after, "-pthread")
            built.compile_line = shell_line(map(secrets.hidden, words))
        built.save(self.folder)
