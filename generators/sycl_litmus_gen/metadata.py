"""What the TOML of a template, of the vocabulary and of a family may say."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sycl_litmus_common.documents import Document
from sycl_litmus_gen.axes import NAME, AxisDefinition

Api = Literal["sycl", "opencl"]
Strength = Literal["must", "may", "undefined"]
Sentence = Annotated[str, Field(min_length=1)]
Names = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(min_length=1),
]
PLAIN = "plain"  # The scene that ids leave out.


class Combination(Document):
    """Something that holds where several axes have certain values together."""

    when: Annotated[dict[str, Names], Field(min_length=1)]
    invalid: Sentence | None = None
    costly: Sentence | None = None
    needs: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if sum(map(bool, (self.invalid, self.costly, self.needs))) != 1:
            raise ValueError("a combination has one of 'invalid', 'costly' and 'needs'")
        return self


class Definitions(Document):
    axis: dict[str, AxisDefinition] = {}
    parameters: dict[str, str | int] = {}
    combination: tuple[Combination, ...] = ()


class FamilyMetadata(Document):
    title: Sentence
    order: int
    api: Api = "sycl"
    needs: tuple[str, ...] = ()


class SceneMetadata(Definitions):
    scene: Annotated[str, Field(pattern=f"^{NAME}$")] = PLAIN
    axes: tuple[str, ...] = ()
    pick: dict[str, Names] = {}
    cover: Annotated[int, Field(ge=1)] = 2
    also: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    control: dict[str, str] = {}
    alone: bool = False
    implied_needs: bool = True
    configuration: str | None = None


class ProbeMetadata(SceneMetadata):
    probe: Annotated[str, Field(pattern=f"^{NAME}$")]
    statement: Sentence
    api: Api = "sycl"
    macro: Annotated[str, Field(pattern=r"^\w+$")] | None = None
    declaration: bool = False  # It passes by compiling, and is never run.
    used_as: str | None = None  # A rule's case needs it if its code matches this pattern.
    suspects: tuple[str, ...] = ()  # Cases of the rules whose break would make it fail.


class RuleMetadata(SceneMetadata):
    rule: Annotated[str, Field(pattern=r"^[a-z0-9-]+(\.[a-z0-9-]+)+$")]
    strength: Strength
    statement: Sentence
    anchors: Annotated[tuple[Sentence, ...], Field(min_length=1)]
    origin: Annotated[str, Field(pattern=r"^((SYCL|OpenCL)-Docs#\d+|SYCL 2020)$")]
    reasoning: Sentence | None = None
    safe_way: Sentence | None = None
    untestable: Sentence | None = None
    declaration: bool = False

    @model_validator(mode="after")
    def _undefined_says_why(self) -> Self:
        if self.strength == "undefined" and not self.untestable:
            raise ValueError("an undefined rule is never run: say why in 'untestable'")
        return self
