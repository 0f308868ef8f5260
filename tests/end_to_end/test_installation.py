"""An installed copy works away from the checkout, and writes nothing into itself."""

import json
import os
import subprocess
import sys

from sycl_litmus.system.paths import SUITE

OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation"]


def call(*command, **keywords):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def install(package, folder):
    call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder)
    call(folder / "bin/python", "-m", "pip", "install", *OFFLINE, package)
    return folder


def test_a_copy_from_the_wheel_runs_anywhere(tmp_path):
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", tmp_path, SUITE)
    installation = install(next(tmp_path.glob("*.whl")), tmp_path / "venv")
    before = files_in(installation)
    (elsewhere := tmp_path / "somewhere élse").mkdir()

    (home := tmp_path / "home").mkdir()
    run = (installation / "bin/sycl-litmus", "run", "placeholder.ctor.default")
    call("env", "-u", "XDG_CACHE_HOME", f"HOME={home}", *run, cwd=elsewhere)
    selected = ("--impl", "bundled", "-k", "placeholder.ctor.default")
    call(installation / "bin/python", "-B", "-m", "pytest", *selected, cwd=elsewhere)

    cases = json.loads((elsewhere / "litmus-report/results.json").read_text())["cases"]
    assert {case["verdict"] for case in cases} == {"pass"}
    assert files_in(installation) == before
    assert not files_in(home)  # So a read-only one will do.
    assert not [path for path in before if "sycl_litmus_tools" in path.parts]


def test_a_copy_from_git_has_the_cases_and_the_runtime(tmp_path):
    installation = install(f"git+{SUITE.as_uri()}", tmp_path / "venv")
    call(installation / "bin/sycl-litmus", "repro", "placeholder.ctor.default", cwd=tmp_path)
    assert list(installation.rglob("impl/runtime/CMakeLists.txt"))
