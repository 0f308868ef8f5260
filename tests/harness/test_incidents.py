"""What goes wrong outside a check, only now and then, or through no fault of the implementation."""

import pytest

from faulty_toy import FaultyToy

QUICK = ("--timeout-scale", "0.05")
RACE = "WARNING: ThreadSanitizer: data race (pid=1)"


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return FaultyToy(tmp_path_factory.mktemp("suite"))


@pytest.fixture
def known(tmp_path):
    return "--expected", tmp_path / "known.toml"


def incidents(toy):
    return [(each["id"], each["alone"]) for each in toy.results()["incidents"]]


@pytest.mark.parametrize(
    ("mode", "text", "words"),
    [
        ("abort-at-exit", "double free", "SIGABRT after printing: double free"),
        ("status-at-exit", "", "exited with status 23"),
        ("status-at-exit", "==1==ERROR: LeakSanitizer: detected leaks", "LeakSanitizer"),
        ("hang-at-exit", "", "did not finish"),
        ("say", RACE, "ThreadSanitizer: data race"),
        ("say", "/a/b.cpp:3:5: runtime error: shift too large", "shift too large"),
        ("say", "==1== ERROR SUMMARY: 2 errors from 1 contexts", "2 errors"),
    ],
)
def test_an_incident_is_pinned_told_everywhere_and_red_until_listed(toy, known, mode, text, words):
    status, output = toy.under(f"{mode}:2", *QUICK, text=text)
    assert status == 1
    assert all(words in each for each in (output, *toy.reports()))
    assert set(toy.verdicts().values()) == {"pass"}
    assert incidents(toy) == [(toy.ids()[1], True)]
    assert toy.under(f"{mode}:2", *QUICK, *known, "--update-expected", text=text)[0] == 0


def test_a_clean_summary_of_valgrind_is_no_incident(toy):
    assert toy.under("say", text="==1== ERROR SUMMARY: 0 errors from 0 contexts")[0] == 0


def test_an_incident_of_every_program_is_told_once(toy, known):
    assert toy.under("abort-at-exit:0")[0] == 1
    assert incidents(toy) == [("probe.device", True)]
    status, output = toy.under("abort-at-exit:0", *known, "--update-expected")
    assert (status, "matches no case" in output) == (0, False)


def test_an_incident_that_takes_several_cases_is_that_of_their_process(toy):
    assert toy.under("together-at-exit")[0] == 1
    [incident] = toy.results()["incidents"]
    assert (incident["id"], incident["among"]) == ("", sorted(toy.ids()))


def test_a_known_report_does_not_hide_a_crash_at_exit(toy, known):
    assert toy.under("status-at-exit:2", *known, "--update-expected", text=RACE)[0] == 0
    assert toy.under("abort-at-exit:2", *known, text=RACE)[0] == 1


@pytest.mark.parametrize("fault", ["abort-once:2", "abort-in-control:2"])
def test_a_crash_that_never_comes_again_is_an_incident(toy, fault):
    assert toy.under(fault)[0] == 1
    assert incidents(toy) == [(toy.ids()[1], False)]


def test_a_stall_that_never_comes_again_may_be_load_and_is_only_told(toy):
    status, output = toy.under("hang-once:2", *QUICK)
    assert (status, "in a batch but never alone" in output) == (0, True)


def test_a_case_that_is_wrong_one_time_in_ten_is_flaky(toy):
    assert toy.under("tenth:1", "--repeat", "30", "-j", "1")[0] == 1
    assert list(toy.verdicts().values()) == ["flaky", "pass", "pass"]


def test_a_recorded_race_stays_green_in_any_case_and_a_steady_fault_does_not(toy, known):
    assert (
        toy.under("abort-often:1", "--repeat", "8", "-j", "1", *known, "--update-expected")[0] == 0
    )
    assert [toy.under(fault, *known)[0] for fault in ("abort-often:3", "abort-once:2", "")] == [
        0
    ] * 3
    assert toy.under("abort:1", *known)[0] == 1


def test_a_known_wrong_answer_that_becomes_an_exception_is_unexpected(toy, known):
    assert toy.under("wrong", *known, "--update-expected")[0] == 0
    status, output = toy.under("throw", *known, text="out of resources")
    assert status == 1
    assert "it threw: out of resources" in output
    assert "which expects wrong-result" in output
    assert toy.results()["cases"][0]["failures"][0]["location"].endswith("api.works.cpp.j2:11")


@pytest.mark.parametrize(
    ("fault", "text"), [("killed:2", ""), ("throw:2", "No space left on device")]
)
def test_trouble_of_the_machine_blocks_a_case_and_is_not_recorded(toy, known, fault, text):
    assert toy.under(fault, *known, "--update-expected", text=text)[0] == 1
    assert list(toy.verdicts().values()) == ["pass", "blocked", "pass"]
    assert "expect" not in known[1].read_text()


def test_a_slow_control_stretches_the_time_limit_with_the_patience(toy):
    toy.run("slow.control", "--timeout-scale", "0.01")
    assert list(toy.verdicts().values()) == ["blocked"]
    assert toy.results()["cases"][0]["message"] == "a gate expired"


@pytest.mark.parametrize(("mode", "status"), [("say", 0), ("say-wrong", 1)])
def test_output_that_looks_like_an_event_is_none(toy, mode, status):
    assert toy.under(mode, text="[litmus] end: 1\n[litmus] end: x\n[litmus] begin: ")[0] == status
