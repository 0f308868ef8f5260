import pytest

from sample_results import case, every_standing, results, rule
from sycl_litmus.results.scoring import Standing, by_family, rule_results, score


@pytest.mark.parametrize(
    ("verdicts", "standing"),
    [
        (["pass", "pass"], Standing.HOLDS),
        (["pass"], Standing.PARTLY_TESTED),
        (["pass", "unsupported"], Standing.HOLDS),
        (["unsupported", "unsupported"], None),
        (["pass", "observed"], Standing.EARLIER_REVISION),
        (["fail", "observed"], Standing.BROKEN),
        (["pass", "blocked"], Standing.PARTLY_TESTED),
        (["blocked", "unsupported"], Standing.UNTESTED),
        ([], Standing.UNTESTED),
        (["blocked", "fail"], Standing.BROKEN),
        *(
            (["pass", each], Standing.BROKEN)
            for each in ("crash", "timeout", "build-error", "flaky")
        ),
    ],
)
def test_standing_of_a_rule_with_two_cases_whose_verdicts_are_all_expected(verdicts, standing):
    cases = [case(f"a.b/{n}", verdict) for n, verdict in enumerate(verdicts)]
    [only] = rule_results(results(*cases, rules=[rule("a.b", 2)]))
    assert only.standing == standing


def score_by_family(run):
    return {title: score(rules) for title, rules in by_family(rule_results(run)).items()}


def test_choices_and_rules_without_a_case_are_in_no_score():
    assert score_by_family(every_standing()) == {
        "Buffers": {Standing.HOLDS: 2, Standing.BROKEN: 1},
        "Queues": {Standing.BROKEN: 1, Standing.UNTESTED: 1},
    }
    untestable = results(rules=[rule("a.b", 0, untestable="Nothing shows it.")])
    assert score_by_family(untestable) == {"Buffers": {}}


def test_rules_that_the_results_do_not_describe_are_scored_from_their_cases():
    scores = score_by_family(results(case("buffer.a/x"), case("buffer.b/x", "fail")))
    assert scores == {"buffer": {Standing.HOLDS: 1, Standing.BROKEN: 1}}
