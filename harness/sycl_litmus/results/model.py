"""What a run found: the content of `results.json`, from which every report derives."""

from collections import Counter
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from sycl_litmus.results.verdicts import Verdict
from sycl_litmus_gen.metadata import Api, Strength

UNREVIEWED = "Not yet reviewed"  # How a reason starts that no person has written.


class Record(BaseModel):
    # Later releases may add keys to a format, and those survive a merge.
    model_config = ConfigDict(extra="allow", frozen=True, allow_inf_nan=False)


class Failure(Record):
    expected: str = ""
    observed: str = ""
    context: str = ""  # What the case's INFO and CAPTURE said.
    location: str = ""  # Template and line.


class CaseResult(Record):
    id: str
    rule: str
    strength: Strength
    verdict: Verdict
    expected: Verdict  # Equal to `verdict` wherever the expectations allow that verdict.
    message: str = ""
    seconds: float = 0
    failures: tuple[Failure, ...] = ()
    symptoms: tuple[str, ...] = ()
    output: str = ""  # Of a case that did not pass: what it or the compiler printed, capped.
    reason: str = ""  # This and the next two come from the expectation that covers the case.
    link: str = ""
    expectation: str = ""  # File and line.
    listed_symptoms: tuple[str, ...] = ()  # Where that expectation lists the verdict, for others.
    reproducer: str = ""
    blocked_by: str = ""  # The case or probe that kept it from running.
    racy: bool = False  # The expectations allow it both to hold and to break.

    @property
    def unexpected(self) -> bool:
        return self.verdict != self.expected

    @property
    def explanation(self) -> str:
        """The cause of this verdict, where a person has given one."""
        return "" if self.unexpected or self.reason.startswith(UNREVIEWED) else self.reason


class RuleRecord(Record):
    id: str
    family: str  # Its title.
    api: Api
    strength: Strength
    statement: str
    reasoning: str = ""
    safe_way: str = ""  # How a program avoids depending on the rule.
    anchors: tuple[str, ...] = ()
    origin: str = ""
    template: str = ""
    untestable: str = ""  # Why it has no case.
    cases: int = 0  # How many the suite has, run or not.
    mistakes: tuple[str, ...] = ()  # Of the mutants that its cases kill.


class Implementation(Record):
    name: str
    version: str = ""
    device: str = ""
    backend: str = ""  # The name of the SYCL platform.
    devices: int = 0  # How many that platform has.
    optimisation: str = ""  # The compiler's option, such as "-O0".
    opencl_platform: str = ""
    opencl_device: str = ""
    opencl_driver: str = ""

    @property
    def is_optimised(self) -> bool:
        return self.optimisation not in ("", "-O0")


class Suite(Record):
    version: str = ""
    digest: str = ""  # Of the templates and support code: equal digests mean equal cases.
    specifications: dict[str, str] = {}  # The revision of each.


class Shard(Record):
    index: int  # From 1.
    count: int

    @model_validator(mode="after")
    def _is_one_of_them(self) -> Self:
        if not 1 <= self.index <= self.count:
            raise ValueError(f"there is no shard {self.index} of {self.count}")
        return self


class Run(Record):
    started: str = ""  # ISO 8601, in UTC.
    seconds: float = 0
    selection: tuple[str, ...] = ()  # Empty where every case was asked for.
    shard: Shard | None = None
    interrupted: bool = False
    partial: bool = False  # Interrupted, one shard of several, or only some of the cases.
    personality: str = ""
    repeat: int = 1
    gate: str = ""  # The kind that held commands back.
    program: str = "sycl-litmus"  # How the suite was called, as the shell takes it.
    options: str = ""  # Those that chose the implementation, likewise.


class Note(Record):
    """A probe's finding, or a failure in a batch that load or a broken neighbour explains."""

    id: str
    verdict: Verdict
    message: str = ""


class Incident(Record):
    """Something that went wrong, and that no case's verdict shows."""

    id: str = ""  # The case or probe. Empty where no single one brings it about.
    among: tuple[str, ...] = ()  # Without an id: the cases that the process ran.
    symptom: str
    alone: bool = False  # It also showed with the case in a process of its own.
    output: str = ""
    expected: bool = False
    reason: str = ""
    link: str = ""
    expectation: str = ""


class Results(Record):
    format: Literal[1]
    implementation: Implementation
    suite: Suite = Suite()
    run: Run = Run()
    rules: tuple[RuleRecord, ...] = ()
    cases: tuple[CaseResult, ...]
    probes: tuple[Note, ...] = ()
    unattributed: tuple[Note, ...] = ()
    incidents: tuple[Incident, ...] = ()
    excluded: tuple[str, ...] = ()  # Cases that were kept from running, or need one that was.

    @property
    def unexpected_cases(self) -> list[CaseResult]:
        return [case for case in self.cases if case.unexpected]

    @property
    def unexpected_incidents(self) -> list[Incident]:
        return [incident for incident in self.incidents if not incident.expected]

    @model_validator(mode="after")
    def _one_verdict_a_case(self) -> Self:
        for case, count in Counter(case.id for case in self.cases).most_common(1):
            if count > 1:
                raise ValueError(f"the case {case!r} appears {count} times")
        return self
