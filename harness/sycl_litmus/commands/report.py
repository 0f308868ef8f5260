"""`sycl-litmus report`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from sycl_litmus.reports import FILE_NAMES, retire_reports, wording, write_comparison, write_reports
from sycl_litmus.reports.naming import named_runs
from sycl_litmus.reports.text import printable
from sycl_litmus.results.comparison import Direction, changes
from sycl_litmus.results.file import load_results, results_path
from sycl_litmus.results.merging import Source, whole_runs
from sycl_litmus.results.model import Results
from sycl_litmus.results.status import exit_status, nothing_was_tested
from sycl_litmus_common.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "results",
        nargs="+",
        metavar="RESULTS",
        type=Path,
        help="a results.json or its folder, or a .json.xz; of two runs, the earlier comes first",
    )
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="where to write")


def main(arguments: argparse.Namespace) -> int:
    out: Path = arguments.out
    paths = list(map(results_path, arguments.results))
    if not any(path.resolve().parent == out.resolve() for path in paths):
        retire_reports(out)
    runs = whole_runs([Source(path, load_results(path)) for path in paths])
    _refuse_overwriting(paths, out)
    named = named_runs(runs)
    if len(runs) == 1:
        write_reports(runs[0].results, out)
    else:
        write_comparison(named, out)
    status = max(_summarise(name, results) for name, results in named.items())
    if len(runs) == 2:
        for direction, found in changes(*named.values()).items():
            count = sum(len(change.after) for change in found)
            if count or direction in (Direction.REGRESSED, Direction.FIXED):
                print(f"{direction}: {wording.counted(count, 'case')}")
    print(printable(f"Report: {out / 'report.html'}"))
    return status


def _refuse_overwriting(paths: Sequence[Path], out: Path) -> None:
    # One run's results.json is written again as it was, so its report can be remade in place.
    names = [name for name in FILE_NAMES if paths[1:] or name != "results.json"]
    targets = {(out / name).resolve() for name in names}
    for path in paths:
        if path.resolve() in targets:
            raise UsageError(f"{out} holds the input {path}: give --out another folder")


def _summarise(name: str, results: Results) -> int:
    """Prints a run's line and gives its exit status."""
    headline = wording.headline(results)
    print(printable(f"{name}: {headline}; {wording.surprises(results) or '0 unexpected verdicts'}"))
    if results.run.interrupted:
        problem = "the run was interrupted"
    elif nothing_was_tested(results.cases):
        problem = "no rule was put to the test"
    else:
        return exit_status(results)
    print(printable(f"sycl-litmus: {name}: {problem}"), file=sys.stderr)
    return 2
