"""Runs cases alone, to find out which of them a failure in a batch belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass

from sycl_litmus.results.model import Incident, Note
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.symptoms import kind_of, pattern_for
from sycl_litmus.results.verdicts import BREAKS, RIGHT, Verdict
from sycl_litmus.running.confirm import decided, runs_alone
from sycl_litmus.running.jobs import Job
from sycl_litmus.running.launch import Launch
from sycl_litmus.running.launcher import ALONE, Launcher
from sycl_litmus.running.ledger import Ledger


@dataclass(frozen=True)
class Attempt:
    """One run of a case in a batch."""

    outcome: Outcome
    launch: Launch
    position: int

    @property
    def earlier(self) -> list[tuple[Job, Outcome]]:
        return self.launch.ran[: self.position]


def are_sound(runs: Sequence[tuple[Job, Outcome]]) -> bool:
    """A case that broke or gave up may have left anything behind in its process."""
    return all(outcome.verdict in (*RIGHT, Verdict.UNSUPPORTED) for _, outcome in runs)


class Inquiry:
    def __init__(self, launcher: Launcher, ledger: Ledger) -> None:
        self._launcher = launcher
        self._ledger = ledger

    def confirm(self, job: Job, attempts: Sequence[Attempt]) -> Outcome:
        in_batches = [attempt.outcome for attempt in attempts]
        alone = runs_alone(in_batches, lambda: self.run_alone(job), job.known_races)
        outcome = decided(alone, job.known_races)
        for run in alone:
            if _shows_more(run, than=outcome):
                self._record(job, run, alone=True)
        for attempt in attempts:
            verdict = attempt.outcome.verdict
            is_passing_block = verdict is Verdict.BLOCKED and outcome.verdict in RIGHT
            if verdict in RIGHT or (is_passing_block and are_sound(attempt.earlier)):
                for incident in attempt.outcome.incidents:
                    self._ledger.record(incident.model_copy(update={"id": job.id}))
        suspicions = {kind_of(a.outcome.symptoms[0]): a for a in attempts if a.outcome.symptoms}
        for attempt in suspicions.values():
            if _shows_more(attempt.outcome, than=outcome):
                self._account_for(job, attempt, outcome)
        return outcome

    def run_alone(self, job: Job) -> Outcome:
        launch = Launch(self._launcher, [job], ALONE)
        [(_, outcome)] = launch.outcomes()
        outcome = outcome.model_copy(update={"incidents": (*outcome.incidents, *launch.incidents)})
        if are_sound(launch.ran):
            for incident in outcome.incidents:
                self._ledger.record(incident.model_copy(update={"id": job.id, "alone": True}))
        for control in job.controls if outcome.verdict is Verdict.TIMEOUT else ():
            if self.run_alone(control).verdict not in RIGHT:
                message = f"the case hangs, but now {control.id} goes wrong too"
                update = {"verdict": Verdict.BLOCKED, "message": message, "symptoms": ()}
                return outcome.model_copy(update=update)
        return outcome

    def _account_for(self, job: Job, attempt: Attempt, final: Outcome) -> None:
        """For a failure that the case did not repeat alone."""
        seen = attempt.outcome
        is_real = are_sound(attempt.earlier) and final.verdict is not Verdict.BLOCKED
        patience = self._launcher.patience(attempt.launch.limits)
        if is_real and (seen.verdict is Verdict.TIMEOUT or seen.seconds >= patience):
            # A batch has short time limits. Load cannot make the same batch fail with long ones.
            jobs = [*(each for each, _ in attempt.earlier), job]
            again = dict(Launch(self._launcher, jobs, ALONE, attempt.launch.seed).outcomes())
            is_real = job in again and again[job].verdict in BREAKS
        if is_real:
            self._record(job, seen, alone=False)
        else:
            self._ledger.dismiss(Note(id=job.id, verdict=seen.verdict, message=seen.message))

    def _record(self, job: Job, run: Outcome, *, alone: bool) -> None:
        incident = Incident(id=job.id, symptom=run.symptoms[0], alone=alone, output=run.output)
        self._ledger.record(incident)


def _shows_more(run: Outcome, than: Outcome) -> bool:
    known = set(map(pattern_for, than.symptoms))
    return bool(run.symptoms) and pattern_for(run.symptoms[0]) not in known
