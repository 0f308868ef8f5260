"""Only isolated runs convict: decides a case from its runs in batches and its runs alone."""

from collections.abc import Callable, Sequence

from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import BREAKS, Verdict

TRIES_ALONE = 5
_RIGHT = (Verdict.PASS, Verdict.OBSERVED)


def is_in_doubt(in_batches: Sequence[Outcome], *, expected_to_break: bool) -> bool:
    """A busy batch can hide a fault, so a known one is not called fixed on its word."""
    verdicts = {outcome.verdict for outcome in in_batches}
    if verdicts == {Verdict.UNSUPPORTED}:
        return False
    return expected_to_break or len(verdicts) > 1 or not verdicts.issubset(_RIGHT)


def agreed(in_batches: Sequence[Outcome]) -> Outcome:
    choices = sorted({outcome.message for outcome in in_batches})
    return in_batches[0].model_copy(update={"message": " / ".join(choices)})


def confirm(in_batches: Sequence[Outcome], run_alone: Callable[[], Outcome]) -> Outcome:
    suspicions = [outcome for outcome in in_batches if outcome.verdict in BREAKS]
    alone = [run_alone()]
    broke = alone[0].verdict in BREAKS
    if len(suspicions) == (len(in_batches) if broke else 0) or alone[0].verdict is Verdict.BLOCKED:
        return alone[0]
    while len(alone) < TRIES_ALONE and not _flaky(alone) and not _hangs(alone):
        alone.append(run_alone())
    wrong = [outcome for outcome in alone if outcome.verdict in BREAKS]
    if _flaky(alone):
        message = f"wrong in {len(wrong)} of {len(alone)} runs alone: {wrong[0].message}"
        return wrong[0].model_copy(update={"verdict": Verdict.FLAKY, "message": message})
    if wrong:
        return wrong[0]
    seen = (suspicions[0].verdict, suspicions[0].message)
    return alone[0].model_copy(update={"unattributed": seen})


def _flaky(alone: Sequence[Outcome]) -> bool:
    verdicts = {outcome.verdict for outcome in alone}
    return bool(verdicts & BREAKS and verdicts.intersection(_RIGHT))


def _hangs(alone: Sequence[Outcome]) -> bool:
    """Twice is enough where each try takes the whole time limit."""
    return sum(outcome.verdict is Verdict.TIMEOUT for outcome in alone) >= 2
