"""No legal runtime is accused, and the report shows how each differs."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.session import Session
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_gen.catalogue import load_catalogue

# ci/test gives each personality one part of the must rules, and ci/nightly all of them.
PARTS = int(os.environ.get("PERSONALITY_PARTS", "1"))
COPY = SUITE / "build/personalities"


@pytest.fixture(scope="module", autouse=True)
def default():
    """The others run from a copy of its programs, since further tests share the original."""
    session = Session(load_catalogue(SUITE), Options(build_dir=COPY.parent), Progress(quiet=True))
    shutil.rmtree(COPY, ignore_errors=True)
    with session.builder as builder:
        results = session.run(session.cases).results
        unused = shutil.ignore_patterns("cmake", "sources", "*cache")
        shutil.copytree(builder.folder, COPY / builder.folder.name, ignore=unused)
    yield {case.id: case.model_dump() for case in results.cases}
    shutil.rmtree(COPY)


def rules_for(personality):
    rules = [rule for rule in load_catalogue(SUITE).rules.values() if rule.cases]
    must = [rule.id for rule in rules if rule.metadata.strength == "must"]
    part = load_profile("bundled").personalities.index(personality) % PARTS
    return [*must[part::PARTS], *(rule.id for rule in rules if rule.metadata.strength == "may")]


@cache
def run(personality):
    out = SUITE / "build/reports" / personality
    command = [sys.executable, "-m", "sycl_litmus", "run", *rules_for(personality)]
    command += ["--no-build", "--build-dir", COPY, "--personality", personality, "--out", out]
    if personality == "serial":
        command += ["--expected", Path(__file__).with_name("serial.toml")]
    done = subprocess.run(command, cwd=SUITE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return {case["id"]: case for case in json.loads((out / "results.json").read_text())["cases"]}


def choices(cases, rule):
    return {case["id"]: case["message"] for case in cases.values() if case["rule"] == rule}


@pytest.mark.parametrize(
    "personality", ["lazy", "shuffled", "in-place", "blocking", "discrete", "contrary"]
)
def test_every_rule_is_tested_and_holds(personality):
    assert {case["verdict"] for case in run(personality).values()} == {"pass", "observed"}


def test_a_serial_runtime_is_blocked_but_never_accused():
    verdicts = {case["verdict"] for case in run("serial").values()}
    assert verdicts - {"blocked"} == {"pass", "observed"}
    assert "blocked" in verdicts or PARTS > 1


@pytest.mark.parametrize(
    ("personality", "rule"),
    [
        ("lazy", "queue.empty.polling"),
        ("in-place", "buffer.dtor.hostptr-contents-meanwhile"),
        ("blocking", "buffer.dtor.range-blocking"),
        ("contrary", "accessor.empty.pointer"),
        ("contrary", "placeholder.state.after-require"),
        ("contrary", "extmem.acquire.repeated"),
        ("contrary", "submit.no-command-ordering"),
        ("contrary", "submit.exception.after-command"),
        ("contrary", "submit.secondary.optional"),
        ("serial", "order.independent"),
        ("contrary", "order.zero-size"),
        ("contrary", "wait.lazy-start"),
        ("contrary", "hostacc.read-only-overlap"),
        ("contrary", "hostacc.two-at-once"),
        ("contrary", "event.status.running"),
        ("contrary", "event.wait-list.optional"),
        ("contrary", "profiling.no-device-action"),
        ("contrary", "hosttask.after-exception"),
        ("contrary", "async.queue.extra"),
        ("contrary", "async.event.distant"),
        ("contrary", "hostmem.mutex.extent"),
        ("contrary", "pointer.stale"),
        ("contrary", "context.ctor.extra-devices"),
        ("contrary", "device.selector.unspecified"),
    ],
)
def test_the_observations_show_the_difference(default, personality, rule):
    assert choices(run(personality), rule) != choices(default, rule)
