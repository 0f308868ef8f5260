"""Notices the changes that Ninja misses: it sees only newer times, on files that it knows."""

import hashlib
import os
import re
import stat
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from pydantic import BaseModel

from sycl_litmus.system.files import write_atomically

_CODE = re.compile(r"[^.]+|[^.].*\.(h\w*|inc|inl|ipp|def|tcc|a|o|bc|cmake|so[.\d]*)")
_CHANGED_MEANWHILE = "?"


class _Record(BaseModel):
    identity: str
    saved_at: int = 0
    stamps: dict[str, str] = {}


class BuildState:
    """The inputs of the builds so far in one tree.

    An edit to a file that `is_source` is left to Ninja, provided that the file got a newer time.
    """

    def __init__(self, path: Path, identity: str, is_source: Callable[[str], bool]) -> None:
        self._path = path
        self._is_source = is_source
        self._record = _Record(identity=identity)

    @property
    def exists(self) -> bool:
        return self._path.exists()

    def resume(self) -> bool:
        """Whether the tree can be built on. If not, it must be deleted."""
        try:
            saved = _Record.model_validate_json(self._path.read_bytes())
        except (OSError, ValueError):
            return False
        changed = (path for path, earlier in saved.stamps.items() if stamp(path) != earlier)
        if saved.identity != self._record.identity or not all(
            self._is_source(path) and _is_newer_file(path, saved.saved_at) for path in changed
        ):
            return False
        self._record = saved
        return True

    def save(self, inputs: Iterable[str], build_began: int) -> None:
        stamps = self._record.stamps
        for path in {*inputs, *stamps}:
            # An older stamp stays: programs that were built from that file are still there.
            if path not in stamps or self._is_source(path):
                stamps[path] = stamp(path, unchanged_since=build_began)
        self._record.saved_at = time.time_ns()
        write_atomically(self._path, self._record.model_dump_json())


def stamp(path: str, unchanged_since: int | None = None) -> str:
    """Of a file, of the code in a folder, or of the absence of either."""
    try:
        status = Path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            with os.scandir(path) as entries:
                names = sorted(entry.name for entry in entries if _could_be_searched(entry))
            return hashlib.sha256(repr(names).encode()).hexdigest()[:16]
    except OSError:
        return ""
    # Installers keep a file's old modification time, but its change time moves. So it does when a
    # package manager links the same file elsewhere.
    if status.st_nlink > 1:
        return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ino}"
    if unchanged_since is not None and unchanged_since < status.st_ctime_ns <= time.time_ns():
        return _CHANGED_MEANWHILE
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def _could_be_searched(entry: os.DirEntry[str]) -> bool:
    return bool(_CODE.fullmatch(entry.name)) or (entry.is_dir() and entry.name[0] != ".")


def _is_newer_file(path: str, than: int) -> bool:
    file = Path(path)
    return file.is_file() and file.stat().st_mtime_ns > than
