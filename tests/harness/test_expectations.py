import pytest

from sample_expectations import TESTED, catalogue, entry
from sycl_litmus.judging.expectations import load_expectations, untried
from sycl_litmus.judging.known import Known, idle_globs
from sycl_litmus.judging.versions import exactly, is_within
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue


@pytest.fixture
def path(tmp_path):
    return tmp_path / "known.toml"


def covered(path, text):
    path.write_text("format = 1\n" + text)
    known = Known(load_expectations(path, catalogue()), TESTED)
    found = {case.id: known.governing(case) for case in catalogue().cases}
    return {case: by.entry.verdicts[0] for case, by in found.items() if by}


@pytest.mark.parametrize(
    ("version", "bounds", "is_inside"),
    [
        ("20.0.0-rc1", "==20.0.0rc1", True),
        ("20.0.0-rc2", "==20.0.0rc1", False),
        ("20.0.0", "==20.0.0rc1", False),
        ("20.0.0-rc1", ">=20,<21", True),
        ("20.0.0git", "==20.0.0", True),
        ("24.06.0+git.1a", "==24.6.0+git.1a", True),
        ("nightly", "===nightly", True),
        ("nightly", ">=1", False),
    ],
)
def test_versions(version, bounds, is_inside):
    assert is_within(version, bounds) == is_inside
    assert is_within(version, exactly(version))


@pytest.mark.parametrize(
    ("condition", "applies"),
    [
        ('version = ">=2025,<2026"', True),
        ('version = "<2025.1"', False),
        ('backend = "opencl"', True),
        ('backend = "CUDA"', False),
        ('device = "xeon"', True),
        ('device = "EPYC"', False),
        ("devices = 2", False),
        ("optimised = false", True),
        ("optimised = true", False),
    ],
)
def test_conditions(path, condition, applies):
    assert bool(covered(path, entry("r.a", more=condition))) == applies


@pytest.mark.parametrize(
    ("tried", "own", "applies"),
    [
        ('{ version = "<2025" }, { version = "==2025.1.*", backend = "OpenCL" }', "", True),
        ('{ version = "<2025", backend = "OpenCL" }, { backend = "CUDA" }', "", False),
        ('{ version = "<2025", backend = "OpenCL" }', 'version = "<2026"', True),
        ('{ version = "<2025", backend = "CUDA" }', 'version = "<2026"', False),
        ('{ backend = "CUDA" }', 'backend = ""', True),
        ("", "", False),
    ],
)
def test_an_entry_holds_where_its_file_was_tried_unless_it_says_otherwise(
    path, tried, own, applies
):
    assert bool(covered(path, f"tried = [{tried}]\n" + entry("r.a", more=own))) == applies


@pytest.mark.parametrize(
    ("profile", "version", "backend", "is_tried", "expects_missing_member"),
    [
        ("dpcpp", "2025.3.2", "Intel(R) OpenCL", True, True),
        ("dpcpp", "2025.2.0", "Intel(R) OpenCL", True, False),
        ("dpcpp", "2025.3.2", "Intel(R) oneAPI Unified Runtime over Level-Zero", False, True),
        ("dpcpp", "2026.2.0", "Intel(R) OpenCL", False, False),
        ("intel-llvm", "23.0.0", "Intel(R) OpenCL", False, False),
    ],
)
def test_built_in_entries_stay_within_what_was_tried_or_read(
    profile, version, backend, is_tried, expects_missing_member
):
    suite, file = load_catalogue(SUITE), SUITE / f"expected/{profile}.toml"
    tested = Implementation(name=profile, version=version, backend=backend, devices=1)
    known = Known(load_expectations(file, suite), tested)
    assert len(list(untried(file, tested))) == (not is_tried)
    assert bool(known.governing(suite.case("accessor.empty.zero-range-depends"))) == is_tried
    signature = known.governing(suite.case("queue.empty.signature"))
    assert bool(signature and "build-error" in signature.entry.verdicts) == expects_missing_member
    lonely = next(case for case in suite.cases if "probe.second-device" in case.needs)
    assert "unsupported" in known.judging(lonely, Verdict.UNSUPPORTED).entry.verdicts


def test_an_entry_can_be_limited_to_the_cases_that_need_a_probe(path):
    assert covered(path, entry("*", "blocked", 'needs = "absent"')) == {"r.a/n=2": "blocked"}


def test_the_last_entry_counts_and_an_extended_file_comes_first(path):
    path.with_name("base.toml").write_text("format = 1\n" + entry("r.a") + entry("r.b/plain"))
    found = covered(path, 'extends = "base.toml"\n' + entry("*/n=1", "crash"))
    assert found == {"r.a/plain": "crash", "r.a/n=2": "fail", "r.b/plain": "crash"}


def test_a_file_saved_on_windows_reads_the_same(path):
    path.write_bytes(("format = 1\n" + entry("r.a")).replace("\n", "\r\n").encode("utf-8-sig"))
    [expectation] = load_expectations(path, catalogue())
    assert (expectation.entry.cases, expectation.line) == (("r.a",), 3)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("format = 1\n" + entry("r.a") + entry("r.b", "FAILS"), ":10: .*the nearest is 'fail'"),
        ("format = 1\n" + entry("r.a", more='devise = "x"'), ":7: .*the nearest is 'device'"),
        ("format = 1\n" + entry("r.a", more='version = "2025"'), "is not a range"),
        ("format = 1\n" + entry("r.a", more='incidents = "crahs"'), "the nearest is 'crash'"),
        ('format = 1\n[[expect]]\ncases = "r.a"\nreason = "R."', "'verdicts' is missing"),
        ("format = 3\nnovelty = 1", "format is 3, but this release reads format 1 or 2"),
        ('format = 1\nextends = "known.toml"', "extend each other"),
        ("format = 1\n[[expect", "not valid TOML"),
        ("", "'format' is missing"),
        ("format = 1".encode("utf-16"), "not UTF-8"),
        ("#" * 2**21, "larger than the limit of 1 MiB"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause(path, content, words):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(UsageError, match=words):
        load_expectations(path, catalogue())


@pytest.mark.parametrize("file", sorted((SUITE / "expected").glob("*.toml")), ids=lambda p: p.stem)
def test_our_own_entries_are_reviewed_and_match_cases(file):
    suite = load_catalogue(SUITE)
    expectations = load_expectations(file, suite)
    assert not list(idle_globs(expectations, suite))
    assert not [each.place for each in expectations if each.entry.reason.startswith("Not yet")]
