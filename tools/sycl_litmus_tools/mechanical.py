"""Edits that take no thought: drop a statement, or negate a condition.

It reads C++ as clang-format leaves it, and only roughly. An edit that does not compile is weeded
out by the compiler.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_NOT_CODE = re.compile(r'//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'|^#.*', re.M)
# Indented, after the end of another statement or the start of a block.
_STATEMENT_START = re.compile(r"(?<=[;{}])\s*\n +(?=[\w*+(:-])")
_KEPT = re.compile(r"(return|case|default|else|using|public|private|struct|class|template)\b")
_DECLARATION = re.compile(
    r"(?!(delete|throw)\b)(\w+ )*[\w:]+(<.*>)?[&*]* +[&*]*(\w+ *[=({;\[]|\[|operator)"
)
_CONDITION = re.compile(r"\b(?:if|while) \(")


@dataclass(frozen=True)
class Change:
    line: int
    start: int
    old: str
    new: str

    @property
    def kind(self) -> str:
        return "negate" if self.new else "drop"

    def applied_to(self, source: str) -> str:
        return source[: self.start] + self.new + source[self.start + len(self.old) :]


def changes(source: str) -> list[Change]:
    code = _NOT_CODE.sub(lambda found: re.sub(".", " ", found[0]), source)

    def change(start: int, end: int, form: str) -> Change:
        old = source[start:end]
        return Change(source.count("\n", 0, start) + 1, start, old, form.format(old))

    found = [change(start, end, "") for start, end in _statements(code)]
    found += [change(start, end, "!({})") for start, end in _conditions(code)]
    return sorted(found, key=lambda each: each.start)


def _statements(code: str) -> Iterator[tuple[int, int]]:
    for start in (found.end() for found in _STATEMENT_START.finditer(code)):
        end = _next_outside_brackets(code, start, ";{}")
        is_simple = code[end : end + 1] == ";"
        if is_simple and not _KEPT.match(code, start) and not _DECLARATION.match(code, start):
            yield start, end + 1


def _conditions(code: str) -> Iterator[tuple[int, int]]:
    for found in _CONDITION.finditer(code):
        start, end = found.end(), _next_outside_brackets(code, found.end(), ";)")
        if code[end : end + 1] == ";":  # The condition follows an init-statement.
            start, end = end + 2, _next_outside_brackets(code, end + 1, ")")
        if not _DECLARATION.match(code, start, end):
            yield start, end


def _next_outside_brackets(code: str, start: int, wanted: str) -> int:
    depth = 0
    for position in range(start, len(code)):
        character = code[position]
        # Only the brace of a block has a space before it.
        initialises = character == "{" and code[position - 1] != " "
        if depth == 0 and character in wanted and not initialises:
            return position
        depth += (character in "([{") - (character in ")]}")
    return len(code)
