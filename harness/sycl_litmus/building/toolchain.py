"""Finds the tools that a profile builds with, and notices when they have changed."""

import hashlib
import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus.building.staleness import stamp
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.system import processes, secrets
from sycl_litmus_common.errors import UsageError

_SEARCH_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH")
# What else CMake, compilers and the drivers of SYCL implementations read from the environment.
_BUILD_VARIABLE = re.compile(
    r"(CXX|CPP|LD)FLAGS|LD_RUN_PATH|GCC_EXEC_PREFIX|CCC_OVERRIDE_OPTIONS|PKG_CONFIG_PATH|ICPXCFG"
    r"|(CMAKE|ACPP|HIPSYCL)_(?!VISIBILITY|DEBUG|RT_)\w+"
)
_NOT_FOR_THE_TOOLS = {"expected", "exclude", "runner", "advice", "gate", "as_written", "recipe"}
_VERSION = re.compile(r"\d+(\.\d+)+([-.]?(alpha|beta|rc|dev|post)\.?\d*\b)?")


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    cmake: str
    ninja: str
    ccache: str | None
    environment: Mapping[str, str]
    search_path: tuple[str, ...]
    package_prefixes: tuple[str, ...]
    version: str
    identity: str  # Differs whenever the same source could give another program.


def find_toolchain(profile: Profile, folder: Path) -> Toolchain:
    variables = {**os.environ, **profile.environment_in(folder), "LC_ALL": "C"}

    def find(tool: str, advice: str) -> str:
        if found := shutil.which(tool, path=variables.get("PATH")):
            return str(Path(found).absolute())
        raise UsageError(f"cannot find {tool}. {advice}".strip())

    compiler = find(profile.compiler, profile.advice or "It is the profile's compiler.")
    banner = _version_banner(profile, variables)
    number = _VERSION.search(banner)
    hints = _package_hints(profile, variables)
    settings = {
        name: value
        for name, value in sorted(variables.items())
        if name in _SEARCH_VARIABLES or name in hints or _BUILD_VARIABLE.fullmatch(name)
    }
    # A compiler is often a thin driver: the programs and libraries around it count too.
    home = Path(compiler).resolve().parent
    files = [*home.glob("*"), *home.parent.glob("lib/*"), *home.parent.glob("lib*/gcc/*/*/*")]
    paths = [*map(str, files), *settings.values()]
    facts = [
        compiler,
        banner,
        settings,
        profile.model_dump_json(exclude=_NOT_FOR_THE_TOOLS),
        sorted(map(stamp, filter(os.path.isfile, paths))),
    ]
    identity = hashlib.sha256(repr(facts).encode()).hexdigest()
    searched = (variables.get(name, "").split(":") for name in _SEARCH_VARIABLES)
    return Toolchain(
        compiler=compiler,
        cmake=find("cmake", "Install CMake 3.25 or later."),
        ninja=find("ninja", "Install Ninja."),
        ccache=shutil.which("ccache") if profile.ccache else None,
        environment=_with_ccache(variables, folder, identity) if profile.ccache else variables,
        search_path=tuple(each for folders in searched for each in folders),
        package_prefixes=tuple(filter(None, re.split("[:;]", ";".join(hints.values())))),
        version=profile.version
        or (number[0] if number else secrets.hidden(banner).partition("\n")[0][:80]),
        identity=identity,
    )


def _package_hints(profile: Profile, variables: Mapping[str, str]) -> dict[str, str]:
    packages = [name for name in (profile.cmake.package, "Catch2", "OpenCL") if name]
    names = [f"{package}_{suffix}" for package in packages for suffix in ("ROOT", "DIR")]
    hints = {
        name: ";".join(filter(None, (profile.cmake.variables.get(name), variables.get(name))))
        for name in ("CMAKE_PREFIX_PATH", *names, *map(str.upper, names))
    }
    return {name: value for name, value in hints.items() if value}


def _with_ccache(variables: dict[str, str], folder: Path, identity: str) -> dict[str, str]:
    private = {"CCACHE_DIR": str(folder / "ccache"), "CCACHE_MAXSIZE": "1G"}
    # Left to itself, ccache misses a header that shadows another, and a change behind the driver.
    exact = {"CCACHE_NODIRECT": "1", "CCACHE_COMPILERCHECK": f"string:{identity}"}
    return ({} if "CCACHE_DIR" in variables else private) | variables | exact


def _version_banner(profile: Profile, environment: Mapping[str, str]) -> str:
    if not profile.version_command:
        return ""
    try:
        done = processes.run(profile.version_command, environment, seconds=60)
    except processes.Stalled as stall:
        raise UsageError(f"the profile's version_command {stall}") from None
    if done.status != 0:
        ending, output = processes.describe_status(done.status), secrets.hidden(done.output)
        raise UsageError(f"the profile's version_command {ending}:\n{output[-2000:]}")
    return done.output.strip()
