"""One call of `explore`, from its options to its report."""

import math
import time
from functools import partial

from sycl_litmus.building.builder import Builder
from sycl_litmus.explore import capabilities
from sycl_litmus.explore.basics import BASICS
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.findings import Report
from sycl_litmus.explore.interpreter import Interpreter
from sycl_litmus.explore.known import known_by
from sycl_litmus.explore.search import Budget, Search, Tally
from sycl_litmus.judging.known import Known
from sycl_litmus.judging.source import expectations_for
from sycl_litmus.planning.options import USUAL_OUT, Options
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.repro import Writer
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.system import interruptions
from sycl_litmus.system.files import locked, make_folder
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue


def explore(options: Options, seed: int, budget: Budget, *, gates: bool) -> int:
    catalogue, profile = load_catalogue(SUITE), load_profile(options.impl)
    if "sycl" not in profile.apis:
        raise UsageError(f"explore runs SYCL programs, and {profile.name} has only OpenCL")
    expectations = expectations_for(options, profile, catalogue)
    out = options.out or USUAL_OUT
    make_folder(out / "findings")
    with Progress() as progress, Builder(catalogue, profile, options, progress) as builder:
        launcher = Launcher(profile, options, builder.folder)
        implementation, built = capabilities.prepare(builder, launcher)
        features = built.features if gates else built.features - capabilities.GATED
        start = partial(Interpreter, built.executable, launcher)
        known = known_by(catalogue, Known(expectations, implementation))
        search = Search(features, start, known, _Meter(progress, budget).show)
        left_out = frozenset(Feature) - features
        writer = Writer(
            catalogue, profile, implementation, builder.built.compile_line, launcher.gate
        )
        report = Report(writer, implementation, seed, left_out, search.tally, out)
        try:
            progress.stage(f"Searching with seed {seed}")
            search.run(seed, budget)
        finally:  # An interrupted search keeps what it has found.
            with interruptions.deferred(), locked(out):
                paths = report.write()
    print(*report.summary(paths), sep="\n")
    return int(not all(finding.known for finding in search.tally.findings))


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
