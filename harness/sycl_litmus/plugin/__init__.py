"""The pytest plugin: each case is an item. Load it with `-p sycl_litmus.plugin`."""

from pathlib import Path

import pytest

from sycl_litmus.planning.options import add_run_options
from sycl_litmus.plugin.controller import Controller
from sycl_litmus.plugin.items import RUNNER, RuleFile
from sycl_litmus.plugin.runner import CaseRunner


def pytest_addoption(parser: pytest.Parser) -> None:
    add_run_options(parser.getgroup("sycl-litmus").addoption)


def pytest_configure(config: pytest.Config) -> None:
    if hasattr(config, "workerinput"):  # A worker of pytest-xdist.
        config.stash[RUNNER] = CaseRunner.for_worker(config.workerinput["litmus"])
        return
    controller = config.pluginmanager.get_plugin(Controller.NAME)
    if controller is None:
        controller = Controller.for_plain_pytest(config)
        config.pluginmanager.register(controller, Controller.NAME)
    config.stash[RUNNER] = controller.runner


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.resolve() not in parent.config.stash[RUNNER].templates:
        return None
    return RuleFile.from_parent(parent, path=file_path)


def pytest_unconfigure(config: pytest.Config) -> None:
    if RUNNER in config.stash:
        config.stash[RUNNER].close()
