"""Selectors name cases: `RULE`, or `RULE/TERM,...`, where each part may be a glob.

A term is a scene, `axis=value|value`, or `*`. Without `*`, what is not named has its default.
"""

import fnmatch
import re
from collections.abc import Callable
from functools import cache

from sycl_litmus_gen.axes import default_of
from sycl_litmus_gen.ids import parse_variant
from sycl_litmus_gen.metadata import PLAIN
from sycl_litmus_gen.model import Case


class Selector:
    def __init__(self, text: str) -> None:
        rules, slash, rest = text.partition("/")
        terms = [term.strip() for term in rest.split(",")]
        variant = parse_variant(",".join(term for term in terms if term != "*"))
        self.is_an_id = bool(slash) and not re.search(r"[*?\[|]", text)
        self.matches_rule = _matcher(rules)
        self._has_terms = bool(slash)
        self._is_open = "*" in terms
        self._scene = _matcher(variant.scene or ("*" if self._is_open else PLAIN))
        self._values = {axis: _matcher(globs) for axis, globs in variant.values.items()}

    def matches(self, case: Case) -> bool:
        if not self._has_terms:
            return self.matches_rule(case.rule_id) or self.matches_rule(case.id)
        if not (self.matches_rule(case.rule_id) and self._scene(case.scene.name)):
            return False
        for axis, is_wanted in self._values.items():
            if axis not in case.values or not is_wanted(case.values[axis].name):
                return False
        return self._is_open or all(
            axis in self._values or case.values[axis] is default_of(values)
            for axis, values in case.scene.varied.items()
        )


@cache
def selector(text: str) -> Selector:
    """A ValueError says what is wrong with the text."""
    return Selector(text)


def _matcher(globs: str) -> Callable[[str], bool]:
    pattern = re.compile("|".join(map(fnmatch.translate, globs.split("|"))))
    return cache(lambda name: bool(pattern.match(name)))
