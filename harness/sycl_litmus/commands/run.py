"""`sycl-litmus run`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from sycl_litmus.planning.options import USUAL_OUT, Options, add_run_options, positive_integer
from sycl_litmus_common.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("globs", nargs="*", metavar="GLOB", help="rule or case ids (all)")
    add_run_options(parser.add_argument)
    parser.add_argument(
        "--failed", action="store_true", help="run what broke or was unexpected in --out's results"
    )
    parser.add_argument("--build-only", action="store_true", help="build, and run nothing")
    parser.add_argument(
        "-j", dest="jobs", metavar="N", type=positive_integer, help="use N processes at a time"
    )


def retire(out: Path) -> None:
    from sycl_litmus.reports import retire_reports  # Not before now, so that --help is quick.

    retire_reports(out)


def main(arguments: argparse.Namespace) -> int:
    from sycl_litmus.planning.failed import failed_cases
    from sycl_litmus.profiles.loading import load_profile
    from sycl_litmus.reports import RESULTS
    from sycl_litmus.reports.summary import print_summary
    from sycl_litmus.results.status import exit_status
    from sycl_litmus.session import Session
    from sycl_litmus.system.paths import SUITE
    from sycl_litmus.system.progress import Progress
    from sycl_litmus_gen.catalogue import load_catalogue

    out = arguments.out or USUAL_OUT
    options = replace(Options.parsed(arguments), out=out)
    if options.build_only and (options.no_build or options.update_expected):
        raise UsageError("--build-only runs nothing: leave out --no-build and --update-expected")
    if not (options.build_only or arguments.failed):
        retire(out)
    catalogue = load_catalogue(SUITE)
    if arguments.failed:
        failed = failed_cases(
            catalogue, out / RESULTS, load_profile(options.impl).name, options.globs
        )
        if not failed:
            print(f"No case broke or was unexpected in {out / RESULTS}, so none is run.")
            return 0
        options = replace(options, globs=tuple(failed))
        if not options.build_only:
            retire(out)
    with Progress() as progress:
        session = Session(catalogue, options, progress)
        if options.build_only:
            session.build_only()
            print(f"Built in {session.builder.folder}", file=sys.stderr)
            return 0
        conclusion = session.run(session.cases)
    print_summary(conclusion.results, options, conclusion.remarks)
    if conclusion.error:
        raise conclusion.error
    return exit_status(conclusion.results)
