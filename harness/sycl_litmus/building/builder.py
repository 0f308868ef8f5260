"""Builds the cases of one implementation in its folder, or finds them built there."""

import re
import shutil
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from sycl_litmus.building.batches import Batch, compile_batches, make_batches
from sycl_litmus.building.log import BuildLog, explained
from sycl_litmus.building.manifest import Manifest, forget_manifest, load_manifest, suite_digest
from sycl_litmus.building.project import Project
from sycl_litmus.planning.exclusion import Exclusion
from sycl_litmus.planning.gates import GATE_PROBE, gates_to_try, kind_of_gate
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import SOURCE, Profile, shell_line
from sycl_litmus.system import processes, secrets
from sycl_litmus.system.files import make_folder
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.api_use import DECLARED_PROBE
from sycl_litmus_gen.model import DEVICE_PROBES, Case, Catalogue


class Builder:
    """Use it in a `with` block, which keeps other runs out of the folder."""

    def __init__(
        self, catalogue: Catalogue, profile: Profile, options: Options, progress: Progress
    ) -> None:
        self.catalogue = catalogue
        self.profile = profile
        self._options = options
        self.progress = progress
        self.exclusion = Exclusion(catalogue, (*profile.exclude, *options.exclude))
        name = re.sub(r"[^\w.-]", "_", profile.name)
        self.folder = options.build_dir.resolve() / f"sycl-litmus-{name}"
        self.built = Manifest(suite_digest=suite_digest(catalogue.root), recipe=profile.recipe)
        self.log = BuildLog(self.folder)
        self._lock = FileLock(self.folder / "lock")

    def __enter__(self) -> Self:
        if self._options.no_build:
            self.built = load_manifest(self.folder, self.built)
            return self
        make_folder(self.folder)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            self.progress.stage(f"Waiting for another run that uses {self.folder}")
            self._lock.acquire()
        forget_manifest(self.folder)
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @cached_property
    def project(self) -> Project:
        support = self.catalogue.root / "tests/support"
        return Project(self.profile, self.folder, support, self._options.jobs, self.progress)

    def build_probes(self, needs: Sequence[Case]) -> None:
        """Without running any, so with every kind of gate that compiles."""
        self.build_first_probes(needs)
        gates = gates_to_try(self.catalogue, self.profile, needs)
        self.build_gate_probes(gates)
        self.include_gates(gates)
        self.build_other_probes(needs)

    def build_first_probes(self, needs: Iterable[Case]) -> None:
        """Those that say what the others can be compiled with."""
        first = list(filter(_comes_first, self._probes_for(needs)))
        self._compile("first probes", self._batches(first), gates=())
        for probe in DEVICE_PROBES.values():
            if diagnostics := self.built.errors.get(probe):
                problem = f"{self.profile.name} cannot build a program that only lists devices"
                raise UsageError(explained(problem, diagnostics, self.profile.advice, self.log))

    def build_gate_probes(self, probes: Iterable[Case]) -> None:
        """Each apart, since one may crash the compiler."""
        wanted = [probe for probe in probes if not _comes_first(probe) and self._has_hope(probe)]
        self._compile("gates", [Batch([probe]) for probe in wanted], gates=())

    def include_gates(self, probes: Iterable[Case]) -> None:
        """In the programs that are built from now on."""
        if not self._options.no_build:
            self.built.gates = [kind_of_gate(p) for p in probes if p.id in self.built.programs]

    def build_other_probes(self, needs: Iterable[Case]) -> None:
        probes = self._probes_for(needs)
        wanted = [p for p in probes if not _comes_first(p) and p.rule_id != GATE_PROBE]
        self._compile("probes", self._batches(wanted), self.built.gates)

    def build_cases(self, cases: Sequence[Case]) -> None:
        """Passes over probes, which are built already."""
        cases = [case for case in cases if not case.is_probe]
        # Where a declaration is missing, the other cases should not be compiled twice for it.
        declarations = [c for c in cases if self.catalogue.rule_of(c).metadata.declaration]
        apart = set(declarations)
        others = [case for case in cases if case not in apart]
        batches = self._batches(others) + self._batches(declarations)
        self._compile("cases", batches, self.built.gates)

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

    def _probes_for(self, needs: Iterable[Case]) -> list[Case]:
        """Always all of an API's probes: their programs are then the same for every selection."""
        wanted = [case for case in needs if case.is_probe]
        apis = {case.template.api for case in wanted}
        usual = (probe for probe in self.catalogue.probes.values() if probe.template.api in apis)
        return list(dict.fromkeys((*usual, *wanted)))

    def _has_hope(self, case: Case) -> bool:
        """False if it needs something that did not compile."""
        return self.built.errors.keys().isdisjoint(case.needs)

    def _batches(self, cases: Iterable[Case]) -> list[Batch]:
        if self._options.no_build:
            return []
        return make_batches(list(filter(self._has_hope, cases)), self.project.jobs)

    def _compile(self, what: str, batches: Sequence[Batch], gates: Sequence[str]) -> None:
        if self._options.no_build or not batches:
            return
        count = sum(len(batch.cases) for batch in batches)
        self.progress.stage(f"Building {count} {what} with {self.profile.name}")
        compiled = compile_batches(self.project, batches, gates)
        built = self.built
        built.programs |= compiled.programs
        built.errors = {k: v for k, v in built.errors.items() if k not in compiled.programs}
        built.errors |= compiled.errors
        if not built.optimisation:
            self._describe_build()
        built.save(self.folder)

    def _describe_build(self) -> None:
        built, use = self.built, self.profile.cmake
        before, after = self.project.standalone_command()
        built.version = self.project.version
        built.optimisation = [word for word in before if re.fullmatch(r"-O\w*", word)][-1]
        if use.targets or use.function:
            words = (*before, SOURCE, *after, "-pthread")
            built.compile_line = shell_line(map(secrets.hidden, words))


def _comes_first(probe: Case) -> bool:
    return probe.id in (*DEVICE_PROBES.values(), GATE_PROBE) or probe.rule_id == DECLARED_PROBE
