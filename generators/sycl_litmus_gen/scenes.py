"""Resolves a template's scenes, and lists the combinations that each runs by default."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sycl_litmus_gen.axes import Axis, Value, axis_named, default_of, names_in, value_named
from sycl_litmus_gen.covering import covering_rows
from sycl_litmus_gen.ids import parse_variant
from sycl_litmus_gen.metadata import Combination, Definitions, SceneMetadata
from sycl_litmus_gen.model import Scene, Template
from sycl_litmus_gen.sources import Section
from sycl_litmus_gen.vocabulary import Vocabulary

Row = Mapping[str, str]  # The name of a value for each varied axis.


def scenes_of(
    template: Template, first: SceneMetadata, sections: Sequence[Section], vocabulary: Vocabulary
) -> dict[str, Scene]:
    """A scene can use the axes and parameters of those before it, but has its own combinations."""
    scenes: dict[str, Scene] = {}
    shared = vocabulary.combinations
    for section in sections:
        metadata = section.header.parsed(SceneMetadata) if scenes else first
        if metadata.scene in scenes:
            raise section.header.error("each scene needs a name of its own", "scene")
        definitions: Definitions = metadata
        before = Vocabulary(vocabulary.axes, vocabulary.parameters, shared)
        vocabulary = before.extended([(definitions, section.header)])
        scenes[metadata.scene] = _scene(template, section, metadata, vocabulary)
    return scenes


def row_of(scene: Scene, values: Mapping[str, str]) -> Row:
    """Fills in the defaults. Refuses what is not valid."""
    row = {axis: default_of(choices).name for axis, choices in scene.varied.items()}
    for axis, name in values.items():
        if axis not in scene.fixed or scene.fixed[axis].name != name:
            row[axis] = value_named(axis, name, scene.varied).name
    for combination in arising(scene, row):
        if combination.invalid:
            raise ValueError(f"that combination is not valid: {combination.invalid}")
    return row


def arising(scene: Scene, row: Row) -> Iterator[Combination]:
    for combination in scene.combinations:
        if all(row[axis] in names for axis, names in combination.when.items()):
            yield combination


def default_rows(scene: Scene, released: Iterable[Row]) -> list[Row]:
    """The released rows stay, and the covering adds what they lack."""
    header, names = scene.section.header, list(scene.varied)
    with header.blaming("also"):
        pinned = [row_of(scene, parse_variant(text).values) for text in scene.metadata.also]
    exclusions = [
        {names.index(axis): values for axis, values in combination.when.items()}
        for combination in scene.combinations
        if not combination.needs
    ]
    seeds = [tuple(row[axis] for axis in names) for row in (*released, *pinned)]
    axes = [tuple(axis.values()) for axis in scene.varied.values()]
    if not (rows := covering_rows(axes, scene.metadata.cover, exclusions, seeds)):
        raise header.error("no combination of this scene is valid", "axes")
    return [dict(zip(names, row, strict=True)) for row in rows]


def _scene(
    template: Template, section: Section, metadata: SceneMetadata, vocabulary: Vocabulary
) -> Scene:
    header, known = section.header, vocabulary.axes
    with header.blaming("pick"):
        picked = {
            axis: {name: value_named(axis, name, known) for name in names}
            for axis, names in metadata.pick.items()
        }
        if idle := [
            a for a, values in picked.items() if len(values) > 1 and a not in metadata.axes
        ]:
            raise ValueError(f"several values are picked for {idle[0]}, which is not in 'axes'")
    with header.blaming("axes"):
        varied = {axis: picked.get(axis) or axis_named(axis, known) for axis in metadata.axes}
    with header.blaming("control"):
        for axis, name in metadata.control.items():
            value_named(axis, name, known)
    used = _used_axes(section.body, {**known, **picked}, varied)
    fixed = {a: default_of(values) for a, values in (used | picked).items() if a not in varied}
    possible = (_narrowed(each, varied, fixed) for each in vocabulary.combinations)
    combinations = tuple(each for each in possible if each is not None)
    return Scene(template, section, metadata, vocabulary, varied, fixed, combinations)


def _used_axes(body: str, known: Mapping[str, Axis], varied: Mapping[str, Axis]) -> dict[str, Axis]:
    """By the body, or by the code of a value that it can have."""
    used: dict[str, Axis] = {}
    names = names_in(body)
    while new := sorted(names.intersection(known).difference(used)):
        used |= {axis: known[axis] for axis in new}
        values = (
            v for a in new for v in (varied[a].values() if a in varied else [default_of(known[a])])
        )
        names = frozenset().union(*(value.mentions for value in values))
    return used


def _narrowed(
    combination: Combination, varied: Mapping[str, Axis], fixed: Mapping[str, Value]
) -> Combination | None:
    """To its varied axes; None if it cannot arise."""
    for axis, names in combination.when.items():
        if axis not in varied and not (axis in fixed and fixed[axis].name in names):
            return None
    when = {axis: names for axis, names in combination.when.items() if axis in varied}
    return combination.model_copy(update={"when": when})
