"""`sycl-litmus repro`."""

import argparse

from sycl_litmus.planning.selection import select_rules
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.repro import reproducer
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import Case, Catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("case", metavar="CASE", help="a case id; a rule id means its first case")
    parser.add_argument(
        "--impl",
        metavar="NAME|FILE",
        default="bundled",
        help="the profile whose compile command is shown on top (bundled)",
    )


def main(arguments: argparse.Namespace) -> int:
    profile = load_profile(arguments.impl)
    catalogue = load_catalogue(SUITE)
    case = _find(catalogue, arguments.case)
    print(reproducer(catalogue, case, profile), end="")
    return 0


def _find(catalogue: Catalogue, name: str) -> Case:
    rule = catalogue.rules.get(name)
    if rule and not rule.cases:
        raise UsageError(f"{rule.id} has no case: {rule.metadata.untestable}")
    return next(case for cases in select_rules(catalogue, [name]).values() for case in cases)
