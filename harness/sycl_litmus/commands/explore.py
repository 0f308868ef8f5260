"""`sycl-litmus explore`."""

import argparse
import math
import random
from pathlib import Path

from sycl_litmus.explore.finding_files import RECORD
from sycl_litmus.planning.options import (
    USUAL_OUT,
    Options,
    add_implementation_options,
    positive_integer,
    positive_number,
)
from sycl_litmus.system.files import set_aside

_USUAL_SECONDS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_implementation_options(add)
    add("--expected", metavar="FILE", type=Path, help="known departures (the profile's own file)")
    add("--out", metavar="DIR", type=Path, help="where to write the findings (litmus-report)")
    add("--seed", metavar="N", type=int, help="repeat an earlier search (a random one)")
    add("--seconds", metavar="N", type=positive_number, help="search for this long (60)")
    add("--programs", metavar="N", type=positive_integer, help="try this many programs instead")
    add("--findings", metavar="N", type=positive_integer, help="stop after this many new findings")
    add("--no-gates", action="store_true", help="hold no command back: faster, but sees less")


def retire(out: Path) -> None:
    set_aside(out / RECORD)


def main(arguments: argparse.Namespace) -> int:
    retire(arguments.out or USUAL_OUT)
    # Not before now, so that --help is quick.
    from sycl_litmus.explore.expedition import explore
    from sycl_litmus.explore.search import Budget

    budget = Budget(
        seconds=arguments.seconds or (math.inf if arguments.programs else _USUAL_SECONDS),
        programs=arguments.programs or math.inf,
        findings=arguments.findings or math.inf,
    )
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    return explore(Options.parsed(arguments), seed, budget, gates=not arguments.no_gates)
