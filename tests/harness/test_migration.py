"""Expectations of format 1 open as they are, and upgrade without loss."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest

from sample_expectations import TESTED
from sycl_litmus.judging.expectations import load_expectations
from sycl_litmus.judging.known import Known, idle_globs
from sycl_litmus.judging.migration import FORMER_IDS
from sycl_litmus.judging.update import Evidence, update_expectations
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import load_catalogue

FORMAT_1 = Path(__file__).with_name("data") / "expectations-format-1.toml"
FORMER = dict(line.split() for line in (SUITE / FORMER_IDS).read_text().splitlines())


@pytest.fixture(scope="module")
def catalogue():
    return load_catalogue(SUITE)


def upgrade(path, catalogue):
    return update_expectations(path, Evidence(catalogue, TESTED, {}))


def meaning(path, catalogue):
    return [expectation.entry.model_dump() for expectation in load_expectations(path, catalogue)]


def test_each_former_id_leads_to_a_case_of_the_same_rule(catalogue):
    successors = {old: new for old, new in FORMER.items() if new != "-"}
    assert len(successors) > 1600
    assert [new for new in successors.values() if catalogue.case(new).id != new] == []
    of_rules = {old: new for old, new in successors.items() if not old.startswith("probe.")}
    assert [old for old, new in of_rules.items() if old.split("/")[0] != new.split("/")[0]] == []


def test_an_upgrade_changes_only_selectors_and_keeps_what_the_file_means(tmp_path, catalogue):
    path = Path(shutil.copy(FORMAT_1, tmp_path))
    before = meaning(path, catalogue)
    assert not list(idle_globs(load_expectations(path, catalogue), catalogue))
    assert len(upgrade(path, catalogue)) == 1
    assert meaning(path, catalogue) == before
    old, new = (tomllib.loads(each.read_text()) for each in (FORMAT_1, path))
    assert new["format"] == 2
    for entry in (*old["expect"], *new["expect"]):
        del entry["cases"]
    assert new["expect"] == old["expect"]
    assert re.findall("(?m)^#.*", path.read_text()) == re.findall("(?m)^#.*", FORMAT_1.read_text())
    assert upgrade(path, catalogue) == []


def test_comments_inside_an_entry_and_the_line_ends_stay(tmp_path, catalogue):
    text = """format = 1  # one
[[expect]]
cases = [  # two
  "placeholder.ctor.default/2d/*",  # three
]  # four
needs = "host-task"  # five
verdicts = ["blocked"]
reason = "R"
link = "https://example.org/1"
"""
    (path := tmp_path / "known.toml").write_bytes(text.replace("\n", "\r\n").encode())
    upgrade(path, catalogue)
    content = path.read_bytes().decode()
    assert [content.count(f"# {n}\r\n") for n in ("one", "two", "three", "four", "five")] == [1] * 5
    [entry] = tomllib.loads(content)["expect"]
    assert re.fullmatch(r"placeholder\.ctor\.default/\w+=2d,\*", entry["cases"])
    assert (entry["needs"], entry["link"]) == ("hosttask.accessor/plain", "https://example.org/1")


def test_entries_for_single_cases_still_cover_their_successors(tmp_path, catalogue):
    named = [old for old, new in FORMER.items() if new != "-" and old[:6] != "probe."][::23]
    entries = (f'[[expect]]\ncases = "{old}"\nverdicts = "fail"\nreason = "R"\n' for old in named)
    known = Known(load_expectations(tmp_path, catalogue, "format = 1\n" + "".join(entries)), TESTED)
    assert [old for old in named if not known.governing(catalogue.case(FORMER[old]))] == []
