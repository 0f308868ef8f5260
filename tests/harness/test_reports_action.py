"""The GitHub Action's script, with the environment that a runner would give it."""

import os
import subprocess

import pytest

from sample_results import case, results
from sycl_litmus.reports import write_reports
from sycl_litmus.system.paths import SUITE


@pytest.fixture
def action(tmp_path):
    def run(**inputs):
        summary = tmp_path / "summary.md"
        summary.touch()
        environment = {f"INPUT_{k.upper()}": v for k, v in ({"out": "the out"} | inputs).items()}
        files = {"GITHUB_STEP_SUMMARY": str(summary), "GITHUB_OUTPUT": str(tmp_path / "outputs")}
        done = subprocess.run(
            [SUITE / "ci/lib/action.sh"],
            env=os.environ | environment | files,
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stderr, summary.read_text()

    return run


def test_a_red_report_still_reaches_the_summary(action, tmp_path):
    write_reports(results(case("a.b/c")), tmp_path / "all runs/1")
    write_reports(results(case("a.b/c", "fail", expected="pass")), tmp_path / "all runs/2")
    status, _, summary = action(results="all runs/*\n")
    assert status == 1
    assert "Regressed: 1 case" in summary


def test_the_outputs_count_what_was_found(action, tmp_path):
    run = results(case("a.b/c", "fail"), case("a.b/d", "crash", expected="pass"))
    write_reports(run, tmp_path / "run")
    action(results="run")
    lines = (tmp_path / "outputs").read_text().splitlines()
    assert {"the out", "faults=2", "broken-rules=1", "unexpected=1"} <= set(lines)


def test_inputs_stay_text_and_an_old_report_is_not_shown(action, tmp_path):
    write_reports(results(case("a.b/c")), tmp_path / "the out")
    status, error, summary = action(impl="bundled", device="a b", select="*\n$(touch ran) *")
    assert (status, summary) == (2, "")
    assert "unknown rule '$(touch ran) *'" in error
    assert not (tmp_path / "ran").exists()


def test_it_does_not_guess_the_implementation(action):
    status, error, _ = action()
    assert status == 2
    assert "'impl'" in error


def test_the_workflows_pass_actionlint():
    workflows = [".github/workflows/ci.yml", "docs/examples/litmus.yml"]
    subprocess.run(["actionlint", *workflows], cwd=SUITE, check=True)
