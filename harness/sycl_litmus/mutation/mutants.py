"""Mutants as data: loading them, choosing some, and the source text that each gives."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import Field, field_validator

from sycl_litmus_common.documents import Document, line_of, parse_toml, read_text, validate
from sycl_litmus_common.errors import SourceError, UsageError, unknown


class Edit(Document):
    file: str  # Relative to impl/.
    old: Annotated[str, Field(min_length=1)]
    new: str

    @field_validator("file")
    @classmethod
    def _stays_inside(cls, file: str) -> str:
        path = PurePosixPath(file)
        if path.is_absolute() or ".." in path.parts:
            raise ValueError("must be a path inside impl/, relative to it")
        return str(path)


class Mutant(Document):
    id: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
    rule: str
    mistake: Annotated[str, Field(min_length=1)]
    synthetic: bool = False
    personality: str = "default"
    also_under: tuple[str, ...] = ()
    edit: Annotated[tuple[Edit, ...], Field(min_length=1)]

    @property
    def personalities(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.personality, *self.also_under)))

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(sorted({edit.file for edit in self.edit}))

    @property
    def edits_header(self) -> bool:
        return any(not file.endswith(".cpp") for file in self.files)


class _MutantFile(Document):
    mutant: tuple[Mutant, ...] = ()


class DoesNotApply(UsageError):
    """The source is no longer what an edit was written for."""


def load_mutants(root: Path) -> list[Mutant]:
    mutants: dict[str, Mutant] = {}
    for path in sorted((root / "tests/mutants").rglob("*.toml")):
        text = read_text(path)
        for position, mutant in enumerate(
            validate(_MutantFile, parse_toml(path, text), path, text).mutant
        ):
            if mutants.setdefault(mutant.id, mutant) is not mutant:
                line = line_of(text, "mutant", position, "id")
                raise SourceError(path, line, f"the mutant id {mutant.id!r} is already used")
    return list(mutants.values())


def mistakes_by_rule(root: Path) -> dict[str, tuple[str, ...]]:
    """What each rule's cases are held to catch. Builds nothing."""
    mistakes = defaultdict(list)
    for mutant in load_mutants(root):
        mistakes[mutant.rule].append(mutant.mistake + (" (synthetic)" if mutant.synthetic else ""))
    return {rule: tuple(dict.fromkeys(texts)) for rule, texts in mistakes.items()}


def select_mutants(mutants: Sequence[Mutant], globs: Sequence[str]) -> list[Mutant]:
    def matches(mutant: Mutant, glob: str) -> bool:
        return fnmatchcase(mutant.id, glob) or fnmatchcase(mutant.rule, glob)

    if not mutants:
        raise UsageError("there are no mutants in tests/mutants")
    for glob in globs:
        if not any(matches(mutant, glob) for mutant in mutants):
            names = {name for mutant in mutants for name in (mutant.id, mutant.rule)}
            raise UsageError(unknown("mutant, or rule with a mutant,", glob, names))
    return [m for m in mutants if not globs or any(matches(m, glob) for glob in globs)]


def sample(mutants: Sequence[Mutant], size: int) -> list[Mutant]:
    """Always the same ones; adding a mutant replaces at most one of them."""
    return sorted(mutants, key=lambda mutant: hashlib.sha256(mutant.id.encode()).digest())[:size]


def mutated_sources(mutant: Mutant, implementation: Path) -> dict[str, str]:
    """The new text of each file that the mutant edits."""
    sources = {}
    for file in mutant.files:
        if not (implementation / file).is_file():
            raise DoesNotApply(f"it no longer applies: there is no {file}")
        sources[file] = read_text(implementation / file)
    for edit in mutant.edit:
        if (count := sources[edit.file].count(edit.old)) != 1:
            raise DoesNotApply(f"it no longer applies: {edit.file} has {edit.old!r} {count} times")
        if edit.old == edit.new:
            raise DoesNotApply(f"its edit of {edit.file} changes nothing")
        sources[edit.file] = sources[edit.file].replace(edit.old, edit.new)
    return sources
