"""A profile says how to build and run a program with one implementation."""

import os
import re
import shlex
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from sycl_litmus.system.paths import PACKAGE, SUITE
from sycl_litmus_common.documents import Document, parse_toml, read_text, validate
from sycl_litmus_common.errors import SourceError, UsageError, unknown
from sycl_litmus_gen.metadata import Api

BUILT_IN = PACKAGE / "profiles"
_CMakeName = Annotated[str, Field(pattern=r"^[\w:.+-]+$")]


class CMakeUse(Document):
    package: _CMakeName | None = None
    subdirectory: str | None = None
    targets: tuple[_CMakeName, ...] = ()
    depends: tuple[_CMakeName, ...] = ()
    function: Annotated[str, Field(pattern=r"^\w+$")] | None = None
    variables: dict[_CMakeName, str] = {}


class Profile(Document):
    format: Literal[1] = 1
    name: Annotated[str, Field(min_length=1, max_length=100)]
    apis: Annotated[tuple[Api, ...], Field(min_length=1)] = ("sycl",)
    compiler: str = Field(min_length=1, default_factory=lambda: os.environ.get("CXX") or "c++")
    standard: Literal[17, 20, 23, 26] = 17
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    cmake: CMakeUse = CMakeUse()
    catch2_source: str | None = None
    ccache: bool = False
    version: str = ""
    version_command: tuple[str, ...] = ()
    environment: dict[str, str] = {}
    configurations: dict[str, dict[str, str]] = {}
    personalities: tuple[str, ...] = ()
    gate: Literal["host-accessor", "host-task", "kernel"] = "host-accessor"
    exporter: Literal["vulkan", "memfd"] = "vulkan"
    runner: tuple[str, ...] = ()
    expected: str | None = None
    advice: str = ""

    def environment_in(self, folder: Path, configuration: str | None = None) -> dict[str, str]:
        variables = self.environment | self.configurations.get(configuration or "", {})
        return {key: value.replace("${build_dir}", str(folder)) for key, value in variables.items()}

    def leading_headers(self, api: Api = "sycl") -> list[str]:
        """What every program includes before anything else."""
        is_usual = api != "sycl" or self.gate == "host-accessor"
        return [] if is_usual else [f"litmus/gates/{self.gate.replace('-', '_')}.hpp"]

    def repro_command(self, api: Api = "sycl", source: str = "repro.cpp") -> str:
        """How to compile a standalone program, as the cases are: an optimiser can hide a fault."""
        compiler = [Path(self.compiler).name, f"-std=c++{self.standard}", "-O0"]
        if api == "opencl":
            return shlex.join([*compiler, source, "-lOpenCL", "-ldl", "-pthread"])
        command = shlex.join([*compiler, *self.flags, source, *self.link_flags, "-pthread"])
        package = self.cmake.package or (self.cmake.subdirectory and self.name)
        return f"{command}  # with the headers and library of {package}" if package else command


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def load_profile(name_or_file: str) -> Profile:
    path = _find(name_or_file)
    text = read_text(path)
    data = {"name": path.stem, **parse_toml(path, text)}
    validate(Profile, data, path, text)
    folder = path.resolve().parent
    # ${build_dir} is known only later, and may differ between the building and running machine.
    names = {**os.environ, "profile_dir": str(folder), "suite": str(SUITE)}
    data = _expanded(data, names | {"build_dir": "${build_dir}"}, path)
    for table, key in (
        (data, "catch2_source"),
        (data, "expected"),
        (data.get("cmake"), "subdirectory"),
    ):
        if table and key in table:
            table[key] = str(folder / table[key])
    if "package" in data.get("cmake", {}) and "CXX" not in os.environ:
        # An installed package was built with the machine's compiler, which ci/with-env hides.
        data.setdefault("compiler", os.environ.get("SYCL_LITMUS_SYSTEM_CXX") or "c++")
    if "/" in data.get("compiler", ""):
        data["compiler"] = str(folder / data["compiler"])
    return validate(Profile, data, path, text)


def _find(name_or_file: str) -> Path:
    if name_or_file in built_in_names():
        return BUILT_IN / f"{name_or_file}.toml"
    path = Path(name_or_file)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return path
    choices = ", ".join(built_in_names())
    problem = unknown("profile", name_or_file, built_in_names())
    raise UsageError(f"{problem}. Name a profile file, or one of: {choices}")


def _expanded(value: Any, names: dict[str, str], path: Path) -> Any:
    def lookup(reference: re.Match[str]) -> str:
        if reference[1] not in names and reference[2] is None:
            raise SourceError(path, None, f"the environment variable {reference[1]} is not set")
        return names.get(reference[1], reference[2])

    match value:
        case str():
            return re.sub(r"\$\{(\w+)(?::-([^}]*))?\}", lookup, value)
        case list():
            return [_expanded(item, names, path) for item in value]
        case dict():
            return {key: _expanded(item, names, path) for key, item in value.items()}
    return value
