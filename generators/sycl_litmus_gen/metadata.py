"""What the top of a template, and a family's `family.toml`, may say."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sycl_litmus_common.documents import Document
from sycl_litmus_gen.axes import AxisDefinition

Api = Literal["sycl", "opencl"]
Strength = Literal["must", "may", "undefined"]
Sentence = Annotated[str, Field(min_length=1)]


class AxisFile(Document):
    axis: dict[str, AxisDefinition] = {}


class FamilyMetadata(AxisFile):
    title: Sentence
    order: int
    api: Api = "sycl"
    include: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()


class TemplateMetadata(AxisFile):
    statement: Sentence
    axes: tuple[str, ...] = ()
    cover: Annotated[int, Field(ge=1)] = 2
    exclude: tuple[dict[str, str | list[str]], ...] = ()
    also: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    configuration: str | None = None


class ProbeMetadata(TemplateMetadata):
    probe: Annotated[str, Field(pattern=r"^[a-z0-9-]+$")]
    api: Api = "sycl"
    macro: Annotated[str, Field(pattern=r"^\w+$")] | None = None


class RuleMetadata(TemplateMetadata):
    rule: Annotated[str, Field(pattern=r"^[a-z0-9-]+(\.[a-z0-9-]+)+$")]
    strength: Strength
    anchors: Annotated[tuple[Sentence, ...], Field(min_length=1)]
    origin: Annotated[str, Field(pattern=r"^(SYCL|OpenCL)-Docs#\d+$")]
    reasoning: Sentence | None = None
    untestable: Sentence | None = None
    declaration: bool = False

    @model_validator(mode="after")
    def _undefined_says_why(self) -> Self:
        if self.strength == "undefined" and not self.untestable:
            raise ValueError("an undefined rule is never run: say why in 'untestable'")
        return self
