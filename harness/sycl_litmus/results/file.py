"""Reads a `results.json`, which may be packed with xz."""

import lzma
from pathlib import Path

from pydantic_core import from_json

from sycl_litmus.results.model import Results
from sycl_litmus.system.files import previous
from sycl_litmus_common.documents import MIB, read_text, validate
from sycl_litmus_common.errors import SourceError

SIZE_LIMIT = 64 * MIB


def results_path(file_or_folder: Path) -> Path:
    return file_or_folder / "results.json" if file_or_folder.is_dir() else file_or_folder


def load_results(path: Path) -> Results:
    if not path.exists() and previous(path).exists():
        raise SourceError(path, None, "it is missing: the last command there gave no results")
    try:
        data = from_json(_unpacked(path) if path.suffix == ".xz" else read_text(path, SIZE_LIMIT))
    except ValueError as error:
        problem = "truncated" if str(error).startswith("EOF") else "not valid JSON"
        raise SourceError(path, None, f"{problem}: {error}") from error
    match data:
        case {"format": int(number)} if number > 1:
            problem = f"format {number} is newer than this sycl-litmus reads (1): upgrade the suite"
            raise SourceError(path, None, problem)
        case dict():
            return validate(Results, data, path)
    raise SourceError(path, None, "not a results file: it holds no JSON object")


def _unpacked(path: Path) -> bytes:
    try:
        with lzma.open(path) as file:
            content = file.read(SIZE_LIMIT + 1)
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise SourceError(path, None, f"it cannot be unpacked: {error}") from error
    if len(content) > SIZE_LIMIT:
        raise SourceError(path, None, f"unpacked, it is larger than {SIZE_LIMIT // MIB} MiB")
    return content
