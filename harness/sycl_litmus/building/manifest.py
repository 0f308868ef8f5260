"""What a build left for a run, which may happen on another machine."""

import hashlib
import re
import shutil
from pathlib import Path

from pydantic import BaseModel

from sycl_litmus.system import processes
from sycl_litmus.system.files import write_atomically
from sycl_litmus_common.documents import MIB, read_text
from sycl_litmus_common.errors import UsageError


class Manifest(BaseModel):
    suite_digest: str
    version: str = ""
    programs: dict[str, str] = {}  # The file in bin/ that holds each case.
    errors: dict[str, str] = {}

    def save(self, folder: Path) -> None:
        write_atomically(folder / "manifest.json", self.model_dump_json())


def load_manifest(folder: Path, digest: str) -> Manifest:
    path = folder / "manifest.json"
    advice = "run with --build-only first, and bring its build folder"
    if not path.exists():
        raise UsageError(f"--no-build found no finished build in {folder}: {advice}")
    try:
        manifest = Manifest.model_validate_json(read_text(path, 64 * MIB))
    except ValueError as error:
        raise UsageError(f"{path} is damaged: {advice}") from error
    if manifest.suite_digest != digest:
        raise UsageError(f"{folder} was built from another version of the cases: {advice}")
    return manifest


def forget_manifest(folder: Path) -> None:
    (folder / "manifest.json").unlink(missing_ok=True)


def suite_digest(root: Path) -> str:
    digest = hashlib.sha256()
    for part in ("conformance", "support"):
        for path in sorted((root / "tests" / part).rglob("*")):
            if path.suffix in (".j2", ".toml", ".hpp", ".cpp"):
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def add_libraries(folder: Path, program: str) -> None:
    """Copies Catch2 and the C++ library in: a machine without a compiler may lack them."""
    linked = processes.run(["ldd", folder / "bin" / program]).output
    (folder / "lib").mkdir(exist_ok=True)
    for name, path in re.findall(r"(lib(?:Catch2|stdc\+\+|gcc_s)\S*) => (/.*) \(0x", linked):
        if Path(path).resolve() != folder / "lib" / name:
            shutil.copy(path, folder / "lib" / name)
