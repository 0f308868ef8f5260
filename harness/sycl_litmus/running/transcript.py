"""Reads what one case printed, in order, into an outcome."""

import re
import time

from sycl_litmus.building.diagnostics import without_case_tags
from sycl_litmus.results.model import Failure
from sycl_litmus.results.outcome import MOST_OUTPUT, Outcome, capped
from sycl_litmus.results.verdicts import BREAKS, Verdict

# Written by litmus::report(). A launcher such as srun may put a label in front.
EVENT = re.compile(r"\[litmus\] (\w+): ([^\r]*)")
_MOST_EVENTS = 20


class Transcript:
    """The first thing to go wrong decides: a late skip hides no failure, and nothing that follows
    an expired gate accuses."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._decision: tuple[Verdict, str] | None = None
        self._failures: list[Failure] = []
        self._choices: list[str] = []
        self._facts: list[tuple[str, str]] = []
        self._output = ""
        self._in_control = False
        self.signalled = False

    def add_output(self, line: str) -> None:
        if line:
            self._output += line + "\n"
        if len(self._output) > 4 * MOST_OUTPUT:
            self._output = capped(self._output)

    def add_event(self, kind: str, text: str) -> None:
        text = text.replace("\v", "\n")
        match kind:
            case "control":
                self._in_control = text == "begins"
            case "blocked" | "unsupported":
                self._decide(Verdict(kind), text)
            case "observed" if len(self._choices) < _MOST_EVENTS:
                self._choices.append(text)
            case "fact" if len(self._facts) < 10 * _MOST_EVENTS:
                name, _, value = text.partition("=")
                self._facts.append((name, value))
            case "error":
                self._fail(Failure(expected="no error", observed=text))
            case "failed":
                self._fail(_parse_failure(text))
            case "signal":
                self.signalled = True

    def ended(self, checks: int) -> Outcome:
        if self._choices:
            return self._outcome(Verdict.OBSERVED, "; ".join(dict.fromkeys(self._choices)))
        if checks:
            return self._outcome(Verdict.PASS, "")
        return self._outcome(Verdict.BLOCKED, "the case ended without checking anything")

    def cut_short(self, verdict: Verdict, how: str) -> Outcome:
        last_words = self._output.strip().rpartition("\n")[2].strip()[:200]
        if last_words and verdict is Verdict.CRASH:
            how += f" after printing: {last_words}"
        self._decide(verdict, how)
        return self._outcome(verdict, how)

    def _fail(self, failure: Failure) -> None:
        wanted = f"expected {failure.expected}; observed " if failure.expected else ""
        self._decide(Verdict.FAIL, wanted + failure.observed)
        if self._decision and self._decision[0] is Verdict.FAIL:
            self._failures = [*self._failures, failure][:_MOST_EVENTS]

    def _decide(self, verdict: Verdict, message: str) -> None:
        if self._in_control and verdict in BREAKS:
            verdict, message = Verdict.BLOCKED, f"the control went wrong: {message}"
        self._decision = self._decision or (verdict, message)

    def _outcome(self, verdict: Verdict, message: str) -> Outcome:
        verdict, message = self._decision or (verdict, message)
        return Outcome(
            verdict=verdict,
            message=message,
            seconds=round(time.monotonic() - self._started, 3),
            failures=tuple(self._failures),
            output="" if verdict is Verdict.PASS else capped(self._output),
            facts=tuple(self._facts),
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
