"""The verdicts that a case can get."""

from enum import StrEnum


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    CRASH = "crash"
    TIMEOUT = "timeout"
    BUILD_ERROR = "build-error"
    FLAKY = "flaky"
    UNSUPPORTED = "unsupported"
    BLOCKED = "blocked"
    OBSERVED = "observed"


BREAKS = frozenset(
    {Verdict.FAIL, Verdict.CRASH, Verdict.TIMEOUT, Verdict.BUILD_ERROR, Verdict.FLAKY}
)
UNTESTED = frozenset({Verdict.UNSUPPORTED, Verdict.BLOCKED})
RIGHT = frozenset({Verdict.PASS, Verdict.OBSERVED})
