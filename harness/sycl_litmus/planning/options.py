"""The options of a run, shared by the command line and the pytest plugin."""

import argparse
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

AddOption = Callable[..., object]
USUAL_OUT = Path("litmus-report")


@dataclass(frozen=True)
class Options:
    globs: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    impl: str = "bundled"
    device: str = ""
    personality: str = ""
    build_dir: Path = Path("build")
    timeout_scale: float = 1
    expected: Path | None = None
    update_expected: bool = False
    out: Path | None = None
    shard: tuple[int, int] | None = None
    repeat: int = 1
    jobs: int | None = None
    build_only: bool = False
    no_build: bool = False

    @classmethod
    def parsed(cls, arguments: argparse.Namespace) -> Self:
        given = {field.name: getattr(arguments, field.name, None) for field in fields(cls)}
        given |= {name: tuple(given[name] or ()) for name in ("globs", "exclude")}
        return cls(**{name: value for name, value in given.items() if value is not None})

    @property
    def choice_of_implementation(self) -> list[str]:
        """The words that make another command test the same thing."""
        words = ["--impl", self.impl]
        for name in ("device", "personality", "build_dir", "timeout_scale"):
            if (value := getattr(self, name)) != getattr(Options, name):
                words += [f"--{name.replace('_', '-')}", str(value)]
        return words


def add_implementation_options(add: AddOption) -> None:
    add("--impl", metavar="NAME|FILE", help="a built-in profile or a profile file (bundled)")
    add("--device", metavar="TEXT", help="cpu, gpu, accelerator, or a part of the device's name")
    add("--personality", metavar="NAME", help="make the bundled runtime take other legal choices")
    add("--build-dir", metavar="DIR", type=Path, help="where to build (build)")
    add("--timeout-scale", metavar="X", type=positive_number, help="multiply every time limit")


def add_run_options(add: AddOption) -> None:
    add_implementation_options(add)
    add("--exclude", metavar="GLOB", action="append", help="never run these cases (repeatable)")
    add("--expected", metavar="FILE", type=Path, help="known departures (the profile's own file)")
    add("--update-expected", action="store_true", help="record this run's departures in that file")
    add("--out", metavar="DIR", type=Path, help="where to write the report (litmus-report)")
    add("--shard", metavar="I/N", type=_shard, help="build and run only part I of N, from 1")
    add("--repeat", metavar="N", type=positive_integer, help="run N times, in shuffled order")
    add("--no-build", action="store_true", help="run what --build-only built")


def positive_integer(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def positive_number(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return float(text)


def _shard(text: str) -> tuple[int, int]:
    parts = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is not I/N with I from 1 to N, such as 2/3")
    return int(parts[1]), int(parts[2])
