"""A symptom says how a run went wrong: its kind, a colon, and the details."""

import glob
import re
from collections.abc import Iterable
from enum import StrEnum
from fnmatch import fnmatchcase

from sycl_litmus.results.verdicts import Verdict


class Kind(StrEnum):
    WRONG_RESULT = "wrong-result"
    EXCEPTION = "exception"
    CRASH = "crash"
    TIMEOUT = "timeout"
    BUILD_ERROR = "build-error"
    # These are no verdict's cause: they happen beside the checks, or after the last.
    SANITIZER = "sanitizer"
    EXIT_CRASH = "exit-crash"
    EXIT_HANG = "exit-hang"

    def saying(self, details: str) -> str:
        return f"{self}: {details}"


_VERDICTS: dict[str, Verdict] = {
    Kind.WRONG_RESULT: Verdict.FAIL,
    Kind.EXCEPTION: Verdict.FAIL,
    Kind.CRASH: Verdict.CRASH,
    Kind.TIMEOUT: Verdict.TIMEOUT,
    Kind.BUILD_ERROR: Verdict.BUILD_ERROR,
}
_NUMBER = re.compile(r"(?<![A-Za-z_])(0x[0-9a-fA-F]+|\d+)")


def kind_of(symptom: str) -> str:
    return symptom.partition(":")[0]


def verdict_for(symptom: str) -> Verdict | None:
    """What a case gets that always shows this symptom."""
    return _VERDICTS.get(kind_of(symptom))


def fits(symptom: str, patterns: Iterable[str]) -> bool:
    """A pattern is a kind, or a glob of whole symptoms."""
    return any(each == kind_of(symptom) or fnmatchcase(symptom, each) for each in patterns)


def pattern_for(symptom: str) -> str:
    """What the same fault will show again.

    The words of a check change with the suite, and damaged memory ends in any signal.
    """
    kind = kind_of(symptom)
    if kind not in (Kind.EXCEPTION, Kind.SANITIZER):
        return kind
    first_line, more, _ = symptom.partition("\n")
    return without_numbers(glob.escape(first_line)) + ("*" if more else "")


def without_numbers(text: str) -> str:
    """Addresses, counts and process ids differ from run to run."""
    return _NUMBER.sub("*", text)
