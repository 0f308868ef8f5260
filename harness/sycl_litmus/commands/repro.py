"""`sycl-litmus repro`."""

import argparse

from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.repro import reproducer
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import UsageError, unknown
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
    rule_id = name.partition("/")[0]
    if rule_id not in catalogue.rules:
        raise UsageError(unknown("rule", rule_id, catalogue.rules))
    rule = catalogue.rules[rule_id]
    if not rule.cases:
        raise UsageError(f"{rule.id} has no case: {rule.metadata.untestable}")
    cases = {case.id: case for case in rule.cases}
    if name != rule_id and name not in cases:
        raise UsageError(unknown("case", name, cases))
    return cases.get(name, rule.cases[0])
