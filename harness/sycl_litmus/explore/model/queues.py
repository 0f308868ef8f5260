"""The meaning of operations on queues and events."""

from sycl_litmus.explore import basics
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import FalseWhileHeld, IsTrue, Shows
from sycl_litmus.explore.model.state import Queue
from sycl_litmus.explore.model.world import World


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
        world.waits_for([operation.command], "event::wait()", basics.ORDER)


def ask_complete(world: World, operation: ops.AskComplete) -> None:
    if gates := world.commands[operation.command].follows & world.closed:
        allowed = "a command that is held is not complete"
        world.constraints.append(FalseWhileHeld((basics.ORDER,), allowed, gates))
    elif operation.command in world.finished:
        world.constraints.append(IsTrue((basics.COMPLETE,), "the command is complete"))


def wait(world: World, operation: ops.WaitQueue) -> None:
    queue = world.queues[operation.queue]
    world.waits_for(queue.commands, "queue::wait()", basics.ORDER)
    if operation.and_throw:
        allowed = f"the handler has had {queue.errors} errors"
        world.constraints.append(Shows((basics.ERRORS,), allowed, (queue.errors,)))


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
    if queue.errors:
        allowed = "khr_empty() delivers no error"
        world.constraints.append(Shows(("queue.empty.keeps-errors",), allowed, (None, 0)))


def flush(world: World, _: ops.Flush) -> None:
    world.does_not_wait("khr_flush()", "queue.flush.no-wait")


def poll_empty(world: World, operation: ops.PollEmpty) -> None:
    commands = world.queues[operation.queue].commands
    allowed = "after khr_flush(), khr_empty() comes true"
    world.constraints.append(IsTrue(("queue.flush.then-poll",), allowed, polled=True))
    world.waits_for(commands, "polling khr_empty()", "queue.empty.pending")
