"""Compiles reproducers as a user would, with none of the suite's headers and no Catch2.

Each break in RESULTS must show on its implementation, and the same file must pass on the bundled
runtime. With --cases instead, those cases' files must pass on the bundled runtime.
"""

import argparse
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sycl_litmus.building.builder import Builder
from sycl_litmus.building.manifest import suite_digest
from sycl_litmus.planning.options import Options
from sycl_litmus.planning.selection import select_cases
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.repro import Writer
from sycl_litmus.repro.trial import TRIES_FOR_A_RACE, Behaviour, Trial, behaviour_for
from sycl_litmus.results.file import load_results, results_path
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.verdicts import BREAKS
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.system import processes
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import DEVICE_PROBES, Case, Catalogue


def trial_on(impl: str, catalogue: Catalogue) -> Trial:
    profile, options = load_profile(impl), Options(build_dir=SUITE / "build")
    with Builder(catalogue, profile, options, Progress(quiet=True)) as builder:
        builder.build_first_probes([catalogue.case(DEVICE_PROBES[api]) for api in profile.apis])
    tested = Implementation(name=profile.name, optimisation=builder.built.optimisation)
    writer = Writer(catalogue, profile, tested, builder.built.compile_line)
    return Trial(writer, Launcher(profile, options, builder.folder))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("ci/check-reproducers", description=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("results", nargs="?", metavar="RESULTS", type=Path)
    what.add_argument("--cases", nargs="+", metavar="GLOB")
    parser.add_argument("--impl", help="the profile of RESULTS, where its name does not find it")
    parser.add_argument("--one-per-scene", action="store_true")
    parser.add_argument("--long", action="store_true", help="with --cases: check the long form")
    # A reproducer with a gate sleeps for longer than it compiles.
    parser.add_argument("-j", dest="jobs", type=int, default=4 * processes.cores())
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    catalogue = load_catalogue(SUITE)
    bundled = tested = trial_on("bundled", catalogue)
    breaks = {}
    if arguments.results:
        results = load_results(results_path(arguments.results))
        if results.suite.digest != suite_digest(SUITE):
            raise UsageError(f"the cases have changed since {arguments.results}: run them again")
        tested = trial_on(arguments.impl or results.implementation.name, catalogue)
        breaks = {case.id: case for case in results.cases if case.verdict in BREAKS}
        if not breaks:
            raise UsageError(f"{arguments.results} has no break to reproduce")
    cases = select_cases(catalogue, arguments.cases or list(breaks), bundled.writer.profile.apis)
    if arguments.one_per_scene:
        cases = list({case.scene: case for case in cases}.values())
    sources = {
        case: breaks[case.id].reproducer
        if breaks
        else bundled.writer.of_case(case, long=arguments.long)
        for case in cases
    }

    def check(case: Case) -> bool:
        trials = [(bundled, Behaviour.PASSES, 1)]
        if breaks:
            trials.append((tested, behaviour_for(breaks[case.id].verdict), TRIES_FOR_A_RACE))
        for trial, wanted, tries in trials:
            found, output = trial.of(case, sources[case], tries)
            if found is not wanted:
                print(f"WRONG {case.id} {found} on {trial.writer.profile.name}\n{output[:2000]}")
                return False
        print(f"ok    {case.id}", flush=True)
        return True

    with ThreadPoolExecutor(arguments.jobs) as pool:
        right = sum(pool.map(check, cases))
    lengths = [source.count("\n") for source in sources.values()]
    print(f"{right} of {len(cases)} reproducers behave as they should")
    print(f"Lines: median {statistics.median(lengths):g}, most {max(lengths)}")
    return 0 if right == len(cases) else 1


if __name__ == "__main__":
    sys.exit(run_command("ci/check-reproducers", main))
