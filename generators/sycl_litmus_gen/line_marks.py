"""Remembers which template line each rendered line came from."""

import re
from collections.abc import Iterator
from functools import cache

_MARK = re.compile("\x01([0-9]+)\x02")


@cache
def marked(body: str, first_line: int) -> str:
    """Puts an invisible mark before each line, and blank lines before all, for Jinja's errors."""
    lines = (f"\x01{number}\x02{text}" for number, text in enumerate(body.split("\n"), first_line))
    return "\n" * (first_line - 1) + "\n".join(lines)


def numbered_lines(rendered: str, body: str, first_line: int) -> Iterator[tuple[int, str]]:
    """A value of several lines is indented as its first. One of no text leaves no blank line."""
    written = body.split("\n")
    _, *parts = _MARK.split(rendered)
    for number, text in zip(map(int, parts[::2]), parts[1::2], strict=True):
        source = written[number - first_line]
        if not source:
            yield number, ""
        indent = source[: len(source) - len(source.lstrip())]
        lines = (line.rstrip() for line in text.removeprefix(indent).split("\n"))
        yield from ((number, indent + line) for line in lines if line)
