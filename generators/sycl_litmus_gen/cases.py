"""Makes each case once, with everything that it needs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial

from sycl_litmus_common.errors import unknown
from sycl_litmus_gen.api_use import DECLARED_PROBE, pattern_of, probes_implied
from sycl_litmus_gen.axes import Value, axis_named, default_of
from sycl_litmus_gen.ids import case_id, parse_variant, qualified
from sycl_litmus_gen.metadata import PLAIN
from sycl_litmus_gen.model import DEVICE_PROBES, Case, Scene
from sycl_litmus_gen.scenes import Row, arising, row_of


class CaseTable:
    def __init__(self, scenes: Mapping[str, Mapping[str, Scene]]) -> None:
        """`scenes` has those of each rule and probe, by name."""
        self.made: dict[str, Case] = {}
        self._scenes = scenes
        self._spellings: dict[str, Case] = {}
        self._making: list[str] = []

    def locate(self, name: str) -> tuple[Scene, Row]:
        """Without a scene, a name means the plain one, or else the first."""
        owner, _, text = name.partition("/")
        if not self._scenes.get(owner):
            raise ValueError(
                unknown("rule or probe", owner, filter(self._scenes.get, self._scenes))
            )
        scenes, variant = self._scenes[owner], parse_variant(text)
        scene = variant.scene or (PLAIN if PLAIN in scenes else next(iter(scenes)))
        if scene not in scenes:
            raise ValueError(unknown(f"scene of {owner}", scene, scenes))
        return scenes[scene], row_of(scenes[scene], variant.values)

    def named(self, name: str) -> Case:
        if name not in self._spellings:
            self._spellings[name] = self.made.get(name) or self.of(*self.locate(name))
        return self._spellings[name]

    def of(self, scene: Scene, row: Row) -> Case:
        name = case_id(scene, row)
        if name in self._making:
            circle = " -> ".join([*self._making[self._making.index(name) :], name])
            raise ValueError(f"these need each other: {circle}")
        if name not in self.made:
            self._making.append(name)
            try:
                self.made[name] = self._make(name, scene, row)
            finally:
                self._making.pop()
        return self.made[name]

    def _implied_needs(self, case: Case) -> Iterable[Case]:
        is_exempt = case.rule_id in (DECLARED_PROBE, *DEVICE_PROBES.values())
        if is_exempt or case.template.api != "sycl" or not case.scene.metadata.implied_needs:
            return ()
        return probes_implied(case, self._patterns)

    @cached_property
    def _patterns(self) -> dict[Case, re.Pattern[str]]:
        return {case: re.compile(text) for case in self.made.values() if (text := pattern_of(case))}

    def _make(self, name: str, scene: Scene, row: Row) -> Case:
        values = {**scene.fixed, **{axis: scene.varied[axis][row[axis]] for axis in row}}
        with scene.section.header.blaming("needs"):
            direct = [self.named(need) for need in _needs(scene, row, values)]
        with scene.section.header.blaming("suspects"):
            names = (_spelt_out(each, scene, values) for each in scene.template.suspects)
            suspects = tuple(map(self.named, names))
        macros = (*(macro for need in direct for macro in need.macros), scene.template.macro)
        configurations = (value.configuration for value in values.values())
        return Case(
            id=name,
            scene=scene,
            values=values,
            stated_needs=tuple(direct),
            implied_needs=self._implied_needs,
            macros=tuple(dict.fromkeys(filter(None, macros))),
            configuration=next(filter(None, configurations), scene.metadata.configuration),
            suspects=suspects,
        )


def _spelt_out(name: str, scene: Scene, values: Mapping[str, Value]) -> str:
    def value_name(reference: re.Match[str]) -> str:
        axis = reference[1]
        return (values.get(axis) or default_of(axis_named(axis, scene.vocabulary.axes))).name

    return qualified(re.sub(r"\{(\w+)\}", value_name, name) if "{" in name else name)


def _needs(scene: Scene, row: Row, values: Mapping[str, Value]) -> Iterator[str]:
    spelt_out = partial(_spelt_out, scene=scene, values=values)
    template = scene.template
    general = (
        DEVICE_PROBES[template.api],
        *template.needs,
        *(need for value in values.values() for need in value.needs),
        *(need for combination in arising(scene, row) for need in combination.needs),
    )
    # What is said for all rules does not keep a rule from testing its own subject.
    yield from (n for n in map(spelt_out, general) if n.partition("/")[0] != template.id)
    yield from map(spelt_out, scene.metadata.needs)
