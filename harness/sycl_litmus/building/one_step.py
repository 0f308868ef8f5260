"""Joins CMake's commands to compile and to link one source into a single one."""

import os
import shlex
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

_WITH_A_FILE = ("-o", "-c", "-MT", "-MF")
_ONLY_FOR_THE_BUILD = ("-MD", "-Wl,--trace", "-Xlinker", "--trace")


def one_step(commands: Sequence[str], target: str, tree: Path) -> tuple[list[str], list[str]]:
    """The words before the source and those after it, for use in any folder."""
    compiling, linking = (shlex.split(each) for each in commands if f"{target}.cpp.o" in each)
    before = _kept(compiling, target)
    linking = linking[linking.index("&&") + 1 : -2] if "&&" in linking else linking
    after = [word for word in _kept(linking, target) if word not in before]
    return before, [_anywhere(word, tree) for word in after]


def _kept(words: Sequence[str], target: str) -> list[str]:
    return [
        word
        for earlier, word in pairwise(["", *words])
        if earlier not in _WITH_A_FILE
        and word not in (*_WITH_A_FILE, *_ONLY_FOR_THE_BUILD)
        and f"/{target}.dir/" not in word
    ]


def _anywhere(word: str, tree: Path) -> str:
    if word.startswith("-Wl,-rpath,"):
        return word.replace("\\$ORIGIN", "$ORIGIN").replace("$ORIGIN/..", str(tree.parent))
    is_file = not word.startswith("-") and (tree / word).is_file()
    return os.path.normpath(tree / word) if is_file else word
