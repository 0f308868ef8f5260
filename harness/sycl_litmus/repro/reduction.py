"""Finds the plainest case that still shows a fault."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from sycl_litmus.results.model import CaseResult
from sycl_litmus.results.symptoms import pattern_for
from sycl_litmus_gen.axes import default_of
from sycl_litmus_gen.ids import case_id
from sycl_litmus_gen.model import Case, Catalogue

Runner = Callable[[Sequence[str]], Sequence[CaseResult]]


def reduced(broken: CaseResult, catalogue: Catalogue, run: Runner) -> CaseResult:
    """Resets each axis to its default while the symptom stays."""
    symptom = pattern_for(broken.symptoms[0])

    def still_broken(names: Iterable[str | None]) -> dict[str, CaseResult]:
        valid = list(dict.fromkeys(filter(None, names)))
        found = run(valid) if valid else ()
        return {each.id: each for each in found if symptom in map(pattern_for, each.symptoms)}

    while axes := _changed_axes(case := catalogue.case(broken.id)):
        without = {axis: _reset(catalogue, case, [axis]) for axis in axes}
        plainest = _reset(catalogue, case, axes)
        found = still_broken([plainest, *without.values()])
        if not found:
            break
        if plainest in found:
            return found[plainest]
        needless = [axis for axis in axes if without[axis] in found]
        together = still_broken([_reset(catalogue, case, needless)]) if needless[1:] else {}
        broken = next(iter((together or found).values()))
    return broken


def _changed_axes(case: Case) -> list[str]:
    varied = case.scene.varied.items()
    return [axis for axis, values in varied if case.values[axis] is not default_of(values)]


def _reset(catalogue: Catalogue, case: Case, axes: Sequence[str]) -> str | None:
    """None where that is not valid."""
    row = {axis: case.values[axis].name for axis in _changed_axes(case) if axis not in axes}
    with suppress(ValueError):
        return catalogue.case(case_id(case.scene, row)).id
    return None
