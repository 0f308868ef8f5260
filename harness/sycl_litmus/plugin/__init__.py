"""The pytest plugin: each case is an item. `--impl` loads it, as does `-p sycl_litmus.plugin`."""

from pathlib import Path

import pytest

from sycl_litmus.planning.options import add_run_options
from sycl_litmus.plugin.controller import Controller
from sycl_litmus.plugin.items import BOARD, Board, RuleFile
from sycl_litmus.system.paths import SUITE


def pytest_addoption(parser: pytest.Parser) -> None:
    add_run_options(parser.getgroup("sycl-litmus").addoption)


def pytest_configure(config: pytest.Config) -> None:
    if config.args_source is pytest.Config.ArgsSource.INVOCATION_DIR:  # No path was named.
        config.args = [str(SUITE / "tests/conformance")]
    if hasattr(config, "workerinput"):  # A worker of pytest-xdist.
        config.stash[BOARD] = Board(**config.workerinput["litmus"])
    else:
        controller = Controller(config)
        config.pluginmanager.register(controller)
        config.stash[BOARD] = controller.board


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if str(file_path.resolve()) not in parent.config.stash[BOARD].cases:
        return None
    return RuleFile.from_parent(parent, path=file_path)
