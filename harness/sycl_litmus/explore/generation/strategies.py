"""The Hypothesis strategy for programs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from hypothesis import strategies as st

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import Program
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation import buffers, commands, queues
from sycl_litmus.explore.generation.workbench import SLOT_BYTES, SLOTS, Vocabulary, Workbench, pick

_INTENTIONS_IN_A_PROGRAM = 14
_INTENTION_BYTES = 19
# One string of bytes to switch features on, one for each slot, and one for each intention.
SIZES = (len(Feature), *[SLOT_BYTES] * SLOTS, *[_INTENTION_BYTES] * _INTENTIONS_IN_A_PROGRAM)

_WEIGHTS: Mapping[Callable[[Workbench, bytes], None] | None, int] = {
    None: 2,
    commands.submit: 20,
    queues.wait_event: 4,
    queues.wait: 2,
    buffers.destroy: 4,
    buffers.host_access: 3,
    buffers.lock: 4,
    queues.ask_empty: 7,
    queues.ask_complete: 2,
    queues.inspect: 1,
    queues.open_gate: 1,
    buffers.set_final_data: 4,
    buffers.set_write_back: 2,
    buffers.give_up_memory: 1,
    buffers.derive: 5,
    queues.wait_elsewhere: 1,
    queues.flush: 1,
}
_INTENTIONS = [intention for intention, weight in _WEIGHTS.items() for _ in range(weight)]

# Each program leaves out a random part of the features, so that the rest meet more often and no
# frequent fault hides the others. These are in most programs, and the rest in half.
_USUAL = {
    Feature.GATE,
    Feature.LOCK,
    Feature.FINAL_ITERATOR,
    Feature.FINAL_WEAK_POINTER,
    Feature.REPLACED_ACCESSOR,
    Feature.EMPTY_HOST_ACCESSOR,
    Feature.EMPTY_PLACEHOLDER,
    Feature.PLACEHOLDER_REUSE,
    Feature.PLACEHOLDER_SHORTCUT,
}
_THRESHOLDS = [(feature, 48 if feature in _USUAL else 128) for feature in Feature]


def programs(vocabulary: Vocabulary) -> st.SearchStrategy[Program]:
    """Draws only a few strings of bytes, because each draw is costly."""
    drawn = st.tuples(*(st.binary(min_size=size, max_size=size) for size in SIZES))
    return drawn.map(lambda groups: compose(vocabulary, groups))


def compose(vocabulary: Vocabulary, groups: Sequence[bytes]) -> Program:
    switches = zip(_THRESHOLDS, groups[0], strict=True)
    chosen = {feature for (feature, threshold), byte in switches if byte >= threshold}
    narrowed = replace(vocabulary, features=chosen & vocabulary.features)
    bench = Workbench(narrowed, groups[1 : 1 + SLOTS])
    for dice in groups[1 + SLOTS :]:
        if intention := pick(dice[0], _INTENTIONS):
            intention(bench, dice[1:])
    _finish(bench)
    return bench.world.steps


def _finish(bench: Workbench) -> None:
    """Shows whatever can still be shown, with the gates closed for as long as possible."""
    world = bench.world
    while world.handles:
        buffers.release(bench, next(iter(world.handles)))
    for name, command in world.commands.items():
        if command.read is not None:
            bench.add(ops.Inspect(name))
    for name, queue in world.queues.items():
        if name == queue.id:
            bench.add(ops.WaitQueue(name, and_throw=queue.errors > 0))
