"""Axes: the named ways in which the cases of one rule differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ConfigDict

from sycl_litmus_common.documents import Document
from sycl_litmus_common.errors import unknown


class ValueTable(Document):
    """A value as written. Keys other than these are attributes for the template to use."""

    model_config = ConfigDict(extra="allow")

    code: str | None = None
    needs: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    configuration: str | None = None
    optional: bool = False


# The name of another axis; or value names; or value names, each with its code or its table.
AxisDefinition = str | list[str] | dict[str, str | ValueTable]


@dataclass(frozen=True)
class Value:
    name: str
    code: str
    needs: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    configuration: str | None = None
    optional: bool = False
    attributes: Mapping[str, Any] = field(default_factory=dict)


Axis = tuple[Value, ...]


def define_axis(definition: AxisDefinition, known: Mapping[str, Axis]) -> Axis:
    if isinstance(definition, str):
        if definition not in known:
            raise ValueError(unknown("axis", definition, known))
        return known[definition]
    if isinstance(definition, list):
        definition = {name: name for name in definition}
    if not definition:
        raise ValueError("an axis needs at least one value")
    return tuple(_value(name, entry) for name, entry in definition.items())


def _value(name: str, entry: str | ValueTable) -> Value:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise ValueError(f"{name!r} goes into case ids: use lower-case letters, digits and hyphens")
    if isinstance(entry, str):
        return Value(name, entry)
    return Value(
        name,
        name if entry.code is None else entry.code,
        entry.needs,
        entry.include,
        entry.configuration,
        entry.optional,
        entry.model_extra or {},
    )
