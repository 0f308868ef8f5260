"""Remembers the programs that did not compile, as Ninja remembers those that did."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel

from sycl_litmus.building.staleness import stamp
from sycl_litmus.system.files import write_atomically


class _Record(BaseModel):
    compiled: set[str] = set()  # The APIs that some program has been built with.
    diagnostics: dict[str, tuple[str, str]] = {}  # By program, with the digest of its inputs.


class KnownFailures:
    """Lives in the build tree, and so goes with it when the implementation changes.

    The inputs of a failed compile are not known. So one counts only beside a success that has read
    the same API's headers, and only until any of the `editable` files changes.
    """

    def __init__(self, path: Path, editable: Iterable[str]) -> None:
        self._path = path
        self._record = _Record.model_validate_json(path.read_bytes() if path.exists() else "{}")
        self._stamps = repr([(each, stamp(each)) for each in sorted(editable)])

    def recall(self, name: str, digest: str) -> str | None:
        earlier, diagnostics = self._record.diagnostics.get(name, ("", ""))
        return diagnostics if earlier == digest else None

    def digest(self, text: str) -> str:
        return hashlib.sha256((self._stamps + text).encode()).hexdigest()

    def note_success(self, api: str) -> None:
        self._record.compiled.add(api)

    def note_failure(self, name: str, api: str, digest: str, diagnostics: str) -> None:
        if api in self._record.compiled:
            self._record.diagnostics[name] = digest, diagnostics

    def save(self) -> None:
        write_atomically(self._path, self._record.model_dump_json())
