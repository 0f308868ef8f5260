"""The Hypothesis strategy for programs."""

from collections.abc import Sequence
from dataclasses import replace

from hypothesis import strategies as st

from sycl_litmus.explore.composer import INTENTION_BYTES, SLOT_BYTES, SLOTS, Vocabulary, compose
from sycl_litmus.explore.constraints import Program
from sycl_litmus.explore.features import Feature

INTENTIONS = 14
# Each program leaves out a random part of the features, so that the rest meet more often and no
# frequent fault hides the others. These are in most programs, and the rest in half.
_USUAL = {
    Feature.GATE,
    Feature.LOCK,
    Feature.FINAL_ITERATOR,
    Feature.FINAL_WEAK_POINTER,
    Feature.EMPTY_HOST_ACCESSOR,
    Feature.EMPTY_PLACEHOLDER,
    Feature.PLACEHOLDER_REUSE,
    Feature.PLACEHOLDER_SHORTCUT,
}
_THRESHOLDS = [(feature, 48 if feature in _USUAL else 128) for feature in Feature]


def programs(vocabulary: Vocabulary) -> st.SearchStrategy[Program]:
    """Draws a few strings of bytes, because Hypothesis's cost is mostly for each draw."""

    def build(drawn: Sequence[bytes]) -> Program:
        switches, *groups = drawn
        chosen = {
            feature
            for (feature, threshold), byte in zip(_THRESHOLDS, switches, strict=True)
            if byte >= threshold
        }
        narrowed = replace(vocabulary, features=chosen & vocabulary.features)
        return compose(narrowed, groups[:SLOTS], groups[SLOTS:])

    sizes = (len(Feature), *[SLOT_BYTES] * SLOTS, *[INTENTION_BYTES] * INTENTIONS)
    return st.tuples(*(st.binary(min_size=n, max_size=n) for n in sizes)).map(build)
