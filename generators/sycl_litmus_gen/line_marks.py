"""Remembers which template line each rendered line came from."""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

_MARK = re.compile("\x01([0-9]+)\x02")
_LEADING_MARKS = re.compile(r"(?:\s*\x01([0-9]+)\x02)+")


def _mark(line: int) -> str:
    return f"\x01{line}\x02"


class LineMarks(Extension):
    """Puts an invisible mark before the text of each line of a case's template."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        marking = (stream.name or "").endswith(".cpp.j2")
        for token in stream:
            if marking and token.type == "data":
                lines = enumerate(token.value.split("\n"), token.lineno)
                yield Token(token.lineno, "data", "\n".join(_mark(n) + text for n, text in lines))
                continue
            if marking and token.type == "variable_begin":
                yield Token(token.lineno, "data", _mark(token.lineno))
            yield token


def numbered_lines(marked: str) -> list[tuple[int, str]]:
    """Lines that a macro produced get the number of the line that called it."""
    lines, number = [], 1
    for line in marked.split("\n"):
        if leading := _LEADING_MARKS.match(line):
            number = int(leading[1])
        lines.append((number, _MARK.sub("", line).rstrip()))
    while lines and not lines[-1][1]:
        lines.pop()
    return lines
