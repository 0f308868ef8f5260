"""The meaning of operations on queues and events."""

from collections.abc import Sequence

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import FalseWhileHeld, IsTrue, Topic
from sycl_litmus.explore.model import errors
from sycl_litmus.explore.model.state import Queue
from sycl_litmus.explore.model.world import World

_STATUS = "event.status.values"
_KEEPS_ERRORS = "async.wait-keeps-errors"


def make(world: World, operation: ops.MakeQueue) -> None:
    world.queues[world.now] = Queue(world.now, operation.kind)


def copy(world: World, operation: ops.CopyQueue) -> None:
    world.queues[world.now] = world.queues[operation.queue]


def wait_event(world: World, operation: ops.WaitEvent) -> None:
    command = world.commands[operation.command]
    locks = {lock.user for storage in command.ignores for lock in storage.locks}
    # While any command is held, a runtime that runs one at a time may hold this one too. A gate
    # that is no host accessor may itself be a command.
    idle = world.gates <= world.storage_of.keys() - world.used
    if locks & world.closed and idle:
        world.does_not_wait("event::wait()", "accessor.empty.default-no-dependency")
        world.finished |= command.follows
    else:
        world.waits_in_order([operation.command], "event::wait()", "wait.event")
    _errors_of_events(world, [operation.command], operation.and_throw)


def wait_events(world: World, operation: ops.WaitEvents) -> None:
    world.waits_in_order(operation.commands, "event::wait()", "wait.event")
    _errors_of_events(world, operation.commands, operation.and_throw)


def _errors_of_events(world: World, names: Sequence[int], and_throw: bool) -> None:
    if not and_throw:
        return errors.delivers_none(world, "event::wait()", _KEEPS_ERRORS)
    commands = [world.commands[name] for name in names if world.does_something(name)]
    earlier = (name for command in commands for name in command.unfinished_dependencies)
    duties = {
        "async.event.own-queue": [command.queue for command in commands],
        "async.event.dependencies": [world.commands[name].queue for name in earlier],
    }
    return errors.delivers(world, duties)


def ask_complete(world: World, operation: ops.AskComplete) -> None:
    if gates := world.commands[operation.command].follows & world.closed:
        rules = (*world.rules_holding([operation.command], gates), _STATUS)
        allowed = "a command that is held is not complete"
        world.constraints.append(FalseWhileHeld(rules, allowed, gates, topic=Topic.ORDER))
    elif operation.command in world.finished and world.does_something(operation.command):
        allowed = "the command is complete"
        world.constraints.append(IsTrue((_STATUS,), allowed, topic=Topic.COMPLETE))


def wait(world: World, operation: ops.WaitQueue) -> None:
    world.waits_in_order(world.queues[operation.queue].commands, "queue::wait()", "wait.queue")
    if operation.and_throw:
        throw_asynchronous(world, operation)
    else:
        errors.delivers_none(world, "queue::wait()", _KEEPS_ERRORS)


def throw_asynchronous(world: World, operation: ops.ThrowAsynchronous | ops.WaitQueue) -> None:
    errors.delivers(world, {"async.queue.at-least": [world.queues[operation.queue]]})


def wait_elsewhere(world: World, operation: ops.WaitElsewhere) -> None:
    world.queues[operation.queue].waited_elsewhere = True


def ask_empty(world: World, operation: ops.AskEmpty) -> None:
    """Between "held" and "known to be complete" both answers are allowed."""
    queue = world.queues[operation.queue]
    rules = ["queue.empty.thread-safe"] if queue.waited_elsewhere else []
    if operation.queue != queue.id:
        rules.append("queue.empty.shared-by-copies")
    world.does_not_wait("khr_empty()", "queue.empty.pending")
    if gates := world.follows(queue.commands) & world.closed:
        if not world.follows(queue.commands[-1:]) & world.closed:
            rules.append("queue.empty.every-command")
        allowed = "khr_empty() is false while a command is held"
        world.constraints.append(FalseWhileHeld((*rules, "queue.empty.pending"), allowed, gates))
    elif world.finished.issuperset(queue.commands):
        if not world.finished.issuperset(world.commands):
            rules.append("queue.empty.own-commands-only")
        rules.append("queue.empty.drained" if queue.commands else "queue.empty.fresh")
        world.constraints.append(IsTrue(tuple(rules), "khr_empty() is true"))
    errors.delivers_none(world, "khr_empty()", "queue.empty.keeps-errors")


def flush(world: World, _: ops.Flush) -> None:
    world.does_not_wait("khr_flush()", "queue.flush.no-wait")


def poll_empty(world: World, operation: ops.PollEmpty) -> None:
    commands = world.queues[operation.queue].commands
    allowed = "after khr_flush(), khr_empty() comes true"
    world.constraints.append(IsTrue(("queue.flush.then-poll",), allowed, polled=True))
    world.waits_for(commands, "polling khr_empty()", "queue.empty.pending")
