"""Probes that rest on rules, and cases whose subject is the end of their process."""

import pytest

from toy_suite import PROBES, ToySuite

ABNORMAL = 'litmus::report("ending", "abnormal");\n'
NORMAL = 'litmus::report("ending", "normal");\n'
RULES = {
    "root.sound": ("", "CHECK(true);"),
    "root.broken": ("", "CHECK(1 == 2);"),
    "user.explained": ('needs = ["explained"]', "CHECK(true);"),
    "user.unexplained": ('needs = ["unexplained"]', "CHECK(true);"),
    "user.lucky": ('needs = ["lucky"]', "CHECK(true);"),
    "user.late": ('needs = ["late"]', "CHECK(true);"),
    "user.too-late": ('needs = ["too-late"]', "CHECK(true);"),
    "end.aborts": ("alone = true", ABNORMAL + "std::abort();"),
    "end.fails": ("alone = true", ABNORMAL + "std::exit(3);"),
    "end.succeeds": ("alone = true", ABNORMAL + "std::exit(0);"),
    "end.goes-on": ("alone = true", ABNORMAL + 'FAIL("it went on");'),
    "end.too-late": ("alone = true", "CHECK(1 == 2);\n" + ABNORMAL + "std::abort();"),
    "may.leaves": ("alone = true", NORMAL + 'litmus::observe("tidy");\nstd::exit(0);'),
    "may.crashes": ("alone = true", NORMAL + 'litmus::observe("tidy");\nstd::abort();'),
    "may.compile": ("declaration = true", "no_such_function();"),
}
MORE_PROBES = {
    "explained": ('suspects = ["root.sound", "root.broken"]', "CHECK(3 == 4);"),
    "unexplained": ('suspects = ["root.sound"]', "CHECK(3 == 4);"),
    "lucky": ('suspects = ["root.broken"]', "CHECK(true);"),
    "late": ('needs = ["root.sound"]', "CHECK(true);"),
    "too-late": ('needs = ["root.broken"]', "CHECK(true);"),
}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    toy = ToySuite(tmp_path_factory.mktemp("suite"), RULES, PROBES | MORE_PROBES)
    toy.run("user.*", "end.*", "may.*")
    assert toy.results()["incidents"] == []
    return {case["rule"]: case for case in toy.results()["cases"]}


@pytest.mark.parametrize(
    ("rule", "verdict", "words"),
    [
        ("user.explained", "blocked", "needs root.broken/plain, which is broken"),
        ("user.unexplained", "blocked", "needs unexplained, whose probe says"),
        ("user.lucky", "pass", ""),
        ("user.late", "pass", ""),
        ("user.too-late", "blocked", "needs root.broken/plain, which is broken"),
        ("end.aborts", "pass", ""),
        ("end.fails", "pass", ""),
        ("end.succeeds", "crash", "status 0"),
        ("end.goes-on", "fail", "it went on"),
        ("end.too-late", "fail", "1 == 2"),
        ("may.leaves", "observed", "tidy"),
        ("may.crashes", "crash", "SIGABRT"),
        ("may.compile", "observed", "does not compile"),
    ],
)
def test_verdict(cases, rule, verdict, words):
    assert cases[rule]["verdict"] == verdict
    assert words in cases[rule]["message"]
