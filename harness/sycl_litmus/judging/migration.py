"""Translates the globs of format 1, whose ids had the values of their axes in a row."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import combinations
from pathlib import Path

from sycl_litmus_common.documents import read_text
from sycl_litmus_gen.axes import default_of
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue

FORMER_IDS = Path("tests/conformance/former-ids.txt")
_SCENE = ""  # In place of the name of an axis.
_Traits = frozenset[tuple[str, str]]


class Migration:
    def __init__(self, catalogue: Catalogue) -> None:
        path = catalogue.root / FORMER_IDS
        pairs = map(str.split, read_text(path).splitlines()) if path.exists() else ()
        self._catalogue = catalogue
        self._by_glob: dict[str, list[str]] = {}
        self._successors = {old: new for old, new in pairs if new != "-"}
        self._old_cases = [old for old in self._successors if not old.startswith(PROBE_PREFIX)]

    def cases(self, glob: str, alike: Iterable[str]) -> list[str]:
        """Today's default set has other combinations, so this names what the old ones shared.

        `alike` has the globs of all entries for the same fault, which tell more than one alone.
        """
        named = self._named(glob)
        rules = {old.partition("/")[0] for old in named}
        if all(fnmatchcase(rule, glob) for rule in rules):
            return [glob]
        faulty = {self._successors[old] for each in alike for old in self._named(each)}
        selectors = []
        for rule in sorted(rules):
            wanted = self._successors_in(rule, named)
            sound = [c for c in self._successors_in(rule, self._old_cases) if c.id not in faulty]
            selectors += _described(self._catalogue, rule, wanted, sound) if sound else [rule]
        return selectors

    def needs(self, glob: str) -> list[str]:
        old_probes = (old for old in self._successors if old.startswith(PROBE_PREFIX))
        named = [old for old in old_probes if _matches(old.removeprefix(PROBE_PREFIX), glob)]
        names = dict.fromkeys(self._successors[old] for old in named)
        owners = {name.partition("/")[0] for name in names}
        is_whole = all(fnmatchcase(owner.removeprefix(PROBE_PREFIX), glob) for owner in owners)
        # Without a slash, a selector would take in every variant.
        exact = (name if "/" in name else f"{name}/plain" for name in names)
        return [glob] if is_whole else [name.removeprefix(PROBE_PREFIX) for name in exact]

    def _named(self, glob: str) -> list[str]:
        if glob not in self._by_glob:
            self._by_glob[glob] = [old for old in self._old_cases if _matches(old, glob)]
        return self._by_glob[glob]

    def _successors_in(self, rule: str, old_ids: Iterable[str]) -> list[Case]:
        names = (self._successors[old] for old in old_ids if old.startswith(f"{rule}/"))
        return list(dict.fromkeys(map(self._catalogue.case, names)))


def _matches(old_id: str, glob: str) -> bool:
    return fnmatchcase(old_id, glob) or fnmatchcase(old_id.partition("/")[0], glob)


def _described(
    catalogue: Catalogue, rule: str, wanted: Sequence[Case], sound: Sequence[Case]
) -> list[str]:
    """Few selectors, each with few terms, that match all of `wanted` and none of `sound`."""
    unwanted, todays = list(map(_traits, sound)), list(map(_traits, catalogue.rules[rule].cases))
    left, chosen = {case: _traits(case) for case in wanted}, []
    while left:
        case = next(iter(left))
        defaults = {(axis, default_of(values).name) for axis, values in case.scene.varied.items()}
        scores = {
            terms: (
                any(terms <= each for each in todays),
                sum(terms <= each for each in left.values()),
                -len(terms & defaults),
            )
            for terms in _shortest_descriptions(left[case], unwanted)
        }
        best = max(scores, key=scores.__getitem__)
        chosen.append(best)
        left = {case: traits for case, traits in left.items() if not best <= traits}
    return list(_merged(rule, chosen))


def _traits(case: Case) -> _Traits:
    return frozenset(
        {(_SCENE, case.scene.name), *((a, case.values[a].name) for a in case.scene.varied)}
    )


def _shortest_descriptions(traits: _Traits, unwanted: Collection[_Traits]) -> list[_Traits]:
    for size in range(1, len(traits)):
        groups = map(frozenset, combinations(sorted(traits), size))
        if found := [terms for terms in groups if not any(terms <= each for each in unwanted)]:
            return found
    return [traits]


def _merged(rule: str, descriptions: Iterable[_Traits]) -> Iterator[str]:
    """Those that differ only in their last value become one."""
    values = defaultdict(list)
    for terms in descriptions:
        *others, (axis, value) = sorted(terms)
        values[*others, (axis, "")].append(value)
    for (*others, (last, _)), names in values.items():
        parts = (*others, (last, "|".join(names)))
        yield f"{rule}/{','.join(f'{axis}={name}' if axis else name for axis, name in parts)},*"
