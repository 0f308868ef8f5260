"""The cases that `run --failed` runs again."""

from collections.abc import Sequence
from pathlib import Path

from sycl_litmus.planning.selection import matches, select_rules
from sycl_litmus.results.file import load_results
from sycl_litmus.results.verdicts import BREAKS
from sycl_litmus.system.files import previous
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.model import Catalogue


def failed_cases(catalogue: Catalogue, path: Path, profile: str, globs: Sequence[str]) -> list[str]:
    """Those that broke or were unexpected, and that `globs` select, if there are any."""
    # A command that gave no results has set the earlier ones aside.
    path = previous(path) if previous(path).exists() and not path.exists() else path
    if not path.exists():
        raise UsageError(f"--failed needs the results of an earlier run, and there is no {path}")
    results = load_results(path)
    if (tested := results.implementation.name) != profile:
        raise UsageError(
            f"{path} has the results of {tested}, not of {profile}: give the same --impl"
        )
    names = [case.id for case in results.cases if case.verdict in BREAKS or case.unexpected]
    names += (name for each in results.unexpected_incidents for name in each.among or [each.id])
    try:
        cases = [catalogue.case(name) for name in dict.fromkeys(names)]
    except ValueError as error:
        raise UsageError(f"{path} is of another version of the suite: {error}") from error
    select_rules(catalogue, globs)  # Refuses one that matches nothing.
    return [c.id for c in cases if not c.is_probe and (not globs or matches(c, globs))]
