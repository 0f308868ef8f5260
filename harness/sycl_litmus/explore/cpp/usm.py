"""USM allocations and what commands do with them, as C++."""

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.cpp.listing import Listing, call
from sycl_litmus.explore.operations import Action, Span, Transfer, UsmKind


def write(out: Listing, operation: ops.Operation) -> None:
    match operation:
        case ops.Allocate(queue, kind, size):
            name, owner = out.name("usm", out.now), out.name("queue", queue)
            out.sizes[out.now] = size
            out.add(f"int* const {name} = sycl::malloc_{kind.value}<int>({size}, {owner});")
            if kind is not UsmKind.DEVICE:
                out.add(f"std::iota({name}, {name} + {size}, {ops.initial_values(out.now, 1)[0]});")
            out.ending.append(f"sycl::free({name}, {owner});")
        case ops.Peek(allocation):
            name = out.name("usm", allocation)
            out.shown = f"std::vector<int>({name}, {name} + {out.sizes[allocation]})"


def memory_operation(out: Listing, action: Action, transfer: Transfer, *events: str) -> str:
    """The call on the handler or queue."""
    count, value = transfer.count, ops.stored_value(out.now)
    size = f"{count} * sizeof(int)"

    def side(span: Span | None, contents: object) -> str:
        if not span:
            return f"{out.host_memory(count, contents)}.data()"
        return out.name("usm", span.allocation) + (f" + {span.offset}" if span.offset else "")

    target = side(transfer.target, "litmus::explore::blank")
    if action is Action.MEMSET:
        return call("memset", ", ".join([target, str(ops.stored_byte(out.now)), size, *events]))
    if action is Action.USM_FILL:
        return call("fill", ", ".join([target, str(value), str(count), *events]))
    return call("memcpy", ", ".join([target, side(transfer.source, value), size, *events]))


def loop(out: Listing, transfer: Transfer) -> str:
    """The body of a kernel or host task."""

    def element(span: Span) -> str:
        return f"{out.name('usm', span.allocation)}[{f'{span.offset} + ' if span.offset else ''}n]"

    assert transfer.target
    target, value = element(transfer.target), str(ops.stored_value(out.now))
    if transfer.source:
        value = element(transfer.source)
    elif transfer.blends:
        value = f"{target} / 2 + {value}"
    return f"for (int n = 0; n < {transfer.count}; ++n) {target} = {value};"
