"""Fills a scene's body in with the values of a case."""

import traceback
from collections.abc import Mapping
from functools import cache
from typing import Any

import jinja2
import jinja2.nodes

from sycl_litmus_common.errors import SourceError, unknown
from sycl_litmus_gen.axes import Value, default_of, value_named
from sycl_litmus_gen.line_marks import marked, numbered_lines
from sycl_litmus_gen.model import Scene
from sycl_litmus_gen.vocabulary import Vocabulary

_environment = jinja2.Environment(undefined=jinja2.StrictUndefined, optimized=False)
_environment.globals.clear()  # No template can see them, and each rendering would copy them.


def body_lines(scene: Scene, values: Mapping[str, Value]) -> list[tuple[int, str]]:
    """Each with its line in the template."""
    section = scene.section
    try:
        rendered = _Scope(scene.vocabulary, values).expand(marked(section.body, section.line))
    except (jinja2.TemplateError, TypeError, ValueError, RecursionError) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = (frame.lineno for frame in frames if frame.filename in ("<template>", "<unknown>"))
        raise SourceError(scene.template.path, next(lines, section.line), str(error)) from error
    return list(numbered_lines(rendered, section.body, section.line))


def parsed(source: str) -> jinja2.nodes.Template:
    """`T{{{ value }}}` puts a value between the braces of C++."""
    return _environment.parse(source.replace("{{{ ", "{ {{- "))


@cache
def _compiled(source: str) -> tuple[jinja2.Template, set[str]]:
    tree = parsed(source)
    names = {node.name for node in tree.find_all(jinja2.nodes.Name)}
    return _environment.from_string(tree), names


class _Scope:
    """An axis that a case does not vary has its default."""

    def __init__(self, vocabulary: Vocabulary, given: Mapping[str, Any]) -> None:
        self._vocabulary = vocabulary
        self._given = given

    def expand(self, source: str) -> str:
        if "{{" not in source and "{%" not in source:
            return source
        template, names = _compiled(source)
        return template.render({name: self._lookup(name) for name in names})

    def changed(self, arguments: Mapping[str, Any]) -> "_Scope":
        given = dict(self._given)
        for name, argument in arguments.items():
            bool(self._lookup(name))  # Refuses an unknown name.
            if name not in self._vocabulary.axes:
                given[name] = str(argument)
            elif isinstance(argument, _Choice):
                given[name] = argument._value
            else:
                given[name] = value_named(name, argument, self._vocabulary.axes)
        return _Scope(self._vocabulary, given)

    def _lookup(self, name: str) -> Any:
        axes, parameters = self._vocabulary.axes, self._vocabulary.parameters
        if name in axes:
            return _Choice(self._given.get(name) or default_of(axes[name]), self)
        if name in parameters:
            return self._given.get(name, parameters[name])
        return jinja2.StrictUndefined(unknown("axis or parameter", name, [*axes, *parameters]))


class _Choice:
    """A value in a template. It prints as its code, and a call changes what that code sees."""

    def __init__(self, value: Value, scope: _Scope, field: Any = None) -> None:
        self._value = value
        self._scope = scope
        self._field = field  # One of its attributes, or a part of one.

    def __call__(self, **arguments: Any) -> "_Choice":
        return _Choice(self._value, self._scope.changed(arguments), self._field)

    def __getitem__(self, key: "str | _Choice") -> "_Choice":
        value = self._value
        fields = {"name": value.name, **value.attributes} if self._field is None else self._field
        name = key._value.name if isinstance(key, _Choice) else key
        if not isinstance(fields, dict) or name not in fields:
            raise ValueError(f"the value {value.name!r} has nothing for {name!r}")
        return _Choice(value, self._scope, fields[name])

    def __str__(self) -> str:
        return self._scope.expand(self._value.code if self._field is None else str(self._field))
