"""Builds the cases of one implementation in its folder, or finds them built there."""

import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from sycl_litmus.building.batches import Compiled, compile_batches, make_batches
from sycl_litmus.building.log import BuildLog, explained
from sycl_litmus.building.manifest import Manifest, forget_manifest, load_manifest, suite_digest
from sycl_litmus.building.project import Project
from sycl_litmus.building.stock import from_stock
from sycl_litmus.planning.exclusion import Exclusion
from sycl_litmus.planning.gates import GATE_PROBE, gates_to_try, kind_of_gate
from sycl_litmus.planning.needs import needs_of
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import SOURCE, Profile, shell_line
from sycl_litmus.system import processes, secrets
from sycl_litmus.system.files import make_folder
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.api_use import DECLARED_PROBE
from sycl_litmus_gen.model import DEVICE_PROBES, Case, Catalogue

# A program of this many costs little more than an empty one.
_FEW_CASES = 150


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
        self.progress.stage(f"Checking the build of {self.profile.name}")
        support = self.catalogue.root / "tests/support"
        return Project(self.profile, self.folder, support, self._options.jobs, self.progress)

    def build_together(self, needs: Sequence[Case], cases: Sequence[Case]) -> None:
        """Tries a first, small selection and its needs as one program, to save the later stages
        a compile each. If that fails, those find out why."""
        is_small = len({*needs, *cases}) <= _FEW_CASES
        if self._options.no_build or not is_small or self.project.finished_sources():
            return
        wanted = self._with_best_gate((*needs, *cases))
        self.progress.stage(f"Building {len(wanted)} cases and probes with {self.profile.name}")
        kinds = [kind_of_gate(each) for each in wanted if each.rule_id == GATE_PROBE]
        self.project.build(dict(batch.program(kinds) for batch in make_batches(wanted, cores=1)))

    def build_probes(self, needs: Sequence[Case]) -> None:
        """Without running any, so with every kind of gate that compiles."""
        self.build_first_probes(needs)
        gates = gates_to_try(self.catalogue, self.profile, needs)
        self.build_gate_probes(gates)
        self.include_gates(gates)
        self.build_other_probes(needs)

    def build_first_probes(self, needs: Iterable[Case]) -> None:
        """Those that say what the others can be compiled with."""
        self._compile("first probes", filter(_comes_first, self._with_best_gate(needs)), gates=())
        for probe in DEVICE_PROBES.values():
            if diagnostics := self.built.errors.get(probe):
                problem = f"{self.profile.name} cannot build a program that only lists devices"
                raise UsageError(explained(problem, diagnostics, self.profile.advice, self.log))

    def build_gate_probes(self, probes: Sequence[Case]) -> None:
        """Each apart, since one may crash the compiler."""
        needs = filter(_comes_first, needs_of(self.catalogue, probes))
        self._compile("first probes", needs, gates=())
        self._compile("gates", probes, gates=(), kind_of=kind_of_gate)

    def include_gates(self, probes: Iterable[Case]) -> None:
        """In the programs that are built from now on."""
        if not self._options.no_build:
            self.built.gates = [kind_of_gate(p) for p in probes if p.id in self.built.programs]

    def build_other_probes(self, needs: Iterable[Case]) -> None:
        wanted = (
            n for n in needs if n.is_probe and not _comes_first(n) and n.rule_id != GATE_PROBE
        )
        self._compile("probes", wanted, self.built.gates)

    def build_cases(
        self, cases: Iterable[Case], may_not_compile: Callable[[Case], bool] = lambda _: False
    ) -> None:
        """Passes over probes, which are built already."""
        wanted = [case for case in cases if not case.is_probe]
        # The other cases should not be compiled twice for one of these, nor for want of one.
        declarations = (c for c in wanted if self.catalogue.rule_of(c).metadata.declaration)
        doubtful = dict.fromkeys((*declarations, *filter(may_not_compile, wanted)))
        if any(need in doubtful for case in wanted for need in case.prerequisites):
            self._compile("cases", doubtful, self.built.gates)
        self._compile("cases", wanted, self.built.gates, kind_of=doubtful.__contains__)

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

    def _with_best_gate(self, cases: Iterable[Case]) -> list[Case]:
        """Adds the probe of the first kind to be tried, if a case has a gate."""
        given = list(cases)
        best = gates_to_try(self.catalogue, self.profile, given)[:1]
        return list(dict.fromkeys((*given, *needs_of(self.catalogue, best), *best)))

    def _has_hope(self, case: Case) -> bool:
        """False if it needs something that did not compile."""
        return self.built.errors.keys().isdisjoint(case.needs)

    def _compile(
        self,
        what: str,
        cases: Iterable[Case],
        gates: Sequence[str],
        kind_of: Callable[[Case], object] = lambda _: None,
    ) -> None:
        """Only cases of one kind share a program."""
        if self._options.no_build:
            return
        cases = list(cases)
        for case in cases:  # The implementation may have been edited since.
            self.built.errors.pop(case.id, None)
        if not (wanted := list(filter(self._has_hope, cases))):
            return
        stock = from_stock(self.project, wanted, gates)
        self._keep(stock)
        kinds: dict[object, list[Case]] = {}
        for case in filter(self._has_hope, wanted):
            if case.id not in stock.programs and case.id not in stock.errors:
                kinds.setdefault(kind_of(case), []).append(case)
        batches = [b for same in kinds.values() for b in make_batches(same, self.project.jobs)]
        if count := sum(map(len, kinds.values())):
            self.progress.stage(f"Building {count} {what} with {self.profile.name}")
            self._keep(compile_batches(self.project, batches, gates))
        if not self.built.optimisation:
            self._describe_build()
        self.built.save(self.folder)

    def _keep(self, compiled: Compiled) -> None:
        self.built.programs |= compiled.programs
        self.built.errors |= compiled.errors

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
