"""Prints the ids of the mutants whose fate the changes since a commit could alter.

A mutant is touched through its own file, a file that it edits, or what the cases of its rule are
made of: their template, a helper or the vocabulary.
"""

import argparse
import sys
from collections.abc import Iterator, Set
from pathlib import Path

from sycl_litmus.mutation.mutants import load_mutants
from sycl_litmus.system import processes
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.documents import read_text
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.api_use import helpers_of
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.metadata import Definitions
from sycl_litmus_gen.model import Rule
from sycl_litmus_gen.sources import toml_file
from sycl_litmus_gen.vocabulary import FOLDER


def touched_mutants(root: Path, changed: Set[str]) -> Iterator[str]:
    """`changed` has paths from `root`."""
    paths = [root / name for name in changed if (root / name).is_file()]
    vocabulary = (path for path in paths if path.parent == root / FOLDER)
    axes = {axis for path in vocabulary for axis in toml_file(path).parsed(Definitions).axis}
    written = "".join(read_text(p) for p in paths if p.is_relative_to(root / "tests/mutants"))

    def is_touched(rule: Rule) -> bool:
        return rule.template.name in changed or any(
            not axes.isdisjoint(case.values)
            or any(f"tests/support/{header}" in changed for header in helpers_of(case))
            for case in rule.cases
        )

    rules = {rule.id for rule in load_catalogue(root).rules.values() if is_touched(rule)}
    for mutant in load_mutants(root):
        is_edited = any(f"impl/{file}" in changed for file in mutant.files)
        if is_edited or mutant.rule in rules or f'id = "{mutant.id}"' in written:
            yield mutant.id


def _git(*words: str) -> list[str]:
    done = processes.run(["git", "-C", SUITE, *words])
    if done.status != 0:
        raise UsageError(f"git cannot tell what has changed: {done.output}")
    return done.output.splitlines()


def main() -> int:
    parser = argparse.ArgumentParser("ci/touched-mutants", description=__doc__)
    parser.add_argument("base", metavar="COMMIT")
    changed = _git("diff", "--name-only", "--merge-base", parser.parse_args().base, "--")
    changed += _git("ls-files", "--others", "--exclude-standard")
    for name in touched_mutants(SUITE, set(changed)):
        print(name)
    return 0


if __name__ == "__main__":
    sys.exit(run_command("ci/touched-mutants", main))
