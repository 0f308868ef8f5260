"""Loads the plugin for `pytest --impl`, and leaves every other use of pytest alone."""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    if any(word.partition("=")[0] == "--impl" for word in args):
        early_config.pluginmanager.import_plugin("sycl_litmus.plugin")
