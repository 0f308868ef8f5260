"""Runs cases in several processes side by side, since gated cases mostly sleep."""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.confirm import agreed, confirm, is_in_doubt
from sycl_litmus.running.launcher import ALONE, IN_A_BATCH, Launcher
from sycl_litmus.system import processes

_LARGEST_GROUP = 40


class Job(BaseModel):
    """A case that can be run."""

    id: str
    program: Path
    configuration: str | None = None
    expected_to_break: bool = False
    controls: tuple["Job", ...] = ()  # Probes that must still pass for a hang to count.


def default_processes() -> int:
    return min(3 * len(os.sched_getaffinity(0)), 16)


def group_jobs(jobs: Iterable[Job], largest: int = _LARGEST_GROUP) -> list[list[Job]]:
    """Jobs that share a process."""
    compatible = defaultdict(list)
    for job in jobs:
        compatible[job.program, job.configuration].append(job)
    return [
        same[start : start + largest]
        for same in compatible.values()
        for start in range(0, len(same), largest)
    ]


class Executor:
    def __init__(self, launcher: Launcher, processes: int, repeat: int = 1) -> None:
        self._launcher = launcher
        self._repeat = repeat
        self._pool = ThreadPoolExecutor(processes)
        self._lock = threading.Lock()  # Guards _in_batches.
        self._in_batches: dict[str, list[Outcome]] = defaultdict(list)
        self._closed = False
        self.outcomes: dict[str, Future[Outcome]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Abandons whatever has not finished."""
        self._closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)
        if not all(outcome.done() for outcome in self.outcomes.values()):
            processes.stop_all()
        self._pool.shutdown()

    def start(self, group: Sequence[Job]) -> None:
        self.outcomes |= {job.id: Future() for job in group}
        for _ in range(self._repeat):
            self._submit(self._run_together, group)

    def finished(self) -> Iterator[tuple[str, Outcome]]:
        for case, outcome in self.outcomes.items():
            if outcome.done() and not outcome.exception():
                yield case, outcome.result()

    def _submit(self, work: Callable[[Sequence[Job]], None], jobs: Sequence[Job]) -> None:
        def guarded() -> None:
            try:
                work(jobs)
            except Exception as error:  # Whoever waits for these jobs gets it.
                for job in jobs:
                    with suppress(InvalidStateError):
                        self.outcomes[job.id].set_exception(error)

        self._pool.submit(guarded)

    def _run_together(self, group: Sequence[Job]) -> None:
        left = {job.id: job for job in group}
        program, configuration = group[0].program, group[0].configuration
        for case, outcome in self._launcher.run(
            program, configuration, list(left), IN_A_BATCH, shuffled=self._repeat > 1
        ):
            self._record(left.pop(case), outcome)
        # Where one case hangs its neighbours often do, so they go on side by side.
        rest = list(left.values())
        for half in filter(None, (rest[::2], rest[1::2])):
            self._submit(self._run_together, half)

    def _record(self, job: Job, outcome: Outcome) -> None:
        with self._lock:
            in_batches = self._in_batches[job.id]
            in_batches.append(outcome)
            if len(in_batches) < self._repeat:
                return
        if is_in_doubt(in_batches, expected_to_break=job.expected_to_break):
            self._submit(self._confirm, [job])
        else:
            self.outcomes[job.id].set_result(agreed(in_batches))

    def _confirm(self, jobs: Sequence[Job]) -> None:
        [job] = jobs
        outcome = confirm(self._in_batches[job.id], lambda: self._run_alone(job))
        self.outcomes[job.id].set_result(outcome)

    def _run_alone(self, job: Job) -> Outcome:
        if self._closed:
            raise processes.Stopped
        [(_, outcome)] = self._launcher.run(job.program, job.configuration, [job.id], ALONE)
        for control in job.controls if outcome.verdict is Verdict.TIMEOUT else ():
            if self._run_alone(control).verdict is not Verdict.PASS:
                message = f"the case hangs, but now {control.id} goes wrong too"
                return outcome.model_copy(update={"verdict": Verdict.BLOCKED, "message": message})
        return outcome
