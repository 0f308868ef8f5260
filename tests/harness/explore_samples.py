"""Programs for the explorer's tests, drawn without Hypothesis."""

import random

from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation.strategies import GROUP_BYTES, GROUPS, compose

EVERY_FEATURE = frozenset(Feature)


def sample_programs(count, features=EVERY_FEATURE):
    dice = random.Random(1)
    for _ in range(count):
        yield compose(features, [dice.randbytes(GROUP_BYTES) for _ in range(GROUPS)])
