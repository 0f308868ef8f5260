"""What happened to a case, before anything is expected of it."""

from pydantic import BaseModel, ConfigDict

from sycl_litmus.results.model import Failure, Incident
from sycl_litmus.results.verdicts import Verdict

MOST_OUTPUT = 8000


class Outcome(BaseModel):
    model_config = ConfigDict(frozen=True)

    verdict: Verdict
    message: str = ""
    seconds: float = 0
    failures: tuple[Failure, ...] = ()
    symptoms: tuple[str, ...] = ()
    output: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    incidents: tuple[Incident, ...] = ()
    lacks: str = ""  # The need that it was not run for want of.
    blocked_by: str = ""  # That need, or the broken case that explains it.
    superseded: bool = False  # It gave the answer of an earlier revision of the specification.
    disturbed: bool = False  # The machine, and not the implementation, cost it its verdict.


def capped(output: str) -> str:
    if len(output) <= MOST_OUTPUT:
        return output
    half = MOST_OUTPUT // 2
    return f"{output[:half]}\n[output cut]\n{output[-half:]}"
