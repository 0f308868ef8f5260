"""Writes the files that derive from the templates, the mutants and the kept runs."""

import argparse
import json
import re
import sys
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from sycl_litmus.mutation.mutants import mistakes_by_rule
from sycl_litmus.reports.markdown import render_markdown
from sycl_litmus.results.catalogue import MISTAKES_FILE
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.files import write_if_changed
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import RELEASED_IDS, load_catalogue
from sycl_litmus_gen.model import Catalogue
from sycl_litmus_tools.kept_runs import behaviours, kept_runs, newest, patterns

_FINDINGS = re.compile(r"(?s)(?<=<!-- findings -->\n).*(?=<!-- end of findings -->)")


def derived_files() -> dict[Path, str]:
    catalogue, mistakes = load_catalogue(SUITE), mistakes_by_rule(SUITE)
    released = SUITE / RELEASED_IDS
    ids = {*released.read_text().split(), *(case.id for case in catalogue.cases)}
    return {
        **_catalogue_pages(catalogue, mistakes),
        **_pages_of_runs(catalogue),
        SUITE / MISTAKES_FILE: json.dumps(mistakes, indent=1, sort_keys=True) + "\n",
        released: "\n".join(sorted(ids)) + "\n",
    }


def _catalogue_pages(catalogue: Catalogue, mistakes: Mapping[str, object]) -> dict[Path, str]:
    families = defaultdict(list)
    for rule in catalogue.rules.values():
        families[rule.family].append(rule)
    pages = {SUITE / "docs/rules.md": _page("rules", families=families)}
    for family, rules in families.items():
        text = _page("family", family=family, rules=rules, mistakes=mistakes)
        pages[SUITE / f"docs/rules/{family.name}.md"] = text
    return pages


def _pages_of_runs(catalogue: Catalogue) -> dict[Path, str]:
    runs, readme = kept_runs(), SUITE / "README.md"
    findings = _page("findings", runs=newest(runs))
    listed = patterns(runs, catalogue)
    guide = _page(
        "portability", runs=runs, patterns=listed, rules=catalogue.rules, behaviours=behaviours
    )
    return {
        readme: _FINDINGS.sub(lambda _: findings, readme.read_text(encoding="utf-8")),
        SUITE / "docs/comparison.md": _page("comparison", runs=runs, newest=newest(runs)),
        SUITE / "docs/portability.md": guide,
    }


def _page(name: str, **names: object) -> str:
    return render_markdown(f"manual/{name}.md.j2", **names)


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
