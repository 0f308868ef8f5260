"""A CMake project in a build folder, which turns sources into programs."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus.building.toolchain import find_toolchain, stamps
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.system import processes
from sycl_litmus.system.files import write_atomically, write_if_changed
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.metadata import Api

_MOST_KEPT_SOURCES = 150
_STATUS = re.compile(r"\[step (\d+)/(\d+)\] ")


class ImplementationBuildError(UsageError):
    """Something other than a program's own source did not build."""


@dataclass(frozen=True)
class Source:
    api: Api
    text: str


class Project:
    def __init__(
        self, profile: Profile, folder: Path, support: Path, jobs: int | None, progress: Progress
    ) -> None:
        self._profile = profile
        self._folder = folder
        self._support = support
        self.jobs = jobs or len(os.sched_getaffinity(0))
        self._progress = progress
        self._tree = folder / "cmake"
        self._sources = folder / "sources"
        self._state = self._tree / "litmus-state.json"
        self._environment = {
            **profile.environment_in(folder),
            "NINJA_STATUS": "[step %f/%t] ",
            "LC_ALL": "C",
            "CCACHE_DEPEND": "1",  # The names in our #line directives are no files.
        }
        self._toolchain = find_toolchain(profile, self._environment)
        self._identity = f"{self._toolchain.identity} {folder} {support} {__file__}"
        if self._is_stale():
            for part in ("cmake", "sources", "bin", "lib"):
                shutil.rmtree(folder / part, ignore_errors=True)
        self._sources.mkdir(exist_ok=True)

    @property
    def version(self) -> str:
        """Of the implementation; known once something has been built."""
        return self._toolchain.version or (self._tree / "package-version.txt").read_text()

    def program(self, name: str) -> Path:
        return self._folder / "bin" / name

    def build(self, sources: Mapping[str, Source]) -> dict[str, str]:
        """Makes program(name) of each source. Returns the diagnostics of those that failed."""
        self._list(sources)
        if not self._state.exists():
            self._configure()
        try:
            failures = self._run_ninja(list(sources))
        finally:
            self._save_state()
        return failures

    def _list(self, sources: Mapping[str, Source]) -> None:
        """Earlier programs stay listed, so going back to a selection costs nothing."""
        listing = self._sources / "programs.cmake"
        lines = set(listing.read_text().splitlines()) if listing.exists() else set()
        for name, source in sources.items():
            headers = self._profile.leading_headers(source.api)
            text = "".join(f"#include <{header}>\n" for header in headers) + source.text
            write_if_changed(self._sources / f"{name}.cpp", text)
            lines.add(f"litmus_program({name} {source.api})")
        write_if_changed(listing, "\n".join(sorted(lines)) + "\n")

    def _configure(self) -> None:
        profile, use = self._profile, self._profile.cmake
        inherited = {**os.environ, **self._environment}.get("CXXFLAGS", "")
        variables = {
            "CMAKE_MAKE_PROGRAM": self._toolchain.ninja,
            "CMAKE_CXX_COMPILER": self._toolchain.compiler,
            "CMAKE_CXX_COMPILER_LAUNCHER": self._toolchain.ccache,
            "CMAKE_CXX_STANDARD": profile.standard,
            "CMAKE_CXX_FLAGS": f"-O0 {inherited} {shlex.join(profile.flags)}",
            "CMAKE_CXX_STANDARD_LIBRARIES": shlex.join(profile.link_flags).replace("$", "$$"),
            "LITMUS_FOLDER": self._folder,
            "LITMUS_SUPPORT": self._support,
            "LITMUS_CATCH2_SOURCE": profile.catch2_source,
            "LITMUS_PACKAGE": use.package,
            "LITMUS_SUBDIRECTORY": use.subdirectory,
            "LITMUS_TARGETS": ";".join(use.targets),
            "LITMUS_DEPENDS": ";".join(use.depends),
            "LITMUS_FUNCTION": use.function,
            **use.variables,
        }
        command = [
            self._toolchain.cmake,
            "-GNinja",
            f"-S{Path(__file__).parent}",
            f"-B{self._tree}",
        ]
        command += [f"-D{name}={value}" for name, value in variables.items() if value]
        done = processes.run(command, self._environment)
        if done.status != 0:
            raise self._error("CMake could not set up the build", done.output)

    def _run_ninja(self, names: list[str]) -> dict[str, str]:
        steps: list[list[str]] = [[]]
        command = [self._toolchain.ninja, "-C", str(self._tree), "-k0", f"-j{self.jobs}", *names]
        with processes.Process(command, self._environment) as ninja:
            for line in ninja.lines():
                if status := _STATUS.match(line):
                    self._progress.advance(int(status[1]), int(status[2]))
                    steps.append([])
                else:
                    steps[-1].append(line)
            succeeded = ninja.status == 0
        failures = {}
        for lines in (step for step in steps if step and step[0].startswith("FAILED:")):
            diagnostics = "\n".join(line for line in lines[2:] if not line.startswith("ninja: "))
            made = set(re.findall(r"(?:CMakeFiles|bin)/([\w-]+)", lines[0])).intersection(names)
            if not made:
                raise self._error("the build failed before it came to any case", diagnostics)
            failures[made.pop()] = diagnostics
        if not succeeded and not failures:
            raise self._error("the build failed", "\n".join(steps[-1]))
        return failures

    def _error(self, what: str, output: str) -> ImplementationBuildError:
        first_error = re.search(r"(?m)^.*\b[Ee]rror\b", output)
        excerpt = output[first_error.start() if first_error else 0 :].strip()[:2500]
        return ImplementationBuildError(f"{what}:\n{excerpt}\n{self._profile.advice}".strip())

    def _is_stale(self) -> bool:
        if not self._state.exists() or len(list(self._sources.glob("*"))) > _MOST_KEPT_SOURCES:
            return True
        identity, inputs = json.loads(self._state.read_text())
        return bool(identity != self._identity or inputs != stamps(map(Path, inputs)))

    def _save_state(self) -> None:
        """Stamps the headers and libraries from outside. Ninja looks after our own files."""
        ninja = [self._toolchain.ninja, "-C", str(self._tree), "-t"]
        used = re.findall(r"(?m)^    (/.*)", processes.run([*ninja, "deps"]).output)
        ours = (f"{self._folder}/", f"{self._support}/", f"{self._profile.cmake.subdirectory}/")
        inputs = stamps(Path(file) for file in set(used) if not file.startswith(ours))
        write_atomically(self._state, json.dumps([self._identity, inputs]))
