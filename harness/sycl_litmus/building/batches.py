"""Compiles many cases to a program, so that a compile error still costs only its own case."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from sycl_litmus.building.diagnostics import (
    LineError,
    cases_named_in,
    line_errors,
    without_case_tags,
)
from sycl_litmus.building.project import Project, Source
from sycl_litmus.planning.gates import gate_headers
from sycl_litmus_gen.model import DEVICE_PROBES, Case
from sycl_litmus_gen.render import translation_unit

# This many keep a compiler below 1 GB.
_LARGEST_BATCH = 750


@dataclass(frozen=True)
class Batch:
    cases: Sequence[Case]
    failures: int = 0  # Of the batches that this one is left over from.
    # Cases that failed on the same template line as this batch's only one, with their errors.
    alike: Mapping[Case, LineError] = field(default_factory=dict)

    def program(self, gates: Sequence[str]) -> tuple[str, Source]:
        """Its name and its source, with these kinds of gate if a case has one."""
        # An error in a shared template names its first user, so let that be the most basic case.
        text = translation_unit(sorted(self.cases, key=lambda case: len(case.needs)))
        includes = gate_includes(text, gates)
        key = " ".join([*includes, *(case.id for case in self.cases)])
        digest = hashlib.sha256(key.encode()).hexdigest()
        first = self.cases[0]
        source = Source(first.template.api, "".join(includes) + text)
        return f"{first.rule_id.partition('.')[0]}-{digest[:10]}", source


def gate_includes(code: str, gates: Sequence[str]) -> list[str]:
    """The lines that give `code` these kinds of gate, if it has a gate."""
    headers = gate_headers(gates) if "#include <litmus/gate.hpp>" in code else []
    return [f"#include <{header}>\n" for header in headers]


@dataclass
class Compiled:
    programs: dict[str, str] = field(default_factory=dict)  # By case id.
    errors: dict[str, str] = field(default_factory=dict)  # Diagnostics of the case compiled alone.


def make_batches(cases: Sequence[Case], cores: int) -> list[Batch]:
    """Neighbours in the catalogue stay together, since they share kernels."""
    batches = [Batch([case]) for case in cases if case.only_header]
    for _, group in groupby(sorted((c for c in cases if not c.only_header), key=_api), _api):
        same_api = list(group)
        batches += _split(same_api, _batch_count(len(same_api), cores))
    return batches


def _batch_count(cases: int, cores: int) -> int:
    rounds = math.ceil(cases / _LARGEST_BATCH / cores)
    # Each batch parses <sycl/sycl.hpp> again, so their number grows more slowly than the cases.
    worthwhile = max(math.isqrt(cases // 50), math.ceil(cases / _LARGEST_BATCH))
    return min(rounds * cores, worthwhile)


def compile_batches(project: Project, batches: Sequence[Batch], gates: Sequence[str]) -> Compiled:
    """A case that needs one which does not compile may be in neither part of the result."""
    compiled = Compiled()
    # Without a device probe there is no run, and every other error has the same cause.
    while batches and compiled.errors.keys().isdisjoint(DEVICE_PROBES.values()):
        later = _waiting(batches)
        now = [batch for batch in batches if batch not in later]
        left = [*_compile_once(project, now, gates, compiled), *later]
        batches = list(_without_hopeless(left, compiled.errors.keys()))
    return compiled


def _waiting(batches: Sequence[Batch]) -> list[Batch]:
    """Those that may turn out to be hopeless once the others are compiled."""
    pending = {case.id for batch in batches for case in batch.cases}
    lone = {batch.cases[0] for batch in batches if len(batch.cases) == 1}
    ready = {case.id for case in lone if pending.isdisjoint(case.needs)}
    return [
        batch
        for batch in batches
        if any(not (pending if c in lone else ready).isdisjoint(c.needs) for c in batch.cases)
    ]


def _without_hopeless(batches: Sequence[Batch], errors: Set[str]) -> Iterator[Batch]:
    for batch in batches:
        alike = {c: error for c, error in batch.alike.items() if errors.isdisjoint(c.needs)}
        if cases := [case for case in batch.cases if errors.isdisjoint(case.needs)]:
            yield replace(batch, cases=cases, alike=alike)
        else:
            yield from _one_for_each_line(alike)


def _compile_once(
    project: Project, batches: Sequence[Batch], gates: Sequence[str], into: Compiled
) -> Iterator[Batch]:
    """Yields what the failed batches fall apart into."""
    programs = [batch.program(gates) for batch in batches]
    failures = project.build(dict(programs))
    for batch, (name, _) in zip(batches, programs, strict=True):
        if name not in failures:
            into.programs |= {case.id: name for case in batch.cases}
        elif len(batch.cases) == 1:
            into.errors[batch.cases[0].id] = without_case_tags(failures[name])
        else:
            yield from _isolate(batch, failures[name])
        if batch.alike:
            confirmed = _confirmed_alike(batch, failures.get(name, ""))
            into.errors |= {case.id: text for case, text in confirmed.items()}
            project.note_failures(
                (*Batch([c]).program(gates), text) for c, text in confirmed.items()
            )
            yield from (Batch([case]) for case in batch.alike if case not in confirmed)


def _confirmed_alike(batch: Batch, diagnostics: str) -> dict[Case, str]:
    """Those whose error the batch's own case has shown alone."""
    lines = {error.line for error in line_errors(diagnostics, batch.cases).values()}
    return {case: error.text for case, error in batch.alike.items() if error.line in lines}


def _isolate(batch: Batch, diagnostics: str) -> Iterator[Batch]:
    # If the device probe fails too, the implementation's own headers are at fault.
    named = cases_named_in(diagnostics, batch.cases) | set(DEVICE_PROBES.values())
    others = [case for case in batch.cases if case.id not in named]
    suspects = [case for case in batch.cases if case.id in named]
    errors = line_errors(diagnostics, suspects)
    yield from (Batch([case]) for case in suspects if case not in errors)
    yield from _one_for_each_line(errors)
    # Some errors name no case, and one in a shared template names only its first user.
    halve = len(others) == len(batch.cases) or batch.failures >= 2
    yield from _split(others, 2 if halve else 1, batch.failures + 1)


def _one_for_each_line(errors: Mapping[Case, LineError]) -> Iterator[Batch]:
    by_line: dict[str, list[Case]] = {}
    for case, error in errors.items():
        by_line.setdefault(error.line, []).append(case)
    for first, *others in by_line.values():
        yield Batch([first], alike={case: errors[case] for case in others})


def _split(cases: Sequence[Case], parts: int, failures: int = 0) -> list[Batch]:
    bounds = [len(cases) * part // parts for part in range(parts + 1)]
    slices = (cases[start:end] for start, end in pairwise(bounds))
    return [Batch(part, failures) for part in slices if part]


def _api(case: Case) -> bool:
    return case.template.api != "sycl"
