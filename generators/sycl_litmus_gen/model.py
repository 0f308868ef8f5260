"""The catalogue's parts: families of rules, probes, their scenes, and the cases of those."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sycl_litmus_gen.axes import Axis, Value
from sycl_litmus_gen.metadata import Api, Combination, RuleMetadata, SceneMetadata
from sycl_litmus_gen.sources import Section
from sycl_litmus_gen.vocabulary import Vocabulary

PROBE_PREFIX = "probe."
# Every case needs a device; these probes find one and say what it is.
DEVICE_PROBES: Mapping[Api, str] = {"sycl": "probe.device", "opencl": "probe.opencl-device"}


@dataclass(frozen=True, eq=False)
class Template:
    id: str  # Of its rule or probe.
    root: Path
    path: Path
    statement: str
    api: Api
    needs: tuple[str, ...] = ()
    macro: str | None = None
    is_only_compiled: bool = False
    used_as: str | None = None
    suspects: tuple[str, ...] = ()

    @cached_property
    def name(self) -> str:
        """The path from the suite's root, as people see it in messages."""
        return self.path.relative_to(self.root).as_posix()


@dataclass(frozen=True, eq=False)
class Scene:
    """One straight-line body of a template."""

    template: Template
    section: Section
    metadata: SceneMetadata
    vocabulary: Vocabulary
    varied: Mapping[str, Axis]
    fixed: Mapping[str, Value]  # Picked, or used at its default.
    combinations: tuple[Combination, ...]  # Those that can arise, by their varied axes alone.

    @property
    def name(self) -> str:
        return self.metadata.scene


@dataclass(frozen=True, eq=False)
class Case:
    """One variant of a rule or of a probe."""

    id: str
    scene: Scene
    values: Mapping[str, Value]  # Of the varied and the fixed axes.
    stated_needs: tuple["Case", ...]  # Probes and other rules' cases.
    implied_needs: Callable[["Case"], Iterable["Case"]]  # Slow, since it reads the case's code.
    macros: tuple[str, ...]  # Its own, and those of what it needs.
    configuration: str | None
    suspects: tuple["Case", ...] = ()  # Where this probe fails, a broken one of these is the cause.

    def __repr__(self) -> str:
        """The usual one would spell out each need once for every path that leads to it."""
        return f"Case({self.id!r})"

    @cached_property
    def prerequisites(self) -> tuple["Case", ...]:
        """All that it needs, each after what that one needs."""
        direct = (*self.stated_needs[:1], *self.implied_needs(self), *self.stated_needs[1:])
        return tuple(dict.fromkeys(each for need in direct for each in (*need.prerequisites, need)))

    @cached_property
    def needs(self) -> tuple[str, ...]:
        return tuple(case.id for case in self.prerequisites)

    @cached_property
    def forerunners(self) -> tuple["Case", ...]:
        """What it needs, and what may explain why that is lacking."""
        suspects = (each for need in self.prerequisites for each in need.suspects)
        further = (each for suspect in suspects for each in (*suspect.prerequisites, suspect))
        return tuple(dict.fromkeys((*self.prerequisites, *further)))

    @property
    def template(self) -> Template:
        return self.scene.template

    @property
    def rule_id(self) -> str:
        return self.scene.template.id

    @property
    def only_header(self) -> str | None:
        """What it includes in place of <sycl/sycl.hpp>. Such a case has a program of its own."""
        named = (value.attributes.get("only_header") for value in self.values.values())
        return next(filter(None, named), None)

    @property
    def guards(self) -> tuple[str, ...]:
        """Its body is compiled only where these macros are defined. A lone header that lacks its
        macro is at fault, and the probe of the macro says whether that counts."""
        return () if self.only_header else self.macros

    @property
    def is_probe(self) -> bool:
        return self.id.startswith(PROBE_PREFIX)

    @cached_property
    def is_early_probe(self) -> bool:
        """It needs no rule, so it runs before any is built."""
        return self.is_probe and all(need.is_probe for need in self.prerequisites)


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
    cases: tuple[Case, ...]  # The default set.

    @property
    def id(self) -> str:
        return self.metadata.rule


@dataclass(frozen=True)
class Catalogue:
    root: Path
    vocabulary: Vocabulary
    rules: Mapping[str, Rule]
    probes: Mapping[str, Case]
    # Any valid combination, of a rule or of a probe. A ValueError says what is wrong with an id.
    case: Callable[[str], Case]

    @cached_property
    def cases(self) -> list[Case]:
        return [case for rule in self.rules.values() for case in rule.cases]

    def rule_of(self, case: Case) -> Rule:
        return self.rules[case.rule_id]
