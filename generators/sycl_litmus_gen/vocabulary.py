"""The axes that a template can use: those that all families share, and its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from sycl_litmus_gen.axes import Axis, define_axis, value_named
from sycl_litmus_gen.metadata import Combination, Definitions
from sycl_litmus_gen.sources import Toml, toml_file

FOLDER = Path("tests/conformance/vocabulary")


@dataclass(frozen=True)
class Vocabulary:
    axes: Mapping[str, Axis] = field(default_factory=dict)
    parameters: Mapping[str, str | int] = field(default_factory=dict)
    combinations: tuple[Combination, ...] = ()

    def extended(self, sources: Sequence[tuple[Definitions, Toml]]) -> Self:
        """A name means one thing, so none can be defined again."""
        axes, parameters = dict(self.axes), dict(self.parameters)
        named = [(*item, source) for found, source in sources for item in found.axis.items()]
        # Another name for an axis may come before the axis.
        for name, definition, source in sorted(named, key=lambda each: isinstance(each[1], str)):
            with source.blaming("axis", name):
                _refuse_taken(name, axes, parameters)
                axes[name] = define_axis(name, definition, axes)
        for found, source in sources:
            for name, default in found.parameters.items():
                with source.blaming("parameters", name):
                    _refuse_taken(name, axes, parameters)
                parameters[name] = default
            for position, combination in enumerate(found.combination):
                with source.blaming("combination", position):
                    for axis, names in combination.when.items():
                        for name in names:
                            value_named(axis, name, axes)
        more = (combination for found, _ in sources for combination in found.combination)
        return type(self)(axes, parameters, (*self.combinations, *more))


def load_vocabulary(root: Path) -> Vocabulary:
    files = map(toml_file, sorted((root / FOLDER).glob("*.toml")))
    return Vocabulary().extended([(file.parsed(Definitions), file) for file in files])


def _refuse_taken(name: str, *namespaces: Mapping[str, object]) -> None:
    if any(name in names for names in namespaces):
        raise ValueError(f"{name!r} is defined already: use that, or choose another name")
