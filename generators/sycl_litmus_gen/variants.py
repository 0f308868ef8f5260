"""Resolves a template's axes and lists its variants."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sycl_litmus_common.documents import line_of
from sycl_litmus_common.errors import SourceError, unknown
from sycl_litmus_gen.axes import Axis, Value, define_axis
from sycl_litmus_gen.covering import Row, covering_rows
from sycl_litmus_gen.metadata import AxisFile, TemplateMetadata
from sycl_litmus_gen.model import Template


@contextmanager
def blaming(path: Path, text: str, *keys: str) -> Iterator[None]:
    """Reports a ValueError at the line where `keys` is written."""
    try:
        yield
    except ValueError as error:
        raise SourceError(path, line_of(text, *keys), str(error)) from error


def with_axes(known: Mapping[str, Axis], file: AxisFile, path: Path, text: str) -> dict[str, Axis]:
    axes = dict(known)
    for name, definition in file.axis.items():
        with blaming(path, text, "axis", name):
            axes[name] = define_axis(definition, axes)
    return axes


def variants(
    template: Template, metadata: TemplateMetadata, shared: Mapping[str, Axis]
) -> list[dict[str, Value]]:
    known = with_axes(shared, metadata, template.path, template.text)
    with blaming(template.path, template.text, "axes"):
        axes = {name: {v.name: v for v in define_axis(name, known)} for name in metadata.axes}
    with blaming(template.path, template.text, "exclude"):
        exclusions = [_exclusion(axes, entry) for entry in metadata.exclude]
    with blaming(template.path, template.text, "also"):
        pinned = [_row(axes, variant) for variant in metadata.also]
    rows = covering_rows([known[name] for name in axes], metadata.cover, exclusions, pinned)
    if not rows:
        raise SourceError(template.path, line_of(template.text, "exclude"), "no variant is left")
    return [{axis: axes[axis][name] for axis, name in zip(axes, row, strict=True)} for row in rows]


_Axes = Mapping[str, Mapping[str, Value]]


def _exclusion(axes: _Axes, entry: Mapping[str, str | list[str]]) -> dict[int, list[str]]:
    exclusion = {}
    for axis, names in entry.items():
        if axis not in axes:
            raise ValueError(unknown("axis", axis, axes))
        listed = [names] if isinstance(names, str) else names
        exclusion[list(axes).index(axis)] = [_checked(axes, axis, name) for name in listed]
    return exclusion


def _row(axes: _Axes, variant: str) -> Row:
    names = variant.split("/")
    if len(names) != len(axes):
        raise ValueError(f"{variant!r} must name one value for each of {'/'.join(axes)}")
    return tuple(_checked(axes, axis, name) for axis, name in zip(axes, names, strict=True))


def _checked(axes: _Axes, axis: str, name: str) -> str:
    if name not in axes[axis]:
        raise ValueError(unknown(f"value of {axis}", name, axes[axis]))
    return name
