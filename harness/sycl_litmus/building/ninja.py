"""Runs Ninja in a configured tree, and asks it what the build reads."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sycl_litmus.system import processes

_STATUS = re.compile(r"\[step (\d+)/(\d+)\] ")
# The forms in which linkers trace an input: a path, alone or with an archive's member or a -l.
_TRACED = re.compile(
    r"(?:-l\S+ )?\(?(?P<path>(?:(?! -| && |: ).)*?/\S*?\.(?:o|a|so[.\d]*))\)?"
    r"(?:\(?[^\s()/]+\.o\)?)?"
)


@dataclass(frozen=True)
class FailedStep:
    heading: str  # With the step's outputs.
    diagnostics: str


@dataclass
class Build:
    succeeded: bool = False
    steps: int = 0
    failed: list[FailedStep] = field(default_factory=list)
    linked: set[str] = field(default_factory=set)
    last_words: str = ""


class Ninja:
    def __init__(self, program: str, tree: Path, environment: Mapping[str, str]) -> None:
        self._command = [program, "-C", str(tree)]
        self._environment = {**environment, "NINJA_STATUS": "[step %f/%t] "}

    def build(
        self, targets: Iterable[str], jobs: int, on_step: Callable[[int, int], None], into: Build
    ) -> None:
        """Fills `into` as it goes, so that an interruption leaves what was seen."""
        steps: list[list[str]] = [[]]
        command = [*self._command, "-k0", f"-j{jobs}", *targets]
        with processes.Process(command, self._environment) as ninja:
            for line in ninja.lines():
                if status := _STATUS.match(line):
                    into.steps += 1
                    on_step(int(status[1]), int(status[2]))
                    steps.append([])
                elif traced := _TRACED.fullmatch(line):
                    into.linked.update(filter(None, [traced["path"]]))
                else:
                    steps[-1].append(line)
            into.succeeded = ninja.status == 0
        for step in (step for step in steps if step and step[0].startswith("FAILED:")):
            heading, _command, *lines = step
            diagnostics = "\n".join(line for line in lines if not line.startswith("ninja: "))
            into.failed.append(FailedStep(heading, diagnostics))
        into.last_words = "\n".join(steps[-1])

    def to_compile(self, targets: Iterable[str]) -> set[str]:
        """The targets, of these and what they need, of which a build would compile a source."""
        planned = processes.run([*self._command, "-n", *targets], self._environment).output
        return set(re.findall(r"CMakeFiles/([\w-]+)\.dir/", planned))

    def headers(self) -> set[str]:
        return set(re.findall(r"(?m)^    (/.*)", self._ask("deps")))

    def sources(self) -> set[str]:
        """What no step makes, and what CMake read."""
        listed = f"{self._ask('targets', 'rule')}\n{self._ask('query', 'build.ninja')}"
        return set(re.findall(r"(?m)^[ |]*(/.*)", listed))

    def commands(self, targets: Iterable[str]) -> list[str]:
        return self._ask("commands", *targets).splitlines()

    def _ask(self, *words: str) -> str:
        return processes.run([*self._command, "-t", *words]).output
