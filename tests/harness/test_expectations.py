import tomllib

import pytest

from sycl_litmus.judging.expectations import covering, load_expectations
from sycl_litmus.judging.update import update_expectations
from sycl_litmus.planning.selection import matches
from sycl_litmus.results.model import CaseResult, Implementation
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue

CASES = {"r.a/1": [], "r.a/2": ["held/kernel"], "r.b/1": [], "r.b/2": ["host-task"]}
TESTED = Implementation(name="x", version="2025.1.0", backend="Intel(R) OpenCL", device="Xeon")


def entry(cases, verdict="fail", more=""):
    return f'\n[[expect]]\ncases = "{cases}"\nverdicts = ["{verdict}"]\nreason = "Mine."\n{more}'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "known.toml"


def covered(path, text):
    path.write_text("format = 1\n" + text)
    found = covering(load_expectations(path), TESTED, CASES)
    return {case: expectation.entry.verdicts[0] for case, expectation in found.items()}


def updated(path, text, verdicts):
    """`verdicts` has one for each of CASES, or "-" where the case was not run."""
    path.write_text("format = 1\n" + text)
    results = [
        CaseResult(id=case, rule=case[:3], strength="must", verdict=verdict, expected="pass")
        for case, verdict in zip(CASES, verdicts.split(), strict=True)
        if verdict != "-"
    ]
    update_expectations(path, TESTED, results, CASES)
    entries = tomllib.loads(path.read_text()).get("expect", [])
    return [(e["cases"], *e["verdicts"], e["reason"] == "Mine.") for e in entries]


@pytest.mark.parametrize(
    ("condition", "applies"),
    [
        ('version = ">=2025,<2026"', True),
        ('version = "<2025.1"', False),
        ('backend = "opencl"', True),
        ('backend = "CUDA"', False),
        ('device = "xeon"', True),
        ('device = "EPYC"', False),
    ],
)
def test_conditions(path, condition, applies):
    assert bool(covered(path, entry("r.a", more=condition))) == applies


def test_an_entry_can_be_limited_to_the_cases_that_need_a_probe(path):
    assert covered(path, entry("*", "blocked", 'needs = "held"')) == {"r.a/2": "blocked"}


def test_the_last_entry_counts_and_an_extended_file_comes_first(path):
    path.with_name("base.toml").write_text("format = 1\n" + entry("r.a") + entry("r.b/1"))
    found = covered(path, 'extends = "base.toml"\n' + entry("*/1", "crash"))
    assert found == {"r.a/1": "crash", "r.a/2": "fail", "r.b/1": "crash"}


def test_a_file_saved_on_windows_reads_the_same(path):
    path.write_bytes(("format = 1\n" + entry("r.a")).replace("\n", "\r\n").encode("utf-8-sig"))
    [expectation] = load_expectations(path)
    assert (expectation.entry.cases, expectation.line) == (("r.a",), 3)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("format = 1\n" + entry("r.a") + entry("r.b", "FAILS"), ":10: .*the nearest is 'fail'"),
        ("format = 1\n" + entry("r.a", more='devise = "x"'), ":7: .*the nearest is 'device'"),
        ("format = 1\n" + entry("r.a", more='version = "2025"'), "is not a range"),
        ("format = 2\nnovelty = 1", "format is 2, but this release reads format 1"),
        ('format = 1\nextends = "known.toml"', "extend each other"),
        ("format = 1\n[[expect", "not valid TOML"),
        ("", "'format' is missing"),
        ("format = 1".encode("utf-16"), "not UTF-8"),
        ("#" * 2**21, "larger than the limit of 1 MiB"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(path, content, words):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(UsageError, match=words):
        load_expectations(path)


@pytest.mark.parametrize(
    ("text", "verdicts", "entries"),
    [
        ("", "fail fail pass crash", [("r.a", "fail", False), ("r.b/2", "crash", False)]),
        ("", "fail - - -", [("r.a/1", "fail", False)]),
        (entry("r.a"), "pass pass pass pass", []),
        (entry("r.a"), "crash crash - -", [("r.a", "crash", True)]),
        (entry("r.a"), "pass fail - -", [("r.a/2", "fail", True)]),
        (entry("r.a"), "- - pass pass", [("r.a", "fail", True)]),
        (entry("r.a"), "pass - - -", [("r.a", "fail", True), ("r.a/1", "pass", False)]),
        (entry("r.a", more='version = "<2"'), "pass pass - -", [("r.a", "fail", True)]),
    ],
)
def test_an_update_changes_only_what_the_run_showed(path, text, verdicts, entries):
    assert updated(path, text, verdicts) == entries
    before = path.read_text()
    assert updated(path, before.removeprefix("format = 1\n"), verdicts) == entries
    assert path.read_text() == before


def test_an_update_keeps_the_comments_around_a_removed_entry(path):
    text = "# Above." + entry("r.a") + "\n# Between." + entry("r.b") + "# Below.\n"
    assert updated(path, text, "pass pass fail fail") == [("r.b", "fail", True)]
    assert all(comment in path.read_text() for comment in ("# Above.", "# Between.", "# Below."))


@pytest.mark.parametrize("file", sorted((SUITE / "expected").glob("*.toml")), ids=lambda p: p.stem)
def test_our_own_entries_are_reviewed_and_match_cases(file):
    cases = [case.id for case in load_catalogue(SUITE).cases]
    entries = [expectation.entry for expectation in load_expectations(file)]
    globs = {glob for each in entries for glob in each.cases if not glob.startswith("explore/")}
    assert not [glob for glob in globs if not any(matches(case, [glob]) for case in cases)]
    assert not [each.cases for each in entries if each.reason.startswith("Not yet reviewed")]
