"""Gives the items of one pytest process their outcomes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from sycl_litmus.judging.judge import judge
from sycl_litmus.plan import Plan
from sycl_litmus.results.model import CaseResult
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.running.executor import Executor, Job
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import Case, Catalogue


class CaseRunner:
    def __init__(self, catalogue: Catalogue, cases: Iterable[Case], plan_file: Path) -> None:
        self.catalogue = catalogue
        self.templates: dict[Path, list[Case]] = defaultdict(list)
        for case in cases:
            self.templates[case.template.path].append(case)
        self._plan_file = plan_file
        self._plan: Plan | None = None
        self._executor: Executor | None = None
        self._groups: dict[str, list[Job]] = {}

    @classmethod
    def for_worker(cls, handed_over: dict[str, Any]) -> Self:
        catalogue = load_catalogue(Path(handed_over["root"]))
        selected = set(handed_over["cases"])
        cases = [case for case in catalogue.cases if case.id in selected]
        return cls(catalogue, cases, Path(handed_over["plan"]))

    def hand_over(self) -> dict[str, Any]:
        cases = [case.id for cases in self.templates.values() for case in cases]
        return {"root": str(self.catalogue.root), "cases": cases, "plan": str(self._plan_file)}

    def share(self, plan: Plan) -> None:
        """Leaves the plan to workers. Each runs one process at a time."""
        self._plan_file.write_text(plan.model_dump_json(), encoding="utf-8")

    def run_ahead(self, plan: Plan, processes: int) -> None:
        """Without workers: starts everything now, and the items only wait for their outcomes."""
        executor = self._adopt(plan, processes)
        for group in plan.groups:
            executor.start(group)

    def run(self, case: Case) -> tuple[Outcome, CaseResult]:
        if self._plan is None:
            self._adopt(Plan.model_validate_json(self._plan_file.read_bytes()), processes=1)
        assert self._plan and self._executor
        outcome = self._plan.settled.get(case.id)
        if outcome is None:
            if case.id not in self._executor.outcomes:
                self._executor.start(self._groups[case.id])
            outcome = self._executor.outcomes[case.id].result()
        strength = self.catalogue.rule_of(case).metadata.strength
        return outcome, judge(case.id, strength, outcome, self._plan.allowed.get(case.id))

    def finished(self) -> Iterator[tuple[str, Outcome]]:
        return self._executor.finished() if self._executor else iter(())

    def close(self) -> None:
        if self._executor:
            self._executor.close()

    def _adopt(self, plan: Plan, processes: int) -> Executor:
        self._plan = plan
        self._groups = {job.id: group for group in plan.groups for job in group}
        self._executor = Executor(plan.launcher, processes, plan.repeat)
        return self._executor
