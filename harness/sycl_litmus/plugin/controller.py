"""Runs the collected cases in pytest's main process, with or without workers."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pytest

from sycl_litmus.planning.options import Options
from sycl_litmus.plugin.items import Board, case_id_of
from sycl_litmus.reports import retire_reports
from sycl_litmus.reports.summary import incident_lines
from sycl_litmus.results.status import exit_status, nothing_was_tested
from sycl_litmus.session import Conclusion, Session
from sycl_litmus.system import interruptions, secrets
from sycl_litmus.system.host import require_linux
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue


class Controller:
    def __init__(self, config: pytest.Config) -> None:
        workers = len(config.getoption("tx", None) or ())
        options = replace(Options.parsed(config.option), jobs=workers or None)
        if options.out and not config.option.collectonly:
            retire_reports(options.out)
        try:
            require_linux("running cases")
            self._session = Session(load_catalogue(SUITE), options, Progress(quiet=True))
        except UsageError as error:
            raise pytest.UsageError(secrets.hidden(str(error))) from None
        self._conclusion: Conclusion | None = None
        self._scratch = tempfile.TemporaryDirectory(prefix="sycl-litmus-")
        cases = defaultdict(list)
        for case in self._session.cases:
            cases[str(case.template.path.resolve())].append(case.id)
        self.board = Board(dict(cases), str(Path(self._scratch.name, "results.json")))

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["litmus"] = asdict(self.board)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._run(ids)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        if not session.config.option.collectonly:
            self._run(item.nodeid for item in session.items)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._conclusion:
            for line in (*incident_lines(self._conclusion.results), *self._conclusion.remarks):
                terminalreporter.write_line(line)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """An incident may belong to no item."""
        if self._conclusion:
            results = self._conclusion.results
            if not session.exitstatus or nothing_was_tested(results.cases):
                session.exitstatus = exit_status(results)

    def pytest_unconfigure(self) -> None:
        self._scratch.cleanup()

    def _run(self, node_ids: Iterable[str]) -> None:
        collected = set(map(case_id_of, node_ids))
        cases = [case for case in self._session.cases if case.id in collected]
        if self._conclusion or not cases:
            return
        try:
            with interruptions.listening():
                self._conclusion = self._session.run(cases)
            if self._conclusion.error:
                raise self._conclusion.error
        except UsageError as error:
            pytest.exit(secrets.hidden(str(error)), returncode=2)
        self.board.post(self._conclusion.results)
