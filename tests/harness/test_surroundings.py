"""A run and the machine around it: runners, secrets, processes, and the files of earlier runs."""

import os
import signal
import subprocess
import sys
import time

import pytest

from faulty_toy import FaultyToy
from sycl_litmus.cli import main

SECRET = "not-for-print"


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return FaultyToy(tmp_path_factory.mktemp("suite"))


@pytest.mark.parametrize(
    ("runner", "words"),
    [
        (["env", "-u", "SYCL_LITMUS_DEVICE"], "drops or changes SYCL_LITMUS_DEVICE"),
        (["env", "SYCL_LITMUS_DEVICE=other"], "drops or changes SYCL_LITMUS_DEVICE"),
        (["env", "-u", "TOY_FOLDER"], "drops or changes TOY_FOLDER"),
        (["sh", "-c", '"$@"; FAULT=wrong "$@"', "sh"], "more than once"),
        (["sh", "-c", '"$@" & "$@"; wait', "sh"], "more than once"),
    ],
)
def test_a_runner_that_would_test_the_wrong_thing_is_refused(toy, runner, words):
    status, output = toy.under("", *toy.variant(f"runner = {runner}"), "--device", "toy one")
    assert (status, words in output) == (2, True)


def test_a_runner_may_label_the_output_and_hide_the_status(toy):
    labelling = toy.variant("""runner = ['sh', '-c', '"$@" | sed -u "s/^/0: /"', 'sh']""")
    assert toy.under("wrong:2", *labelling)[0] == 1
    assert list(toy.verdicts().values()) == ["pass", "fail", "pass"]
    assert toy.results()["incidents"] == []


def test_a_daemon_does_not_outlive_the_run(toy):
    assert toy.under("daemon")[0] == 0
    assert not toy.processes()


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGKILL])
def test_a_hung_case_behind_a_runner_does_not_outlive_the_harness(toy, number):
    (started := toy.root / "runs").unlink(missing_ok=True)
    run = toy.start(
        "api.works",
        *toy.variant("""runner = ['sh', '-c', '"$@"; exit $?', 'sh']"""),
        env=os.environ | {"FAULT": "hang:3"},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    while not started.exists() and run.poll() is None:
        time.sleep(0.05)
    run.send_signal(number)
    run.communicate()
    assert run.returncode in (128 + number, -number)
    assert not toy.processes()


@pytest.mark.parametrize(
    "mistake", [("--device", "absent"), ("--shard", "3/2"), ("--impl", "no.toml")]
)
def test_a_run_that_fails_leaves_no_earlier_result_to_be_merged(toy, tmp_path, capsys, mistake):
    assert toy.under("", "--out", tmp_path)[0] == 0
    (tmp_path / "notes.txt").touch()
    assert toy.under("", "--out", tmp_path, *mistake)[0] == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "notes.txt",
        "previous-results.json",
    ]
    assert main(["report", str(tmp_path), "--out", str(tmp_path / "whole")]) == 2
    assert "gave no results" in capsys.readouterr().err
    assert toy.under("", "--out", tmp_path)[0] == 0
    assert not (tmp_path / "previous-results.json").exists()


def test_a_file_that_cannot_be_updated_is_refused_before_the_build(toy, tmp_path):
    (known := tmp_path / "known.toml").write_text("format = 1\nexpect = []\n")
    status, output = toy.under("", "--expected", known, "--update-expected")
    assert (status, "Building" in output) == (2, False)


def test_an_update_that_fails_late_still_leaves_the_report(toy, tmp_path):
    known = tmp_path / "known.toml"
    spoiler = ["sh", "-c", f'echo [ > {known}; exec "$@"', "sh"]
    options = (*toy.variant(f"runner = {spoiler}"), "--expected", known, "--update-expected")
    assert toy.under("wrong", *options)[0] == 2
    assert set(toy.verdicts().values()) == {"fail"}


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ("standard = 20", 2),
        ('gate = "kernel"', 2),
        ('link_flags = ["-lm"]', 2),
        ('runner = ["env"]', 0),
    ],
)
def test_no_build_takes_only_the_profile_that_was_built(toy, keys, status):
    assert toy.under("", "--build-only")[0] == 0
    found, output = toy.under("", *toy.variant(keys), "--no-build")
    assert found == status
    assert (f"differs in {keys.split()[0]}" in output) == bool(status)


def test_an_ordinary_run_loads_neither_the_explorer_nor_the_mutants():
    script = "import sys, sycl_litmus.session, sycl_litmus.commands.run; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "sycl_litmus.running" in loaded
    assert not any(name in loaded for name in ("explore", "mutation", "hypothesis", "pytest"))


def test_the_value_of_a_variable_reaches_nothing_that_is_published(toy, tmp_path):
    known = tmp_path / "known.toml"
    secretive = toy.variant('link_flags = ["-DKEY=${TOKEN}"]', 'TEXT = "key ${TOKEN} refused"')
    options = (*secretive, "--expected", known, "--update-expected")
    for fault in ("abort", "throw", "abort-at-exit"):
        status, output = toy.under(fault, *options, TOKEN=SECRET)
        assert (status, "key ${TOKEN} refused" in known.read_text()) == (0, True)
        assert not any(SECRET in each for each in (output, known.read_text(), *toy.reports()))
    status, output = toy.under("", *toy.variant('compiler = "/${TOKEN}/c++"'), TOKEN=SECRET)
    assert (status, "cannot find /${TOKEN}/c++" in output) == (2, True)
