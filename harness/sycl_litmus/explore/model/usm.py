"""The meaning of operations on USM allocations."""

from collections.abc import Iterator, Set

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.model import contents, links
from sycl_litmus.explore.model.state import Allocation, Touch, Values
from sycl_litmus.explore.model.world import World
from sycl_litmus.explore.operations import Action, Mode, UsmKind


def allocate(world: World, operation: ops.Allocate) -> None:
    name, size = world.now, operation.size
    on_device = operation.kind is UsmKind.DEVICE
    values: Values = [None] * size if on_device else [*ops.initial_values(name, size)]
    world.allocations[name] = Allocation(operation.kind, world.queues[operation.queue], values)


def peek(world: World, operation: ops.Peek) -> None:
    allocation = world.allocations[operation.allocation]
    contents.shows(world, allocation, list(allocation.contents))


def rivals(world: World, command: ops.Submit) -> set[int]:
    """The earlier commands that this one would race with, unless it followed them."""
    return {
        earlier.user
        for allocation, touch in _touches(world, command)
        for earlier in allocation.touches
        if earlier.conflicts_with(touch)
    }


def perform(
    world: World, command: ops.Submit, ordered_by: Set[str]
) -> tuple[Values | None, Allocation | None]:
    """Returns what the command copies to the host, and from where."""
    assert command.transfer
    target, source = command.transfer.target, command.transfer.source
    for allocation, touch in _touches(world, command):
        allocation.touches.append(touch)
        allocation.links |= ordered_by
        if allocation.queue.place is not world.queues[command.queue].place:
            allocation.links.add(links.FOREIGN_USM)
    if source:
        origin = world.allocations[source.allocation]
        read = [origin.contents[n] for n in source.elements]
        if not target:
            return read, origin
    assert target
    written = world.allocations[target.allocation]
    if source:
        written.contents[target.offset : target.offset + target.count] = read
        written.links |= origin.links
    else:
        value = ops.stored_value(world.now)
        if command.action is Action.MEMSET:
            value = ops.stored_byte(world.now) * 0x01010101
        mode = Mode.READ_WRITE if command.transfer.blends else Mode.WRITE
        contents.touch(written.contents, target.elements, mode, value)
    return None, None


def _touches(world: World, command: ops.Submit) -> Iterator[tuple[Allocation, Touch]]:
    assert command.transfer
    for span, writes in ((command.transfer.source, False), (command.transfer.target, True)):
        if span:
            touch = Touch(world.now, span.elements, writes, command.action.on_host)
            yield world.allocations[span.allocation], touch
