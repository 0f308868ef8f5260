"""Commands on USM, which only events, in-order queues and waits keep from racing."""

from dataclasses import replace

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation.workbench import Workbench, pick
from sycl_litmus.explore.model.commands import explicit_links
from sycl_litmus.explore.model.usm import rivals
from sycl_litmus.explore.operations import Action, Span, Transfer, UsmKind

_ACTIONS = (
    *[Action.KERNEL] * 2,
    Action.HOST_TASK,
    *[Action.MEMCPY] * 2,
    Action.MEMSET,
    Action.USM_FILL,
    Action.BLOCKING_TASK,
)
_SIZE = 6
_PARTS = ((0, _SIZE), (0, _SIZE), (0, 3), (3, 3), (1, 4))  # An offset and a count.


def command(bench: Workbench, queue: int, action_byte: int, dice: bytes) -> ops.Submit | None:
    """None if the program has no USM that the action can reach."""
    action = bench.choose(action_byte, _ACTIONS)
    first = _allocation(bench, queue, action, dice[0], dice[1])
    if first is None:
        return None
    span = Span(first, *pick(dice[2], _PARTS))
    transfer = Transfer(span)
    has_source = action not in (Action.MEMSET, Action.USM_FILL)
    way = pick(dice[3], ("store", "read", "read", "copy")) if has_source else "store"
    if way == "read":
        transfer = Transfer(None, span) if action is Action.MEMCPY else Transfer(span, blends=True)
    elif way == "copy":
        second = _allocation(bench, queue, action, 255 - dice[0], dice[4])
        if second is not None and second != first:
            transfer = Transfer(Span(second, _SIZE - span.count, span.count), span)
    return ops.Submit(queue, action, used=0, transfer=transfer)


def without_races(bench: Workbench, command: ops.Submit) -> ops.Submit:
    """Adds the fewest events that order it, or else waits for them."""
    world = bench.world
    for rival in sorted(rivals(world, command), reverse=True):
        ordered = world.signalled_by(earlier for earlier, _ in explicit_links(world, command))
        if rival in ordered or rival in world.finished:
            continue
        if Feature.DEPENDS_ON in bench.features:
            command = replace(command, after=(*command.after, rival))
        else:
            bench.add(ops.WaitEvent(rival))
    return command


def look(bench: Workbench, dice: bytes) -> None:
    if bench.world.allocations:
        show(bench, pick(dice[0], list(bench.world.allocations)))


def show(bench: Workbench, name: int) -> None:
    world = bench.world
    allocation = world.allocations[name]
    if allocation.kind is not UsmKind.DEVICE:
        for touch in reversed(allocation.touches):
            if touch.user not in world.finished:
                bench.add(ops.WaitEvent(touch.user))
        bench.add(ops.Peek(name))
    elif Feature.MEMCPY in bench.features:
        whole = Transfer(None, Span(name, 0, _SIZE))
        copy = ops.Submit(allocation.queue.id, Action.MEMCPY, used=0, transfer=whole)
        bench.add(ops.Inspect(bench.add(without_races(bench, copy))))


def _allocation(
    bench: Workbench, queue: int, action: Action, which: int, kind_byte: int
) -> int | None:
    """The first or the second that the command can reach, made if there is none."""
    world = bench.world
    kinds = [each for each in UsmKind if not (action.on_host and each is UsmKind.DEVICE)]
    reachable = [
        name
        for name, each in world.allocations.items()
        if each.kind in kinds and (action.on_host or each.queue.place is world.queues[queue].place)
    ]
    if chosen := reachable[pick(which, (0, 0, 0, 1)) :]:
        return chosen[0]
    allowed = list(filter(bench.allows, kinds))
    return bench.add(ops.Allocate(queue, pick(kind_byte, allowed), _SIZE)) if allowed else None
