"""Reads what one case printed, in order, into an outcome."""

import time

from sycl_litmus.building.diagnostics import without_case_tags
from sycl_litmus.results.model import Failure, Incident
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.symptoms import Kind
from sycl_litmus.results.verdicts import BREAKS, Verdict
from sycl_litmus.running.channel import OUTPUT
from sycl_litmus.running.printout import Printout
from sycl_litmus.system.trouble import disk_trouble

_MOST_EVENTS = 20


class Transcript:
    """The first thing to go wrong decides: a late skip hides no failure, and nothing that follows
    an expired gate accuses."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._decision: tuple[Verdict, str] | None = None
        self._failures: list[Failure] = []
        self._symptoms: list[str] = []
        self._choices: list[str] = []
        self._facts: list[tuple[str, str]] = []
        self._printout = Printout()
        self._in_control = False
        self._gave_up = False
        self._superseded = False
        self._planned_ending = ""
        self.signalled = False

    def add(self, kind: str, text: str) -> None:
        if kind == OUTPUT:
            self._printout.add(text)
            return
        text = text.replace("\v", "\n")
        match kind:
            case "control":
                self._in_control = text == "begins"
            case "blocked" | "unsupported":
                self._decide(Verdict(kind), text)
                self._gave_up = True
            case "superseded":
                self._superseded = self._decision is None
                self._decide(Verdict.OBSERVED, text)
            case "void":  # What the case took for granted was not so, and its checks mean nothing.
                self._decision, self._gave_up = (Verdict.BLOCKED, text), True
                self._failures.clear()
                self._symptoms.clear()
            case "observed" if len(self._choices) < _MOST_EVENTS:
                self._choices.append(text)
            case "fact" if len(self._facts) < 10 * _MOST_EVENTS:
                name, _, value = text.partition("=")
                self._facts.append((name, value))
            case "error":
                self._fail(Failure(expected="no error", observed=text), Kind.EXCEPTION)
            case "threw":
                self._fail(_parse_failure(text), Kind.EXCEPTION)
            case "failed":
                self._fail(_parse_failure(text), Kind.WRONG_RESULT)
            case "ending":
                self._planned_ending = text
            case "signal":
                self.signalled = True

    def ended(self, *, checked: bool) -> Outcome:
        if self._choices:
            return self._outcome(Verdict.OBSERVED, "; ".join(dict.fromkeys(self._choices)))
        if checked:
            return self._outcome(Verdict.PASS, "")
        return self._outcome(Verdict.BLOCKED, "the case ended without checking anything")

    def has_planned(self, status: int) -> bool:
        """Whether the case said that its process would end in this way."""
        return self._planned_ending == ("abnormal" if status else "normal")

    def crashed(self, how: str) -> Outcome:
        how = self._printout.explaining(how)
        is_in_control = self._in_control and not self._decision
        outcome = self._cut_short(Verdict.CRASH, Kind.CRASH, how)
        # That only blocks the case. Should the case pass another time, the crash must not be lost.
        crash = Incident(symptom=Kind.CRASH.saying(how), output=outcome.output)
        return outcome.model_copy(update={"incidents": (crash,)}) if is_in_control else outcome

    def stalled(self, how: str) -> Outcome:
        return self._cut_short(Verdict.TIMEOUT, Kind.TIMEOUT, how)

    def killed(self, how: str) -> Outcome:
        message = f"{how}, from outside, as when the machine runs out of memory"
        outcome = self._outcome(Verdict.BLOCKED, message)
        return outcome.model_copy(update={"disturbed": self._decision is None})

    def _cut_short(self, verdict: Verdict, kind: Kind, how: str) -> Outcome:
        # A crash is no legal choice, even after an exception that would have been one.
        is_first = self._decision is None
        self._decide(verdict, how)
        if (
            self._decision
            and self._decision[0] in BREAKS
            and (is_first or verdict is Verdict.CRASH)
        ):
            self._symptoms.append(kind.saying(how))
        return self._outcome(verdict, how)

    def _fail(self, failure: Failure, kind: Kind) -> None:
        wanted = f"expected {failure.expected}; observed " if failure.expected else ""
        self._decide(Verdict.FAIL, wanted + failure.observed)
        is_failing = self._decision and self._decision[0] is Verdict.FAIL
        if is_failing and not self._gave_up and len(self._failures) < _MOST_EVENTS:
            self._failures.append(failure)
            thrown = failure.observed.removeprefix("it threw: ")
            details = thrown if kind is Kind.EXCEPTION else wanted + failure.observed
            self._symptoms.append(kind.saying(details))

    def _decide(self, verdict: Verdict, message: str) -> None:
        if self._in_control and verdict in BREAKS:
            verdict, message = Verdict.BLOCKED, f"the control went wrong: {message}"
        self._decision = self._decision or (verdict, message)

    def _outcome(self, verdict: Verdict, message: str) -> Outcome:
        verdict, message = self._decision or (verdict, message)
        output = self._printout.text
        if verdict in BREAKS and (trouble := disk_trouble(f"{message}\n{output}")):
            message = f"the disk is full: {trouble}"
            return Outcome(verdict=Verdict.BLOCKED, message=message, output=output, disturbed=True)
        return Outcome(
            verdict=verdict,
            message=message,
            seconds=round(time.monotonic() - self._started, 3),
            failures=tuple(self._failures),
            symptoms=tuple(dict.fromkeys(self._symptoms)),
            output="" if verdict is Verdict.PASS else output,
            facts=tuple(self._facts),
            superseded=self._superseded,
            # A sanitizer that ends the program is the crash itself.
            incidents=() if verdict is Verdict.CRASH else tuple(self._printout.incidents()),
        )


def _parse_failure(text: str) -> Failure:
    location, context, expected, observed, *_ = [*text.split("\t"), "", "", ""]
    if " -- but " in observed:  # A litmus::evidence has words of its own.
        expected, _, observed = observed.partition(" -- but ")
    return Failure(
        expected=expected,
        observed=observed,
        context=context.strip(),
        location=without_case_tags(location),
    )
