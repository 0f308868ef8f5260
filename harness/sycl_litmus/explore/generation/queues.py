"""Intentions to wait for commands, or to ask how far they are."""

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation.workbench import Workbench, pick


def open_gate(bench: Workbench, dice: bytes) -> None:
    if bench.world.gates:
        bench.add(ops.OpenGate(pick(dice[0], sorted(bench.world.gates))))


def wait_event(bench: Workbench, dice: bytes) -> None:
    if (command := bench.command(dice[0])) is None:
        return
    and_throw = bench.wants(Feature.EVENT_THROW, dice[1])
    if bench.wants(Feature.EVENT_LIST, dice[2]):
        others = (each for each in map(bench.command, dice[3:5]) if each is not None)
        bench.add(ops.WaitEvents((command, *others), and_throw))
    else:
        bench.add(ops.WaitEvent(command, and_throw))


def ask_complete(bench: Workbench, dice: bytes) -> None:
    if (command := bench.command(dice[0])) is not None:
        bench.add(ops.AskComplete(command))


def inspect(bench: Workbench, dice: bytes) -> None:
    command = bench.command(dice[0])
    if command is not None and bench.world.commands[command].read is not None:
        bench.add(ops.Inspect(command))


def wait(bench: Workbench, dice: bytes) -> None:
    bench.add(ops.WaitQueue(bench.queue(dice[0]), and_throw=dice[1] >= 128))


def wait_elsewhere(bench: Workbench, dice: bytes) -> None:
    if Feature.SECOND_THREAD in bench.features:
        bench.add(ops.WaitElsewhere(bench.queue(dice[0])))


def ask_empty(bench: Workbench, dice: bytes) -> None:
    """The answer tells most just after a wait, so it often has one of its own."""
    if Feature.KHR_EMPTY in bench.features:
        if first := pick(dice[2], (None, None, wait_event, wait_event, wait, wait_elsewhere)):
            first(bench, dice[3:] if first is wait_event else dice)
        bench.add(ops.AskEmpty(bench.queue(dice[0])))


def flush(bench: Workbench, dice: bytes) -> None:
    if Feature.KHR_FLUSH not in bench.features:
        return
    queue, world = bench.queue(dice[0]), bench.world
    pending = world.follows(world.queues[queue].commands) & world.commands.keys()
    # A flush promises progress to device code only. An empty group may pass on any dependency.
    on_device = not any(world.commands[each].action.on_host for each in pending)
    is_promised = on_device and all(map(world.does_something, world.commands))
    polls = is_promised and bench.wants(Feature.KHR_EMPTY, dice[1])
    bench.add(ops.PollEmpty(queue) if polls else ops.Flush(queue))
