"""Errors in what a user gave us, and the words to explain them."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class UsageError(Exception):
    """Wrong usage or set-up: one message, exit status 2."""


class SourceError(UsageError):
    """A mistake at a known place in a file."""

    def __init__(self, path: Path, line: int | None, problem: str) -> None:
        super().__init__(f"{path}:{line}: {problem}" if line else f"{path}: {problem}")


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """Says that `name` is no known `kind`, and which one comes nearest."""
    names = {each.casefold(): each for each in valid}
    nearest = [names[each] for each in get_close_matches(name.casefold()[:200], names, 1, cutoff=0)]
    return f"unknown {kind} {name!r}" + (f"; the nearest is {nearest[0]!r}" if nearest else "")
