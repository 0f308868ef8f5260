import lzma

import pytest

from sample_expectations import catalogue
from sample_results import case, results
from sycl_litmus.results.comparison import matrix
from sycl_litmus.results.file import load_results
from sycl_litmus_common.errors import UsageError
from sycl_litmus_tools.keep_results import compact
from sycl_litmus_tools.kept_runs import behaviours, patterns


def test_a_kept_run_opens_without_its_output_or_folders(tmp_path):
    message = "assert at /home/me/sycl/queue.hpp:3 in a.b/x=1, see https://example.com/a/b"
    run = results(case("a.b/x=1", "crash", message=message, output="noise"))
    (path := tmp_path / "run.json.xz").write_bytes(compact(run))
    [kept] = load_results(path).cases
    assert kept.message == "assert at queue.hpp:3 in a.b/x=1, see https://example.com/a/b"
    assert b"noise" not in lzma.decompress(path.read_bytes())


def test_runs_that_behave_alike_are_named_together():
    runs = {
        "one": results(case("a.b/c", "fail", reason="It is lost.")),
        "two": results(case("a.b/c", "fail", reason="It is lost.")),
        "three": results(case("a.b/c")),
        "four": results(case("a.b/c", "blocked")),
    }
    [[row]] = matrix(list(runs.values())).values()
    expected = {"Broken. It is lost.": ["one", "two"], "No break found.": ["three"]}
    assert behaviours(runs, row) == expected


def test_a_rule_that_turns_out_broken_must_be_given_a_safe_way():
    runs = {"one": results(case("r.a/plain", "fail"))}
    with pytest.raises(UsageError, match=r"r\.a needs a safe_way"):
        patterns(runs, catalogue())
