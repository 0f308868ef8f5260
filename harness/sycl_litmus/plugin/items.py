"""A rule's template as a pytest file, and its cases as items."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from sycl_litmus.reports.summary import explanation
from sycl_litmus.reports.text import printable_results
from sycl_litmus.results.file import load_results
from sycl_litmus.results.model import CaseResult, Results
from sycl_litmus.results.verdicts import BREAKS, UNTESTED


@dataclass(frozen=True)
class Board:
    """Where the items of any pytest process read their verdicts."""

    cases: dict[str, list[str]]  # By template.
    file: str

    def post(self, results: Results) -> None:
        Path(self.file).write_text(printable_results(results).model_dump_json(), encoding="utf-8")

    @cached_property
    def results(self) -> Results:
        return load_results(Path(self.file))

    @cached_property
    def by_id(self) -> dict[str, CaseResult]:
        return {case.id: case for case in self.results.cases}


BOARD = pytest.StashKey[Board]()


def case_id_of(node_id: str) -> str:
    return node_id.rpartition(".cpp.j2::")[2]


class RuleFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        for name in self.config.stash[BOARD].cases[str(self.path.resolve())]:
            yield CaseItem.from_parent(self, name=name)


class CaseItem(pytest.Item):
    def runtest(self) -> None:
        board = self.config.stash[BOARD]
        result = board.by_id[self.name]
        if result.unexpected:
            rule = next(rule for rule in board.results.rules if rule.id == result.rule)
            lines = explanation(result, rule.statement, board.results)
            pytest.fail("\n".join([f"{result.verdict} {result.id}", *lines]), pytrace=False)
        for incident in board.results.unexpected_incidents:
            if self.name in (incident.id, *incident.among[:1]):
                pytest.fail(f"{incident.symptom}\n{incident.output}", pytrace=False)
        if result.verdict in BREAKS:
            pytest.xfail(result.reason)
        if result.verdict in UNTESTED:
            pytest.skip(f"{result.verdict}: {result.message}")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if excinfo.errisinstance((pytest.fail.Exception, pytest.skip.Exception)):
            return str(excinfo.value)  # Also spares pytest a traceback for each known fault.
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
