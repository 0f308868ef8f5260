"""The headings of runs that stand side by side."""

from collections.abc import Sequence

from sycl_litmus.reports import wording
from sycl_litmus.results.merging import Source
from sycl_litmus.results.model import Results


def named_runs(runs: Sequence[Source]) -> dict[str, Results]:
    """By implementation, with as little more as tells the runs apart."""
    titles = [wording.title(run.results) for run in runs]
    named = {}
    for position, (title, run) in enumerate(zip(titles, runs, strict=True)):
        alike = [n for n, other in enumerate(titles) if other == title]
        # For each kind of mark, its value in every run with this title.
        marks = zip(*(_marks(runs[n], n) for n in alike), strict=True)
        mark = next(kind for kind in marks if len(set(kind)) == len(alike))[alike.index(position)]
        named[f"{title} ({mark})" if alike[1:] else title] = run.results
    return named


def _marks(run: Source, position: int) -> tuple[str, ...]:
    tested, path = run.results.implementation, run.path
    place = path.resolve().parent.name if path.name == "results.json" else path.stem
    return (
        run.results.run.personality or "default",
        tested.backend or tested.device,
        tested.device,
        tested.optimisation or place,
        place,
        f"run {position + 1}",
    )
