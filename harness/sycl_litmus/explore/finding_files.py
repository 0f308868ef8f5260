"""The folder of findings, which also holds whatever the user has made of earlier ones."""

import hashlib
import itertools
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sycl_litmus.system.files import previous, write_atomically

RECORD = "explore.json"


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def replace_findings(out: Path, programs: Sequence[tuple[str, str]]) -> list[Path]:
    """Writes each (rule, text). Only files that the last search wrote, as it wrote them, go."""
    folder = out / "findings"
    written = set(_last_search(out))
    for path in folder.glob("*.cpp"):
        if path.is_file() and (path.name, digest_of(path.read_bytes())) in written:
            path.unlink()
    paths = []
    for rule, text in programs:
        names = (folder / f"{rule}-{number}.cpp" for number in itertools.count(1))
        paths.append(next(path for path in names if not path.exists()))
        write_atomically(paths[-1], text)
    return paths


def _last_search(out: Path) -> Iterator[tuple[str, str]]:
    for record in (out / RECORD, previous(out / RECORD)):
        # Without a record that says so, no file is known to be ours.
        with suppress(OSError, ValueError, KeyError, TypeError):
            for finding in json.loads(record.read_bytes())["findings"]:
                yield Path(finding["program"]).name, finding["sha256"]
