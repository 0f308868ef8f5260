"""Axes: the named ways in which the cases of one scene differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import ConfigDict

from sycl_litmus_common.documents import Document
from sycl_litmus_common.errors import unknown

NAME = r"[a-z0-9]+(?:-[a-z0-9]+)*"


class ValueTable(Document):
    """A value as written. Keys other than these are attributes for the template to use."""

    model_config = ConfigDict(extra="allow")

    code: str = ""
    needs: tuple[str, ...] = ()
    configuration: str | None = None
    optional: bool = False


# The name of another axis; or value names; or value names, each with its code or its table.
AxisDefinition = str | list[str] | dict[str, str | ValueTable]


@dataclass(frozen=True, eq=False)
class Value:
    name: str
    code: str
    needs: tuple[str, ...] = ()
    configuration: str | None = None
    optional: bool = False
    attributes: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def mentions(self) -> frozenset[str]:
        return names_in(repr([self.code, self.attributes]))


def names_in(text: str) -> frozenset[str]:
    """Those that its expressions look up. Jinja could say too, but takes far longer."""
    expressions = " ".join(re.findall(r"\{\{ (.*?) \}\}", text))
    return frozenset(re.findall(r"(?<![\w.\"'-])[a-z]\w*\b(?!=)", expressions))


Axis = Mapping[str, Value]  # The first value is the default.


def default_of(axis: Axis) -> Value:
    return next(iter(axis.values()))


def define_axis(name: str, definition: AxisDefinition, known: Mapping[str, Axis]) -> Axis:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        raise ValueError(f"{name!r} goes into case ids: use lower-case letters, digits and '_'")
    if isinstance(definition, str):
        return axis_named(definition, known)
    if isinstance(definition, list):
        definition = {value: value for value in definition}
    if not definition:
        raise ValueError("an axis needs at least one value")
    return {value: _value(value, entry) for value, entry in definition.items()}


def axis_named(name: str, axes: Mapping[str, Axis]) -> Axis:
    if name not in axes:
        raise ValueError(unknown("axis", name, axes))
    return axes[name]


def value_named(axis: str, name: str, axes: Mapping[str, Axis]) -> Value:
    values = axis_named(axis, axes)
    if name not in values:
        raise ValueError(unknown(f"value of {axis}", name, values))
    return values[name]


def _value(name: str, entry: str | ValueTable) -> Value:
    if not re.fullmatch(NAME, name):
        raise ValueError(f"{name!r} goes into case ids: use lower-case letters, digits and hyphens")
    if isinstance(entry, str):
        return Value(name, entry)
    extra = entry.model_extra or {}
    return Value(name, entry.code, entry.needs, entry.configuration, entry.optional, extra)
