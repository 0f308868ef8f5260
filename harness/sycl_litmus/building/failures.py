"""Remembers the programs that did not compile, as Ninja remembers those that did."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel

from sycl_litmus.system.files import write_atomically


class _Record(BaseModel):
    compiled: set[str] = set()  # The APIs that some program has been built with.
    diagnostics: dict[str, tuple[str, str]] = {}  # By program, with the digest of its inputs.


class KnownFailures:
    """Lives in the build tree, and so goes with it when the implementation changes.

    The inputs of a failed compile are not known. So one counts only beside a success that has read
    the same API's headers, and only for one `edition` of the files that people edit.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._record = _Record.model_validate_json(path.read_bytes() if path.exists() else "{}")
        self._has_news = False

    def recall(self, name: str, text: str, edition: str) -> str | None:
        earlier, diagnostics = self._record.diagnostics.get(name, ("", ""))
        return diagnostics if earlier and earlier == _digest(text, edition) else None

    def note_successes(self, apis: Iterable[str]) -> None:
        new = set(apis) - self._record.compiled
        self._record.compiled |= new
        self._has_news |= bool(new)

    def note_failure(self, name: str, api: str, text: str, edition: str, diagnostics: str) -> None:
        if api in self._record.compiled:
            self._record.diagnostics[name] = _digest(text, edition), diagnostics
            self._has_news = True

    def save(self) -> None:
        if self._has_news:
            write_atomically(self._path, self._record.model_dump_json())
        self._has_news = False


def _digest(text: str, edition: str) -> str:
    return hashlib.sha256((edition + text).encode()).hexdigest()
