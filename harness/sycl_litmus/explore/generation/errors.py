"""The intention to raise an asynchronous error, and to ask for it in one way or another."""

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation import queues
from sycl_litmus.explore.generation.workbench import Workbench, pick


def fail_and_ask(bench: Workbench, dice: bytes) -> None:
    if Feature.THROWING_TASK not in bench.features:
        return
    queue = bench.queue(dice[0])
    if not bench.can_fail(queue):
        return
    failing = bench.add(ops.Submit(queue, ops.Action.THROWING_TASK))
    ask = pick(dice[1], (_through_queue, _through_event, _through_dependant))
    if ask is _through_dependant or dice[2] >= 128:
        bench.add(ops.WaitEvent(failing))
    ask(bench, queue, dice[3:])


def _through_queue(bench: Workbench, queue: int, dice: bytes) -> None:
    at_once = bench.wants(Feature.THROW_ASYNCHRONOUS, dice[0], 70)
    bench.add(ops.ThrowAsynchronous(queue) if at_once else ops.WaitQueue(queue, and_throw=True))


def _through_event(bench: Workbench, queue: int, dice: bytes) -> None:
    if dice[0] >= 128:
        bench.add(ops.Submit(queue))
    _ask_latest(bench, dice[1:])


def _through_dependant(bench: Workbench, queue: int, dice: bytes) -> None:
    """Only a dependency that is unfinished counts, so it gets a gate of its own."""
    if not {Feature.GATE, Feature.DEPENDS_ON} <= bench.features:
        return
    other = bench.queue(255 - dice[0])
    held = bench.add(ops.Submit(queue, gate=bench.add(ops.CloseGate())))
    bystanders = [bench.add(ops.Submit(other))] if dice[1] >= 128 else []
    bench.add(ops.Submit(other, after=(*bystanders, held)))
    _ask_latest(bench, dice[2:])


def _ask_latest(bench: Workbench, dice: bytes) -> None:
    queues.wait_event(bench, bytes([0, 255]) + dice)
