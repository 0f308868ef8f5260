"""`sycl-litmus list`."""

import argparse

from sycl_litmus.planning.selection import select_rules
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import load_catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("globs", nargs="*", metavar="GLOB", help="rules, cases or selectors (all)")


def main(arguments: argparse.Namespace) -> int:
    selected = select_rules(load_catalogue(SUITE), arguments.globs)
    for rule, cases in selected.items():
        metadata = rule.metadata
        lines = [
            metadata.statement,
            f"source    {metadata.origin}: {', '.join(metadata.anchors)}",
            f"template  {rule.template.name}",
            *([f"no case   {metadata.untestable}"] if metadata.untestable else []),
            *(case.id for case in cases),
        ]
        print(f"{rule.id}  ({metadata.strength})", *lines, sep="\n  ", end="\n\n")
    print(f"{len(selected)} rules, {sum(map(len, selected.values()))} cases")
    return 0
