"""Names some of a rule's cases by what they share, as a person would."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from sycl_litmus_gen.axes import default_of
from sycl_litmus_gen.model import Case, Catalogue

_SCENE = ""  # In place of the name of an axis.
_Traits = frozenset[tuple[str, str]]


def described(
    catalogue: Catalogue, rule: str, wanted: Sequence[Case], sound: Sequence[Case]
) -> list[str]:
    """Few selectors, each with few terms, that match all of `wanted` and none of `sound`."""
    if not sound:
        return [rule]
    # A selector also matches on an axis that another scene does not vary.
    unwanted = [_traits(c) | {(a, value.name) for a, value in c.values.items()} for c in sound]
    todays = list(map(_traits, catalogue.rules[rule].cases))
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
