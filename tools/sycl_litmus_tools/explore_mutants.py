"""Measures the search against the mutants of the bundled runtime, for `ci/explore-mutants`."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from sycl_litmus.explore.capabilities import Built, DoesNotCompile, build_interpreter, prepare
from sycl_litmus.explore.interpreter import Interpreter
from sycl_litmus.explore.search import Budget, Finding, Search
from sycl_litmus.mutation.laboratory import Laboratory
from sycl_litmus.mutation.mutants import Mutant, load_mutants, mutated_sources, select_mutants
from sycl_litmus.planning.options import Options, positive_integer, positive_number
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue

RULES = (
    "buffer.*",
    "accessor.empty.*-depends",
    "accessor.empty.host-barrier",
    "accessor.empty.default-no-dependency",
    "placeholder.bind.*",
    "queue.empty.*",
    "submit.never-blocks",
    "submit.shortcut",
    "order.*",
    "wait.*",
    "hostacc.*",
    "event.status.values",
    "async.queue.at-least",
    "async.event.*",
    "async.once",
    "async.wait-keeps-errors",
)
_LEAST_SHARE = 0.8


def main() -> int:
    parser = argparse.ArgumentParser(prog="ci/explore-mutants", description=__doc__)
    parser.add_argument("globs", nargs="*", metavar="GLOB", default=RULES, help="rules or mutants")
    parser.add_argument("--seconds", type=positive_number, default=20, help="for each mutant (20)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--build-dir", type=Path)
    parser.add_argument("-j", dest="jobs", type=positive_integer, help="compile N files at a time")
    arguments = parser.parse_args()
    budget = Budget(seconds=arguments.seconds, findings=1, shrink_seconds=0)
    mutants = select_mutants(load_mutants(SUITE), arguments.globs)
    killed = 0
    for mutant, finding in _trials(mutants, Options.parsed(arguments), arguments.seed, budget):
        if finding:
            killed += 1
            print(f"killed    {mutant.id} in {finding.found_after:.1f} s", flush=True)
        else:
            print(f"SURVIVED  {mutant.id} ({mutant.rule}): {mutant.mistake}", flush=True)
    print(f"{killed} of {len(mutants)} mutants killed ({killed / len(mutants):.0%})")
    return int(killed < _LEAST_SHARE * len(mutants))


def _trials(
    mutants: Sequence[Mutant], options: Options, seed: int, budget: Budget
) -> Iterator[tuple[Mutant, Finding | None]]:
    catalogue, profile = load_catalogue(SUITE), load_profile("bundled")
    for headers in sorted({mutant.edits_header for mutant in mutants}):
        group = [mutant for mutant in mutants if mutant.edits_header == headers]
        with Laboratory(catalogue, profile, options, for_headers=headers) as laboratory:
            laboratory.use_personality("default")
            _, built = prepare(laboratory.builder, laboratory.launcher)
            for personality in {mutant.personality for mutant in group}:
                if finding := _search(laboratory, built, personality, seed, budget):
                    raise UsageError(f"{finding.violation.id} is found with no mutant")
            # Edits of one file follow each other, so no second file is compiled to undo the last.
            for mutant in sorted(group, key=lambda mutant: mutant.files):
                with laboratory.edited(mutated_sources(mutant, laboratory.original)):
                    finding = None
                    with suppress(DoesNotCompile):  # That is no finding, so the mutant survives.
                        mutated = build_interpreter(laboratory.builder.project, built.features)
                        finding = _search(laboratory, mutated, mutant.personality, seed, budget)
                yield mutant, finding


def _search(
    laboratory: Laboratory, built: Built, personality: str, seed: int, budget: Budget
) -> Finding | None:
    laboratory.use_personality(personality)
    search = Search(built.features, partial(Interpreter, built.executable, laboratory.launcher))
    search.run(seed, budget)
    return next(iter(search.tally.findings), None)


if __name__ == "__main__":
    sys.exit(run_command("ci/explore-mutants", main))
