"""`mutate` and the sweep, on a tiny implementation that is really edited, built and run."""

import argparse
import json

import pytest
import tomlkit

from sycl_litmus.commands import mutate
from sycl_litmus_common.errors import UsageError
from sycl_litmus_tools import sweep
from toy_suite import copy_support

LIBRARY = """#include <toy.hpp>

#include <cstdlib>
#include <string>

bool is_lazy() { return std::string(std::getenv("SYCL_LITMUS_PERSONALITY")) == "lazy"; }
bool works() { return true; }
int one() { return 1; }
int two() {
  int result = 0;
  result += 2;
  result += 0;
  return result;
}
"""
RULE = '{{#\nrule = "toy.{}"\nstrength = "must"\nstatement = "S."\nanchors = ["a"]\n'
RULE += 'origin = "SYCL-Docs#1"\n{}\n#}}\nCHECK({});\n'
OBSERVATION = 'litmus::observe("a must case may also record a choice");\n'
PROBE = '{{#\nprobe = "{}"\nstatement = "S."\n#}}\nCHECK({});\n'
FILES = {
    "impl/CMakeLists.txt": "add_library(toy SHARED src/toy.cpp)\n"
    "target_include_directories(toy PUBLIC include)\n",
    "impl/include/toy.hpp": "bool works();\nint one();\nint two();\n"
    "inline int three() { return 3; }\n",
    "impl/src/toy.cpp": LIBRARY,
    "toy.toml": 'ccache = true\npersonalities = ["default", "lazy"]\n'
    '[cmake]\nsubdirectory = "impl"\ntargets = ["toy"]\n',
    "tests/support/litmus/sycl.hpp": "#pragma once\n#include <litmus/verdict.hpp>\n"
    "#include <toy.hpp>\n",
    "tests/support/probes/device.cpp.j2": PROBE.format("device", "one() < 100"),
    "tests/support/probes/works.cpp.j2": PROBE.format("works", "works()"),
    "tests/conformance/toy/family.toml": 'title = "Toy"\norder = 1\n',
    "tests/conformance/toy/one.cpp.j2": RULE.format("one", 'needs = ["works"]', "one() == 1"),
    "tests/conformance/toy/two.cpp.j2": RULE.format("two", "", "two() == 2") + OBSERVATION,
    "tests/conformance/toy/three.cpp.j2": RULE.format("three", "", "three() == 3"),
    "tests/conformance/toy/name.cpp.j2": RULE.format("name", "declaration = true", "three() > 0"),
    "tests/conformance/toy/wrong.cpp.j2": RULE.format("wrong", "", "one() == 2"),
}
WRONG_ONE = ("src/toy.cpp", "return 1;", "return 5;")
WRONG_IF_LAZY = ("src/toy.cpp", "return 1;", "return is_lazy() ? 5 : 1;")
WRONG_UNLESS_LAZY = ("src/toy.cpp", "return 1;", "return is_lazy() ? 1 : 5;")
RENAMED = ("include/toy.hpp", "three", "drei")


def mutant(rule, *edits, **keys):
    tables = [dict(zip(("file", "old", "new"), edit, strict=True)) for edit in edits]
    return {"rule": f"toy.{rule}", "mistake": "M.", **keys, "edit": tables}


MUTANTS = {
    "wrong-value": mutant("one", WRONG_ONE, also_under=["lazy"]),
    "crashes": mutant("one", ("src/toy.cpp", "return 1;", "std::abort();")),
    "crashes-later": mutant("two", ("src/toy.cpp", "result += 0;", "std::abort();")),
    "breaks-another-rule": mutant("two", WRONG_ONE),
    "breaks-a-probe-too": mutant("one", WRONG_ONE, ("src/toy.cpp", "true", "false")),
    "only-when-lazy": mutant("one", WRONG_IF_LAZY, personality="lazy"),
    "hides-when-lazy": mutant("one", WRONG_UNLESS_LAZY, also_under=["lazy"]),
    "stale": mutant("one", ("src/toy.cpp", "return 7;", "return 5;")),
    "does-not-build": mutant("one", ("src/toy.cpp", "return 1;", "return nothing;")),
    "of-a-failing-rule": mutant("wrong", WRONG_ONE),
    "in-a-header": mutant("three", ("include/toy.hpp", "return 3;", "return 4;")),
    "undeclared": mutant("name", RENAMED),
    "undeclared-in-passing": mutant("three", RENAMED),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("toy")
    entries = [{"id": name, **keys} for name, keys in MUTANTS.items()]
    mutants = {"tests/mutants/toy.toml": tomlkit.dumps({"mutant": entries})}
    for name, text in (FILES | mutants).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    copy_support(root)
    return root


def run_mutate(root, *words):
    parser = argparse.ArgumentParser()
    mutate.add_arguments(parser)
    arguments = parser.parse_args([*words, f"--build-dir={root}/build", f"--out={root}/out"])
    status = mutate.main(arguments, root, str(root / "toy.toml"))
    document = json.loads((root / "out/mutants.json").read_text())
    assert (document["format"], document["partial"]) == (1, False)
    return status, {entry["id"]: entry for entry in document["mutants"]}


@pytest.fixture(scope="module")
def everything(root):
    return run_mutate(root)


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("wrong-value", "killed", "5 == 1"),
        ("crashes-later", "killed", "SIGABRT"),
        ("only-when-lazy", "killed", "5 == 1"),
        ("in-a-header", "killed", "4 == 3"),
        ("undeclared", "killed", "does not compile"),
        ("breaks-another-rule", "survived", "1 pass"),
        ("breaks-a-probe-too", "survived", "1 blocked"),
        ("hides-when-lazy", "survived", "under the lazy personality"),
        ("undeclared-in-passing", "survived", "1 build-error"),
        ("stale", "error", "no longer applies"),
        ("does-not-build", "error", "nothing"),
        ("crashes", "error", "no usable device"),
        ("of-a-failing-rule", "error", "with no mutant"),
    ],
)
def test_fate(everything, name, status, words):
    entry = everything[1][name]
    assert entry["status"] == status
    assert words in entry["message"]
    assert entry["killed_by"] == ([f"{entry['rule']}/plain"] if status == "killed" else [])


def test_exit_status(root, everything):
    assert everything[0] == 2
    assert run_mutate(root, "wrong-value", "hides-when-lazy")[0] == 1
    assert run_mutate(root, "wrong-value")[0] == 0


def test_an_edit_left_by_a_killed_run_is_undone_and_the_original_is_untouched(root, everything):
    copy = root / "build/sycl-litmus-mutants/impl/src/toy.cpp"
    copy.write_text("left over")
    assert run_mutate(root, "wrong-value")[0] == 0
    assert copy.read_text() == (root / "impl/src/toy.cpp").read_text() == LIBRARY


def test_a_glob_that_matches_nothing_is_refused(root):
    with pytest.raises(UsageError, match="nearest is 'stale'"):
        run_mutate(root, "stael")


def test_the_sweep_tells_what_matters_from_what_does_not_and_resumes(root):
    options = [f"--build-dir={root}/build", f"--out={root}/out", "--timeout-scale=1", "--resume"]
    for lines in ("11-11", "9-14"):
        sweep.main([f"src/toy.cpp:{lines}", *options], root, str(root / "toy.toml"))
    entries = map(json.loads, (root / "out/sweep.jsonl").read_text().splitlines())
    assert [(entry["id"], entry["status"], entry.get("case")) for entry in entries] == [
        ("src/toy.cpp:11: drop result += 2;", "killed", "toy.two/plain"),
        ("src/toy.cpp:12: drop result += 0;", "survived", None),
    ]
