"""`sycl-litmus mutate`."""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sycl_litmus.planning.options import USUAL_OUT, Options, positive_integer, positive_number
from sycl_litmus.system.files import make_folder, replace_result, set_aside
from sycl_litmus.system.paths import SUITE

if TYPE_CHECKING:
    from sycl_litmus.mutation.campaign import Fate

_FILE = "mutants.json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("globs", nargs="*", metavar="GLOB", help="rule or mutant ids (all)")
    add("--out", metavar="DIR", type=Path, help="where to write mutants.json (litmus-report)")
    add("--sample", metavar="N", type=positive_integer, help="try N of them, always the same")
    add("--build-dir", metavar="DIR", type=Path, help="where to build (build)")
    add("--timeout-scale", metavar="X", type=positive_number, help="multiply every time limit")
    add("-j", dest="jobs", metavar="N", type=positive_integer, help="use N processes at a time")


def retire(out: Path) -> None:
    set_aside(out / _FILE)


def main(arguments: argparse.Namespace, root: Path = SUITE, impl: str = "bundled") -> int:
    # Not before now, so that --help is quick.
    from sycl_litmus.mutation.campaign import Campaign
    from sycl_litmus.mutation.mutants import load_mutants, sample, select_mutants
    from sycl_litmus.profiles.loading import load_profile
    from sycl_litmus.system.progress import Progress
    from sycl_litmus_gen.catalogue import load_catalogue

    options = Options.parsed(arguments)
    out = options.out or USUAL_OUT
    retire(out)
    mutants = select_mutants(load_mutants(root), options.globs)
    mutants = sample(mutants, arguments.sample or len(mutants))
    campaign = Campaign(load_catalogue(root), load_profile(impl), options, mutants)
    path = out / _FILE
    make_folder(path.parent)
    fates: list[Fate] = []
    with Progress() as progress:
        for fate in campaign.run(progress):
            fates.append(fate)
            _write(path, fates, partial=len(fates) < len(mutants))  # An interruption loses nothing.
            print(_describe(fate), flush=True)
    counts = Counter(fate.status for fate in fates)
    tally = f"{counts['killed']} killed, {counts['survived']} survived, {counts['error']} in error"
    print(f"\nMutants: {tally}. See {path}")
    return 2 if counts["error"] else 1 if counts["survived"] else 0


def _write(path: Path, fates: Sequence["Fate"], *, partial: bool) -> None:
    entries = [fate.model_dump() for fate in sorted(fates, key=lambda f: (f.rule, f.id))]
    document = {"format": 1, "partial": partial, "mutants": entries}
    replace_result(path, json.dumps(document, indent=1) + "\n")


def _describe(fate: "Fate") -> str:
    if fate.status == "killed":
        return f"killed   {fate.id}  by {', '.join(fate.killed_by)}"
    lines = [f"{fate.status.upper():8} {fate.id}  of {fate.rule}", fate.mistake]
    return "\n  ".join([*lines, *fate.message.splitlines()])
