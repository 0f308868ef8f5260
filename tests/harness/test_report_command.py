import json
import os
from pathlib import Path

import pytest

from sample_results import case, every_standing, hostile, results, rule
from sycl_litmus.cli import main
from sycl_litmus.reports import write_reports
from sycl_litmus.results.file import SIZE_LIMIT
from sycl_litmus.results.model import Implementation, Incident, Results, Run, Shard, Suite

# Users keep their results. This file must open in every later release: never edit it.
FORMAT_1 = Path(__file__).parent / "data/results-format-1.json"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "the réport"


@pytest.fixture
def report(tmp_path, out):
    """Runs the command on results, which it first writes to folders, and on paths."""

    def run(*inputs, to=out):
        paths = []
        for number, each in enumerate(inputs):
            paths.append(tmp_path / f"input-{number}" if isinstance(each, Results) else each)
            if isinstance(each, Results):
                write_reports(each, paths[-1])
        return main(["report", *map(str, paths), "--out", str(to)])

    return run


@pytest.fixture
def refusal(report, out, capsys):
    def run(*inputs, **options):
        assert report(*inputs, **options) == 2
        assert not out.exists()
        [message] = capsys.readouterr().err.splitlines()
        return message

    return run


def shard(index, count=3, **changes):
    whole = every_standing()
    fields = {
        "run": Run(shard=Shard(index=index, count=count), partial=True),
        "cases": whole.cases[index - 1 :: count],
        "unattributed": whole.unattributed if index == 2 else (),
    }
    return whole.model_copy(update=fields | changes)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_first_format_opens(report, out):
    assert report(FORMAT_1) == 0
    assert "1 no break found, 0 partly tested, 1 broken" in (out / "report.md").read_text()


def test_the_first_format_can_be_compared_with_a_full_file(report, out):
    assert report(FORMAT_1, every_standing()) == 1
    assert "| `accessor.empty.zero-range-depends` | **broken** | not run |" in (
        (out / "report.md").read_text()
    )


def test_keys_of_a_later_release_survive(report, out):
    assert report(results(case("a.b/c", energy=3), site="here")) == 0
    written = json.loads((out / "results.json").read_text())
    assert (written["site"], written["cases"][0]["energy"]) == ("here", 3)


def test_a_report_can_be_remade_in_place(report, out):
    write_reports(every_standing(), out)
    before = contents(out)
    (out / "report.html").unlink()
    assert report(out) == 1
    assert contents(out) == before


@pytest.mark.parametrize(
    ("run", "status"),
    [
        (results(case("a.b/c"), case("a.b/d", "fail")), 0),
        (results(case("a.b/c", "pass", expected="fail")), 1),
        (results(case("a.b/c", "blocked")), 2),
        (results(), 2),
        (results(case("a.b/c"), run=Run(interrupted=True)), 2),
    ],
)
def test_exit_status(report, out, run, status):
    assert report(run) == status
    assert (out / "report.html").exists()


def test_shards_in_any_order_merge_into_the_whole_run(report, out, tmp_path):
    write_reports(every_standing(), tmp_path / "whole")
    assert report(shard(3), shard(1), shard(2)) == 1
    assert contents(out) == contents(tmp_path / "whole")


def test_a_shard_need_not_know_the_opencl_driver(report, out):
    knowing = shard(2).implementation.model_copy(update={"opencl_driver": "7.1"})
    report(shard(1), shard(2, implementation=knowing), shard(3))
    assert "OpenCL driver: 7.1" in (out / "report.md").read_text()


@pytest.mark.parametrize(
    ("shards", "cause"),
    [
        ([shard(1), shard(3)], "missing shard 2 of 3"),
        ([shard(2)], "missing shard 1, 3 of 3"),
        ([shard(1), shard(2), shard(2), shard(3)], "shard 2 of 3 is repeated"),
        ([shard(1), shard(2), shard(3, 4)], "the number of shards is 3 in one and 4"),
        ([shard(1), shard(2), shard(3, suite=Suite(digest="f"))], "the suite's digest"),
        ([shard(1), shard(2), shard(3, implementation=Implementation(name="b"))], "name is 'acme'"),
        ([shard(1), shard(2), shard(3, cases=shard(1).cases)], "both hold the case"),
    ],
)
def test_shards_that_are_not_one_run_are_refused(refusal, shards, cause):
    assert cause in refusal(*shards)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: text[:300], "truncated"),
        (lambda text: "", "truncated"),
        (lambda text: "<html>", "not valid JSON"),
        (lambda text: "[" * 100_000, "not valid JSON"),
        (lambda text: "[]", "not a results file"),
        (lambda text: '{"format": 2}', "format 2 is newer"),
        (lambda text: '{"format": 1, "mutants": []}', "'implementation' is missing"),
        (lambda text: text.replace('"fail"', '"fial"'), "the nearest is 'fail'"),
        (lambda text: text.replace("0.05", "NaN"), "finite"),
        (
            lambda text: text.replace("usm.addr.reuse/host", json.loads(text)["cases"][0]["id"]),
            "2 times",
        ),
    ],
)
def test_a_bad_file_is_refused_by_name(refusal, tmp_path, edit, cause):
    (tmp_path / "bad.json").write_text(edit(FORMAT_1.read_text()))
    message = refusal(FORMAT_1, tmp_path / "bad.json")
    assert "bad.json" in message
    assert cause in message


def test_a_missing_or_oversized_file_is_refused(refusal, tmp_path):
    assert "results.json: cannot read it" in refusal(tmp_path)
    (tmp_path / "results.json").touch()
    os.truncate(tmp_path / "results.json", SIZE_LIMIT + 1)
    assert "limit of 64 MiB" in refusal(tmp_path)


def test_an_unwritable_folder_is_refused(refusal, tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write" in refusal(FORMAT_1, to=tmp_path / "file/out")


@pytest.mark.parametrize(
    "inputs", [(shard(1, 2), shard(2, 2)), (every_standing(), results(case("a.b/c")))]
)
def test_neither_a_merge_nor_a_comparison_overwrites_an_input(refusal, tmp_path, inputs):
    write_reports(inputs[0], tmp_path / "first")
    before = contents(tmp_path / "first")
    assert "holds the input" in refusal(tmp_path / "first", inputs[1], to=tmp_path / "first")
    assert contents(tmp_path / "first") == before


def test_two_runs_show_what_regressed_and_what_was_fixed(report, out, capsys):
    verdicts = {
        "breaks": ("pass", "crash"),
        "lost": ("pass", "blocked"),
        "fixed": ("fail", "pass"),
        "hidden": ("fail", "unsupported"),
        "same": ("fail", "fail"),
    }
    before, after = (
        [case(f"a.{name}/x", pair[n]) for name, pair in verdicts.items()] for n in (0, 1)
    )
    assert report(results(*before), results(*after, case("a.new/x"))) == 0
    assert "Regressed: 1 case\nNo longer tested: 1 case\nFixed: 1 case\n" in capsys.readouterr().out
    summary = (out / "report.md").read_text()
    intro, regressed, lost, fixed, other = summary.partition("\n## Rules")[0].split("\n### ")
    assert "From acme 1.0 (input-0) to acme 1.0 (input-1)" in intro
    assert "only one run has them: 1 case" in intro
    assert "| `a.breaks/x` | pass | crash |" in regressed
    assert "| `a.lost/x` | pass | blocked |" in lost
    assert "| `a.fixed/x` | fail | pass |" in fixed
    assert "| `a.hidden/x` | fail | unsupported |" in other
    assert "a.same" not in regressed + lost + fixed + other


def test_the_matrix_has_a_column_a_run_and_includes_choices(report, out):
    def choosing(name, choice):
        eager = case("queue.eager/plain", "observed", strength="may", message=choice)
        return results(eager, case("buffer.copies/1d"), name=name)

    report(choosing("b", "it waits"), shard(1, 2), shard(2, 2), choosing("c", "it spins"))
    summary = (out / "report.md").read_text()
    assert "| Rule | b 1.0 | acme 1.0 | c 1.0 |" in summary
    assert (
        "| `buffer.copies` | no break found | **broken** (unexpected) | no break found |" in summary
    )
    assert "| `queue.eager` | it waits | it starts at once | it spins |" in summary
    assert "What changed" not in summary


def test_what_a_case_printed_stays_text_in_a_comparison(report, out, capsys):
    report(results(case("a.b/c")), hostile())
    assert "<img" not in (out / "report.html").read_text()
    assert "<" not in (out / "report.md").read_text().replace("\\<", "")
    assert "\x1b" not in capsys.readouterr().out


def test_a_comparison_leaves_none_of_an_earlier_run_to_be_taken_for_its_own(report, out):
    write_reports(results(case("a.b/c")), out)
    report(results(case("a.b/c")), results(case("a.b/c", "fail", expected="pass")))
    assert set(contents(out)) == {"report.html", "report.md", "previous-results.json"}


def test_a_refused_merge_leaves_no_earlier_report(report, out, tmp_path):
    write_reports(results(case("a.b/c")), out)
    assert report(tmp_path / "missing") == 2
    assert set(contents(out)) == {"previous-results.json"}


def test_a_comparison_shows_a_break_that_changed_its_symptom(report, out):
    symptoms = ("wrong-result: 1 == 2", "exception: out of resources")
    report(*(results(case("a.b/c", "fail", symptoms=[each])) for each in symptoms))
    assert "Other changes: 1 case" in (out / "report.md").read_text()
    assert "out of resources" in (out / "report.md").read_text()


def test_an_incident_of_one_shard_makes_the_merge_red(report, out):
    incidents = [Incident(id="a.b/1", symptom="exit-crash: it aborted")]
    shards = [
        results(
            case(f"a.b/{n}"), run={"shard": {"index": n, "count": 2}}, incidents=incidents[: n - 1]
        )
        for n in (1, 2)
    ]
    assert report(*shards) == 1
    assert all("it aborted" in (out / name).read_text() for name in contents(out))


def test_runs_with_other_case_ids_are_compared_by_rule(report, out, capsys):
    rules = [rule(name, 2) for name in ("a.fixed", "a.regressed", "a.same", "a.half-run")]
    before = ["a.fixed/1d fail", "a.fixed/2d pass", "a.regressed/1d pass", "a.regressed/2d blocked"]
    before += ["a.same/1d fail", "a.same/2d pass", "a.half-run/1d fail", "a.half-run/2d pass"]
    after = ["a.fixed/plain pass", "a.fixed/n=2 pass", "a.regressed/plain pass"]
    after += [
        "a.regressed/n=2 crash",
        "a.same/plain pass",
        "a.same/n=2 fail",
        "a.half-run/plain pass",
    ]
    report(*(results(*(case(*c.split()) for c in run), rules=rules) for run in (before, after)))
    assert "Regressed: 1 case\nFixed: 2 cases\n" in capsys.readouterr().out
    changes = (out / "report.md").read_text().partition("## Rules")[0]
    assert not [name for name in ("a.same", "a.half-run") if name in changes]
