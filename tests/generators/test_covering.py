from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from sycl_litmus_gen.axes import Value
from sycl_litmus_gen.covering import covering_rows


def axes_of(*sizes):
    return [tuple(Value(str(n), "") for n in range(size)) for size in sizes]


def pairs(rows):
    return {pair for row in rows for pair in combinations(enumerate(row), 2)}


@settings(deadline=None, database=None, derandomize=True)
@given(
    st.lists(st.integers(1, 4), min_size=3, max_size=5),
    st.lists(st.dictionaries(st.integers(0, 2), st.sampled_from([["0"], ["1", "2"]]), min_size=2)),
)
def test_every_possible_pair_is_covered_and_no_excluded_row_appears(sizes, exclusions):
    axes = axes_of(*sizes)
    possible = [
        row
        for row in product(*([value.name for value in axis] for axis in axes))
        if not any(all(row[at] in names for at, names in e.items()) for e in exclusions)
    ]
    rows = covering_rows(axes, 2, exclusions)
    assert set(rows) <= set(possible)
    assert pairs(rows) == pairs(possible)


def test_rows_are_few_and_the_plainest_is_first():
    rows = covering_rows(axes_of(4, 4, 3, 3, 2), 2, [])
    assert rows[0] == ("0",) * 5
    assert len(rows) <= 20
    assert len(covering_rows(axes_of(4, 3), 1, [])) == 4


def test_losing_an_optional_value_loses_no_other_pair():
    axes = axes_of(3, 2, 2)
    with_optional = [axes[0], (*axes[1], Value("rare", "", optional=True)), axes[2]]
    rows = covering_rows(with_optional, 2, [])
    assert pairs(row for row in rows if "rare" not in row) == pairs(covering_rows(axes, 2, []))
    assert {row[0] for row in rows if "rare" in row} == {"0", "1", "2"}


def test_seeds_stay_and_rows_that_cover_everything_gain_none():
    earlier = covering_rows(axes_of(4, 3, 3), 2, [])
    assert covering_rows(axes_of(4, 3, 3), 2, [], earlier) == earlier
    grown = covering_rows(axes_of(5, 3, 3), 2, [], earlier)
    assert (grown[: len(earlier)], len(grown)) == (earlier, len(earlier) + 3)
