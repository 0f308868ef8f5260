"""Breaks are told by cause, and changes by what they mean."""

import pytest

from sample_results import case, results
from sycl_litmus.results.comparison import Direction, changes
from sycl_litmus.results.faults import faults
from sycl_litmus.results.model import Failure


def wrong(id, expected="the sum is 7", **fields):
    symptoms = [f"wrong-result: expected {expected}"]
    return case(id, "fail", failures=[Failure(expected=expected)], symptoms=symptoms, **fields)


def test_one_reason_is_one_fault_with_the_rules_that_it_breaks_and_blocks():
    [fault] = faults(
        results(
            wrong("a.b/x=1,y=2", reason="One cause."),
            wrong("a.c/plain", reason="One cause."),
            case("a.d/plain", "blocked", blocked_by="a.c/plain"),
            case("a.e/plain", "blocked", blocked_by="probe.held"),
        )
    )
    assert [rule.id for rule in fault.rules] == ["a.c", "a.b"]
    assert fault.blocked_rules == ["a.d"]


def test_a_reason_that_nobody_wrote_joins_no_rules():
    reason = "Not yet reviewed: it returned"
    assert len(faults(results(wrong("a.b/c", reason=reason), wrong("a.d/c", reason=reason)))) == 2


def test_two_ways_to_break_a_rule_are_two_faults():
    crash = case("a.b/x=3", "crash", symptoms=["crash: SIGSEGV"])
    found = faults(results(wrong("a.b/x=1"), wrong("a.b/x=2"), crash))
    assert [len(fault.cases) for fault in found] == [2, 1]


def test_new_faults_come_first_and_wrong_error_codes_last():
    run = results(
        wrong("a.code/plain", "it throws errc::invalid"),
        case("a.crash/plain", "crash"),
        wrong("a.data/plain"),
        case("a.new/plain", "build-error", expected="pass"),
    )
    assert [f.example.rule for f in faults(run)] == ["a.new", "a.data", "a.crash", "a.code"]


@pytest.mark.parametrize(
    ("before", "after", "racy", "direction"),
    [
        ("pass", "fail", False, Direction.REGRESSED),
        ("blocked", "fail", False, Direction.NEWLY_TESTED),
        ("pass", "blocked", False, Direction.LOST),
        ("fail", "pass", False, Direction.FIXED),
        ("pass", "flaky", True, Direction.FLAKY),
        ("flaky", "pass", True, Direction.FLAKY),
        ("fail", "crash", False, Direction.OTHER),
    ],
)
def test_a_comparison_says_what_a_change_means(before, after, racy, direction):
    runs = (results(case("a.b/c", verdict, racy=racy)) for verdict in (before, after))
    assert [name for name, found in changes(*runs).items() if found] == [direction]
