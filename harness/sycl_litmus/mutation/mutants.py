"""Mutants as data: loading them, choosing some, and the source text that each gives."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, Field

from sycl_litmus_common.documents import Document, parse_toml, read_text, read_toml, validate
from sycl_litmus_common.errors import SourceError, UsageError, unknown

ANCHORS_FILE = Path("tests/mutants/anchors.toml")


def _inside_implementation(file: str) -> str:
    path = PurePosixPath(file)
    if path.is_absolute() or ".." in path.parts:
        raise ValueError("must be a path inside impl/, relative to it")
    return str(path)


def _delimited(header: str) -> str:
    if not re.fullmatch(r"<[\w./+-]+>|[\w./+-]+", header):
        raise ValueError("must name a header, such as '<map>' or 'state.hpp'")
    return header if header.startswith("<") else f'"{header}"'


_File = Annotated[str, AfterValidator(_inside_implementation)]
_Name = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
_Text = Annotated[str, Field(min_length=1)]


class Anchor(Document):
    """A place in the source. Those that mutants share have a name, in `ANCHORS_FILE`."""

    file: _File
    text: _Text


class Edit(Document):
    """A replacement, which is what every way of writing an edit comes down to."""

    file: _File
    old: _Text
    new: str
    include: tuple[str, ...] = ()  # With their brackets or quotes.
    anchor: str | None = None


class _WrittenEdit(Document):
    at: str | None = None
    file: _File | None = None
    old: _Text | None = None
    new: str | None = None
    before: _Text | None = None
    after: _Text | None = None
    include: tuple[Annotated[str, AfterValidator(_delimited)], ...] = ()

    def resolved(self, anchors: Mapping[str, Anchor]) -> Edit:
        place = self._place(anchors)
        new = self._replacement(place.text)
        return Edit(file=place.file, old=place.text, new=new, include=self.include, anchor=self.at)

    def _place(self, anchors: Mapping[str, Anchor]) -> Anchor:
        if self.at is None:
            if self.file is None or self.old is None:
                raise ValueError("an edit needs 'at', or both 'file' and 'old'")
            return Anchor(file=self.file, text=self.old)
        if self.file is not None or self.old is not None:
            raise ValueError("'at' gives the place, so the edit cannot have 'file' or 'old'")
        if self.at not in anchors:
            raise ValueError(f"{unknown('anchor', self.at, anchors)} (see {ANCHORS_FILE})")
        return anchors[self.at]

    def _replacement(self, old: str) -> str:
        inserts = self.before or self.after
        if self.new is None:
            if not inserts:
                raise ValueError("an edit needs 'new', 'before' or 'after'")
            # Line breaks keep a comment or a directive from swallowing its neighbour.
            return "\n".join(filter(None, (self.before, old, self.after)))
        if inserts:
            raise ValueError("'new' replaces the text, so the edit cannot have 'before' or 'after'")
        return self.new


class _Description(Document):
    id: _Name
    rule: str
    mistake: _Text
    synthetic: bool = False
    personality: str = "default"
    also_under: tuple[str, ...] = ()


class _WrittenMutant(_Description):
    edit: Annotated[tuple[_WrittenEdit, ...], Field(min_length=1)]


class Mutant(_Description):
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
    mutant: tuple[_WrittenMutant, ...] = ()


class _AnchorFile(Document):
    anchor: dict[_Name, Anchor] = {}


class DoesNotApply(UsageError):
    """The source is no longer what an edit was written for."""


def load_anchors(root: Path) -> dict[str, Anchor]:
    path = root / ANCHORS_FILE
    return read_toml(_AnchorFile, path).anchor if path.exists() else {}


def load_mutants(root: Path) -> list[Mutant]:
    anchors = load_anchors(root)
    mutants: dict[str, Mutant] = {}
    for path in sorted(set((root / "tests/mutants").rglob("*.toml")) - {root / ANCHORS_FILE}):
        text = read_text(path)
        for position, written in enumerate(
            validate(_MutantFile, parse_toml(path, text), path, text).mutant
        ):
            if written.id in mutants:
                line = _line_in_mutant(text, position, "id")
                raise SourceError(path, line, f"the mutant id {written.id!r} is already used")
            edits = []
            for index, edit in enumerate(written.edit):
                try:
                    edits.append(edit.resolved(anchors))
                except ValueError as error:
                    line = _line_in_mutant(text, position, "[[mutant.edit]]", index)
                    raise SourceError(path, line, f"{written.id}: {error}") from error
            mutants[written.id] = Mutant(**written.model_dump(exclude={"edit"}), edit=tuple(edits))
    return list(mutants.values())


def _line_in_mutant(toml: str, position: int, start: str, index: int = 0) -> int | None:
    """The `index`th line of a mutant to begin with `start`, or else the mutant's first line.

    `line_of` cannot follow nested arrays of tables: it takes each edit for another mutant.
    """
    mutants: list[list[int]] = []
    for number, line in enumerate(map(str.lstrip, toml.split("\n")), 1):
        if line.startswith("[[mutant]]"):
            mutants.append([number])
        elif mutants and line.startswith(start):
            mutants[-1].append(number)
    if position >= len(mutants):  # They are written as inline tables.
        return None
    first, *matching = mutants[position]
    return matching[index] if index < len(matching) else first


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
            text = repr(edit.old) + (f" (the anchor {edit.anchor!r})" if edit.anchor else "")
            raise DoesNotApply(f"it no longer applies: {edit.file} has {text} {count} times")
        if edit.old == edit.new:
            raise DoesNotApply(f"its edit of {edit.file} changes nothing")
        includes = "".join(f"#include {header}\n" for header in edit.include)
        sources[edit.file] = includes + sources[edit.file].replace(edit.old, edit.new)
    return sources
