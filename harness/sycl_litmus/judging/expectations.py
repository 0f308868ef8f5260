"""Reads an expectations file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, model_validator

from sycl_litmus.judging import versions
from sycl_litmus.judging.migration import Migration
from sycl_litmus.planning.selection import matches
from sycl_litmus.planning.selectors import selector
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.symptoms import Kind, fits, kind_of
from sycl_litmus.results.verdicts import BREAKS, RIGHT, Verdict
from sycl_litmus.system import secrets
from sycl_litmus.system.paths import short_path
from sycl_litmus_common.documents import Document, line_of, parse_toml, read_text, validate
from sycl_litmus_common.errors import SourceError, unknown
from sycl_litmus_gen.ids import qualified
from sycl_litmus_gen.model import Case, Catalogue

# An entry names a finding of `explore` by a glob of its id, which starts with this.
FINDING_PREFIX = "explore"
_ENTRY_HEADER = re.compile(r"\s*\[\[(?!\s*tried)")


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


class Conditions(Document):
    version: Annotated[str, AfterValidator(versions.checked_range)] = ""
    backend: str = ""
    device: str = ""
    devices: PositiveInt | None = None
    optimised: bool | None = None

    @property
    def conditions(self) -> dict[str, object]:
        stated = self.model_dump(include=set(Conditions.model_fields))
        return {key: value for key, value in stated.items() if value not in ("", None)}

    def applies_to(self, implementation: Implementation) -> bool:
        return (
            versions.is_within(implementation.version, self.version)
            and self.backend.casefold() in implementation.backend.casefold()
            and self.device.casefold() in implementation.device.casefold()
            and self.devices in (None, implementation.devices)
            and self.optimised in (None, implementation.is_optimised)
        )


class Entry(Conditions):
    cases: Annotated[_Selectors, Field(min_length=1)]
    verdicts: Annotated[tuple[Verdict, ...], _OneOrMore] = ()
    symptoms: _Patterns = ()
    incidents: _Patterns = ()
    needs: _Selectors = ()
    reason: Annotated[str, Field(min_length=1)]
    link: str = ""

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if not self.verdicts and (self.symptoms or not self.incidents):
            raise ValueError("the key 'verdicts' is missing, or empty")
        return self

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
        return list(map(qualified, self.needs))

    @property
    def allows_a_race(self) -> bool:
        is_mixed = bool(RIGHT.intersection(self.verdicts)) and bool(
            BREAKS.intersection(self.verdicts)
        )
        return is_mixed or Verdict.FLAKY in self.verdicts or bool(self.incidents)

    def explains(self, symptom: str) -> bool:
        """Whether its reason is about this symptom."""
        return not self.symptoms or fits(symptom, self.symptoms)


class _File(Document):
    format: Literal[1, 2]
    extends: str | None = None
    tried: tuple[Conditions, ...] | None = None
    expect: tuple[Entry, ...] = ()


@dataclass(frozen=True, eq=False)
class Expectation:
    entry: Entry
    path: Path
    index: int
    line: int
    tried: tuple[Conditions, ...] | None = None  # Of its file.

    @cached_property
    def scopes(self) -> list[Conditions]:
        """It holds within any of these: what was tried, but for the keys that it has itself."""
        own = self.entry.model_dump(include=set(Conditions.model_fields), exclude_unset=True)
        tried = (Conditions(),) if self.tried is None else self.tried
        return [each.model_copy(update=own) for each in tried]

    def applies_to(self, implementation: Implementation) -> bool:
        return any(scope.applies_to(implementation) for scope in self.scopes)

    @cached_property
    def place(self) -> str:
        return f"{secrets.hidden(short_path(self.path))}:{self.line}"


def load_expectations(
    path: Path, catalogue: Catalogue, text: str | None = None
) -> list[Expectation]:
    """Those of the file that `path` extends come first."""
    found: list[Expectation] = []
    for place, content, file in _with_parents(path, text):
        lines = [n for n, line in enumerate(content.split("\n"), 1) if _ENTRY_HEADER.match(line)]
        if len(lines) != len(file.expect):
            lines = [line_of(content, "expect")] * len(file.expect)
        entries = _migrated(file.expect, catalogue) if file.format == 1 else file.expect
        found[:0] = [Expectation(e, place, n, lines[n], file.tried) for n, e in enumerate(entries)]
    return found


def untried(path: Path, implementation: Implementation) -> Iterator[str]:
    """Says so once, if the file or one that it extends was never tried on this implementation."""
    for place, _, file in _with_parents(path):
        if file.tried is not None and not any(t.applies_to(implementation) for t in file.tried):
            ran = f"{implementation.name} {implementation.version} on {implementation.backend}"
            others = (" on ".join(map(str, each.conditions.values())) for each in file.tried)
            only = f", only with {' and '.join(others)}" if file.tried else ""
            yield (
                f"{secrets.hidden(short_path(place))} was not tried with {ran}{only}. "
                "Record your own with --expected FILE --update-expected."
            )
            return


def _with_parents(path: Path, text: str | None = None) -> Iterator[tuple[Path, str, _File]]:
    seen = {path.resolve()}
    while True:
        text = read_text(path) if text is None else text
        file = validate(_File, parse_toml(path, text), path, text)
        yield path, text, file
        if file.extends is None:
            return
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
