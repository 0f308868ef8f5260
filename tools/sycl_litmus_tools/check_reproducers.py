"""Compiles reproducers as a user would, with none of the suite's headers and no Catch2.

Each break in RESULTS must show on its implementation, and the same file must pass on the bundled
runtime. With --cases instead, those cases' files must pass on the bundled runtime.
"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sycl_litmus.building.builder import Builder
from sycl_litmus.building.manifest import suite_digest
from sycl_litmus.building.project import Source
from sycl_litmus.planning.options import Options
from sycl_litmus.planning.selection import select_cases
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.repro import reproducer
from sycl_litmus.repro.program import UNTESTED_STATUS
from sycl_litmus.results.file import load_results, results_path
from sycl_litmus.results.verdicts import BREAKS, Verdict
from sycl_litmus.system import processes
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import Case, Catalogue

TRIES = 20  # A race need not show at once.


@dataclass(frozen=True)
class Target:
    profile: Profile
    folder: Path  # What ${build_dir} means in the profile.
    flags: tuple[str, ...] = ()

    def outcome(self, case: Case, source: str, tries: int) -> tuple[str, str]:
        """In a word, and what was printed."""
        environment = self.profile.environment_in(self.folder, case.configuration)
        environment["SYCL_LITMUS_EXPORTER"] = self.profile.exporter
        with TemporaryDirectory() as folder:
            file, program = Path(folder, "repro.cpp"), Path(folder, "repro")
            file.write_text(source, encoding="utf-8")
            shown = self.profile.repro_command(case.template.api, str(file)).partition("  # ")[0]
            command = ["sh", "-c", f'{shown} "$@"', "sh", *self.flags, "-o", str(program)]
            if (done := processes.run(command, environment)).status != 0:
                return "does not compile", done.output
            for _ in range(tries):
                if (done := processes.run([*self.profile.runner, program], environment)).status:
                    break
        return {0: "passes", UNTESTED_STATUS: "is blocked"}.get(done.status, "fails"), done.output


def bundled_target(catalogue: Catalogue) -> Target:
    profile = load_profile("bundled")
    options = Options(build_dir=SUITE / "build/reproducers")
    with Builder(catalogue, profile, options, Progress(quiet=True)) as builder:
        # Any program brings the runtime and the layer with it.
        builder.project.build({"nothing": Source("sycl", "")})
    lib = builder.folder / "lib"
    flags = (f"-I{SUITE}/impl/runtime/include", f"-L{lib}", f"-Wl,-rpath,{lib}")
    return Target(profile, builder.folder, (*flags, "-lsycl-litmus-sycl"))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("ci/check-reproducers", description=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("results", nargs="?", metavar="RESULTS", type=Path)
    what.add_argument("--cases", nargs="+", metavar="GLOB")
    parser.add_argument("--impl", help="the profile of RESULTS, where its name does not find it")
    parser.add_argument("--one-per-rule", action="store_true")
    parser.add_argument("-j", dest="jobs", type=int, default=len(os.sched_getaffinity(0)))
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    catalogue = load_catalogue(SUITE)
    bundled = tested = bundled_target(catalogue)
    breaks = {}
    if arguments.results:
        results = load_results(results_path(arguments.results))
        if results.suite.digest != suite_digest(SUITE):
            raise UsageError(f"the cases have changed since {arguments.results}: run them again")
        tested = Target(load_profile(arguments.impl or results.implementation.name), bundled.folder)
        breaks = {case.id: case.verdict for case in results.cases if case.verdict in BREAKS}
        if not breaks:
            raise UsageError(f"{arguments.results} has no break to reproduce")
    cases = select_cases(catalogue, arguments.cases or list(breaks), bundled.profile.apis)
    if arguments.one_per_rule:
        cases = list({case.rule_id: case for case in cases}.values())

    def check(case: Case) -> bool:
        source = reproducer(catalogue, case, tested.profile)
        trials = [(bundled, "passes", 1)]
        if verdict := breaks.get(case.id):
            fault = "does not compile" if verdict is Verdict.BUILD_ERROR else "fails"
            trials.append((tested, fault, TRIES))
        for target, wanted, tries in trials:
            found, output = target.outcome(case, source, tries)
            if found != wanted:
                print(f"WRONG {case.id} {found} on {target.profile.name}\n{output[:2000]}")
                return False
        print(f"ok    {case.id}", flush=True)
        return True

    with ThreadPoolExecutor(arguments.jobs) as pool:
        right = sum(pool.map(check, cases))
    print(f"{right} of {len(cases)} reproducers behave as they should")
    return 0 if right == len(cases) else 1


if __name__ == "__main__":
    sys.exit(run_command("ci/check-reproducers", main))
