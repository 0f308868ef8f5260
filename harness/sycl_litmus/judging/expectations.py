"""Reads an expectations file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sycl_litmus.judging import versions
from sycl_litmus.judging.migration import Migration
from sycl_litmus.planning.selection import matches
from sycl_litmus.planning.selectors import selector
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.symptoms import Kind, fits, kind_of
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.system import secrets
from sycl_litmus.system.paths import short_path
from sycl_litmus_common.documents import Document, line_of, parse_toml, read_text, validate
from sycl_litmus_common.errors import SourceError, unknown
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue

# An entry names a finding of `explore` by a glob of its id, which starts with this.
FINDING_PREFIX = "explore"
CONDITIONS = ("version", "backend", "device")


def _checked_pattern(pattern: str) -> str:
    if kind_of(pattern) not in tuple(Kind):
        raise ValueError(unknown("kind of symptom", kind_of(pattern), map(str, Kind)))
    return pattern


def _checked_selector(text: str) -> str:
    if not text.startswith(f"{FINDING_PREFIX}/"):
        selector(text)
    return text


_OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Selectors = Annotated[tuple[Annotated[str, AfterValidator(_checked_selector)], ...], _OneOrMore]
_Patterns = Annotated[tuple[Annotated[str, AfterValidator(_checked_pattern)], ...], _OneOrMore]


class Entry(Document):
    cases: Annotated[_Selectors, Field(min_length=1)]
    verdicts: Annotated[tuple[Verdict, ...], _OneOrMore] = ()
    symptoms: _Patterns = ()
    incidents: _Patterns = ()
    needs: _Selectors = ()
    version: Annotated[str, AfterValidator(versions.checked_range)] = ""
    backend: str = ""
    device: str = ""
    reason: Annotated[str, Field(min_length=1)]
    link: str = ""

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if not self.verdicts and (self.symptoms or not self.incidents):
            raise ValueError("the key 'verdicts' is missing, or empty")
        return self

    @property
    def conditions(self) -> dict[str, str]:
        return {key: value for key in CONDITIONS if (value := getattr(self, key))}

    def covers(self, case: Case) -> bool:
        return matches(case, self.case_selectors) and (
            not self.needs or any(matches(need, self.need_selectors) for need in case.prerequisites)
        )

    @property
    def finding_globs(self) -> list[str]:
        return [each for each in self.cases if each.startswith(f"{FINDING_PREFIX}/")]

    @cached_property
    def case_selectors(self) -> list[str]:
        return [each for each in self.cases if each not in self.finding_globs]

    @cached_property
    def need_selectors(self) -> list[str]:
        """A name without a dot is a probe's."""
        return [each if "." in each else PROBE_PREFIX + each for each in self.needs]

    def applies_to(self, implementation: Implementation) -> bool:
        return (
            versions.is_within(implementation.version, self.version)
            and self.backend.casefold() in implementation.backend.casefold()
            and self.device.casefold() in implementation.device.casefold()
        )

    def explains(self, symptom: str) -> bool:
        """Whether its reason is about this symptom."""
        return not self.symptoms or fits(symptom, self.symptoms)


class _File(Document):
    format: Literal[1, 2]
    extends: str | None = None
    expect: tuple[Entry, ...] = ()


@dataclass(frozen=True, eq=False)
class Expectation:
    entry: Entry
    path: Path
    index: int
    line: int

    @cached_property
    def place(self) -> str:
        return f"{secrets.hidden(short_path(self.path))}:{self.line}"


def load_expectations(
    path: Path, catalogue: Catalogue, text: str | None = None
) -> list[Expectation]:
    """Those of the file that `path` extends come first."""
    found: list[Expectation] = []
    seen = {path.resolve()}
    while True:
        text = read_text(path) if text is None else text
        file = validate(_File, parse_toml(path, text), path, text)
        lines = [n for n, line in enumerate(text.split("\n"), 1) if line.lstrip().startswith("[[")]
        if len(lines) != len(file.expect):
            lines = [line_of(text, "expect")] * len(file.expect)
        entries = tuple(_migrated(file.expect, catalogue)) if file.format == 1 else file.expect
        found[:0] = [Expectation(entry, path, n, lines[n]) for n, entry in enumerate(entries)]
        if file.extends is None:
            return found
        parent = path.parent / file.extends
        if parent.resolve() in seen:
            raise SourceError(path, line_of(text, "extends"), "the files extend each other")
        seen.add(parent.resolve())
        path, text = parent, None


def _migrated(entries: Sequence[Entry], catalogue: Catalogue) -> Iterator[Entry]:
    migration = Migration(catalogue)
    alike: dict[object, list[str]] = defaultdict(list)
    for entry in entries:
        alike[entry.verdicts, entry.reason] += entry.cases
    for entry in entries:
        same_fault = tuple(alike[entry.verdicts, entry.reason])
        cases = (new for glob in entry.cases for new in migration.cases(glob, same_fault))
        needs = (new for glob in entry.needs for new in migration.needs(glob))
        yield entry.model_copy(
            update={"cases": (*dict.fromkeys(cases),), "needs": (*dict.fromkeys(needs),)}
        )
