"""Picks few variants such that every pair (or triple...) of axis values occurs in one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, product

from sycl_litmus_gen.axes import Value

Choice = tuple[int, str]  # The position of an axis and the name of one of its values.
Exclusion = Mapping[int, Sequence[str]]
Row = tuple[str, ...]


def covering_rows(
    axes: Sequence[Sequence[Value]],
    strength: int,
    exclusions: Sequence[Exclusion],
    seeds: Sequence[Row] = (),
) -> list[Row]:
    """The plainest row, the seeds, and rows for what those leave uncovered.

    An optional value never stands in a row that other pairs rely on, so an implementation without
    it loses no other coverage. It is paired with the first other axis only.
    """
    if not axes:
        return [] if exclusions else [()]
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
    plainest = tuple(axis[0].name for axis in axes)
    rows = [*([] if cover.excludes(dict(enumerate(plainest))) else [plainest]), *seeds]
    for row in rows:
        cover.note(dict(enumerate(row)))
    rows += filter(None, map(cover.row_for, wanted))
    return list(dict.fromkeys(rows))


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
        if frozenset(choices) not in self._missing or self._is_dead_end(dict(choices)):
            return None
        if not (row := self._complete(dict(choices))):
            return None
        self.note(row)
        return tuple(row[at] for at in sorted(row))

    def note(self, row: Mapping[int, str]) -> None:
        rare = {choice for choice in row.items() if choice not in self._common[choice[0]]}
        groups = map(frozenset, combinations(row.items(), self._size))
        self._missing.difference_update(group for group in groups if rare <= group)
        self._uses.update(row.items())

    def excludes(self, row: Mapping[int, str]) -> bool:
        return any(all(row.get(at) in names for at, names in e.items()) for e in self._exclusions)

    def _is_dead_end(self, row: dict[int, str]) -> bool:
        """Saves a search through all the axes before one that has no value left."""
        free = (choices for at, choices in enumerate(self._common) if at not in row)
        return any(all(self.excludes(row | {at: name}) for at, name in each) for each in free)

    def _complete(self, row: dict[int, str]) -> dict[int, str] | None:
        if self.excludes(row):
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
