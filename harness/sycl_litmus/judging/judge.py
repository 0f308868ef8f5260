"""A verdict, from an outcome and what was expected."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from sycl_litmus.judging.expectations import Expectation
from sycl_litmus.results.model import CaseResult
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import BREAKS, UNTESTED, Verdict
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.metadata import Strength


class Allowed(BaseModel):
    """What an expectation allows for a case."""

    verdicts: tuple[Verdict, ...]
    reason: str = ""
    link: str = ""
    place: str = ""


def allowed_by(expectation: Expectation) -> Allowed:
    entry, place = expectation.entry, f"{short_path(expectation.path)}:{expectation.line}"
    return Allowed(verdicts=entry.verdicts, reason=entry.reason, link=entry.link, place=place)


def short_path(path: Path) -> str:
    """Reports are published, so they name no more of the machine's folders than they must."""
    whole = path.resolve()
    root = next((root for root in (Path.cwd(), SUITE) if whole.is_relative_to(root)), whole.parent)
    return str(whole.relative_to(root))


def right_verdict(strength: Strength) -> Verdict:
    return Verdict.OBSERVED if strength == "may" else Verdict.PASS


def judge(
    case_id: str, strength: Strength, outcome: Outcome, allowed: Allowed | None
) -> CaseResult:
    verdict, message = verdict_of(strength, outcome)
    allowed = allowed or Allowed(verdicts=(right_verdict(strength),))
    verdicts = allowed_verdicts(strength, allowed.verdicts)
    return CaseResult(
        id=case_id,
        rule=case_id.partition("/")[0],
        strength=strength,
        verdict=verdict,
        expected=verdict if verdict in verdicts else verdicts[0],
        message=message,
        seconds=outcome.seconds,
        failures=outcome.failures if verdict in BREAKS else (),
        output=outcome.output,
        reason=allowed.reason,
        link=allowed.link,
        expectation=allowed.place,
    )


def allowed_verdicts(strength: Strength, listed: Sequence[Verdict]) -> list[Verdict]:
    """An entry's glob may take in a "may" rule, which cannot break or pass."""
    if strength != "may":
        return list(listed)
    return [verdict if verdict in UNTESTED else Verdict.OBSERVED for verdict in listed]


def verdict_of(strength: Strength, outcome: Outcome) -> tuple[Verdict, str]:
    verdict, message = outcome.verdict, outcome.message
    if verdict in UNTESTED:
        return verdict, message
    if strength != "may":
        return (Verdict.PASS if verdict is Verdict.OBSERVED else verdict), message
    if verdict is Verdict.BUILD_ERROR:
        return Verdict.BLOCKED, message
    if verdict is Verdict.PASS:
        return Verdict.BLOCKED, "the case ended without observing anything"
    return Verdict.OBSERVED, message.removeprefix("expected no exception; observed ")


def exit_status(cases: Sequence[CaseResult]) -> int:
    if nothing_was_tested(cases):
        return 2
    return 1 if any(case.unexpected for case in cases) else 0


def nothing_was_tested(cases: Sequence[CaseResult]) -> bool:
    musts = [case for case in cases if case.strength == "must"]
    return bool(musts) and all(case.verdict in UNTESTED for case in musts)
