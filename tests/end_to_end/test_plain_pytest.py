"""The cases are ordinary pytest items."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from sycl_litmus.system.paths import SUITE


@pytest.mark.parametrize("workers", [[], ["-n", "2"]], ids=["alone", "xdist"])
def test_keywords_select_cases_and_junit_lists_them(tmp_path, workers):
    junit = tmp_path / "junit.xml"
    command = [sys.executable, "-m", "pytest", "tests/conformance", f"--junitxml={junit}"]
    command += ["-k", "placeholder.ctor.default and 2d", *workers]
    done = subprocess.run(command, cwd=SUITE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    names = [case.get("name") for case in ElementTree.parse(junit).iter("testcase")]
    assert names
    assert all(name.startswith("placeholder.ctor.default/") and "=2d" in name for name in names)
