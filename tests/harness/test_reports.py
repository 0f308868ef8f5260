import json
from xml.etree import ElementTree

import pytest

from sample_results import case, every_standing, hostile, results, rule
from sycl_litmus.reports import write_reports
from sycl_litmus.results.model import Implementation, Results, Run, Shard
from sycl_litmus_common.errors import UsageError

FILES = {"results.json", "report.html", "report.md", "junit.xml"}


@pytest.fixture
def written(tmp_path):
    def write(run):
        write_reports(run, tmp_path)
        return {name: (tmp_path / name).read_text(encoding="utf-8") for name in FILES}

    return write


def test_it_writes_four_files_and_leaves_the_others(tmp_path, written):
    (tmp_path / "notes.txt").write_text("mine")
    assert (
        Results.model_validate_json(written(every_standing())["results.json"]) == every_standing()
    )
    assert {path.name for path in tmp_path.iterdir()} == FILES | {"notes.txt"}


def test_nothing_is_written_where_one_of_the_files_cannot_be(tmp_path):
    (tmp_path / "junit.xml").mkdir()
    with pytest.raises(UsageError, match=r"junit\.xml"):
        write_reports(every_standing(), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["junit.xml"]


def test_junit_fails_the_unexpected_and_skips_what_is_known_not_to_hold(written):
    run = results(
        case("a.b/passes"),
        case("a.b/new-break", "crash", expected="pass"),
        case("a.b/fixed", "pass", expected="fail"),
        case("a.b/lost-device", "unsupported", expected="pass"),
        case("a.b/known-break", "fail"),
        case("a.b/known-gap", "blocked"),
    )
    root = ElementTree.fromstring(written(run)["junit.xml"])
    tags = [[child.tag for child in each] for each in root.iter("testcase")]
    assert tags == [[], ["failure"], ["failure"], ["failure"], ["skipped"], ["skipped"]]
    assert [root.get(total) for total in ("tests", "failures", "skipped")] == ["6", "3", "2"]


def test_junit_has_the_message_in_its_text(written):
    run = results(case("a.b/c", "fail", expected="pass", message="element 3 is 0"))
    root = ElementTree.fromstring(written(run)["junit.xml"])
    assert "element 3 is 0" in root.findtext(".//failure")


def test_junit_of_an_interrupted_run_is_not_green(written):
    run = results(case("a.b/c"), run=Run(interrupted=True, partial=True))
    assert ElementTree.fromstring(written(run)["junit.xml"]).get("errors") == "1"


@pytest.mark.parametrize("name", ["report.html", "report.md"])
def test_a_report_explains_each_finding(written, name):
    report = written(every_standing())[name]
    for text in (
        "2 rules broken",
        "1 unexpected verdict",
        "every element is 7",
        "element 3 is 0",
        "sycl-litmus repro buffer.copies/2d",
        "sycl-2020.html#sec:buf-sync-rules",
        "https://example.com/1",
        "there is no second device",
        "it starts at once",
        "SIGSEGV in a batch",
        "no official conformance",
    ):
        assert text in report
    assert "Partial run" not in report


@pytest.mark.parametrize("name", ["report.html", "report.md"])
@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (Run(partial=True, interrupted=True), "it was interrupted"),
        (Run(partial=True, shard=Shard(index=2, count=3)), "it is shard 2 of 3"),
        (Run(partial=True, selection=["a.b/c"]), "it selected only a.b/c"),
        (Run(), "1 of 2 cases have a verdict"),
    ],
)
def test_a_partial_run_says_so(written, name, run, cause):
    report = written(results(case("a.b/c"), rules=[rule("a.b", 2)], run=run))[name]
    assert f"Partial run: {cause}" in report


def test_the_page_says_what_only_the_failing_variants_share(written):
    variants = ("kernel/1d/read", "kernel/2d/read", "kernel/3d/read")
    run = results(*(case(f"a.b/{each}", "fail") for each in variants), case("a.b/task/1d/read"))
    assert '<dt>In common</dt><dd class="verbatim">kernel</dd>' in written(run)["report.html"]


def test_opencl_rules_are_put_down_to_the_driver(written):
    tested = Implementation(name="acme", opencl_platform="Other OpenCL")
    rules = [rule("cl.a", 1, api="opencl", family="Memory"), rule("a.b", 1)]
    summary = written(results(case("cl.a/x"), rules=rules, implementation=tested))["report.md"]
    assert "| Memory (Tests the OpenCL driver: Other OpenCL) |" in summary
    assert "| Buffers |" in summary


def test_what_a_case_printed_stays_text(written):
    files = written(hostile())
    escaped_bytes = r"\x00\x1b[31m\udcff\uffff"
    output = json.loads(files["results.json"])["cases"][0]["output"]
    assert output.startswith("</pre>")
    assert output.endswith(escaped_bytes)
    assert output in ElementTree.fromstring(files["junit.xml"]).findtext(".//failure")
    assert "<img" not in files["report.html"]
    assert 'href="javascript' not in files["report.html"]
    summary = files["report.md"]
    assert r"\<img src=x\> \]\]\> \&amp; \[link\](https\://example.com) \| \`tick\`" in summary
    assert "\n# heading" not in summary
    assert "javascript" not in summary


def test_the_summary_stays_under_one_mebibyte(written):
    cases = [case(f"a.r{n}/x", "fail", expected="pass", message="é" * 300) for n in range(1200)]
    summary = written(results(*cases))["report.md"]
    assert len(summary.encode()) < 1024 * 1024
    assert summary.endswith("the rest is in report.html.**\n")
