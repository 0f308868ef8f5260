"""What a build left for a run, which may happen on another machine."""

import hashlib
from pathlib import Path

from pydantic import BaseModel

import sycl_litmus_gen
from sycl_litmus.system.files import write_atomically
from sycl_litmus_common.documents import MIB, read_text
from sycl_litmus_common.errors import UsageError

_ADVICE = "run with --build-only first, and bring its build folder"


class Manifest(BaseModel):
    suite_digest: str
    recipe: dict[str, str] = {}  # The profile's.
    version: str = ""
    compile_line: str = ""  # For a reproducer, where only CMake knows it.
    optimisation: str = ""
    gates: list[str] = []  # The kinds that the programs have.
    programs: dict[str, str] = {}  # The file in bin/ that holds each case.
    errors: dict[str, str] = {}

    def save(self, folder: Path) -> None:
        write_atomically(folder / "manifest.json", self.model_dump_json())


def load_manifest(folder: Path, wanted: Manifest) -> Manifest:
    """Refuses one of another suite or profile than `wanted` has."""
    path = folder / "manifest.json"
    if not path.exists():
        raise UsageError(f"--no-build found no finished build in {folder}: {_ADVICE}")
    try:
        found = Manifest.model_validate_json(read_text(path, 64 * MIB))
    except ValueError as error:
        raise UsageError(f"{path} is damaged: {_ADVICE}") from error
    if found.suite_digest != wanted.suite_digest:
        raise UsageError(f"{folder} was built from another version of the cases: {_ADVICE}")
    if keys := [key for key, part in wanted.recipe.items() if found.recipe.get(key, part) != part]:
        problem = f"was built from a profile that differs in {', '.join(sorted(keys))}"
        raise UsageError(f"{folder} {problem}: {_ADVICE}")
    return found


def forget_manifest(folder: Path) -> None:
    (folder / "manifest.json").unlink(missing_ok=True)


def suite_digest(root: Path) -> str:
    """Of everything that decides which cases there are, and what they do."""
    digest = hashlib.sha256()
    generator = Path(sycl_litmus_gen.__file__).parent
    for folder in (root / "tests/conformance", root / "tests/support", generator):
        for path in sorted(folder.rglob("[!.]*")):
            if path.suffix in (".j2", ".toml", ".txt", ".hpp", ".cpp", ".py"):
                digest.update(f"\0{path.relative_to(folder)}\0".encode() + path.read_bytes())
    return digest.hexdigest()[:16]
