"""A profile says how to build and run a program with one implementation."""

import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from sycl_litmus_common.documents import Document
from sycl_litmus_gen.metadata import Api

SOURCE = "repro.cpp"
_CMakeName = Annotated[str, Field(pattern=r"^[\w:.+-]+$")]


class CMakeUse(Document):
    package: _CMakeName | None = None
    subdirectory: str | None = None
    targets: tuple[_CMakeName, ...] = ()
    depends: tuple[_CMakeName, ...] = ()
    function: Annotated[str, Field(pattern=r"^\w+$")] | None = None
    variables: dict[_CMakeName, str] = {}


class ProfileFile(Document):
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
    gate: Literal["host-accessor", "host-task", "kernel", "slow-kernel"] | None = None
    exporter: Literal["vulkan", "memfd"] = "vulkan"
    runner: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    expected: str | None = None
    advice: str = ""


class Profile(ProfileFile):
    """With its variables expanded and its paths made absolute."""

    as_written: ProfileFile | None = None  # Each ${NAME} that has a value still stands there.
    recipe: dict[str, str] = {}  # Digests of what shapes the programs, alike on every machine.

    def environment_in(self, folder: Path, configuration: str | None = None) -> dict[str, str]:
        variables = self.environment | self.configurations.get(configuration or "", {})
        return {key: value.replace("${build_dir}", str(folder)) for key, value in variables.items()}

    def repro_command(self, api: Api = "sycl", optimisation: str = "") -> str:
        """How to compile a standalone program, as the cases are: a fault can need an optimiser."""
        shown = self.as_written or self
        compiler = [Path(shown.compiler).name, f"-std=c++{self.standard}", optimisation or "-O0"]
        if api == "opencl":
            return shell_line([*compiler, SOURCE, "-lOpenCL", "-ldl", "-pthread"])
        command = shell_line([*compiler, *shown.flags, SOURCE, *shown.link_flags, "-pthread"])
        package = self.cmake.package or (self.cmake.subdirectory and self.name)
        return f"{command}  # with the headers and library of {package}" if package else command


def shell_line(words: Iterable[str]) -> str:
    """The shell expands each ${NAME}, and nothing else."""

    def quoted(word: str) -> str:
        parts = enumerate(re.split(r"(\$\{\w+\})", word))
        return "".join(f'"{part}"' if n % 2 else shlex.quote(part) for n, part in parts if part)

    return " ".join(map(quoted, words))
