"""`sycl-litmus run`."""

import argparse
from dataclasses import replace
from pathlib import Path

from sycl_litmus.planning.options import Options, add_run_options, positive_integer
from sycl_litmus_common.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("globs", nargs="*", metavar="GLOB", help="rule or case ids (all)")
    add_run_options(parser.add_argument)
    parser.add_argument("--build-only", action="store_true", help="build, and run nothing")
    parser.add_argument(
        "-j", dest="jobs", metavar="N", type=positive_integer, help="use N processes at a time"
    )


def main(arguments: argparse.Namespace) -> int:
    from sycl_litmus.driver import run_suite  # Not before now, so that --help is quick.

    options = Options.parsed(arguments)
    if options.build_only and (options.no_build or options.update_expected):
        raise UsageError("--build-only runs nothing: leave out --no-build and --update-expected")
    return run_suite(replace(options, out=options.out or Path("litmus-report")))
