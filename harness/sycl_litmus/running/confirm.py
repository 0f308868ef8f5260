"""Only isolated runs convict: decides a case from its runs in batches and its runs alone."""

from collections.abc import Callable, Hashable, Sequence

from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.symptoms import fits, pattern_for
from sycl_litmus.results.verdicts import BREAKS, RIGHT, Verdict
from sycl_litmus.running.jobs import Job

_TRIES = 5
_TRIES_FOR_A_KNOWN_RACE = 20
_HANGS = 2  # Each takes the whole time limit.


def is_in_doubt(in_batches: Sequence[Outcome], *, expected_to_break: bool) -> bool:
    """A busy batch can hide a fault, so a known one is not called fixed on its word."""
    verdicts = {outcome.verdict for outcome in in_batches}
    if any(outcome.incidents for outcome in in_batches):
        return True
    if verdicts == {Verdict.UNSUPPORTED}:
        return False
    return expected_to_break or len(verdicts) > 1 or not verdicts <= RIGHT


def cause_of(job: Job, runs: Sequence[Outcome]) -> Hashable | None:
    """Of a known break in a single run: the checks that failed, and how. None for all else."""
    run = runs[0]
    is_plain = len(runs) == 1 and run.verdict is Verdict.FAIL and not run.incidents
    if not (is_plain and job.expected_to_break) or _is_known_race(run, job.known_races):
        return None
    places = frozenset(failure.location for failure in run.failures)
    return job.id.partition("/")[0], places, frozenset(map(pattern_for, run.symptoms))


def agreed(in_batches: Sequence[Outcome]) -> Outcome:
    choices = sorted({outcome.message for outcome in in_batches})
    return in_batches[0].model_copy(update={"message": " / ".join(choices)})


def runs_alone(
    in_batches: Sequence[Outcome], run_alone: Callable[[], Outcome], known_races: Sequence[str] = ()
) -> list[Outcome]:
    """As many as it takes. A race that took many batches to show gets as many tries."""
    alone = [run_alone()]
    while not _are_enough(alone, in_batches, known_races):
        alone.append(run_alone())
    return alone


def decided(alone: Sequence[Outcome], known_races: Sequence[str] = ()) -> Outcome:
    wrong = [outcome for outcome in alone if outcome.verdict in BREAKS]
    wrong.sort(key=lambda outcome: _is_known_race(outcome, known_races))
    if _is_flaky(alone):
        update = {
            "verdict": Verdict.FLAKY,
            "message": f"wrong in {len(wrong)} of {len(alone)} runs alone: {wrong[0].message}",
            "symptoms": tuple(dict.fromkeys(each for run in wrong for each in run.symptoms)),
        }
        return wrong[0].model_copy(update=update)
    return wrong[0] if wrong else alone[0]


def _are_enough(
    alone: Sequence[Outcome], in_batches: Sequence[Outcome], known_races: Sequence[str]
) -> bool:
    hangs = sum(outcome.verdict is Verdict.TIMEOUT for outcome in alone)
    if all(_is_known_race(outcome, known_races) for outcome in alone):
        # Only a fault that shows every time is a new one.
        return len(alone) >= _TRIES_FOR_A_KNOWN_RACE or hangs > 2 * _HANGS
    broke = {outcome.verdict in BREAKS for outcome in (*in_batches, *alone)}
    if len(broke) == 1 or alone[0].verdict is Verdict.BLOCKED:
        return True
    return _is_flaky(alone) or hangs >= _HANGS or len(alone) >= max(_TRIES, len(in_batches))


def _is_known_race(outcome: Outcome, known_races: Sequence[str]) -> bool:
    return bool(outcome.symptoms) and all(fits(each, known_races) for each in outcome.symptoms)


def _is_flaky(alone: Sequence[Outcome]) -> bool:
    verdicts = {outcome.verdict for outcome in alone}
    return bool(verdicts & BREAKS and verdicts & RIGHT)
