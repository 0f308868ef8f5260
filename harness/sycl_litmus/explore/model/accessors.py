"""The meaning of placeholders, host accessors and gates."""

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.model import contents, links
from sycl_litmus.explore.model.world import World
from sycl_litmus.explore.operations import Mode


def make_placeholder(world: World, operation: ops.MakePlaceholder) -> None:
    world.placeholders[world.now] = (world.handle(operation.access), operation)
    world.does_not_wait("the constructor", "placeholder.bind.lazy")


def drop_placeholder(world: World, operation: ops.DropPlaceholder) -> None:
    del world.placeholders[operation.placeholder]


def close_gate(world: World, _: ops.Operation) -> None:
    world.gates.add(world.now)
    world.closed.add(world.now)
    world.shut.add(world.now)


def open_gate(world: World, operation: ops.OpenGate) -> None:
    world.may_block = True  # Commands may run inside a host accessor's destructor.
    world.gates.remove(operation.gate)
    world.closed.discard(operation.gate)
    if storage := world.storage_of.get(operation.gate):
        storage.locks = [lock for lock in storage.locks if lock.user != operation.gate]


def host_access(world: World, operation: ops.HostAccess) -> None:
    access = operation.access
    handle = world.handle(access)
    storage, use = handle.storage, handle.use(world.now, access, None)
    # Only earlier writers are named: a reader may be given a copy of the old contents.
    writers = [each.user for each in storage.uses if each.writes and each.conflicts_with(use)]
    world.waits_in_order(writers, "the host accessor", links.WAITS_FOR_WRITERS)
    value = ops.stored_value(world.now)
    before = contents.touch(storage.contents, handle.elements(access), access.mode, value)
    contents.note_use(storage, use)
    if access.mode is not Mode.WRITE:
        contents.shows(world, storage, before)
    storage.written |= use.changes_contents
    if operation.keep:
        close_gate(world, operation)
        world.storage_of[world.now] = storage
        storage.locks.append(use)
