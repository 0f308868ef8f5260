"""Reads what compilers and linkers print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sycl_litmus.results.model import Failure
from sycl_litmus.results.outcome import Outcome, capped
from sycl_litmus.results.symptoms import Kind
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus_gen.model import Case
from sycl_litmus_gen.render import function_name, line_tag

_LINE_TAG = re.compile(r"[\w./,=-]+@(tests/\S+?\.j2)")
_LINE_ERROR = re.compile(
    r"(?m)^(?=[^@\s]+@(?P<line>tests/\S+?\.j2:\d+))(?P<tag>\S+?\.j2):[\d:]+ error: .*"
)


@dataclass(frozen=True)
class LineError:
    """Errors in the text of a case itself, as opposed to a header that it uses."""

    line: str  # Of the template, where the first is.
    text: str


def line_errors(diagnostics: str, cases: Sequence[Case]) -> dict[Case, LineError]:
    by_tag: dict[str, list[re.Match[str]]] = {}
    for found in _LINE_ERROR.finditer(diagnostics):
        by_tag.setdefault(found["tag"], []).append(found)
    return {
        case: LineError(own[0]["line"], without_case_tags("\n".join(each[0] for each in own)))
        for case in cases
        if (own := by_tag.get(line_tag(case)))
    }


def cases_named_in(diagnostics: str, cases: Sequence[Case]) -> set[str]:
    """The first case to include a header is named beside every error in it, so it comes last."""

    def tagged(text: str) -> set[str]:
        tags = {found[0] for found in _LINE_TAG.finditer(text)}
        return {case.id for case in cases if line_tag(case) in tags}

    errors = re.sub(r"(?m)^(In file included| +) from .*", "", diagnostics)
    functions = set(re.findall(r"in function `(\w+)", diagnostics))
    linked = {case.id for case in cases if function_name(case.id) in functions}
    return tagged(errors) or linked or tagged(diagnostics)


def without_case_tags(text: str) -> str:
    return _LINE_TAG.sub(r"\1", text)


def build_error(diagnostics: str) -> Outcome:
    first = re.search(r"(?:error: |undefined reference).*", diagnostics)
    cause = first[0].removeprefix("error: ")[:400] if first else "see the compiler's output"
    place = re.search(r"tests/\S+\.cpp\.j2:(?!1\b)\d+", diagnostics)
    failure = Failure(expected="it compiles", observed=cause, location=place[0] if place else "")
    return Outcome(
        verdict=Verdict.BUILD_ERROR,
        message=f"does not compile: {cause}",
        failures=(failure,),
        symptoms=(Kind.BUILD_ERROR.saying(cause),),
        output=capped(diagnostics),
    )
