import pytest

from sycl_litmus.judging.judge import Allowed, exit_status, judge
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.running.confirm import confirm, is_in_doubt


def outcomes(verdicts):
    return [Outcome(verdict=verdict) for verdict in verdicts.split()]


def judged(strength, verdict, allowed=None):
    return judge("a.b/c", strength, Outcome(verdict=verdict), allowed and Allowed(verdicts=allowed))


@pytest.mark.parametrize(
    ("strength", "outcome", "allowed", "verdict", "unexpected"),
    [
        ("must", "pass", None, "pass", False),
        ("must", "pass", ["fail"], "pass", True),
        ("must", "pass", ["flaky", "pass"], "pass", False),
        ("must", "crash", ["fail"], "crash", True),
        ("must", "blocked", None, "blocked", True),
        ("must", "unsupported", ["unsupported"], "unsupported", False),
        ("may", "timeout", None, "observed", False),
        ("may", "observed", ["fail"], "observed", False),
        ("may", "observed", ["blocked"], "observed", True),
        ("may", "build-error", None, "blocked", True),
        ("may", "pass", None, "blocked", True),
    ],
)
def test_judging(strength, outcome, allowed, verdict, unexpected):
    result = judged(strength, outcome, allowed)
    assert (result.verdict, result.unexpected) == (verdict, unexpected)


def test_exit_status():
    listed = judged("must", "blocked", ["blocked"])
    assert exit_status([listed, judged("may", "observed")]) == 2
    assert exit_status([listed, judged("must", "pass")]) == 0
    assert exit_status([listed, judged("must", "fail")]) == 1
    assert exit_status([judged("may", "observed")]) == 0


@pytest.mark.parametrize(
    ("in_batches", "alone", "verdict", "unattributed"),
    [
        ("fail", "fail", "fail", False),
        ("crash", "fail", "fail", False),
        ("fail", "pass pass pass pass pass", "pass", True),
        ("fail", "pass pass fail", "flaky", False),
        ("pass fail", "fail pass", "flaky", False),
        ("pass fail", "fail fail fail fail fail", "fail", False),
        ("pass", "timeout timeout", "timeout", False),
        ("blocked", "pass", "pass", False),
        ("fail", "blocked", "blocked", False),
    ],
)
def test_only_runs_alone_convict(in_batches, alone, verdict, unattributed):
    tries = outcomes(alone)
    outcome = confirm(outcomes(in_batches), lambda: tries.pop(0))
    assert (outcome.verdict, bool(outcome.unattributed)) == (verdict, unattributed)
    assert not tries


def test_a_known_fault_is_tried_alone_before_it_is_called_fixed():
    assert is_in_doubt(outcomes("pass"), expected_to_break=True)
    assert not is_in_doubt(outcomes("pass pass"), expected_to_break=False)
