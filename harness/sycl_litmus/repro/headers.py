"""Flattens support headers, and those that they include, into one list of declarations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sycl_litmus.repro.declarations import Declaration, split
from sycl_litmus_common.documents import read_text

_HERE = Path(__file__).parent
_STANDALONE = {"report.hpp": _HERE / "report.hpp", "checks.hpp": _HERE / "checks.hpp"}


@dataclass(frozen=True)
class Placed:
    declaration: Declaration
    namespace: str
    conditions: tuple[str, ...]  # The #if lines around it.

    @property
    def is_preamble(self) -> bool:
        """An #include, or a macro that configures one."""
        return bool(re.match(r"#include|#define \w+ ", self.declaration.code))


@cache
def flattened(includes: tuple[str, ...], support: Path) -> list[Placed]:
    seen: set[str] = set()

    def included(header: str, conditions: tuple[str, ...]) -> Iterator[Placed]:
        if header in seen or header.startswith("catch2/"):
            return
        seen.add(header)
        if header not in _STANDALONE and not header.startswith("litmus/"):
            yield Placed(Declaration(f"#include <{header}>\n"), "", conditions)
            return
        namespaces: list[str] = []
        for declaration in _declarations(_STANDALONE.get(header, support / header)):
            code = declaration.code
            is_replaced = declaration.name == "report" and header == "litmus/verdict.hpp"
            if found := re.search(r'^#include [<"](.*)[>"]', declaration.text, re.MULTILINE):
                yield from included(found[1], conditions)
            elif code.startswith("#if"):
                conditions = (*conditions, code)
            elif code == "#endif":
                conditions = conditions[:-1]
            elif found := re.fullmatch(r"namespace ([\w:]+) \{", code):
                namespaces.append(found[1])
            elif code == "}":
                namespaces.pop()
            elif code != "#pragma once" and not is_replaced:
                yield Placed(declaration, "::".join(namespaces), conditions)

    return [placed for header in (*_STANDALONE, *includes) for placed in included(header, ())]


@cache
def _declarations(path: Path) -> list[Declaration]:
    return list(split(re.sub(r" *// NOLINT.*", "", read_text(path))))
