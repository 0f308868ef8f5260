"""Case ids, such as `rule/scene,axis=value`. They leave out whatever has its default."""

from collections.abc import Mapping
from dataclasses import dataclass

from sycl_litmus_gen.axes import default_of
from sycl_litmus_gen.metadata import PLAIN
from sycl_litmus_gen.model import PROBE_PREFIX, Scene


@dataclass(frozen=True)
class Variant:
    """The part of an id after the slash."""

    scene: str | None
    values: dict[str, str]


def parse_variant(text: str) -> Variant:
    terms = [term.strip().partition("=") for term in text.split(",") if term.strip()]
    scenes = [name for name, equals, _ in terms if not equals]
    values = {axis: value for axis, equals, value in terms if equals}
    if scenes[1:] or len(scenes) + len(values) < len(terms):
        raise ValueError(f"{text!r} names more than one scene, or an axis twice")
    return Variant(scenes[0] if scenes else None, values)


def qualified(need: str) -> str:
    """A name without a dot is a probe's."""
    return need if "." in need else PROBE_PREFIX + need


def case_id(scene: Scene, row: Mapping[str, str]) -> str:
    """The order is alphabetical, so that a template can list its axes in any."""
    changed = sorted(
        axis for axis, name in row.items() if name != default_of(scene.varied[axis]).name
    )
    terms = [*([scene.name] if scene.name != PLAIN else []), *(f"{a}={row[a]}" for a in changed)]
    if not terms and scene.template.id.startswith(PROBE_PREFIX):
        return scene.template.id
    return f"{scene.template.id}/{','.join(terms) or PLAIN}"
