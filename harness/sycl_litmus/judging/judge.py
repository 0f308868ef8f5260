"""Verdicts, from outcomes and what was expected. Nothing here has any effect."""

from collections.abc import Iterable, Iterator, Sequence

from sycl_litmus.judging.expectations import Entry, Expectation
from sycl_litmus.judging.known import Known
from sycl_litmus.results.model import CaseResult, Incident
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.symptoms import Kind, kind_of, verdict_for
from sycl_litmus.results.verdicts import BREAKS, UNTESTED, Verdict
from sycl_litmus_gen.metadata import Strength
from sycl_litmus_gen.model import Case, Catalogue


def right_verdict(strength: Strength) -> Verdict:
    return Verdict.OBSERVED if strength == "may" else Verdict.PASS


def verdict_of(strength: Strength, outcome: Outcome) -> tuple[Verdict, str]:
    verdict, message = outcome.verdict, outcome.message
    if verdict in UNTESTED or outcome.superseded:
        return verdict, message
    if strength != "may":
        return (Verdict.PASS if verdict is Verdict.OBSERVED else verdict), message
    if verdict is Verdict.BUILD_ERROR:
        return Verdict.BLOCKED, message
    if verdict is Verdict.PASS:
        return Verdict.BLOCKED, "the case ended without observing anything"
    if all(map(_is_a_refusal, outcome.symptoms)):
        return Verdict.OBSERVED, message.removeprefix("expected no exception; observed ")
    return verdict, message


def judge(case: Case, strength: Strength, outcome: Outcome, known: Known) -> CaseResult:
    verdict, message = verdict_of(strength, outcome)
    symptoms = outcome.symptoms if verdict in BREAKS else ()
    expectation = known.judging(case, verdict)
    allowed = _allowed_verdicts(strength, expectation)
    if outcome.superseded and Verdict.PASS in allowed:
        allowed.append(Verdict.OBSERVED)
    expected = verdict if verdict in allowed else allowed[0]
    listed_symptoms: tuple[str, ...] = ()
    if expectation and expected is verdict and not _explains(expectation.entry, verdict, symptoms):
        expected = right_verdict(strength)
        listed_symptoms = expectation.entry.symptoms or tuple(expectation.entry.verdicts)
    if verdict is Verdict.FLAKY and expected is not verdict and right_verdict(strength) in allowed:
        excuses = [_listing(case, symptom, known) for symptom in symptoms]
        if all(excuses):
            expectation, expected, listed_symptoms = excuses[0], verdict, ()
    return CaseResult(
        id=case.id,
        rule=case.rule_id,
        strength=strength,
        verdict=verdict,
        expected=expected,
        message=message,
        seconds=outcome.seconds,
        failures=outcome.failures if verdict in BREAKS else (),
        symptoms=symptoms,
        output=outcome.output,
        listed_symptoms=listed_symptoms,
        blocked_by=outcome.blocked_by,
        racy=bool(expectation and expectation.entry.allows_a_race),
        **_source(expectation),
    )


def judge_incidents(
    incidents: Iterable[Incident], catalogue: Catalogue, known: Known
) -> Iterator[Incident]:
    for incident in incidents:
        cases = [catalogue.case(name) for name in incident.among or [incident.id]]
        rule = catalogue.rules.get(cases[0].rule_id)
        if rule and rule.metadata.strength == "may" and _is_a_refusal(incident.symptom):
            continue
        listing = next(filter(None, (_listing(c, incident.symptom, known) for c in cases)), None)
        yield incident.model_copy(update={"expected": bool(listing), **_source(listing)})


def expects(expectation: Expectation | None, symptom: str) -> bool:
    """Whether the entry allows a case to show this symptom every time."""
    if not expectation:
        return False
    return verdict_for(symptom) in expectation.entry.verdicts and expectation.entry.explains(
        symptom
    )


def _listing(case: Case, symptom: str, known: Known) -> Expectation | None:
    governing = known.governing(case)
    return governing if expects(governing, symptom) else known.tolerating(case, symptom)


def _is_a_refusal(symptom: str) -> bool:
    """Where the text leaves a choice, to throw is one. To crash or hang is not."""
    return kind_of(symptom) == Kind.EXCEPTION


def _allowed_verdicts(strength: Strength, expectation: Expectation | None) -> list[Verdict]:
    listed = list(expectation.entry.verdicts) if expectation else [right_verdict(strength)]
    if strength != "may" or UNTESTED.issuperset(listed):
        return listed
    return [Verdict.OBSERVED, *listed]  # A glob may take in a "may" rule in passing.


def _explains(entry: Entry, verdict: Verdict, symptoms: Sequence[str]) -> bool:
    ways = BREAKS.intersection(entry.verdicts) - {Verdict.FLAKY}
    # A race that is known to give wrong results is not known to crash.
    if verdict is Verdict.FLAKY and ways and not ways.issuperset(map(verdict_for, symptoms)):
        return False
    return all(map(entry.explains, symptoms))


def _source(expectation: Expectation | None) -> dict[str, str]:
    if not expectation:
        return {}
    entry = expectation.entry
    return {"reason": entry.reason, "link": entry.link, "expectation": expectation.place}
