"""`--update-expected`, without running anything."""

import tomllib

import pytest

from sample_expectations import TESTED, catalogue, entry, outcome
from sycl_litmus.judging.expectations import load_expectations
from sycl_litmus.judging.judge import judge, judge_incidents
from sycl_litmus.judging.known import Known
from sycl_litmus.judging.update import Evidence, update_expectations
from sycl_litmus.results.model import Incident
from sycl_litmus_common.errors import UsageError

A1, A2, B1, B2 = (case.id for case in catalogue().cases)
OLDER = TESTED.model_copy(update={"version": "1.0"})
MINE, NEW, EXCEPTION = "Mine.", "Not y", "An ex"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "known.toml").write_text("format = 2\n")
    return tmp_path / "known.toml"


def outcomes(words):
    """One word for each case, or "-" where it was not run."""
    pairs = zip((A1, A2, B1, B2), words.split(), strict=True)
    return {case: outcome(word) for case, word in pairs if word != "-"}


def is_green(path, words, incidents=(), on=TESTED):
    known = Known(load_expectations(path, catalogue()), on)
    cases = (judge(catalogue().case(c), "must", o, known) for c, o in outcomes(words).items())
    listed = (each.expected for each in judge_incidents(incidents, catalogue(), known))
    return not any(case.unexpected for case in cases) and all(listed)


def update(path, words, text="", incidents=()):
    """Also checks what every update promises: the run is green, and a second changes nothing."""
    if text:
        path.write_text("format = 2\n" + text)
    evidence = Evidence(catalogue(), TESTED, outcomes(words), incidents)
    changes, once = update_expectations(path, evidence), path.read_bytes()
    assert is_green(path, words, incidents)
    assert (update_expectations(path, evidence), path.read_bytes()) == ([], once)
    return changes


def entries(path):
    found = tomllib.loads(path.read_text()).get("expect", [])
    return [(e["cases"], " ".join(e.get("verdicts", [])), e["reason"][:5]) for e in found]


@pytest.mark.parametrize(
    ("text", "words", "left"),
    [
        ("", "fail fail pass crash", [("r.a", "fail", NEW), (B2, "crash", NEW)]),
        ("", "fail - - -", [(A1, "fail", NEW)]),
        (entry("r.a"), "pass pass pass pass", []),
        (entry("r.a"), "fail fail pass pass", [("r.a", "fail", MINE)]),
        (entry("r.a"), "- - pass pass", [("r.a", "fail", MINE)]),
        (entry("r.a"), "pass - - -", [("r.a", "fail", MINE), (A1, "pass", EXCEPTION)]),
        (entry("r.a"), "crash crash - -", [("r.a", "fail", MINE), ("r.a", "crash", NEW)]),
        (entry("r.*", "blocked"), "crash - - -", [("r.*", "blocked", MINE), (A1, "crash", NEW)]),
        (entry(["r.a", "r.b"]), "pass pass - -", [(["r.b"], "fail", MINE)]),
        (entry(["r.a", "explore/x"]), "pass pass - -", [(["explore/x"], "fail", MINE)]),
        (
            entry("r.a", "flaky fail"),
            "pass pass - -",
            [("r.a", "flaky fail", MINE), ("r.a", "flaky fail pass", EXCEPTION)],
        ),
        (
            entry("r.a", "flaky fail pass"),
            "pass crash - -",
            [("r.a", "flaky fail pass", MINE), (A2, "flaky fail pass crash", NEW)],
        ),
        (entry("r.a", reason="Not yet reviewed: x"), "pass crash - -", [(A2, "crash", NEW)]),
    ],
    ids=range(13),
)
def test_an_update_changes_only_what_the_run_showed(path, text, words, left):
    update(path, words, text)
    assert entries(path) == left


def test_an_exception_gives_way_to_a_new_fault_and_goes_with_its_entry(path):
    update(path, "pass pass - -", entry("r.*"))
    update(path, "crash crash - -")
    assert entries(path) == [("r.*", "fail", MINE), ("r.a", "crash", NEW)]
    update(path, "pass pass - -")
    update(path, "pass pass pass pass")
    assert entries(path) == []


def test_a_removal_is_told_with_its_reason(path):
    assert update(path, "pass pass - -", entry("r.a")) == ["removed the entry for r.a: Mine."]


@pytest.mark.parametrize("condition", ['version = ">=1"', 'version = "<2"'])
@pytest.mark.parametrize("words", ["pass pass pass pass", "crash crash fail fail"])
def test_what_holds_for_another_version_is_left_alone(path, condition, words):
    update(path, words, entry("r.a", more=condition))
    assert is_green(path, "fail fail pass pass", on=OLDER)


@pytest.mark.parametrize("key", ["device", "backend"])
def test_what_holds_on_another_machine_is_left_alone(path, key):
    update(path, "pass pass crash crash", entry("r.a") + entry("r.b", more=f'{key} = "Other"'))
    assert is_green(path, "fail fail fail fail", on=TESTED.model_copy(update={key: "Other"}))


def test_an_extended_file_is_not_written(path):
    base = path.with_name("base.toml")
    base.write_text(text := "format = 2\n" + entry("r.a"))
    update(path, "pass pass - -", 'extends = "base.toml"\n')
    assert base.read_text() == text


def test_a_recorded_fault_does_not_excuse_another_symptom(path):
    update(path, "fail fail throw throw")
    assert not is_green(path, "throw - - -")
    assert not is_green(path, "- - fail -")
    assert "at * [[]*]" in path.read_text()


def test_a_recorded_race_covers_its_rule_but_no_steady_or_other_fault(path):
    update(path, "flaky-crash pass pass pass")
    assert is_green(path, "pass pass pass pass")
    assert is_green(path, "pass flaky-crash - -", [Incident(id=A1, symptom="crash: SIGABRT")])
    assert not any(
        is_green(path, words) for words in ("crash - - -", "flaky - - -", "- - flaky-crash -")
    )


def test_a_known_fault_that_turns_out_to_be_a_race_may_pass(path):
    update(path, "flaky fail - -", entry("r.a"))
    assert is_green(path, "pass fail - -")


def test_incidents_are_recorded_and_excuse_only_their_kind(path):
    leak = Incident(among=(A1, B1), symptom="sanitizer: LeakSanitizer: 8 bytes")
    update(path, "pass pass pass pass", incidents=[leak, Incident(id=A1, symptom="exit-hang: x")])
    assert not is_green(path, "- - - -", [Incident(id=B1, symptom="exit-hang: x")])
    assert not is_green(path, "- - - -", [Incident(id=A1, symptom="sanitizer: a data race")])


def test_what_the_machine_did_is_not_recorded(path):
    killed = outcome("blocked").model_copy(update={"disturbed": True})
    assert update_expectations(path, Evidence(catalogue(), TESTED, {A1: killed})) == []


@pytest.mark.parametrize("other", ["", '"explore/x", # five\n'])
def test_every_comment_stays(path, other):
    text = f"""# one
[[expect]]  # two
cases = [ # three
  "r.a",  # four
  {other}]
verdicts = ["fail"]  # six
# seven
reason = "# No comment."
# eight"""
    update(path, "pass pass fail fail", text + entry("r.b") + "# nine\n")
    comments = ["one", "two", "three", "four", "six", "seven", "eight", "nine"]
    assert [path.read_text().count(f"# {each}") for each in comments] == [1] * len(comments)
    assert ("# No comment" in path.read_text()) == ("# five" in path.read_text()) == bool(other)


def test_line_ends_and_the_byte_order_mark_stay(path):
    path.write_bytes(before := "format = 2\r\n# Mine.\r\n".encode("utf-8-sig"))
    update(path, "fail - - -")
    assert path.read_bytes().startswith(before)
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")


def test_a_file_that_cannot_be_updated_is_refused_and_kept(path):
    path.write_text(
        text := 'format = 2\nexpect = [{cases = "r.a", verdicts = "fail", reason = "R"}]'
    )
    with pytest.raises(UsageError, match=r":2: write the entries as"):
        update(path, "pass pass - -")
    assert path.read_text() == text


def test_all_that_one_need_blocks_is_one_entry_which_goes_when_the_need_is_met(path):
    blocked = outcome("blocked").model_copy(update={"lacks": "probe.faulty"})
    update_expectations(path, Evidence(catalogue(), TESTED, {B2: blocked}))
    [added] = tomllib.loads(path.read_text())["expect"]
    assert (added["cases"], added["needs"]) == ("*", "faulty/plain")
    met = {"probe.faulty": outcome("pass")}
    update_expectations(path, Evidence(catalogue(), TESTED, {B2: outcome("pass")}, needs=met))
    assert entries(path) == []
