"""A rule's template as a pytest file, and its cases as items."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from sycl_litmus.plugin.runner import CaseRunner
from sycl_litmus.reports.summary import explanation
from sycl_litmus.results.verdicts import BREAKS, UNTESTED
from sycl_litmus_gen.model import Case

RUNNER = pytest.StashKey[CaseRunner]()
OUTCOME_PROPERTY = "litmus-outcome"


def case_id_of(node_id: str) -> str:
    return node_id.rpartition(".cpp.j2::")[2]


class RuleFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        for case in self.config.stash[RUNNER].templates[self.path.resolve()]:
            yield CaseItem.from_parent(self, name=case.id, case=case)


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case

    def runtest(self) -> None:
        outcome, result = self.config.stash[RUNNER].run(self.case)
        self.user_properties.append((OUTCOME_PROPERTY, outcome.model_dump_json()))
        if result.unexpected:
            lines = explanation(result, self.case.template.statement)
            pytest.fail("\n".join([f"{result.verdict} {result.id}", *lines]), pytrace=False)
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
