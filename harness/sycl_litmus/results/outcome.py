"""What happened to a case, before anything is expected of it."""

import re

from pydantic import BaseModel, ConfigDict

from sycl_litmus.results.model import Failure
from sycl_litmus.results.verdicts import Verdict

MOST_OUTPUT = 8000


class Outcome(BaseModel):
    model_config = ConfigDict(frozen=True)

    verdict: Verdict
    message: str = ""
    seconds: float = 0
    failures: tuple[Failure, ...] = ()
    output: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    unattributed: tuple[Verdict, str] | None = None  # What it did in a batch and never alone.


def capped(output: str) -> str:
    if len(output) <= MOST_OUTPUT:
        return output
    half = MOST_OUTPUT // 2
    return f"{output[:half]}\n[output cut]\n{output[-half:]}"


def build_error(diagnostics: str) -> Outcome:
    first = re.search(r"(?:error: |undefined reference).*", diagnostics)
    cause = first[0].removeprefix("error: ")[:400] if first else "see the compiler's output"
    place = re.search(r"tests/\S+\.cpp\.j2:(?!1\b)\d+", diagnostics)
    failure = Failure(expected="it compiles", observed=cause, location=place[0] if place else "")
    return Outcome(
        verdict=Verdict.BUILD_ERROR,
        message=f"does not compile: {cause}",
        failures=(failure,),
        output=capped(diagnostics),
    )
