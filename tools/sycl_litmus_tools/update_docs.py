"""Writes docs/rules.md from the templates and mutants, and records new case ids."""

import argparse
import sys

from sycl_litmus.mutation.mutants import mistakes_by_rule
from sycl_litmus.reports.markdown import render_markdown
from sycl_litmus.system.files import write_if_changed
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import load_catalogue

parser = argparse.ArgumentParser("ci/update-docs", description=__doc__)
parser.add_argument("--check", action="store_true", help="write nothing; fail if it is not current")
only_check = parser.parse_args().check

path = SUITE / "docs/rules.md"
rules = list(load_catalogue(SUITE).rules.values())
text = render_markdown("rules.md.j2", rules=rules, mistakes=mistakes_by_rule(SUITE))
if not only_check:
    write_if_changed(path, text)
    released = SUITE / "tests/conformance/released-ids.txt"
    ids = {*released.read_text().split(), *(case.id for rule in rules for case in rule.cases)}
    write_if_changed(released, "\n".join(sorted(ids)) + "\n")
elif path.read_text(encoding="utf-8") != text:
    sys.exit("docs/rules.md is out of date: run ci/update-docs")
