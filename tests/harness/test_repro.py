import re
import subprocess

import pytest

from sycl_litmus.cli import main
from sycl_litmus.repro.program import standalone_program
from sycl_litmus.system.paths import SUITE

SUPPORT = """\
// A header.
#pragma once

#include <litmus/verdict.hpp>

namespace litmus {

inline int indirect() { return 1; }

inline int thread() { return 2; }

// Mentions unused() and "}" in passing.
template <class T = std::vector<int>>
int direct(const char* = "unused() {") {
  return indirect();

}

inline int unused() { return 3; }

class tool : public base {
 public:
  tool() : field_{only_for_constructor()} {}
  void wanted() { helper(); }

  // Says why it is unwanted.
  void unwanted() { unused(); }
  void by_base() override {}
  int* allocate(int) { return nullptr; }
  bool operator==(const tool&) const { return true; }

 private:
  void helper() {}
  int field_;
};

}  // namespace litmus
"""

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


def program(body, includes=(), **options):
    return standalone_program(body, includes, **({"heading": "", "compile_command": ""} | options))


def compiled(source, folder):
    (folder / "repro.cpp").write_text(source)
    command = ["c++", "-std=c++17", "-Wall", "-Werror", "-pthread", "repro.cpp", "-o", "repro"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "repro"


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    source = program(SCENES, ["litmus/control.hpp", "stdexcept"])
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
def test_the_exit_status_follows_the_verdict(scenes, scene, status, printed):
    done = subprocess.run([scenes], env={"SCENE": scene}, capture_output=True, text=True)
    assert done.returncode == status
    assert printed in done.stdout


def test_without_its_feature_macro_a_program_is_unsupported(tmp_path):
    source = program(
        "absent();", macros=["SYCL_KHR_ABSENT"], heading="a\nb\\", compile_command="\\"
    )
    assert subprocess.run([compiled(source, tmp_path)], capture_output=True).returncode == 77


def test_only_what_the_body_uses_is_copied(tmp_path):
    support = tmp_path / "tests/support/litmus"
    support.mkdir(parents=True)
    (support / "verdict.hpp").symlink_to(SUITE / "tests/support/litmus/verdict.hpp")
    (support / "tools.hpp").write_text(SUPPORT)
    body = "std::thread other;\nCHECK(litmus::direct());\nlitmus::tool{}.wanted();"
    source = program(body, ["litmus/tools.hpp"], root=tmp_path)
    for kept in ("int indirect", "// Mentions", "void helper", "by_base", "allocate", "operator=="):
        assert kept in source
    for dropped in ("int unused", "int thread", "unwanted", "REQUIRE", "INFO", "void observe"):
        assert dropped not in source


def test_the_command_prints_the_rule_and_needs_no_header_of_ours(capsys):
    assert main(["repro", "accessor.empty.zero-range-depends", "--impl", "dpcpp"]) == 0
    source = capsys.readouterr().out
    assert source.startswith("// accessor.empty.zero-range-depends/")
    assert "// Rule (must): " in source
    assert "// Compile: icpx " in source
    assert re.findall(r"#include .(.*[./].*).", source) == ["sycl/sycl.hpp"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("placeholder.ctor.defualt", "the nearest is 'placeholder.ctor.default'"),
        ("queue.empty.macro/plane", "the nearest is 'queue.empty.macro/plain'"),
        ("extmem.acquire.missing", "has no case: "),
    ],
)
def test_a_wrong_name_is_explained(capsys, name, cause):
    assert main(["repro", name]) == 2
    assert cause in capsys.readouterr().err


def test_reproducers_pass_on_the_bundled_runtime():
    rules = ["accessor.empty.zero-range-depends", "queue.empty.pending", "extmem.release.publishes"]
    command = [SUITE / "ci/check-reproducers", "--one-per-rule", "--cases", *rules]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "3 of 3 reproducers" in done.stdout, done.stdout + done.stderr
