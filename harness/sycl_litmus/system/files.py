"""Writing files so that a reader, or a second run, never sees half of one."""

import os
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sycl_litmus.system.host import is_linux
from sycl_litmus_common.errors import UsageError


def make_folder(folder: Path) -> None:
    """Fails now, rather than after a long run, if nothing can be written there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise UsageError(f"cannot write to {folder}: {cause}") from error


def write_atomically(path: Path, text: str) -> None:
    target = path.resolve()  # A link keeps pointing at the file.
    draft = target.with_name(f".{target.name}.{uuid.uuid4().hex}")
    try:
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def write_if_changed(path: Path, text: str) -> None:
    """Leaves the file's time alone where it can, so that nothing is rebuilt for it."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        write_atomically(path, text)


def previous(path: Path) -> Path:
    return path.with_name(f"previous-{path.name}")


def set_aside(path: Path) -> None:
    """Keeps an earlier command's result, under a name that cannot pass for this one's."""
    if path.is_file():
        path.replace(previous(path))


def replace_result(path: Path, text: str) -> None:
    """The counterpart of set_aside(), once there is a new result."""
    write_atomically(path, text)
    previous(path).unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Takes turns with other runs, without leaving a lock file among the user's."""
    if not is_linux():  # Elsewhere there are no runs.
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
