"""Writes the files that derive from the templates and mutants."""

import argparse
import json
import sys
from pathlib import Path

from sycl_litmus.mutation.mutants import mistakes_by_rule
from sycl_litmus.reports.markdown import render_markdown
from sycl_litmus.results.catalogue import MISTAKES_FILE
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.files import write_if_changed
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import RELEASED_IDS, load_catalogue


def derived_files() -> dict[Path, str]:
    catalogue, mistakes = load_catalogue(SUITE), mistakes_by_rule(SUITE)
    rules = list(catalogue.rules.values())
    released = SUITE / RELEASED_IDS
    ids = {*released.read_text().split(), *(case.id for case in catalogue.cases)}
    return {
        SUITE / "docs/rules.md": render_markdown("rules.md.j2", rules=rules, mistakes=mistakes),
        SUITE / MISTAKES_FILE: json.dumps(mistakes, indent=1, sort_keys=True) + "\n",
        released: "\n".join(sorted(ids)) + "\n",
    }


def main() -> int:
    parser = argparse.ArgumentParser("ci/update-docs", description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if one is not current")
    only_check = parser.parse_args().check
    for path, text in derived_files().items():
        if not only_check:
            write_if_changed(path, text)
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            print(f"{path} is out of date: run ci/update-docs", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(run_command("ci/update-docs", main))
