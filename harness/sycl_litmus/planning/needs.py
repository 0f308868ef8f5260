"""Whether what a case needs is there."""

from collections.abc import Mapping

from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus_gen.model import PROBE_PREFIX, Case


def unmet_need(case: Case, probes: Mapping[str, Outcome]) -> Outcome | None:
    """The outcome of a case that cannot be run."""
    for need in case.needs:
        found = probes[need]
        if found.verdict is Verdict.UNSUPPORTED:
            return Outcome(verdict=Verdict.UNSUPPORTED, message=found.message)
        if found.verdict is not Verdict.PASS:
            message = f"needs {need.removeprefix(PROBE_PREFIX)}, whose probe says: {found.message}"
            return Outcome(verdict=Verdict.BLOCKED, message=message, disturbed=found.disturbed)
    return None
