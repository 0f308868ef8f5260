"""The Hypothesis strategy for programs."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial

from hypothesis import strategies as st

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import Program
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation import buffers, commands, errors, obstacles, queues, usm
from sycl_litmus.explore.generation.workbench import SLOTS, Workbench, pick

GROUP_BYTES = 30
# The first groups switch features on and shape the whole. Then come the slots and the intentions.
_HEADER_GROUPS = (len(Feature) + 1) // GROUP_BYTES + 1
_FEWEST_INTENTIONS, _MOST_INTENTIONS = 4, 16
GROUPS = _HEADER_GROUPS + SLOTS + _MOST_INTENTIONS

_WEIGHTS: Mapping[Callable[[Workbench, bytes], None] | None, int] = {
    None: 1,
    commands.submit: 20,
    obstacles.submit_behind_lock: 3,
    obstacles.submit_behind_command: 5,
    obstacles.destroy_behind_command: 4,
    obstacles.follow_one_of_several: 4,
    queues.wait_event: 3,
    queues.wait: 2,
    buffers.destroy: 4,
    buffers.host_access: 3,
    buffers.lock: 3,
    queues.ask_empty: 6,
    queues.ask_complete: 2,
    queues.inspect: 1,
    queues.open_gate: 1,
    buffers.set_final_data: 4,
    buffers.set_write_back: 2,
    buffers.give_up_memory: 1,
    buffers.derive: 4,
    queues.wait_elsewhere: 1,
    queues.flush: 1,
    usm.look: 2,
    errors.fail_and_ask: 3,
}
_INTENTIONS = [intention for intention, weight in _WEIGHTS.items() for _ in range(weight)]

# Each program leaves out a random part of the features, so that the rest meet more often and no
# frequent fault hides the others. Most are in half of the programs, and these in most.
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
    Feature.BOTH_USED,
    Feature.EVENT_THROW,
}
_RARE = {Feature.USM_HOST, Feature.USM_SHARED, Feature.USM_DEVICE}  # Together, in half.
_THRESHOLDS = [
    (feature, 48 if feature in _USUAL else 204 if feature in _RARE else 128) for feature in Feature
]


def programs(features: Set[Feature]) -> st.SearchStrategy[Program]:
    """Draws only a few strings of bytes, because each draw is costly."""
    group = st.binary(min_size=GROUP_BYTES, max_size=GROUP_BYTES)
    # Every group counts as unique. Otherwise Hypothesis follows each example with five that copy
    # one group over another, and those programs differ too little to be worth running.
    groups = st.lists(group, min_size=GROUPS, max_size=GROUPS, unique_by=lambda _: object())
    return groups.map(partial(compose, features))


def compose(features: Set[Feature], groups: Sequence[bytes]) -> Program:
    length_byte, *switches = b"".join(groups[:_HEADER_GROUPS])
    thresholds = zip(_THRESHOLDS, switches, strict=False)
    chosen = {feature for (feature, threshold), byte in thresholds if byte >= threshold}
    slots, intentions = groups[_HEADER_GROUPS:][:SLOTS], groups[_HEADER_GROUPS + SLOTS :]
    bench = Workbench(chosen & features, slots)
    # In a short program, no other command hides that one was overlooked.
    for dice in intentions[-pick(length_byte, range(_FEWEST_INTENTIONS, _MOST_INTENTIONS + 1)) :]:
        if intention := pick(dice[0], _INTENTIONS):
            intention(bench, dice[1:])
    _finish(bench, bench.choose(switches[-1], (ops.Ending.SCOPE, *ops.Ending)))
    return bench.world.steps


def _finish(bench: Workbench, ending: ops.Ending) -> None:
    """Shows whatever can still be shown, with the gates closed for as long as possible."""
    world = bench.world
    while world.handles:
        buffers.release(bench, next(iter(world.handles)), ending)
    for name, command in world.commands.items():
        if command.read is not None:
            bench.add(ops.Inspect(name))
    for name, queue in world.queues.items():
        if name == queue.id:
            bench.add(ops.WaitQueue(name, and_throw=bool(queue.errors)))
    for allocation in world.allocations:
        usm.show(bench, allocation)
