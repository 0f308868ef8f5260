"""The meaning of a command: what it follows, and what it does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.model import contents, links, usm
from sycl_litmus.explore.model.state import Command, Handle, Storage, Use, Values
from sycl_litmus.explore.model.world import World
from sycl_litmus.explore.operations import Action, Form, Mode

_Link = tuple[int, list[str]]  # An earlier command or a gate, and the rules for following it.


def submit(world: World, command: ops.Submit) -> None:
    name, queue = world.now, world.queues[command.queue]
    handles = [_required(world, operand) for operand in command.operands]
    uses = [
        (handle.storage, handle.use(name, operand.access, queue, unused=n >= command.used))
        for n, (handle, operand) in enumerate(zip(handles, command.operands, strict=True))
        if handle
    ]
    explicit = list(explicit_links(world, command))
    behind: dict[str, set[int]] = defaultdict(set)
    for earlier, rules in (*explicit, *_implicit_links(command, uses)):
        for rule in rules:
            behind[rule] |= (
                world.commands[earlier].follows if earlier in world.commands else {earlier}
            )
    gates = set() if command.gate is None else {command.gate}
    world.used.update(gates, (lock.user for storage, _ in uses for lock in storage.locks))
    follows = set[int]().union(*behind.values())
    if command.action is not Action.BLOCKING_TASK:  # That one is ready to run.
        follows |= gates
    if command.action is Action.NOTHING:  # submit.no-command-ordering
        follows, gates = set(), set()
    if follows & world.shut:
        world.does_not_wait("submit()", "submit.never-blocks")
    for storage, use in uses:
        contents.note_use(storage, use)
        storage.written |= use.changes_contents
    replaced = (each.access for each in command.operands if each.form is Form.REPLACED)
    read, read_from = (
        usm.perform(world, command, {rule for _, rules in explicit for rule in rules})
        if command.transfer
        else _perform(world, command, handles)
    )
    world.commands[name] = Command(
        queue,
        command.action,
        follows=frozenset({name, *follows, *gates}),
        behind=behind,
        signalled_by=world.signalled_by(earlier for earlier, _ in explicit) | {name},
        unfinished_dependencies=tuple(
            each for each in command.after if world.commands[each].follows & world.shut
        ),
        read=read,
        read_from=read_from,
        ignores=frozenset(world.handle(access).storage for access in replaced),
    )
    queue.commands.append(name)
    if command.action is Action.THROWING_TASK:
        queue.errors.append(name)


def inspect(world: World, operation: ops.Inspect) -> None:
    command = world.commands[operation.command]
    assert command.read is not None
    # A result that is not copied to the host is in a buffer of its own.
    rule = "wait.event" if command.action.copies_to_host else links.WAITS_FOR_WRITERS
    world.waits_in_order([operation.command], "looking at the result", rule)
    contents.shows(world, command.read_from, command.read)


def explicit_links(world: World, command: ops.Submit) -> Iterator[_Link]:
    """Those that need no accessor. An empty command group passes none on, and cuts none."""
    if command.action is Action.NOTHING:
        return
    queue = world.queues[command.queue]
    for earlier in filter(world.does_something, command.after):
        other = world.commands[earlier].queue
        yield earlier, links.through_event(other, queue, shortcut=command.shortcut)
    if queue.kind is ops.QueueKind.IN_ORDER:
        for earlier in [*filter(world.does_something, queue.commands)][-1:]:
            yield earlier, [links.IN_ORDER]


def _implicit_links(command: ops.Submit, uses: Sequence[tuple[Storage, Use]]) -> Iterator[_Link]:
    for storage, use in uses:
        for earlier in (*storage.uses, *storage.locks):
            if earlier.conflicts_with(use):
                yield earlier.user, links.through_buffer(earlier, use)
    # A gate is an accessor that the command does not use. Its probe has tried it on a kernel.
    if command.gate is not None and command.action.moves_data:
        yield command.gate, [links.UNUSED_ACCESSOR]


def _required(world: World, operand: ops.Operand) -> Handle | None:
    if operand.placeholder is None:
        return world.handle(operand.access) if operand.form is Form.BOUND else None
    if operand.placeholder in world.used:
        world.features |= {Feature.PLACEHOLDER_REUSE}
    world.used.add(operand.placeholder)
    return world.placeholders[operand.placeholder][0]


def _perform(
    world: World, command: ops.Submit, handles: Sequence[Handle | None]
) -> tuple[Values | None, Storage | None]:
    """Commands take effect in the order of submission. Returns what this one reads, and where."""
    value = ops.stored_value(world.now)
    if command.action is Action.MEMCPY:
        return [value], None
    read, read_from = None, None
    for operand, handle in zip(command.operands[: command.used], handles, strict=False):
        access, before = operand.access, []
        if handle:
            elements = handle.elements(access)
            before = contents.touch(handle.storage.contents, elements, access.mode, value)
        if access.mode is Mode.READ and command.action is not Action.UPDATE_HOST:
            read = before if command.action.moves_data else [*before, len(before)]
            read_from = handle.storage if handle else None
    return read, read_from
