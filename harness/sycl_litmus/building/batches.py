"""Compiles many cases to a program, so that a compile error still costs only its own case."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from sycl_litmus.building.diagnostics import cases_named_in, without_case_tags
from sycl_litmus.building.project import Project, Source
from sycl_litmus_gen.model import DEVICE_PROBES, Case
from sycl_litmus_gen.render import translation_unit

# This many keep a compiler well below 1.5 GB.
_LARGEST_BATCH = 350


@dataclass(frozen=True)
class Batch:
    cases: Sequence[Case]
    failures: int = 0  # Of the batches that this one is left over from.

    @property
    def name(self) -> str:
        digest = hashlib.sha256(" ".join(case.id for case in self.cases).encode()).hexdigest()
        return f"{self.cases[0].rule_id.partition('.')[0]}-{digest[:10]}"


@dataclass
class Compiled:
    programs: dict[str, str] = field(default_factory=dict)  # By case id.
    errors: dict[str, str] = field(default_factory=dict)  # Diagnostics of the case compiled alone.


def make_batches(cases: Sequence[Case], cores: int) -> list[Batch]:
    """Neighbours in the catalogue stay together, since they share kernels."""
    batches = []
    for _, group in groupby(sorted(cases, key=_api), _api):
        same_api = list(group)
        batches += _split(same_api, _batch_count(len(same_api), cores))
    return batches


def _batch_count(cases: int, cores: int) -> int:
    rounds = math.ceil(cases / _LARGEST_BATCH / cores)
    # Each batch parses <sycl/sycl.hpp> again, so their number grows more slowly than the cases.
    worthwhile = max(math.isqrt(cases // 7), math.ceil(cases / _LARGEST_BATCH))
    return min(rounds * cores, worthwhile)


def compile_batches(project: Project, batches: Sequence[Batch]) -> Compiled:
    """A case that needs one which does not compile may be in neither part of the result."""
    compiled = Compiled()
    # Without a device probe there is no run, and every other error has the same cause.
    while batches and compiled.errors.keys().isdisjoint(DEVICE_PROBES.values()):
        suspects = {batch.cases[0].id for batch in batches if len(batch.cases) == 1}
        later = [b for b in batches if b.cases[0].id in suspects and suspects & {*b.cases[0].needs}]
        now = [batch for batch in batches if batch not in later]
        retries = list(_compile_once(project, now, compiled))
        batches = retries + [
            b for b in later if compiled.errors.keys().isdisjoint(b.cases[0].needs)
        ]
    return compiled


def _compile_once(project: Project, batches: Sequence[Batch], into: Compiled) -> Iterator[Batch]:
    """Yields what the failed batches fall apart into."""
    sources = {b.name: Source(b.cases[0].template.api, translation_unit(b.cases)) for b in batches}
    failures = project.build(sources)
    for batch in batches:
        if batch.name not in failures:
            into.programs |= {case.id: batch.name for case in batch.cases}
        elif len(batch.cases) == 1:
            into.errors[batch.cases[0].id] = without_case_tags(failures[batch.name])
        else:
            yield from _isolate(batch, failures[batch.name])


def _isolate(batch: Batch, diagnostics: str) -> Iterator[Batch]:
    named = cases_named_in(diagnostics, batch.cases) or set(DEVICE_PROBES.values())
    others = [case for case in batch.cases if case.id not in named]
    yield from (Batch([case]) for case in batch.cases if case.id in named)
    # Some errors name no case, and one in a shared template names only its first user.
    halve = len(others) == len(batch.cases) or batch.failures >= 2
    yield from _split(others, 2 if halve else 1, batch.failures + 1)


def _split(cases: Sequence[Case], parts: int, failures: int = 0) -> list[Batch]:
    bounds = [len(cases) * part // parts for part in range(parts + 1)]
    slices = (cases[start:end] for start, end in pairwise(bounds))
    return [Batch(part, failures) for part in slices if part]


def _api(case: Case) -> bool:
    return case.template.api != "sycl"
