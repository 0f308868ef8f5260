"""Puts finished reports into their folder."""

from collections.abc import Mapping
from pathlib import Path

from sycl_litmus.files import write_atomically
from sycl_litmus_gen.errors import UsageError


def write_files(files: Mapping[str, str], out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name in files:
            if (out / name).is_dir():
                raise UsageError(f"cannot write {out / name}: a folder has that name")
        for name, text in files.items():
            write_atomically(out / name, text)
    except OSError as error:
        raise UsageError(f"cannot write to the folder {out}: {error.strerror}") from error
