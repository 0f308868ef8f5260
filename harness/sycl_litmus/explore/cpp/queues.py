"""Operations on queues and events, as C++."""

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.cpp.listing import Listing, call
from sycl_litmus.explore.operations import QueueKind

_QUEUES = {
    QueueKind.PLAIN: "litmus::make_queue()",
    QueueKind.IN_ORDER: "litmus::make_in_order_queue()",
    QueueKind.SECOND_CONTEXT: "litmus::queue_in_second_context()",
    QueueKind.SECOND_DEVICE: "litmus::queue_on_second_device()",
}
_ARGUMENTS_WITH_HANDLER = {
    QueueKind.PLAIN: "litmus::device(), errors.handler()",
    QueueKind.IN_ORDER: "litmus::device(), errors.handler(), sycl::property::queue::in_order{}",
    QueueKind.SECOND_CONTEXT: (
        "litmus::queue_in_second_context().get_context(), litmus::device(), errors.handler()"
    ),
    QueueKind.SECOND_DEVICE: "litmus::second_device(), errors.handler()",
}
_DELIVERED = "errors.deliveries()"


def write(out: Listing, operation: ops.Operation) -> None:
    def queue(index: int) -> str:
        return out.name("queue", index)

    match operation:
        case ops.MakeQueue(kind) if out.counts_errors:
            made = f"sycl::queue({_ARGUMENTS_WITH_HANDLER[kind]})"
            out.add(call(f"sycl::queue {queue(out.now)} = litmus::lasting", made))
        case ops.MakeQueue(kind):
            out.add(f"sycl::queue {queue(out.now)} = {_QUEUES[kind]};")
        case ops.CopyQueue(source):
            out.add(f"sycl::queue {queue(out.now)} = {queue(source)};")
        case ops.WaitEvent(command, and_throw):
            _count_errors(out)
            out.add(f"{out.name('event', command)}.{_wait(and_throw)}();")
        case ops.WaitEvents(commands, and_throw):
            _count_errors(out)
            out.add(call(f"sycl::event::{_wait(and_throw)}", out.events(commands)))
        case ops.AskComplete(command):
            out.ask("complete", f"litmus::is_complete({out.name('event', command)})")
        case ops.WaitQueue(name, and_throw):
            _count_errors(out)
            out.add(f"{queue(name)}.{_wait(and_throw)}();")
        case ops.ThrowAsynchronous(name):
            _count_errors(out)
            out.add(f"{queue(name)}.throw_asynchronous();")
        case ops.WaitElsewhere(name):
            out.add(
                f"litmus::thread {out.name('waiter', out.now)}{{[&] {{ {queue(name)}.wait(); }}}};",
                "for (int n = 0; n < 50; ++n) litmus::tick();  // Time to get into wait().",
            )
        case ops.AskEmpty(name):
            delivered_now = _count_errors(out)
            out.ask("empty", f"{queue(name)}.khr_empty()")
            out.shown = ["empty", delivered_now]
        case ops.Flush(name):
            out.add(f"{queue(name)}.khr_flush();")
        case ops.PollEmpty(name):
            out.add(f"{queue(name)}.khr_flush();")
            ticks = ", gates.ticks_for_all()" if out.closed else ""
            poll = f"[&] {{ return {queue(name)}.khr_empty(); }}"
            out.ask("drained", f"litmus::eventually({poll}{ticks})")


def _wait(and_throw: bool) -> str:
    return "wait_and_throw" if and_throw else "wait"


def _count_errors(out: Listing) -> str:
    """Shows the errors delivered in all and by the next call, and returns the second."""
    if out.compared:
        out.add(f"const int errors_before = {_DELIVERED};")
    out.shown = [_DELIVERED, f"{_DELIVERED} - errors_before"]
    return out.shown[1]
