"""Reads text files into validated models, with errors that name the file, line and cause."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from sycl_litmus_common.errors import SourceError, unknown

MIB = 1024 * 1024
Model = TypeVar("Model", bound=BaseModel)


class Document(BaseModel):
    """Something that people write by hand, so a misspelt key must not pass."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def read_text(path: Path, limit: int = MIB) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise SourceError(path, None, f"larger than the limit of {limit // MIB} MiB")
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except OSError as error:
        raise SourceError(path, None, f"cannot read it: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise SourceError(path, line, "not UTF-8 text; save it as UTF-8") from error


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise SourceError(path, line and int(line[1]), f"not valid TOML: {error}") from error


def validate(model: type[Model], data: object, path: Path, toml: str = "") -> Model:
    """`toml` is the text that `data` came from, if there is one; it gives errors their line."""
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        error = min(invalid.errors(), key=_distance_from_cause)
        line = line_of(toml, *error["loc"]) if toml else None
        raise SourceError(path, line, _explain(model, error)) from invalid


def read_toml(model: type[Model], path: Path) -> Model:
    text = read_text(path)
    return validate(model, parse_toml(path, text), path, text)


def line_of(toml: str, *keys: str | int) -> int:
    """The line on which the value at `keys`, or else its nearest parent, is written."""
    position = 0
    for key, following in zip(keys, (*keys[1:], None), strict=False):
        name = re.escape(str(key))
        pattern = rf"(?m)(^|[\[{{,.])[ \t]*\"?{name}\"?[ \t]*[=\].]"
        if isinstance(key, str) and (found := list(re.compile(pattern).finditer(toml, position))):
            tables = [each for each in found if each[0][0] + each[0][-1] == "[]"]
            in_array = isinstance(following, int) and following < len(tables)
            position = (tables[int(following or 0)] if in_array else found[0]).start()
    return toml.count("\n", 0, position) + 1


def _distance_from_cause(error: ErrorDetails) -> int:
    """A newer format brings unknown keys, and a misspelt key is also a missing one."""
    if error["loc"] == ("format",) and error["type"] != "missing":
        return 0
    return 1 if error["type"] == "extra_forbidden" else 2


def _explain(model: type[BaseModel], error: ErrorDetails) -> str:
    where = ".".join(str(key) for key in error["loc"])
    match error["type"]:
        case "extra_forbidden":
            return unknown("key", str(error["loc"][-1]), _keys(model))
        case "missing":
            return f"the key {where!r} is missing"
        case "tuple_type":
            return f"{where}: Input should be a list, in square brackets"
        case "literal_error" if where == "format":
            known = error["ctx"]["expected"]
            return f"format is {error['input']!r}, but this release reads format {known}"
        case "enum" | "literal_error" if isinstance(error["input"], str):
            choices = re.findall(r"'([^']*)'", error["ctx"]["expected"])
            return f"{where}: {unknown('value', error['input'], choices)}"
    problem = error["msg"].removeprefix("Value error, ")
    return f"{where}: {problem}" if where else problem


def _keys(annotation: object) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _keys(field.annotation)
    for argument in get_args(annotation):
        yield from _keys(argument)
