import pytest

from sample_expectations import TESTED, catalogue, entry, outcome
from sample_results import case, results
from sycl_litmus.judging.expectations import load_expectations
from sycl_litmus.judging.judge import judge
from sycl_litmus.judging.known import Known
from sycl_litmus.results.model import Incident
from sycl_litmus.results.status import exit_status
from sycl_litmus.running.confirm import decided, is_in_doubt, runs_alone


def outcomes(words):
    return list(map(outcome, words.split()))


@pytest.mark.parametrize(
    ("strength", "seen", "listed", "verdict", "unexpected"),
    [
        ("must", "pass", "", "pass", False),
        ("must", "pass", "fail", "pass", True),
        ("must", "pass", "flaky pass", "pass", False),
        ("must", "crash", "fail", "crash", True),
        ("must", "flaky", "flaky fail pass", "flaky", False),
        ("must", "flaky-crash", "flaky fail pass", "flaky", True),
        ("must", "blocked", "", "blocked", True),
        ("must", "unsupported", "unsupported", "unsupported", False),
        ("may", "throw", "", "observed", False),
        ("may", "fail", "", "fail", True),
        ("may", "timeout", "", "timeout", True),
        ("may", "crash", "crash", "crash", False),
        ("may", "observed", "fail", "observed", False),
        ("may", "observed", "blocked", "observed", True),
        ("may", "build-error", "", "blocked", True),
        ("may", "pass", "", "blocked", True),
    ],
)
def test_judging(tmp_path, strength, seen, listed, verdict, unexpected):
    text = "format = 2\n" + (entry("*", listed) if listed else "")
    known = Known(load_expectations(tmp_path / "known.toml", catalogue(), text), TESTED)
    result = judge(catalogue().cases[0], strength, outcome(seen), known)
    assert (result.verdict, result.unexpected) == (verdict, unexpected)


def test_exit_status():
    listed, choice = case("a.b/1", "blocked"), case("a.c/1", "observed", strength="may")
    assert exit_status(results(listed, choice)) == 2
    assert exit_status(results(listed, case("a.b/2"))) == 0
    assert exit_status(results(listed, case("a.b/2", "fail", expected="pass"))) == 1
    assert exit_status(results(choice)) == 0
    for expected in (False, True):
        incident = Incident(id="a.c/1", symptom="exit-crash: x", expected=expected)
        assert exit_status(results(choice, incidents=[incident])) == (not expected)


@pytest.mark.parametrize(
    ("in_batches", "alone", "races", "verdict"),
    [
        ("fail", "fail", [], "fail"),
        ("crash", "fail", [], "fail"),
        ("fail", "pass " * 5, [], "pass"),
        ("fail", "pass pass fail", [], "flaky"),
        ("pass fail", "fail pass", [], "flaky"),
        ("pass fail", "fail " * 5, [], "fail"),
        ("pass " * 29 + "fail", "pass " * 29 + "fail", [], "flaky"),
        ("pass", "timeout timeout", [], "timeout"),
        ("blocked", "pass", [], "pass"),
        ("fail", "blocked", [], "blocked"),
        ("crash", "crash crash pass", ["crash"], "flaky"),
        ("crash", "crash fail", ["crash"], "fail"),
        ("crash", "crash " * 20, ["crash"], "crash"),
    ],
    ids=range(13),
)
def test_only_runs_alone_convict(in_batches, alone, races, verdict):
    tries = outcomes(alone)
    runs = runs_alone(outcomes(in_batches), lambda: tries.pop(0), races)
    assert decided(runs, races).verdict == verdict
    assert not tries


def test_a_known_fault_is_tried_alone_before_it_is_called_fixed():
    assert is_in_doubt(outcomes("pass"), expected_to_break=True)
    assert not is_in_doubt(outcomes("pass pass"), expected_to_break=False)
