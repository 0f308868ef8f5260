"""Picks few variants such that every pair (or triple...) of axis values occurs in one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product

from sycl_litmus_gen.axes import Axis

Choice = tuple[int, str]  # The position of an axis and the name of one of its values.
Exclusion = Mapping[int, Sequence[str]]
Row = tuple[str, ...]


def covering_rows(
    axes: Sequence[Axis], strength: int, exclusions: Sequence[Exclusion], pinned: Iterable[Row] = ()
) -> list[Row]:
    """The same input always gives the same rows, the plainest one first.

    An optional value never stands in a row that other pairs rely on, so an implementation without
    it loses no other coverage. It is paired with the first other axis only.
    """
    if not axes:
        return [()]
    common = [[(at, v.name) for v in axis if not v.optional] for at, axis in enumerate(axes)]
    wanted: list[tuple[Choice, ...]] = [
        choices
        for group in combinations(common, min(strength, len(axes)))
        for choices in product(*group)
    ]
    for at, axis in enumerate(axes):
        partners = [choices for other, choices in enumerate(common) if other != at]
        optional = [(at, value.name) for value in axis if value.optional]
        wanted += product(optional, *partners[: min(1, strength - 1)])
    cover = _Cover(common, wanted, exclusions)
    rows = [row for choices in wanted if (row := cover.row_for(choices))]
    return list(dict.fromkeys([*rows, *pinned]))


class _Cover:
    def __init__(
        self,
        common: Sequence[Sequence[Choice]],
        wanted: Sequence[tuple[Choice, ...]],
        exclusions: Sequence[Exclusion],
    ) -> None:
        self._common = common
        self._exclusions = exclusions
        self._missing = set(map(frozenset, wanted))
        self._size = len(wanted[0]) if wanted else 1
        self._uses: Counter[Choice] = Counter()

    def row_for(self, choices: tuple[Choice, ...]) -> Row | None:
        """A new row that holds `choices`; None if an earlier row does or none can."""
        if frozenset(choices) not in self._missing or not (row := self._complete(dict(choices))):
            return None
        self._missing.difference_update(map(frozenset, combinations(row.items(), self._size)))
        self._uses.update(row.items())
        return tuple(row[at] for at in sorted(row))

    def _complete(self, row: dict[int, str]) -> dict[int, str] | None:
        if any(all(row.get(at) in names for at, names in e.items()) for e in self._exclusions):
            return None
        free = next((c for at, c in enumerate(self._common) if at not in row), None)
        if free is None:
            return row
        others = list(combinations(row.items(), self._size - 1))

        def rank(choice: Choice) -> tuple[int, int]:
            gain = sum(frozenset((choice, *rest)) in self._missing for rest in others)
            return -gain, self._uses[choice]

        attempts = (self._complete(row | {at: name}) for at, name in sorted(free, key=rank))
        return next(filter(None, attempts), None)
