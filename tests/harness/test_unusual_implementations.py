"""Implementations that lack names, hold nothing back, page through signals, or compile late."""

import os

import pytest

from toy_suite import ToySuite, write_files

GATES = """axes = ["latch"]
[axis.latch]
host-accessor = 'CHECK(litmus::environment("HOLDING") == "all");'
host-task = "no_such_function();"
kernel = 'if (litmus::environment("HOLDING") != "kernels") std::abort();'
slow-kernel = 'CHECK(litmus::environment("HOLDING") != "none");'"""
DECLARED = r"""axes = ["api"]
declaration = true
[axis.api]
there = { code = "implemented();", used_as = 'implemented\(' }
missing = { code = "unwritten();", used_as = 'unwritten\(' }"""
PROBES = {
    "device": ("", 'litmus::fact("backend", "Toy");\nCHECK(implemented() == 1);'),
    "declared": (DECLARED, "{{ api }}\nstd::abort();"),
    "gate": (GATES, "{{ latch }}\nCHECK(implemented() == 1);"),
    "held": ("", 'CHECK(litmus::environment("HOLDING") != "none");'),
    "runs": ("", "launch();\nCHECK(implemented() == 1);"),
}
RULES = {
    "may.holds": ('needs = ["held"]', 'litmus::observe(litmus::environment("SYCL_LITMUS_GATE"));'),
    "api.plain": ("", "CHECK(implemented() == 1);"),
    "api.direct": ("", "CHECK(unwritten() == 1);"),
    "api.helped": ("", "CHECK(litmus::helper() == 1);"),
    "gate.ran-out": ("", 'CHECK(1 == 2);\nlitmus::report("void", "too short");'),
    "pages.touched": (
        'axes = ["n"]\n[axis]\nn = ["1", "2"]',
        "CHECK(paged_in({{ n }}) == {{ n }});",
    ),
    "jit.late": ('needs = ["runs"]', "launch();\nCHECK(implemented() == 1);"),
}
IMPLEMENTATION = """#include <sys/mman.h>
#include <csignal>
inline int implemented() { return 1; }
inline void launch() { sleep(litmus::environment("JIT").empty() ? 0 : 2); }
inline void* const page = mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
inline void start_driver() {
  [[maybe_unused]] static const auto earlier =
      std::signal(SIGSEGV, [](int) { mprotect(page, 4096, PROT_READ | PROT_WRITE); });
}
inline const bool is_early = !litmus::environment("EARLY").empty() && (start_driver(), true);
inline int paged_in(int value) {
  start_driver();
  mprotect(page, 4096, PROT_NONE);
  *static_cast<volatile int*>(page) = value;
  return *static_cast<int*>(page);
}
"""
HELPERS = {
    "tests/support/litmus/helper.hpp": "#pragma once\n#include <litmus/inner.hpp>\n",
    "tests/support/litmus/inner.hpp": (
        "#pragma once\nnamespace litmus { inline int helper() { return unwritten(); } }\n"
    ),
}


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    suite = ToySuite(tmp_path_factory.mktemp("suite"), RULES, PROBES, IMPLEMENTATION)
    write_files(suite.root, HELPERS)
    return suite


def run(toy, *arguments, command="run", **variables):
    return toy.run(*arguments, command=command, env=os.environ | variables)


def variant(toy, keys):
    text = f'name = "toy"\n{keys}\n' + (toy.root / "toy.toml").read_text()
    write_files(toy.root, {"variant.toml": text})
    return "--impl", "variant.toml"


@pytest.mark.parametrize(
    ("holding", "gate"), [("all", "host-accessor"), ("kernels", "kernel"), ("", "slow-kernel")]
)
def test_the_best_gate_that_works_is_used(toy, holding, gate):
    run(toy, "may.holds", "api.plain", HOLDING=holding)
    results = toy.results()
    assert (results["run"]["gate"], results["cases"][1]["message"]) == (gate, gate)
    assert toy.verdicts()["api.plain/plain"] == "pass"


def test_the_gate_is_chosen_where_the_cases_run(toy):
    assert run(toy, "may.holds", "api.plain", "--build-only", HOLDING="all")[0] == 0
    assert run(toy, "may.holds", "api.plain", "--no-build")[0] == 0
    assert toy.results()["run"]["gate"] == "slow-kernel"


def test_a_profile_overrides_the_choice(toy):
    run(toy, "may.holds", *variant(toy, 'gate = "slow-kernel"'), HOLDING="all")
    assert toy.results()["cases"][0]["message"] == "slow-kernel"


def test_without_any_gate_only_the_cases_that_hold_are_blocked(toy):
    run(toy, "may.holds", "api.plain", HOLDING="none")
    assert toy.verdicts() == {"api.plain/plain": "pass", "may.holds/plain": "blocked"}


def test_a_gate_that_ran_out_takes_back_an_earlier_failure(toy):
    run(toy, "gate.ran-out")
    [case] = toy.results()["cases"]
    assert (case["verdict"], case["message"], case["failures"]) == ("blocked", "too short", [])


def test_a_missing_name_blocks_the_cases_that_use_it_and_is_compiled_once(toy):
    run(toy, "api.*")
    assert toy.verdicts() == {
        "api.direct/plain": "blocked",
        "api.helped/plain": "blocked",
        "api.plain/plain": "pass",
    }
    ninja_log = toy.root / "build/sycl-litmus-toy/cmake/.ninja_log"
    compiler = toy.root / "build/sycl-litmus-toy/cmake/litmus-failures.json"
    before = ninja_log.read_text(), compiler.read_text()
    run(toy, "api.*")
    assert (ninja_log.read_text(), compiler.read_text()) == before


def test_doctor_leads_with_what_is_missing(toy):
    status, output = run(toy, command="doctor", HOLDING="all")
    lines = output[output.index("toy has what it takes") :].splitlines()
    assert (status, lines[0]) == (0, "toy has what it takes for 6 of 8 cases.")
    assert lines[3].split()[:2] == ["2", "declared/api=missing:"]
    log = lines[4].partition(" is in ")[2]
    assert "unwritten" in (toy.root / log).read_text()


@pytest.mark.parametrize("early", ["", "yes"])
def test_a_driver_keeps_its_signal_handler(toy, early):
    assert run(toy, "pages.touched", EARLY=early)[0] == 0
    assert toy.results()["incidents"] == toy.results()["unattributed"] == []


def test_time_limits_allow_for_a_slow_first_kernel(toy):
    assert run(toy, "jit.late", "--timeout-scale", "0.04", JIT="slow")[0] == 0
    assert toy.results()["unattributed"] == []


def test_results_and_reproducers_have_the_optimisation_level(toy):
    run(toy, "api.plain", CXXFLAGS="-O1 -O2")
    assert toy.results()["implementation"]["optimisation"] == "-O2"
    assert " -O2 " in run(toy, "api.plain", command="repro", CXXFLAGS="-O1 -O2")[1]


def test_a_run_outside_what_was_tried_says_so_once(toy):
    entry = '[[expect]]\ncases = "api.plain"\nverdicts = "fail"\nreason = "R."\n'
    write_files(
        toy.root, {"known.toml": f'format = 2\ntried = [{{ version = "<2" }}]\n{entry * 2}'}
    )
    status, output = run(toy, "api.plain", "--expected", "known.toml")
    assert (status, output.count("was not tried with toy 2.5 on Toy")) == (0, 1)


@pytest.mark.parametrize(
    ("header", "keys", "hint"),
    [
        ("#include <sycl/sycl.hpp>", "", "has only <CL/sycl.hpp>"),
        ("", "cmake.variables.CMAKE_IGNORE_PREFIX_PATH = '${PREFIXES}'", "need Catch2 3.4"),
    ],
)
def test_a_hint_and_the_log_where_nothing_builds(tmp_path, header, keys, hint):
    bare = ToySuite(tmp_path, RULES, PROBES, header)
    prefixes = ";".join([*os.environ["CMAKE_PREFIX_PATH"].split(":"), "/usr", "/usr/local", "/"])
    status, output = run(bare, *variant(bare, keys), command="doctor", PREFIXES=prefixes)
    assert (status, hint in output) == (2, True)
    assert (tmp_path / output.partition("The full log is ")[2].strip()).read_text()
