"""`sycl-litmus repro`."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace

from sycl_litmus.planning.options import Options, add_implementation_options
from sycl_litmus.planning.selection import select_rules
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.repro import Writer
from sycl_litmus.repro.program import exporter_header
from sycl_litmus.repro.reduction import reduced
from sycl_litmus.repro.trial import TRIES_FOR_A_RACE, Trial, behaviour_for
from sycl_litmus.results.model import CaseResult
from sycl_litmus.results.verdicts import BREAKS
from sycl_litmus.session import Session
from sycl_litmus.system import secrets
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import Case, Catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("case", nargs="?", metavar="CASE", help="a case, or a rule or selector to pick one from")
    add_implementation_options(add)
    add("--as-is", action="store_true", help="build and run nothing, even with --impl")
    add("--long", action="store_true", help="keep the suite's own helpers and controls")
    add("--exporter", action="store_true", help="print the second file that external memory needs")


def main(arguments: argparse.Namespace) -> int:
    if arguments.exporter:
        print(exporter_header(SUITE), end="")
        return 0
    if not arguments.case:
        raise UsageError("name a case or a rule (see sycl-litmus repro --help)")
    options, catalogue = Options.parsed(arguments), load_catalogue(SUITE)
    cases = _cases(catalogue, arguments.case)
    source = Writer(catalogue, load_profile(options.impl)).of_case(cases[0], long=arguments.long)
    if arguments.impl and not arguments.as_is:
        try:
            with Progress() as progress:
                source = _Hunt(catalogue, options, progress).program(cases, long=arguments.long)
        except UsageError as error:
            _note(f"{secrets.hidden(str(error))}\nThe program below has not been tried.")
    print(source, end="")
    return 0


class _Hunt:
    def __init__(self, catalogue: Catalogue, options: Options, progress: Progress) -> None:
        self._catalogue = catalogue
        self._options = options
        self._progress = progress

    def program(self, cases: Sequence[Case], *, long: bool) -> str:
        """Of the plainest case that breaks, in the shortest form that shows it."""
        results = self._run([case.id for case in cases])
        writer = self._session.writer
        breaks = [result for result in results if result.verdict in BREAKS]
        if not breaks:
            _note(f"nothing broke on {writer.profile.name}; {results[0].id}: {results[0].verdict}")
            return writer.of_case(cases[0], long=long)
        seen = reduced(min(breaks, key=lambda each: each.id.count("=")), self._catalogue, self._run)
        case, trial = self._catalogue.case(seen.id), Trial(writer, self._session.launcher)
        self._progress.stage(f"Trying the program of {case.id}")
        for is_long in sorted({long, True}):
            source = writer.of_case(case, seen, long=is_long)
            if trial.of(case, source, TRIES_FOR_A_RACE)[0] is behaviour_for(seen.verdict):
                return source
        _note("the case broke in the suite, but its program did not; the fault may be a race")
        return source

    def _run(self, names: Sequence[str]) -> Sequence[CaseResult]:
        options = replace(self._options, globs=tuple(names))
        self._session = Session(self._catalogue, options, self._progress)
        conclusion = self._session.run(self._session.cases)
        if conclusion.error:
            raise conclusion.error
        return conclusion.results.cases


def _cases(catalogue: Catalogue, name: str) -> list[Case]:
    rules = select_rules(catalogue, [name])
    if cases := [case for cases in rules.values() for case in cases]:
        return cases
    rule = next(iter(rules))
    raise UsageError(f"{rule.id} has no case: {rule.metadata.untestable}")


def _note(text: str) -> None:
    print(f"sycl-litmus: {text}", file=sys.stderr)
