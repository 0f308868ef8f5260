"""What has been compiled or confirmed once is not paid for again."""

import pytest

from toy_suite import PROBES, RULES, ToySuite, rule_text, write_files

USED = (
    "good.plain",
    "good.varied",
    "bad.compile",
    "bad.names",
    "idle.needs-broken",
    "mixed.varied",
)
DRIVER = '#!/bin/sh\ncase "$*" in *" -c "*/sources/*) echo >>{log};; esac\nexec c++ "$@"\n'
THREE = 'axes = ["n"]\n[axis]\nn = ["1", "2", "3"]'
KNOWN = 'format = 1\n[[expect]]\ncases = "known.*"\nverdicts = ["fail"]\nreason = "R."\n'


@pytest.fixture
def toy(tmp_path):
    toy = ToySuite(tmp_path, {name: RULES[name] for name in USED}, {"device": PROBES["device"]})
    profile = 'compiler = "tools/driver"\n' + (tmp_path / "toy.toml").read_text()
    driver = DRIVER.format(log=tmp_path / "driver.log")
    write_files(tmp_path, {"tools/driver": driver, "driver.log": "", "toy.toml": profile})
    (tmp_path / "tools/driver").chmod(0o755)
    return toy


def compiles(toy, *arguments):
    before = (toy.root / "driver.log").stat().st_size
    assert toy.run(*arguments)[0] in (0, 1)
    return (toy.root / "driver.log").stat().st_size - before


def test_no_selection_compiles_what_an_earlier_one_has(toy):
    assert compiles(toy) > 0
    first = toy.verdicts()
    assert (compiles(toy), toy.verdicts()) == (0, first)
    assert compiles(toy, "good.varied/n=2", "bad.names/n=y") == 0
    assert toy.verdicts() == {"good.varied/n=2": "pass", "bad.names/n=y": "build-error"}


def test_a_small_selection_is_one_compile_and_an_edit_is_another(toy):
    assert compiles(toy, "good.*") == 1
    edited = rule_text("good.plain", "", "CHECK(implemented() == 2);")
    write_files(toy.root, {"tests/conformance/toy/good.plain.cpp.j2": edited})
    assert compiles(toy, "good.*") == 1
    assert toy.verdicts()["good.plain/plain"] == "fail"
    header = toy.root / "tests/support/litmus/sycl.hpp"
    header.write_text(header.read_text() + "#define implemented() 2\n")
    assert compiles(toy, "good.plain") > 0
    assert toy.verdicts() == {"good.plain/plain": "pass"}


def test_a_known_break_is_confirmed_once_for_each_cause(tmp_path):
    body = "count_runs();\nif ({{ n }} < 3) CHECK(1 == 2);\nif ({{ n }} == 3) CHECK(1 == 3);"
    toy = ToySuite(tmp_path, {"known.fault": (THREE, body)}, {"device": PROBES["device"]})
    write_files(tmp_path, {"known.toml": KNOWN})
    assert toy.run("--expected", "known.toml")[0] == 0
    assert (tmp_path / "runs").stat().st_size == 3 + 2
    assert toy.run()[0] == 1
    assert (tmp_path / "runs").stat().st_size == 3 + 2 + 3 + 3


def test_a_cause_that_does_not_show_alone_confirms_nothing(tmp_path):
    body = "const bool was = poisoned;\npoisoned = true;\nCHECK(!was);"
    toy = ToySuite(tmp_path, {"known.fault": (THREE, body)}, {"device": PROBES["device"]})
    write_files(tmp_path, {"known.toml": KNOWN})
    toy.run("--expected", "known.toml")
    assert set(toy.verdicts().values()) == {"pass"}
