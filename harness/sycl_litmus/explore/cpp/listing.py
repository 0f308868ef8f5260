"""C++ statements under construction, with readable names for a program's objects."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import prod

from sycl_litmus.explore.operations import Shape

_WIDTH = 94  # Of a line, less its deepest indentation.


@dataclass(frozen=True)
class BufferType:
    element: str
    shape: Shape
    allocator: str = ""

    @property
    def size(self) -> int:
        return prod(self.shape)

    def __str__(self) -> str:
        arguments = (self.element, str(len(self.shape)), self.allocator)
        return f"sycl::buffer<{', '.join(filter(None, arguments))}>"


@dataclass
class Listing:
    counts_errors: bool
    preamble: list[str] = field(default_factory=list)  # What must outlive every buffer.
    lines: list[str] = field(default_factory=list)
    ending: list[str] = field(default_factory=list)  # For when every command has finished.
    names: dict[tuple[str, int], str] = field(default_factory=dict)
    types: dict[int, BufferType] = field(default_factory=dict)
    sizes: dict[int, int] = field(default_factory=dict)  # Of allocations.
    closed: set[int] = field(default_factory=set)

    # Of the operation at hand.
    now: int = 0
    checked: bool = False  # Whether a check of its values follows.
    compared: bool = False  # Whether that check is for exact values.
    shown: list[str] | str = ""  # An expression for each value, or one for a vector of them.

    _counts: Counter[str] = field(default_factory=Counter)

    def add(self, *lines: str) -> None:
        self.lines += lines

    def name(self, kind: str, index: int) -> str:
        """Objects of a kind are numbered from 1."""
        if (kind, index) not in self.names:
            self._counts[kind] += 1
            self.names[kind, index] = f"{kind}{self._counts[kind]}"
        return self.names[kind, index]

    def gate(self, index: int) -> str:
        return self.name("gate", index).removeprefix("gate")

    def events(self, commands: Iterable[int]) -> str:
        names = (self.name("event", each) for each in commands)
        return f"std::vector<sycl::event>{{{', '.join(names)}}}"

    def host_memory(self, size: int, *contents: object) -> str:
        host = self.name("host", self.now)
        self.preamble.append(
            f"litmus::explore::host_array {host}({', '.join(map(str, (size, *contents)))});"
        )
        return host

    def ask(self, answer: str, question: str) -> None:
        self.add(f"const bool {answer} = {question};" if self.checked else f"{question};")
        self.shown = [answer]


def call(start: str, arguments: str) -> str:
    line = f"{start}({arguments});"
    return line if len(line) <= _WIDTH else f"{start}(\n    {arguments});"


def indented(lines: list[str]) -> list[str]:
    return [f"  {part}" for line in lines for part in line.split("\n")]


def range_of(shape: Shape) -> str:
    return f"sycl::range<{len(shape)}>({', '.join(map(str, shape))})"


def id_of(shape: Shape) -> str:
    return f"sycl::id<{len(shape)}>({', '.join(map(str, shape))})"
