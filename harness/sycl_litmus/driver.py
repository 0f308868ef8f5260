"""Runs a session under pytest, on behalf of the command line."""

import io
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from sycl_litmus.judging.judge import exit_status
from sycl_litmus.planning.options import Options
from sycl_litmus.plugin.controller import Controller
from sycl_litmus.reports.summary import print_summary
from sycl_litmus.session import Session
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue


def run_suite(options: Options, root: Path = SUITE) -> int:
    with Progress() as progress:
        session = Session(load_catalogue(root), options, progress)
        if options.build_only:
            with session.workspace:
                session.build_only()
            print(f"Built in {session.workspace.folder}", file=sys.stderr)
            return 0
        controller = Controller(session)
        status, log = _run_pytest(controller, root, options.jobs)
    if controller.results:
        print_summary(controller.results, options, session.idle_expectations())
    if controller.error:
        raise controller.error
    finished = controller.results and not controller.results.run.interrupted
    if controller.results and finished:
        return exit_status(controller.results.cases)
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    raise UsageError(f"pytest did not finish the run:\n{log[-4000:]}")


def _run_pytest(controller: Controller, root: Path, jobs: int | None) -> tuple[int, str]:
    class Registration:
        @pytest.hookimpl(tryfirst=True)
        def pytest_configure(self, config: pytest.Config) -> None:
            config.pluginmanager.register(controller, Controller.NAME)

    # Nothing of the user's own pytest set-up applies, and nothing is written beside the cases.
    for variable in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(variable, None)
    cases = root / "tests/conformance"
    arguments = [str(cases), f"--rootdir={cases}", f"--confcutdir={cases}", "-c", os.devnull]
    arguments += ["--noconftest", "--disable-plugin-autoload", "--assert=plain", "--capture=no"]
    for plugin in ("no:cacheprovider", "no:faulthandler", "no:logging", "sycl_litmus.plugin"):
        arguments += ["-p", plugin]
    if jobs and jobs > 1:
        arguments += ["-p", "xdist.plugin", "-n", str(jobs), "--max-worker-restart=0"]
    with redirect_stdout(io.StringIO()) as log:
        status = pytest.main([*arguments, "-q", "--tb=short"], plugins=[Registration()])
    return status, log.getvalue()
