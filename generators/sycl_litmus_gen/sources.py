"""Reads the parts of a suite's files, with errors that name their line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus_common.documents import Model, line_of, parse_toml, read_text, validate
from sycl_litmus_common.errors import SourceError

_HEADER = re.compile(r"^\{#(\n.*?)^#\}\n?", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Toml:
    """Blank lines stand for what comes before it in its file."""

    path: Path
    text: str

    def parsed(self, model: type[Model]) -> Model:
        return validate(model, parse_toml(self.path, self.text), self.path, self.text)

    def error(self, problem: str, *keys: str | int) -> SourceError:
        first_line = len(self.text) - len(self.text.lstrip("\n"))
        return SourceError(self.path, max(line_of(self.text, *keys), first_line), problem)

    @contextmanager
    def blaming(self, *keys: str | int) -> Iterator[None]:
        """Reports a ValueError at the line where `keys` is written."""
        try:
            yield
        except ValueError as error:
            raise self.error(str(error), *keys) from error


@dataclass(frozen=True)
class Section:
    """A template is one or more of these: TOML between `{#` and `#}`, then a body."""

    header: Toml
    body: str
    line: int  # Of the body.


def toml_file(path: Path) -> Toml:
    return Toml(path, read_text(path))


def sections_of(path: Path) -> list[Section]:
    text = read_text(path)
    headers = list(_HEADER.finditer(text))
    if not headers or headers[0].start():
        raise SourceError(path, 1, "a template starts with its metadata, between '{#' and '#}'")
    ends = [*(header.start() for header in headers[1:]), len(text)]
    return [
        Section(
            Toml(path, "\n" * text.count("\n", 0, header.start()) + header[1]),
            text[header.end() : end].rstrip(),
            text.count("\n", 0, header.end()) + 1,
        )
        for header, end in zip(headers, ends, strict=True)
    ]
