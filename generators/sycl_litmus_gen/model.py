"""The catalogue's parts: families of rules, probes, and the cases they expand to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sycl_litmus_gen.axes import Value
from sycl_litmus_gen.metadata import Api, RuleMetadata

PROBE_PREFIX = "probe."
# Every case needs a device; these probes find one and say what it is.
DEVICE_PROBES: Mapping[Api, str] = {"sycl": "probe.device", "opencl": "probe.opencl-device"}


@dataclass(frozen=True)
class Template:
    path: Path
    name: str  # The path from the suite's root, as people see it in messages.
    text: str
    statement: str
    api: Api


@dataclass(frozen=True, eq=False)
class Case:
    """One variant of a rule or of a probe."""

    id: str
    template: Template
    values: Mapping[str, Value]
    needs: tuple[str, ...]  # Ids of probes, those they need in turn first.
    include: tuple[str, ...]
    macros: tuple[str, ...]  # The body is compiled only where these are defined.
    configuration: str | None

    @property
    def rule_id(self) -> str:
        return self.id.partition("/")[0]


@dataclass(frozen=True)
class Family:
    name: str
    title: str
    api: Api


@dataclass(frozen=True, eq=False)
class Rule:
    metadata: RuleMetadata
    family: Family
    template: Template
    cases: tuple[Case, ...]

    @property
    def id(self) -> str:
        return self.metadata.rule


@dataclass(frozen=True)
class Catalogue:
    root: Path
    rules: Mapping[str, Rule]
    probes: Mapping[str, Case]

    @cached_property
    def cases(self) -> list[Case]:
        return [case for rule in self.rules.values() for case in rule.cases]

    @cached_property
    def _by_id(self) -> dict[str, Case]:
        return {case.id: case for case in self.cases} | dict(self.probes)

    def case(self, name: str) -> Case:
        """Of a rule or of a probe."""
        return self._by_id[name]

    def rule_of(self, case: Case) -> Rule:
        return self.rules[case.rule_id]
