"""Copies support headers, and those that they include, into one piece of text."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from sycl_litmus_common.documents import read_text

_INCLUDE = re.compile(r"#include <(.*)>")
_NAMESPACE = re.compile(r"namespace ([\w:]+) \{|\}  // namespace [\w:]+")
_COMMENT = re.compile(r'//.*|"(?:\\.|[^"\\\n])*"')
# Each has many names, so its plain twin only lists the headers of those.
_COLLECTIONS = ("litmus/verdict.hpp", "litmus/control.hpp")


class Support:
    """A header in the folder `overlay` takes the place of the suite's own."""

    def __init__(self, root: Path, overlay: str, *, is_dense: bool) -> None:
        support = root / "tests/support"
        self._folders = (support / overlay, support)
        self._is_dense = is_dense
        self.taken: set[str] = set()
        self.preamble: list[str] = []  # The #define and #include lines for others' headers.
        self._lines: list[tuple[str, str]] = []  # Each with its namespace.

    def add(self, header: str) -> None:
        if header in self.taken or (self._is_dense and header in _COLLECTIONS):
            return
        self.taken.add(header)
        if not header.startswith("litmus/"):
            self.preamble.append(f"#include <{header}>")
            return
        includes, lines = _parts(self._path(header))
        for line in includes:
            if included := _INCLUDE.match(line):
                self.add(included[1])
            else:
                self.preamble.append(line)
        self.add_named_in("\n".join(text for _, text in lines), but=header)
        self._lines += [
            (namespace, text) for namespace, text in lines if text or not self._is_dense
        ]

    def add_named_in(self, code: str, but: str = "") -> None:
        """Adds the parts of the collections that `code` uses."""
        words = set(re.findall(r"(?<![.>\w])\w+", _COMMENT.sub("", code)))
        for collection in _COLLECTIONS if self._is_dense else ():
            for header in _INCLUDE.findall(read_text(self._path(collection))):
                if Path(header).stem in words and header != but:
                    self.add(header)

    def lines(self) -> list[str]:
        found = []
        for namespace, group in groupby(self._lines, key=lambda line: line[0]):
            texts = [text for _, text in group]
            if namespace:
                texts = [f"namespace {namespace} {{", *texts, f"}}  // namespace {namespace}"]
            found += texts
        return found

    def _path(self, header: str) -> Path:
        return next(folder / header for folder in self._folders if (folder / header).is_file())


@cache
def _parts(path: Path) -> tuple[Sequence[str], Sequence[tuple[str, str]]]:
    """The directives at the top of a header, and its other lines."""
    text = re.sub(r" *// NOLINT.*", "", read_text(path).partition("#pragma once\n")[2])
    top = re.match(r"(?:(?:#include .*|#define CL_.*|//.*)?\n)*", text)
    assert top
    lines: list[tuple[str, str]] = []
    namespaces: list[str] = []
    for line in text[top.end() :].splitlines():
        if not (bracket := _NAMESPACE.fullmatch(line)):
            lines.append(("::".join(namespaces), line))
        elif bracket[1]:
            namespaces.append(bracket[1])
        else:
            namespaces.pop()
    return [line for line in top[0].splitlines() if line.startswith("#")], lines
