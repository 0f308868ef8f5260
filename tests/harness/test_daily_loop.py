"""From a break to its fix: `--failed`, `--exclude`, `debug`, and the suggested commands."""

import re
import shlex

import pytest

from toy_suite import PROBES, RULES, ToySuite

USED = ("good.plain", "mixed.varied", "good.needs-sound", "idle.needs-broken", "bad.hangs")
FEW = ("good.*", "mixed.*")
OLD = 'litmus::earlier_revision(7, "the answer is 2");'


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    rules = {name: RULES[name] for name in USED} | {"old.answer": ("", OLD)}
    return ToySuite(tmp_path_factory.mktemp("loop"), rules, {"device": PROBES["device"]})


def test_failed_runs_again_what_broke(toy):
    toy.run(*FEW, "--out", "again")
    assert toy.run("--failed", "--out", "again")[0] == 1
    assert toy.verdicts("again") == {"mixed.varied/n=2": "fail"}


def test_failed_keeps_a_green_run_and_needs_an_earlier_one(toy):
    toy.run("good.plain", "--out", "green")
    assert toy.run("--failed", "--out", "green")[0] == 0
    assert toy.verdicts("green") == {"good.plain/plain": "pass"}
    status, output = toy.run("--failed", "--out", "nowhere")
    assert status == 2
    assert "results of an earlier run" in output


def test_an_excluded_case_does_not_run_even_as_a_need(toy):
    excluded = ("--exclude", "bad.hangs", "--exclude", "mixed.varied/n=2")
    assert toy.run(*FEW, "bad.*", "idle.*", *excluded)[0] == 0
    assert set(toy.results()["excluded"]) == {
        "bad.hangs/plain",
        "mixed.varied/n=2",
        "idle.needs-broken/plain",
    }
    assert set(toy.verdicts().values()) == {"pass"}
    assert "it excluded" in (toy.root / "litmus-report/report.md").read_text()


def test_a_profile_excludes_too_and_a_slip_is_refused(toy):
    profile = (toy.root / "toy.toml").read_text()
    (toy.root / "careful.toml").write_text(f'name = "toy"\nexclude = ["mixed.*"]\n{profile}')
    assert toy.run(*FEW, "--impl", "careful.toml")[0] == 0
    assert toy.verdicts() == {"good.plain/plain": "pass"}
    status, output = toy.run("--exclude", "bad.hang")
    assert status == 2
    assert "the nearest is 'bad.hangs'" in output


def test_debug_starts_the_case_under_what_follows_the_dashes(toy):
    debugger = ("sh", "-c", 'echo "in $TOY_FOLDER"; "$0"')
    status, output = toy.run("mixed.varied/n=2", "--", *debugger, command="debug")
    assert status == 1
    assert f"in {toy.root}" in output
    assert re.search(r"Compile .* -g ", output)
    source = re.search(r"Source +(.*)", output)[1]
    assert "CHECK(2 != 2)" in (toy.root / source).read_text()


def test_a_suggested_command_works_when_pasted(toy):
    output = toy.run("mixed.varied")[1]
    _, command, *arguments = shlex.split(re.search(r"next +(.*)", output)[1])
    assert arguments[-2:] == ["--impl", "toy.toml"]
    status, output = toy.run(*arguments, command=command)
    assert status == 0
    assert "CHECK(2 != 2)" in output


def test_the_answer_of_an_earlier_revision_is_no_fault(toy):
    status, output = toy.run("good.plain", "old.answer")
    assert status == 0
    assert toy.verdicts()["old.answer/plain"] == "observed"
    assert "earlier revision" in output
