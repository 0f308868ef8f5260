"""Finds the tools that a profile builds with, and notices when they have changed."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus.profiles.profile import Profile
from sycl_litmus.system import processes
from sycl_litmus_common.errors import UsageError

# What CMake and compilers read from the environment.
_BUILD_VARIABLES = (
    *("CXXFLAGS", "LDFLAGS", "CMAKE_PREFIX_PATH", "ICPXCFG"),
    *("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"),
)


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    cmake: str
    ninja: str
    ccache: str | None
    version: str
    identity: str  # Differs whenever the same source could give another program.


def find_toolchain(profile: Profile, environment: Mapping[str, str]) -> Toolchain:
    variables = {**os.environ, **environment}

    def find(tool: str, advice: str) -> str:
        if found := shutil.which(tool, path=variables.get("PATH")):
            return str(Path(found).absolute())
        raise UsageError(f"cannot find {tool}. {advice}".strip())

    compiler = find(profile.compiler, profile.advice or "It is the profile's compiler.")
    banner = _version_banner(profile, environment)
    number = re.search(r"\d+(\.\d+)+", banner)
    # A compiler is often a thin driver: the programs and libraries around it count too.
    home = Path(compiler).resolve().parent
    neighbours = (path for folder in (home, home.parent / "lib") for path in folder.glob("*"))
    facts = [
        compiler,
        banner,
        profile.model_dump_json(exclude={"expected", "runner", "advice"}),
        *(variables.get(name, "") for name in _BUILD_VARIABLES),
        *sorted(stamps(neighbours).values()),
    ]
    return Toolchain(
        compiler=compiler,
        cmake=find("cmake", "Install CMake 3.25 or later."),
        ninja=find("ninja", "Install Ninja."),
        ccache=shutil.which("ccache") if profile.ccache else None,
        version=profile.version or (number[0] if number else banner.partition("\n")[0][:80]),
        identity=hashlib.sha256(repr(facts).encode()).hexdigest(),
    )


def stamps(files: Iterable[Path]) -> dict[str, str]:
    """Installers keep a file's old modification time, which fools Ninja; its change time moves."""
    found = {}
    for file in files:
        with suppress(OSError):
            status = file.stat()
            if not file.is_dir():
                # A package manager that links the same file elsewhere moves the change time too.
                changed = status.st_ctime_ns if status.st_nlink == 1 else status.st_ino
                found[str(file)] = f"{status.st_size}:{status.st_mtime_ns}:{changed}"
    return found


def _version_banner(profile: Profile, environment: Mapping[str, str]) -> str:
    if not profile.version_command:
        return ""
    done = processes.run(profile.version_command, environment, seconds=60)
    if done.status != 0:
        ending = processes.describe_status(done.status)
        raise UsageError(f"the profile's version_command {ending}:\n{done.output[-2000:]}")
    return done.output.strip()
