"""Operations on queues and events, as C++."""

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.cpp.listing import Listing
from sycl_litmus.explore.operations import QueueKind

_QUEUES = {
    QueueKind.PLAIN: "litmus::make_queue()",
    QueueKind.IN_ORDER: "litmus::make_in_order_queue()",
    QueueKind.SECOND_CONTEXT: "litmus::queue_in_second_context()",
    QueueKind.SECOND_DEVICE: "litmus::queue_on_second_device()",
}


def write(out: Listing, operation: ops.Operation) -> None:
    def queue(index: int) -> str:
        return out.name("queue", index)

    match operation:
        case ops.MakeQueue(QueueKind.PLAIN) if out.counts_errors:
            errors = out.name("errors", out.now)
            out.error_counts[out.now] = f"{errors}.count->load()"
            made = f"sycl::queue{{litmus::device(), {errors}}}"
            out.preamble.append(f"litmus::explore::error_counter {errors};")
            out.add(f"sycl::queue {queue(out.now)} = litmus::lasting({made});")
        case ops.MakeQueue(kind):
            out.error_counts[out.now] = "0"
            out.add(f"sycl::queue {queue(out.now)} = {_QUEUES[kind]};")
        case ops.CopyQueue(source):
            out.error_counts[out.now] = out.error_counts[source]
            out.add(f"sycl::queue {queue(out.now)} = {queue(source)};")
        case ops.WaitEvent(command):
            out.add(f"{out.name('event', command)}.wait();")
        case ops.AskComplete(command):
            out.ask("complete", f"litmus::is_complete({out.name('event', command)})")
        case ops.WaitQueue(name, and_throw):
            out.add(f"{queue(name)}.{'wait_and_throw' if and_throw else 'wait'}();")
            out.shown = [out.error_counts[name]]
        case ops.WaitElsewhere(name):
            out.add(
                f"litmus::thread {out.name('waiter', out.now)}{{[&] {{ {queue(name)}.wait(); }}}};",
                "for (int n = 0; n < 50; ++n) litmus::tick();  // Time to get into wait().",
            )
        case ops.AskEmpty(name):
            if out.checked and out.counts_errors:
                out.add(f"const int errors_before = {out.error_counts[name]};")
            out.ask("empty", f"{queue(name)}.khr_empty()")
            out.shown = ["empty", f"{out.error_counts[name]} - errors_before"]
        case ops.Flush(name):
            out.add(f"{queue(name)}.khr_flush();")
        case ops.PollEmpty(name):
            out.add(f"{queue(name)}.khr_flush();")
            ticks = ", gates.ticks_for_all()" if out.closed else ""
            poll = f"[&] {{ return {queue(name)}.khr_empty(); }}"
            out.ask("drained", f"litmus::eventually({poll}{ticks})")
