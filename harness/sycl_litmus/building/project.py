"""A CMake project in a build folder, which turns sources into programs."""

import hashlib
import os
import re
import shlex
import shutil
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus.building import inputs
from sycl_litmus.building.failures import KnownFailures
from sycl_litmus.building.log import BuildLog, explained
from sycl_litmus.building.ninja import Build, FailedStep, Ninja
from sycl_litmus.building.one_step import one_step
from sycl_litmus.building.staleness import BuildState, stamp
from sycl_litmus.building.toolchain import find_toolchain
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.system import processes, secrets
from sycl_litmus.system.files import write_if_changed
from sycl_litmus.system.progress import Progress
from sycl_litmus.system.trouble import compiler_trouble
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.metadata import Api

_MOST_KEPT_SOURCES = 400
_PRODUCTS = ("cmake", "sources", "bin", "lib")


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
        editable = filter(None, (str(support), profile.cmake.subdirectory))
        self._editable = tuple(f"{os.path.normpath(each)}/" for each in editable)
        self._products = tuple(f"{folder / part}/" for part in _PRODUCTS)
        self.jobs = jobs or processes.cores()
        self._progress = progress
        self._log = BuildLog(folder)
        self._log.clear()
        self._tree = folder / "cmake"
        self._sources = folder / "sources"
        self._toolchain = find_toolchain(profile, folder)
        self._ninja = Ninja(self._toolchain.ninja, self._tree, self._toolchain.environment)
        identity = f"{self._toolchain.identity} {folder} {support} {__file__}"
        self._state = BuildState(self._tree / "litmus-state.json", identity, self._is_source)
        if len(list(self._sources.glob("*"))) > _MOST_KEPT_SOURCES or not self._state.resume():
            for part in _PRODUCTS:
                shutil.rmtree(folder / part, ignore_errors=True)
        self._sources.mkdir(exist_ok=True)
        self._failures = KnownFailures(self._tree / "litmus-failures.json")
        self.notice_edits()

    def notice_edits(self) -> None:
        """Call it after editing a source: until then, files are taken to be as they were."""
        stamps = repr([(path, stamp(path)) for path in sorted(self._editable_files())])
        self._edition = hashlib.sha256(stamps.encode()).hexdigest()
        self._finished: dict[str, str] | None = None
        self._refreshed: set[str] = set()

    @property
    def version(self) -> str:
        """Of the implementation; known once something has been built."""
        return self._toolchain.version or (self._tree / "package-version.txt").read_text()

    def standalone_command(self) -> tuple[list[str], list[str]]:
        """The words before and after the source of a SYCL program without the suite's support."""
        return one_step(self._ninja.commands(["reproducer"]), "reproducer", self._tree)

    def program(self, name: str) -> Path:
        return self._folder / "bin" / name

    def build(self, sources: Mapping[str, Source]) -> dict[str, str]:
        """Makes program(name) of each source. Returns the diagnostics of those that failed."""
        failures = self.known_failures(sources)
        if fresh := {name: source for name, source in sources.items() if name not in failures}:
            found = self._build_all(fresh)
            self._failures.note_successes(fresh[name].api for name in fresh.keys() - found.keys())
            self.note_failures((name, fresh[name], text) for name, text in found.items())
            failures |= found
        return failures

    def known_failures(self, sources: Mapping[str, Source]) -> dict[str, str]:
        """The diagnostics of those that have failed before, and would again."""
        recalled = {
            name: self._failures.recall(name, source.text, self._edition)
            for name, source in sources.items()
        }
        failures = {name: diagnostics for name, diagnostics in recalled.items() if diagnostics}
        for name, diagnostics in failures.items():
            self._log.add(str(self._sources / f"{name}.cpp"), diagnostics)
        return failures

    def note_failures(self, failures: Iterable[tuple[str, Source, str]]) -> None:
        for name, source, diagnostics in failures:
            self._log.add(str(self._sources / f"{name}.cpp"), diagnostics)
            self._failures.note_failure(name, source.api, source.text, self._edition, diagnostics)
        self._failures.save()

    def finished_sources(self) -> dict[str, str]:
        """By name, those whose programs are there and need no compile."""
        if self._finished is None:
            paths = {path.stem: path for path in sorted(self._sources.glob("*.cpp"))}
            names = [name for name in paths if self.program(name).exists()]
            stale = self._ninja.to_compile(names) if names else set()
            self._finished = {n: paths[n].read_text("utf-8") for n in names if n not in stale}
        return self._finished

    def refresh(self, names: Set[str]) -> dict[str, str]:
        """Rebuilds the libraries behind finished programs. Gives the diagnostics, as build()."""
        due = names - self._refreshed
        return self._make(due, time.time_ns()) if due else {}

    def _build_all(self, sources: Mapping[str, Source]) -> dict[str, str]:
        began = time.time_ns()
        self._finished = None
        self._list(sources)
        if not self._state.exists:
            self._configure()
        return self._make(sources.keys(), began)

    def _make(self, names: Set[str], began: int) -> dict[str, str]:
        build = self._run_ninja(names, self.jobs, began)
        if self.jobs > 1 and any(map(_machine_trouble, build.failed)):
            build = self._run_ninja(names, 1, began)  # One compiler needs less memory than two.
        for trouble in filter(None, map(_machine_trouble, build.failed)):
            raise UsageError(f"the machine stopped the build, so there is no verdict: {trouble}")
        failures = {}
        for step in build.failed:
            made = set(re.findall(r"(?:CMakeFiles|bin)/([\w-]+)", step.heading)) & names
            if not made:
                raise self._error("the build failed before it came to any case", step.diagnostics)
            failures[made.pop()] = secrets.hidden(step.diagnostics)
        if not build.succeeded and not failures:
            raise self._error("the build failed", build.last_words)
        self._refreshed |= names - failures.keys()
        return failures

    def _list(self, sources: Mapping[str, Source]) -> None:
        """Earlier programs stay listed, so going back to a selection costs nothing."""
        listing = self._sources / "programs.cmake"
        lines = set(listing.read_text().splitlines()) if listing.exists() else set()
        for name, source in sources.items():
            write_if_changed(self._sources / f"{name}.cpp", source.text)
            lines.add(f"litmus_program({name} {source.api})")
        write_if_changed(listing, "\n".join(sorted(lines)) + "\n")

    def _configure(self) -> None:
        profile, use, toolchain = self._profile, self._profile.cmake, self._toolchain
        inherited = toolchain.environment.get("CXXFLAGS", "")
        variables = {
            "CMAKE_MAKE_PROGRAM": toolchain.ninja,
            "CMAKE_CXX_COMPILER": toolchain.compiler,
            "CMAKE_CXX_COMPILER_LAUNCHER": toolchain.ccache,
            "CMAKE_CXX_STANDARD": profile.standard,
            "CMAKE_CXX_FLAGS": f"-O0 {inherited} {shlex.join(profile.flags)}",
            # Without the space, CMake would take the quotes from around the value.
            "CMAKE_CXX_STANDARD_LIBRARIES": " " + shlex.join(profile.link_flags).replace("$", "$$"),
            "CMAKE_TRY_COMPILE_PLATFORM_VARIABLES": "CMAKE_CXX_STANDARD_LIBRARIES",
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
        command = [toolchain.cmake, "-GNinja", f"-S{Path(__file__).parent}", f"-B{self._tree}"]
        command += [f"-D{name}={value}" for name, value in variables.items() if value]
        done = processes.run(command, toolchain.environment)
        if done.status != 0:
            raise self._error("CMake could not set up the build", done.output)

    def _run_ninja(self, targets: Collection[str], jobs: int, began: int) -> Build:
        build = Build()
        try:
            self._ninja.build(targets, jobs, self._progress.advance, into=build)
        finally:  # What an interrupted build made is kept, so its inputs count too.
            if build.steps or not self._state.exists:
                self._state.save(self._inputs(targets, build), began)
        return build

    def _inputs(self, targets: Collection[str], build: Build) -> Iterator[str]:
        searched, named = inputs.named_in(self._ninja.commands(targets))
        searched.update((self._tree / "implicit-folders.txt").read_text().split(";"))
        searched.update(self._toolchain.search_path)
        headers = self._ninja.headers()
        linked = {path for path in build.linked if Path(path).is_file()}  # Not temporary ones.
        files = headers | named | linked | self._ninja.sources()
        folders = inputs.shadowing_folders(searched, headers)
        folders.update(inputs.package_folders(self._toolchain.package_prefixes))
        paths = [os.path.normpath(path) for path in files | folders]
        return (p for p in paths if p.startswith("/") and not f"{p}/".startswith(self._products))

    def _is_source(self, path: str) -> bool:
        """People edit these, and expect only what uses them to be rebuilt."""
        return path.endswith((".cpp", ".hpp", ".h", ".c", ".cc")) and path.startswith(
            self._editable
        )

    def _editable_files(self) -> Iterator[str]:
        found = (str(path) for folder in self._editable for path in Path(folder).rglob("*.[ch]*"))
        return (path for path in found if not path.startswith(self._products))

    def _error(self, what: str, output: str) -> ImplementationBuildError:
        output = secrets.hidden(output)
        self._log.add(what, output)
        return ImplementationBuildError(explained(what, output, self._profile.advice, self._log))


def _machine_trouble(step: FailedStep) -> str:
    if not step.diagnostics.strip():
        return "a compiler ended without a word, as when it is killed"
    return compiler_trouble(f"{step.diagnostics}\n{step.heading}")
