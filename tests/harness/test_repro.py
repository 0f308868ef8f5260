import re
import statistics
import subprocess

import pytest

from sycl_litmus.cli import main
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.repro import Writer
from sycl_litmus.repro.program import Statements, long_program, short_program
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import load_catalogue
from toy_suite import PROBES, ToySuite, copy_support, write_files


def header(code, includes=""):
    top = f"// A header.\n#pragma once\n\n{includes}\n"
    return f"{top}namespace litmus {{\n\n{code}\n\n}}  // namespace litmus\n"


HELPERS = {
    "litmus/sycl.hpp": "#pragma once\n#include <litmus/control.hpp>\n",
    "litmus/inner.hpp": header("inline int inner() { return grace() > 0; }"),
    "litmus/outer.hpp": header(
        "inline int outer() { return inner(); }", "#include <litmus/inner.hpp>"
    ),
    "litmus/twinned.hpp": header("inline int twinned() { return 2; }  // Elaborate."),
    "plain/litmus/twinned.hpp": header("inline int twinned() { return 2; }  // Plain."),
}
SCENES = """\
const std::string scene = litmus::environment("SCENE");
if (scene == "holds") CHECK(std::pair<int, int>{1, 1}.first == 1);
if (scene == "check") {
  const int value = 3;
  INFO("in " << scene);
  CAPTURE(value, litmus::stop{});
  CHECK_FALSE(value == 3);
}
if (scene == "require") {
  REQUIRE(litmus::evidence{false, "it waits", "it ran"});
  std::abort();
}
if (scene == "fail") FAIL("wrong " << 7);
if (scene == "error") litmus::report("error", "from a thread");
if (scene == "throws") throw std::runtime_error{"unplanned"};
if (scene == "observes") litmus::observe("this way");
if (scene == "unsupported") litmus::unsupported("no such device");
if (scene == "control") litmus::control([] { REQUIRE_FALSE(true); });
if (scene == "late-skip") {
  CHECK(false);
  litmus::blocked("too late");
}
if (scene == "expired-gate") {
  litmus::report("blocked", "a gate expired");
  CHECK(false);
}
"""


def compiled(source, folder):
    (folder / "repro.cpp").write_text(source)
    command = ["c++", "-std=c++17", "-Wall", "-Werror", "-pthread", "repro.cpp", "-o", "repro"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "repro"


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    root = tmp_path_factory.mktemp("suite")
    copy_support(root)
    write_files(root / "tests/support", HELPERS)
    return root


@pytest.fixture(scope="module")
def scenes(suite, tmp_path_factory):
    source = long_program(Statements(SCENES, suite), "")
    return compiled(source, tmp_path_factory.mktemp("scenes"))


@pytest.mark.parametrize(
    ("scene", "status", "printed"),
    [
        ("holds", 0, ""),
        (
            "check",
            1,
            "!(value == 3)\n  context: value, litmus::stop{} = 3 {?}\n  context: in check",
        ),
        ("require", 1, "  expected: it waits\n  observed: it ran"),
        ("fail", 1, "wrong 7"),
        ("error", 1, "error: from a thread"),
        ("throws", 1, "it threw: unplanned"),
        ("observes", 0, "observed: this way"),
        ("unsupported", 77, "unsupported: no such device"),
        ("control", 77, "failed"),
        ("late-skip", 1, "blocked: too late"),
        ("expired-gate", 77, "a gate expired"),
    ],
)
def test_the_exit_status_of_a_long_program_follows_the_verdict(scenes, scene, status, printed):
    done = subprocess.run([scenes], env={"SCENE": scene}, capture_output=True, text=True)
    assert done.returncode == status
    assert printed in done.stdout


def status_of(source, folder):
    return subprocess.run([compiled(source, folder)], capture_output=True).returncode


@pytest.mark.parametrize("form", [short_program, long_program])
def test_without_its_feature_macro_a_program_is_unsupported(suite, tmp_path, form):
    source = form(Statements("absent();", suite, macros=["SYCL_KHR_ABSENT"]), "a\\\nb\\")
    assert status_of(source, tmp_path) == 77


@pytest.mark.parametrize(("total", "status"), [(3, 0), (4, 1)])
def test_a_short_program_has_the_twins_that_it_uses_and_no_control(suite, tmp_path, total, status):
    body = f"""litmus::control([&] {{
  never_compiled([] {{
  }});
}});
litmus::control(never_compiled);
CAPTURE(never_compiled);
const std::list<int> parts{{litmus::outer(), litmus::twinned()}};
REQUIRE_FALSE(parts.front() + parts.back() != {total});"""
    source = short_program(Statements(body, suite), "")
    assert "Plain." in source
    assert not [
        each for each in ("Elaborate.", "never_compiled", "observe", "<litmus/") if each in source
    ]
    assert status_of(source, tmp_path) == status


def test_the_command_picks_a_case_that_breaks_and_resets_the_axes_that_do_not_matter(tmp_path):
    axes = 'axes = ["a", "b", "c"]\n[axis]\na = ["1", "2"]\nb = ["1", "2"]\nc = ["1", "2"]'
    body = "CHECK({{ a }} + {{ b }} + 0 * {{ c }} < 4);"
    toy = ToySuite(tmp_path, {"a.b": (axes, body)}, {"device": PROBES["device"]})
    toy_header = "#pragma once\n#include <litmus/control.hpp>\n"
    write_files(tmp_path, {"tests/support/litmus/sycl.hpp": toy_header})
    for name in ("a.b", "a.b/c=2,b=2,a=2"):
        status, output = toy.run(name, command="repro")
        assert status == 0
        assert "// a.b/a=2,b=2, from sycl-litmus 0.1.0, on toy 2.5\n" in output
        assert "// Observed: 4 < 4\n" in output
        assert "the_test" not in output


def test_a_fault_that_only_the_long_form_shows_gets_that(tmp_path):
    body = "static int runs = 0;\nlitmus::control([] { ++runs; });\nCHECK(runs == 0);"
    toy = ToySuite(tmp_path, {"a.b": ("", body)}, {"device": PROBES["device"]})
    write_files(tmp_path, {"tests/support/litmus/sycl.hpp": HELPERS["litmus/sycl.hpp"]})
    assert "the_test" in toy.run("a.b", command="repro")[1]


def test_without_the_implementation_the_program_is_printed_untried(capsys, tmp_path):
    (profile := tmp_path / "far.toml").write_text('compiler = "no-such-cc"')
    options = [f"--impl={profile}", f"--build-dir={tmp_path}"]
    assert main(["repro", "accessor.empty.zero-range-depends", *options]) == 0
    source, note = capsys.readouterr()
    assert source.startswith("// accessor.empty.zero-range-depends/plain")
    assert "// no-such-cc " in source
    assert not re.search("#include .litmus", source)
    assert "has not been tried" in note


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("placeholder.ctor.defualt", "the nearest is 'placeholder.ctor.default'"),
        ("queue.empty.macro/plane", "the nearest is 'plain'"),
        ("extmem.acquire.missing", "has no case: "),
    ],
)
def test_a_wrong_name_is_explained(capsys, name, cause):
    assert main(["repro", name]) == 2
    assert cause in capsys.readouterr().err


def test_sycl_programs_are_short():
    catalogue = load_catalogue(SUITE)
    writer = Writer(catalogue, load_profile("dpcpp"))
    cases = (case for case in catalogue.cases if case.template.api == "sycl")
    plainest = {case.scene: case for case in reversed(list(cases))}.values()
    lengths = {case.id: writer.of_case(case).count("\n") for case in plainest}
    assert statistics.median(lengths.values()) <= 55
    assert not {name: length for name, length in lengths.items() if length > 100}


@pytest.mark.parametrize("form", [[], ["--long"]], ids=["short", "long"])
def test_reproducers_pass_on_the_bundled_runtime(form):
    rules = ["accessor.empty.zero-range-depends", "queue.empty.pending", "extmem.release.publishes"]
    catalogue = load_catalogue(SUITE)
    cases = [catalogue.rules[rule].cases[0].id for rule in rules]
    command = [SUITE / "ci/check-reproducers", *form, "--cases", *cases]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "3 of 3 reproducers" in done.stdout, done.stdout + done.stderr
