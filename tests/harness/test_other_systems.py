"""Without Linux's modules and signals, `list` and `report` work, and the rest say why not."""

import subprocess
import sys
from pathlib import Path

import pytest

from sycl_litmus.cli import COMMANDS

# The libraries choose their ways as they load, so they come first.
ELSEWHERE = """import os, signal, sys, subprocess, jinja2, pydantic.main, rich.console, uuid
sys.platform = "another"
sys.modules["fcntl"] = sys.modules["psutil"] = None
del signal.SIGHUP, signal.SIGQUIT, signal.SIGKILL, signal.SIGPIPE, os.killpg
from sycl_litmus.cli import main
sys.exit(main())"""
RESULTS = Path(__file__).with_name("data") / "results-format-1.json"


def elsewhere(*words):
    return subprocess.run([sys.executable, "-c", ELSEWHERE, *words], capture_output=True, text=True)


def test_list_works():
    assert "buffer.dtor.hostptr-blocks/plain" in elsewhere("list").stdout


def test_report_works(tmp_path):
    assert elsewhere("report", RESULTS, "--out", tmp_path).stderr == ""
    assert (tmp_path / "report.html").exists()


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"list", "report"}))
def test_the_others_say_so_in_one_line(command):
    done = elsewhere(command)
    [line] = done.stderr.splitlines()
    assert (done.returncode, f"'{command}' needs Linux" in line) == (2, True)
