"""Reads an expectations file and finds the entry that covers a case."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from packaging.specifiers import SpecifierSet
from pydantic import AfterValidator, BeforeValidator, Field

from sycl_litmus.planning.selection import matches
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus_common.documents import Document, line_of, parse_toml, read_text, validate
from sycl_litmus_common.errors import SourceError
from sycl_litmus_gen.model import PROBE_PREFIX, Case

# The probes that each case needs, by its id.
Needs = Mapping[str, Sequence[str]]


def needs_of(cases: Iterable[Case]) -> Needs:
    return {case.id: [need.removeprefix(PROBE_PREFIX) for need in case.needs] for case in cases}


def _version_range(text: str) -> str:
    try:
        SpecifierSet(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a range such as '>=2025.1,<2026' or '==24.06'") from None
    return text


_OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Entry(Document):
    cases: Annotated[tuple[str, ...], _OneOrMore, Field(min_length=1)]
    verdicts: Annotated[tuple[Verdict, ...], _OneOrMore, Field(min_length=1)]
    reason: Annotated[str, Field(min_length=1)]
    link: str = ""
    needs: Annotated[tuple[str, ...], _OneOrMore] = ()
    version: Annotated[str, AfterValidator(_version_range)] = ""
    backend: str = ""
    device: str = ""

    def covers(self, case: str, needs: Sequence[str]) -> bool:
        is_needy = not self.needs or any(matches(need, self.needs) for need in needs)
        return is_needy and matches(case, self.cases)

    def applies_to(self, implementation: Implementation) -> bool:
        number = re.search(r"\d+(\.\d+)*", implementation.version)
        return (
            (not self.version or bool(number and number[0] in SpecifierSet(self.version)))
            and self.backend.casefold() in implementation.backend.casefold()
            and self.device.casefold() in implementation.device.casefold()
        )


class _File(Document):
    format: Literal[1]
    extends: str | None = None
    expect: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Expectation:
    entry: Entry
    path: Path
    index: int
    line: int


def load_expectations(path: Path, text: str | None = None) -> list[Expectation]:
    """Those of the file that `path` extends come first."""
    found: list[Expectation] = []
    seen = {path.resolve()}
    while True:
        text = read_text(path) if text is None else text
        file = validate(_File, parse_toml(path, text), path, text)
        lines = [n for n, line in enumerate(text.split("\n"), 1) if line.lstrip().startswith("[[")]
        if len(lines) != len(file.expect):
            lines = [line_of(text, "expect")] * len(file.expect)
        found[:0] = [Expectation(entry, path, n, lines[n]) for n, entry in enumerate(file.expect)]
        if file.extends is None:
            return found
        parent = path.parent / file.extends
        if parent.resolve() in seen:
            raise SourceError(path, line_of(text, "extends"), "the files extend each other")
        seen.add(parent.resolve())
        path, text = parent, None


def covering(
    expectations: Sequence[Expectation], implementation: Implementation, cases: Needs
) -> dict[str, Expectation]:
    """Where several entries cover a case, the last one counts."""
    return {
        case: expectation
        for expectation in expectations
        if expectation.entry.applies_to(implementation)
        for case, needs in cases.items()
        if expectation.entry.covers(case, needs)
    }
