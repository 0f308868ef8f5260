"""One call of `explore`, from its options to its report."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sycl_litmus.explore import capabilities
from sycl_litmus.explore.basics import BASICS
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.findings import Report
from sycl_litmus.explore.interpreter import Interpreter
from sycl_litmus.explore.oracle import Violation
from sycl_litmus.explore.search import Budget, Search, Tally
from sycl_litmus.judging.expectations import Expectation, covering, load_expectations
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import load_profile
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.verdicts import BREAKS
from sycl_litmus.system.files import locked, make_folder
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus.workspace import Workspace
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import Catalogue


def explore(options: Options, seed: int, budget: Budget, *, gates: bool) -> int:
    catalogue, profile = load_catalogue(SUITE), load_profile(options.impl)
    if "sycl" not in profile.apis:
        raise UsageError(f"explore runs SYCL programs, and {profile.name} has only OpenCL")
    expected = options.expected or profile.expected
    expectations = load_expectations(Path(expected)) if expected else []
    out = options.out or Path("litmus-report")
    make_folder(out / "findings")
    with Progress() as progress, Workspace(catalogue, profile, options, progress) as workspace:
        implementation, built = capabilities.prepare(workspace, catalogue)
        features = built.features if gates else built.features - capabilities.GATED
        start = partial(Interpreter, built.executable, workspace.launcher)
        known = known_by(catalogue, expectations, implementation)
        search = Search(features, start, known, _Meter(progress, budget).show)
        left_out = frozenset(Feature) - features
        report = Report(catalogue, profile, implementation, seed, left_out, search.tally, out)
        progress.stage(f"Searching with seed {seed}")
        try:
            search.run(seed, budget)
        finally:  # An interrupted search keeps what it has found.
            with locked(out):
                report.write()
    print(*report.summary(), sep="\n")
    return int(not all(finding.known for finding in search.tally.findings))


def known_by(
    catalogue: Catalogue, expectations: Sequence[Expectation], implementation: Implementation
) -> Callable[[Violation], bool]:
    """A violation is known if it, or a case of a rule that it rests on, is expected to break."""

    def expected_to_break(ids: Sequence[str]) -> list[str]:
        covered = covering(expectations, implementation, dict.fromkeys(ids, ())).items()
        return [each for each, by in covered if BREAKS.intersection(by.entry.verdicts)]

    cases = expected_to_break([case.id for case in catalogue.cases])
    rules = {case.partition("/")[0] for case in cases}
    return lambda violation: bool(
        rules.intersection(violation.rules) or expected_to_break([violation.id])
    )


class _Meter:
    _INTERVAL = 10

    def __init__(self, progress: Progress, budget: Budget) -> None:
        self._progress = progress
        self._budget = budget
        self._shown_at = time.monotonic()

    def show(self, tally: Tally) -> None:
        if time.monotonic() > self._shown_at + self._INTERVAL:
            self._shown_at = time.monotonic()
            self._progress.stage(
                f"{tally.programs} programs, {len(tally.operations)} kinds of operation, "
                f"{len(tally.rules.keys() - BASICS.keys())} rules, {len(tally.findings)} findings"
            )
        if self._budget.seconds < math.inf:
            self._progress.advance(int(tally.seconds), math.ceil(self._budget.seconds))
        else:
            self._progress.advance(tally.programs, int(self._budget.programs))
