"""Lists the places where a change could give other programs."""

import os
import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_SEARCH_OPTION = re.compile(r"(-I|-L|-B|-isystem|-idirafter|-iquote|--include-directory=?)(.*)")
_PACKAGE_FOLDERS = ("", "include", "lib", "lib64", "share")


def named_in(commands: Iterable[str]) -> tuple[set[str], set[str]]:
    """The folders that these commands search, and the files that they name."""
    folders: set[str] = set()
    files: set[str] = set()
    for command in commands:
        words: list[str] = []
        with suppress(ValueError):  # An implementation's own steps need not be valid shell words.
            words = [part for word in shlex.split(command) for part in word.split(",")]
        for word, following in zip(words, [*words[1:], ""], strict=False):
            if option := _SEARCH_OPTION.fullmatch(word):
                folders.add(option[2] or following)
            elif path := re.search(r"(?:^@?|=)(/.*)", word):
                files.add(path[1])
    return folders, {file for file in files if Path(file).is_file()}


def shadowing_folders(search_path: Iterable[str], headers: Iterable[str]) -> set[str]:
    """Where a new file could be found before one that was read."""
    absolute = [root for root in search_path if root.startswith("/")]
    roots = {form(root) for root in absolute for form in (os.path.normpath, os.path.realpath)}
    parents = {header.rpartition("/")[0] for header in headers}
    below = {
        parent.removeprefix(root)
        for parent in parents
        for root in roots
        if parent.startswith(f"{root}/")
    }
    return parents | {root + part for root in roots for part in ("", *below)}


def package_folders(prefixes: Iterable[str]) -> set[str]:
    """Where a new installation of a CMake package would show."""
    folders = [f"{prefix}/{folder}" for prefix in prefixes for folder in _PACKAGE_FOLDERS]
    return {*folders, *(f"{folder}/cmake" for folder in folders)}
