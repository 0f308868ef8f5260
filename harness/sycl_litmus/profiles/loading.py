"""Finds a profile, and fills in its variables and paths."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sycl_litmus.profiles.profile import Profile, ProfileFile
from sycl_litmus.system import secrets
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.documents import parse_toml, read_text, validate
from sycl_litmus_common.errors import SourceError, UsageError, unknown

_BUILT_IN = Path(__file__).parent
_REFERENCE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")
_SHOWN_KEYS = ("name", "version")  # Reports are meant to show these.
_BUILD_KEYS = {
    *("apis", "standard", "flags", "link_flags", "cmake", "catch2_source"),
    *("gate", "version", "version_command"),
}


def built_in_names() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.toml"))


def load_profile(name_or_file: str) -> Profile:
    path = _find(name_or_file)
    text = read_text(path)
    written = {"name": path.stem, **parse_toml(path, text)}
    checked = validate(ProfileFile, written, path, text)
    folder = path.resolve().parent
    # ${build_dir} is known only later, and may differ between the building and running machine.
    ours = {"profile_dir": str(folder), "suite": str(SUITE), "build_dir": "${build_dir}"}
    for name in _variables_in({k: v for k, v in written.items() if k not in _SHOWN_KEYS}):
        secrets.remember(name, os.environ[name])

    def filled_in(value_of: Callable[[str], str]) -> dict[str, Any]:
        def lookup(reference: re.Match[str]) -> str:
            name, default = reference.groups()
            if name in ours or name in os.environ:
                return ours.get(name) or value_of(name)
            if default is None:
                raise SourceError(path, None, f"the environment variable {name} is not set")
            return str(default)

        return _with_paths(_substituted(written, lookup), folder)

    as_written = filled_in(lambda name: f"${{{name}}}")
    more = {"as_written": as_written, "recipe": _recipe(checked, written.get("compiler", ""))}
    return validate(Profile, filled_in(os.environ.__getitem__) | more, path, text)


def _find(name_or_file: str) -> Path:
    if name_or_file in built_in_names():
        return _BUILT_IN / f"{name_or_file}.toml"
    path = Path(name_or_file)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return path
    choices = ", ".join(built_in_names())
    problem = unknown("profile", name_or_file, built_in_names())
    raise UsageError(f"{problem}. Name a profile file, or one of: {choices}")


def _substituted(value: Any, lookup: Callable[[re.Match[str]], str]) -> Any:
    match value:
        case str():
            return _REFERENCE.sub(lookup, value)
        case list():
            return [_substituted(item, lookup) for item in value]
        case dict():
            return {key: _substituted(item, lookup) for key, item in value.items()}
    return value


def _variables_in(value: object) -> Iterator[str]:
    return (name for name, _ in _REFERENCE.findall(json.dumps(value)) if name in os.environ)


def _with_paths(data: dict[str, Any], folder: Path) -> dict[str, Any]:
    cmake = data.get("cmake", {})
    for table, key in ((data, "catch2_source"), (data, "expected"), (cmake, "subdirectory")):
        if key in table:
            table[key] = str(folder / table[key])
    if "package" in cmake and "CXX" not in os.environ:
        # An installed package was built with the machine's compiler, which ci/with-env hides.
        data.setdefault("compiler", os.environ.get("SYCL_LITMUS_SYSTEM_CXX") or "c++")
    if "/" in data.get("compiler", ""):
        data["compiler"] = str(folder / data["compiler"])
    return data


def _recipe(written: ProfileFile, compiler: str) -> dict[str, str]:
    parts = written.model_dump(include=_BUILD_KEYS) | {"compiler": compiler}
    # A variable that holds a path may differ from machine to machine.
    parts |= {f"${{{n}}}": os.environ[n] for n in _variables_in(parts) if "/" not in os.environ[n]}
    return {
        name: hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
        for name, value in parts.items()
    }
