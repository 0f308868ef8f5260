"""Ties a session to pytest's main process: build after collection, report at the end."""

import os
import tempfile
from collections.abc import Generator, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import pytest

from sycl_litmus.judging.judge import nothing_was_tested
from sycl_litmus.planning.options import Options
from sycl_litmus.plugin.items import OUTCOME_PROPERTY, case_id_of
from sycl_litmus.plugin.runner import CaseRunner
from sycl_litmus.results.model import Results
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.running.executor import default_processes
from sycl_litmus.session import Session
from sycl_litmus.system import interruptions, processes
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue


class Controller:
    NAME = "sycl-litmus-controller"

    def __init__(self, session: Session) -> None:
        self.results: Results | None = None
        self.error: UsageError | None = None
        self._session = session
        self._build_lock = ExitStack()
        self._scratch = tempfile.TemporaryDirectory(prefix="sycl-litmus-")
        plan_file = Path(self._scratch.name, "plan.json")
        self.runner = CaseRunner(session.catalogue, session.cases, plan_file)
        self._collected: set[str] = set()
        self._outcomes: dict[str, Outcome] = {}
        self._group_of: dict[str, str] = {}

    @classmethod
    def for_plain_pytest(cls, config: pytest.Config) -> Self:
        try:
            options = Options.parsed(config.option)
            return cls(Session(load_catalogue(SUITE), options, Progress(quiet=True)))
        except UsageError as error:
            raise pytest.UsageError(str(error)) from error

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        try:
            if not session.config.option.collectonly:
                self._prepare((item.nodeid for item in session.items), for_workers=False)
            return (yield)
        except UsageError as error:
            self.error = error
            pytest.exit(str(error), returncode=2)
        except KeyboardInterrupt:
            if self._group_of:  # Workers would go on to the end of their groups.
                self.runner.close()
                processes.kill_descendants(os.getpid())
            raise

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["litmus"] = self.runner.hand_over()

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        if not self._collected:
            self._prepare(ids, for_workers=True)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> object:
        from xdist.scheduler import LoadScopeScheduling

        group_of = self._group_of

        class ByProcess(LoadScopeScheduling):
            """Cases that share a process go to the same worker."""

            def _split_scope(self, nodeid: str) -> str:
                return group_of.get(case_id_of(nodeid), nodeid.partition("::")[0])

        return ByProcess(config, log)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        properties = dict(report.user_properties)
        if report.when == "call" and OUTCOME_PROPERTY in properties:
            outcome = Outcome.model_validate_json(str(properties[OUTCOME_PROPERTY]))
            self._outcomes[case_id_of(report.nodeid)] = outcome
            self._session.progress.advance(len(self._outcomes), len(self._collected))
            if len(self._outcomes) == len(self._collected):
                self._build_lock.close()  # Later tests may start runs of their own.
        elif report.failed and case_id_of(report.nodeid) in self._collected:
            cause = report.longreprtext.strip().rpartition("\n")[2]
            self.error = self.error or UsageError(
                f"{case_id_of(report.nodeid)} got no verdict: {cause}"
            )

    @interruptions.deferred()  # The verdicts so far must reach their files.
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        outcomes = dict(self.runner.finished()) | self._outcomes
        self.runner.close()
        if not outcomes:
            return
        try:
            interrupted = len(outcomes) < len(self._collected)
            self.results = self._session.conclude(outcomes, interrupted=interrupted)
        except UsageError as error:
            self.error = error
            pytest.exit(str(error), returncode=2)
        if nothing_was_tested(self.results.cases):
            session.exitstatus = 2

    def pytest_unconfigure(self) -> None:
        self._build_lock.close()
        self._scratch.cleanup()

    def _prepare(self, node_ids: Iterable[str], *, for_workers: bool) -> None:
        collected = set(map(case_id_of, node_ids))
        cases = [case for case in self._session.cases if case.id in collected]
        if not cases:
            return
        self._collected = {case.id for case in cases}
        self._build_lock.enter_context(self._session.workspace)
        plan = self._session.prepare(cases)
        self._session.progress.stage(f"Running {len(cases)} cases")
        self._outcomes |= plan.settled
        if for_workers:
            self._group_of |= {job.id: group[0].id for group in plan.groups for job in group}
            self.runner.share(plan)
        else:
            self.runner.run_ahead(plan, self._session.options.jobs or default_processes())
