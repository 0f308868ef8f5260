"""Runs cases in several processes side by side, since gated cases mostly sleep."""

import random
import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue

from sycl_litmus.results.model import Incident
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.symptoms import kind_of
from sycl_litmus.running.confirm import agreed, cause_of, is_in_doubt
from sycl_litmus.running.inquiry import Attempt, Inquiry, are_sound
from sycl_litmus.running.jobs import Job, group_jobs
from sycl_litmus.running.launch import Launch
from sycl_litmus.running.launcher import ALONE, IN_A_BATCH, Launcher
from sycl_litmus.running.ledger import Ledger
from sycl_litmus.system import processes

_LARGEST_GROUP = 40


class Scheduler:
    def __init__(self, launcher: Launcher, size: int | None = None) -> None:
        self.launcher = launcher
        self.size = size or min(3 * processes.cores(), 16)
        self.ledger = Ledger()

    def run(
        self, jobs: Sequence[Job], *, repeat: int = 1, largest_group: int = _LARGEST_GROUP
    ) -> Generator[tuple[str, Outcome]]:
        """Yields each outcome once it is final. Closing the generator abandons the rest."""
        work = _Work(self, repeat)
        try:
            for group in group_jobs(jobs, largest_group):
                for _ in range(repeat):
                    work.add(partial(work.run_together, group))
            yield from work.outcomes()
        finally:
            work.abandon()


class _Work:
    """Tasks on a pool of threads. Each task runs one process at a time, and may add tasks."""

    def __init__(self, scheduler: Scheduler, repeat: int) -> None:
        self._launcher = scheduler.launcher
        self._ledger = scheduler.ledger
        self._inquiry = Inquiry(scheduler.launcher, scheduler.ledger)
        self._repeat = repeat
        self._pool = ThreadPoolExecutor(scheduler.size)
        self._news: SimpleQueue[tuple[str, Outcome] | Exception | None] = SimpleQueue()
        self._lock = threading.Lock()  # Guards the members below.
        self._unfinished = 0
        self._attempts: dict[str, list[Attempt]] = defaultdict(list)
        self._pinning: set[tuple[str, str]] = set()
        self._confirmed: dict[Hashable, Future[bool]] = {}  # By cause.

    def add(self, task: Callable[[], object]) -> None:
        def guarded() -> None:
            try:
                task()
                self._news.put(None)
            except Exception as error:
                self._news.put(error)

        with self._lock:
            self._unfinished += 1
        self._pool.submit(guarded)

    def outcomes(self) -> Generator[tuple[str, Outcome]]:
        while self._unfinished:
            match self._news.get():
                case None:
                    with self._lock:
                        self._unfinished -= 1
                case Exception() as error:
                    raise error
                case outcome:
                    yield outcome

    def abandon(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        with processes.all_stopped():
            self._pool.shutdown()

    def run_together(self, group: Sequence[Job]) -> None:
        seed = random.randrange(1, 2**31) if self._repeat > 1 else None
        launch = Launch(self._launcher, group, ALONE if group[0].alone else IN_A_BATCH, seed)
        for position, (job, outcome) in enumerate(launch.outcomes()):
            news = tuple(
                each for each in outcome.incidents if not self._ledger.is_commonplace(each)
            )
            self._note(
                job, Attempt(outcome.model_copy(update={"incidents": news}), launch, position)
            )
        # Where one case hangs its neighbours often do, so they go on side by side.
        rest = list(launch.waiting.values())
        for half in filter(None, (rest[::2], rest[1::2])):
            self.add(partial(self.run_together, half))
        for incident in launch.incidents:
            if not self._ledger.is_commonplace(incident):
                self._pin(incident, launch)

    def _note(self, job: Job, attempt: Attempt) -> None:
        with self._lock:
            attempts = self._attempts[job.id]
            attempts.append(attempt)
            if len(attempts) < self._repeat:
                return
        in_batches = [each.outcome for each in attempts]
        if not is_in_doubt(in_batches, expected_to_break=job.expected_to_break):
            self._news.put((job.id, agreed(in_batches)))
        elif cause := cause_of(job, in_batches):
            self._confirm_once(cause, job, attempts)
        else:
            self.add(partial(self._confirm, job, attempts))

    def _confirm(self, job: Job, attempts: Sequence[Attempt]) -> Outcome:
        outcome = self._inquiry.confirm(job, attempts)
        self._news.put((job.id, outcome))
        return outcome

    def _confirm_once(self, cause: Hashable, job: Job, attempts: Sequence[Attempt]) -> None:
        """The first case with this cause runs alone. If it shows the cause again, no other does."""
        own: Future[bool] = Future()
        with self._lock:
            first = self._confirmed.setdefault(cause, own)

        def lead() -> None:
            own.set_result(cause_of(job, [self._confirm(job, attempts)]) == cause)

        def follow(confirmed: Future[bool]) -> None:
            if confirmed.result():
                self._news.put((job.id, attempts[0].outcome))
            else:
                self.add(partial(self._confirm, job, attempts))

        if first is own:
            self.add(lead)
        else:
            first.add_done_callback(follow)

    def _pin(self, incident: Incident, launch: Launch) -> None:
        """Runs each case of the process alone, to see whether it brings the incident about."""
        suspects = [job for job, outcome in launch.ran if are_sound([(job, outcome)])]
        if len(launch.ran) == len(suspects) == 1:
            self._ledger.record(incident.model_copy(update={"id": suspects[0].id, "alone": True}))
            return
        if are_sound(launch.ran):
            among = tuple(sorted(job.id for job in suspects))
            self._ledger.record(incident.model_copy(update={"among": among}))

        def try_alone(job: Job) -> None:
            if self._ledger.is_worth_pinning(incident):
                self._inquiry.run_alone(job)

        for job in suspects:
            with self._lock:
                is_new = (key := (job.id, kind_of(incident.symptom))) not in self._pinning
                self._pinning.add(key)
            if is_new:
                self.add(partial(try_alone, job))
