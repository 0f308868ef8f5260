"""An installed copy works away from the checkout, and writes nothing into itself."""

import json
import os
import subprocess
import sys

import pytest

from sycl_litmus.system.paths import SUITE

OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation"]


def call(*command, **keywords):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_anywhere(tmp_path, source):
    installation, elsewhere = tmp_path / "venv", tmp_path / "somewhere élse"
    call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", installation)
    package = f"git+{SUITE.as_uri()}"
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", tmp_path, SUITE)
        [package] = tmp_path.glob("*.whl")
    call(installation / "bin/python", "-m", "pip", "install", *OFFLINE, package)
    before = files_in(installation)
    elsewhere.mkdir()

    (home := tmp_path / "home").mkdir()
    run = (installation / "bin/sycl-litmus", "run", "placeholder.ctor.default")
    call("env", "-u", "XDG_CACHE_HOME", f"HOME={home}", *run, cwd=elsewhere)

    cases = json.loads((elsewhere / "litmus-report/results.json").read_text())["cases"]
    assert {case["verdict"] for case in cases} == {"pass"}
    if source == "wheel":
        selected = ("--impl", "bundled", "-k", "placeholder.ctor.default")
        call(installation / "bin/python", "-B", "-m", "pytest", *selected, cwd=elsewhere)
    assert files_in(installation) == before
    assert not files_in(home)  # So a read-only one will do.
    assert not [path for path in before if "sycl_litmus_tools" in path.parts]
