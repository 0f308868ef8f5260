"""The meaning of operations on buffers and their host memory."""

from math import prod

from sycl_litmus.explore import basics
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import IsTrue, Shows
from sycl_litmus.explore.model import destruction
from sycl_litmus.explore.model.state import Handle, Storage, Values
from sycl_litmus.explore.model.world import World


def make(world: World, made: ops.MakeBuffer) -> None:
    name, size = world.now, prod(made.shape)
    has_values = made.origin not in (ops.Origin.RANGE, ops.Origin.EMPTY_SHARED)
    values: Values = [*ops.initial_values(name, size)] if has_values else [None] * size
    world.storage_of[name] = Storage(name, made, values, source=list(values))
    world.handles[name] = Handle(world.storage_of[name], made.shape)
    rule = basics.VALID if size else "accessor.empty.zero-buffer"
    world.constraints.append(Shows((rule,), f"the size is {size}", (size, None)))
    if made.tagged_allocator:
        allowed = "the allocator keeps its tag"
        world.constraints.append(Shows(("buffer.alloc.get",), allowed, (None, name + 1)))


def copy(world: World, operation: ops.CopyBuffer) -> None:
    world.handles[world.now] = world.handles[operation.buffer]


def move(world: World, operation: ops.MoveBuffer) -> None:
    world.handles[world.now] = world.handles[operation.buffer]
    destroy(world, operation)


def reinterpret(world: World, operation: ops.Reinterpret) -> None:
    world.handles[world.now] = Handle(world.handles[operation.buffer].storage, operation.shape)


def make_sub_buffer(world: World, part: ops.MakeSubBuffer) -> None:
    storage = world.handles[part.buffer].storage
    world.handles[world.now] = Handle(storage, (part.size,), part.offset, is_sub_buffer=True)


def destroy(world: World, operation: ops.Destroy | ops.MoveBuffer) -> None:
    last = world.is_last(operation.buffer)
    handle = world.handles.pop(operation.buffer)
    storage = handle.storage
    world.may_block = last or handle.is_sub_buffer
    if handle.is_sub_buffer:
        storage.lost_sub_buffer = True
        world.predictable = {}
    elif last:
        queues = {world.commands[use.user].queue for use in storage.uses}
        several = ("buffer.dtor.all-queues",) if len(queues) > 1 else ()
        for rule, commands in destruction.duties_to_wait(storage).items():
            world.waits_for(commands, "the destructor", *several, rule)
        world.predictable = destruction.memory_afterwards(storage)
    else:
        world.does_not_wait("the destructor of a copy", "buffer.dtor.last-copy-only")
        world.predictable = destruction.memory_while_alive(storage)


def set_final_data(world: World, operation: ops.SetFinalData) -> None:
    storage = world.storage_of[world.now] = world.handles[operation.buffer].storage
    if storage.destination is not None:
        storage.earlier_destinations.append(storage.destination)
    storage.destination = None if operation.destination is ops.Destination.NULL else world.now
    storage.redirected = True
    # Nothing says whether a new destination undoes set_write_back(false).
    storage.write_back = storage.write_back or None


def set_write_back(world: World, operation: ops.SetWriteBack) -> None:
    storage = world.handles[operation.buffer].storage
    storage.write_back, storage.write_back_toggled = operation.flag, True


def abandon(world: World, operation: ops.Abandon) -> None:
    storage = world.storage_of[operation.memory]
    storage.abandoned.add(operation.memory)
    if operation.memory == storage.id and not storage.redirected:
        allowed = "the buffer still owns the memory"
        world.constraints.append(IsTrue(("buffer.shared.keeps-alive",), allowed))


def overwrite(world: World, operation: ops.Overwrite) -> None:
    storage = world.storage_of[operation.memory]
    storage.source = [ops.BLANK] * len(storage.source)


def look(world: World, operation: ops.Look) -> None:
    world.constraints.append(world.predictable[operation.memory])
