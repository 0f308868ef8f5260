"""The meaning of operations that reach a buffer's contents: commands and host accessors."""

from sycl_litmus.explore import basics
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import Shows
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.model.state import Command, Handle, Storage, Values
from sycl_litmus.explore.model.world import World
from sycl_litmus.explore.operations import Action, Form, Mode, Origin

_INITIAL_RULES = {
    Origin.POINTER: "buffer.dtor.hostptr-initial",
    Origin.ITERATORS: "buffer.dtor.iterator-no-writeback",
    Origin.SHARED: "buffer.shared.keeps-alive",
    Origin.UNIQUE: "buffer.shared.unique-ptr",
}


def make_placeholder(world: World, operation: ops.MakePlaceholder) -> None:
    world.placeholders[world.now] = (world.handle(operation.access), operation)
    world.does_not_wait("the constructor", "placeholder.bind.lazy")


def drop_placeholder(world: World, operation: ops.DropPlaceholder) -> None:
    del world.placeholders[operation.placeholder]


def close_gate(world: World, _: ops.Operation) -> None:
    world.gates.add(world.now)
    world.closed.add(world.now)


def open_gate(world: World, operation: ops.OpenGate) -> None:
    world.may_block = True  # Commands may run inside a host accessor's destructor.
    world.gates.remove(operation.gate)
    world.closed.discard(operation.gate)
    if storage := world.storage_of.get(operation.gate):
        storage.locks = [lock for lock in storage.locks if lock.user != operation.gate]


def host_access(world: World, operation: ops.HostAccess) -> None:
    access = operation.access
    handle = world.handle(access)
    storage, use = handle.storage, handle.use(world.now, access)
    # Only earlier writers are named: a reader may be given a copy of the old contents.
    writers = [each.user for each in storage.uses if each.writes and each.conflicts_with(use)]
    world.waits_for(writers, "the host accessor", basics.ORDER)
    before = _read_and_write(world, handle, access)
    if access.mode is not Mode.WRITE:
        _shows_contents(world, storage, before)
    storage.written |= use.writes and not use.empty
    if operation.keep:
        close_gate(world, operation)
        world.storage_of[world.now] = storage
        storage.locks.append(use)


def submit(world: World, command: ops.Submit) -> None:
    name, queue = world.now, world.queues[command.queue]
    earlier = list(command.after)
    if queue.kind is ops.QueueKind.IN_ORDER:
        earlier += queue.commands[-1:]
    gates = [] if command.gate is None else [command.gate]
    world.used.update(gates)
    handles = [_required(world, operand) for operand in command.operands]
    uses = [
        (handle.storage, handle.use(name, operand.access))
        for handle, operand in zip(handles, command.operands, strict=True)
        if handle
    ]
    for storage, use in uses:
        earlier += (each.user for each in storage.uses if each.conflicts_with(use))
        gates += (lock.user for lock in storage.locks if lock.conflicts_with(use))
        world.used.update(lock.user for lock in storage.locks)
    for storage, use in uses:
        storage.uses.append(use)
        storage.written |= use.writes and not use.empty
    first = handles[0] if handles else None
    replaced = (each.access for each in command.operands if each.form is Form.REPLACED)
    world.commands[name] = Command(
        queue,
        command.action,
        follows=world.follows(earlier) | {name, *gates},
        read=_perform(world, command, first),
        read_from=first.storage if first else None,
        ignores=frozenset(world.handle(access).storage for access in replaced),
    )
    queue.commands.append(name)
    queue.errors += command.action is Action.THROWING_TASK


def inspect(world: World, operation: ops.Inspect) -> None:
    command = world.commands[operation.command]
    assert command.read is not None
    world.waits_for([operation.command], "looking at the result", basics.ORDER)
    _shows_contents(world, command.read_from, command.read)


def _required(world: World, operand: ops.Operand) -> Handle | None:
    if operand.placeholder is None:
        return world.handle(operand.access) if operand.form is Form.BOUND else None
    if operand.placeholder in world.used:
        world.features |= {Feature.PLACEHOLDER_REUSE}
    world.used.add(operand.placeholder)
    return world.placeholders[operand.placeholder][0]


def _perform(world: World, command: ops.Submit, first: Handle | None) -> Values | None:
    """Commands take effect in the order of submission. Returns what this one reads."""
    if command.action is Action.MEMCPY:
        return [ops.stored_value(world.now)]
    if not command.operands or command.action is Action.UPDATE_HOST:
        return None
    access = command.operands[0].access
    before = _read_and_write(world, first, access) if first else []
    if access.mode is not Mode.READ:
        return None
    is_copy = command.action in (Action.COPY, Action.COPY_TO_BUFFER)
    return before if is_copy else [*before, len(before)]


def _read_and_write(world: World, handle: Handle, access: ops.Access) -> Values:
    contents, value = handle.storage.contents, ops.stored_value(world.now)
    elements = handle.elements(access)
    before = [contents[n] for n in elements]
    for n, old in zip(elements, before, strict=True):
        if access.mode is Mode.WRITE:
            contents[n] = value
        elif access.mode is Mode.READ_WRITE and old is not None:
            contents[n] = ops.updated(old, value)
    return before


def _shows_contents(world: World, storage: Storage | None, values: Values) -> None:
    rules = [basics.CONTENTS]
    if storage and not world.handles_of(storage):
        rules.insert(0, "buffer.dtor.pending-work-survives")
    if storage and not storage.written and storage.made.origin in _INITIAL_RULES:
        rules.insert(0, _INITIAL_RULES[storage.made.origin])
    world.constraints.append(Shows(tuple(rules), "it reads the buffer's contents", values))
