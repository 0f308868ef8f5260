"""Operations on buffers and host memory, as C++. An optional lets a buffer end at any point."""

from dataclasses import replace

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.cpp.listing import BufferType, Listing, call, id_of, range_of
from sycl_litmus.explore.operations import Destination, Ending, Origin

_SOURCES = {
    Origin.RANGE: "{range}",
    Origin.POINTER: "{host}.data(), {range}",
    Origin.CONTAINER: "{host}",
    Origin.CONST_POINTER: "std::as_const({host}).data(), {range}",
    Origin.CONST_ELEMENT: "std::as_const({host}).data(), {range}",
    Origin.ITERATORS: "{host}.begin(), {host}.end()",
    Origin.SHARED: "shared_{host}, {range}",
    Origin.EMPTY_SHARED: "std::shared_ptr<int>{{}}, {range}",
    Origin.UNIQUE: "litmus::explore::unique_copy({host}), {range}",
}
_DESTINATIONS = {
    Destination.POINTER: "{host}.data()",
    Destination.ITERATOR: "{host}.begin()",
    Destination.WEAK: "std::weak_ptr<int>{{shared_{host}}}",
    Destination.NULL: "nullptr",
}


def write(out: Listing, operation: ops.Operation) -> None:
    def buffer(index: int) -> str:
        return out.name("buffer", index)

    match operation:
        case ops.MakeBuffer():
            _make(out, operation)
        case ops.CopyBuffer(source, by_assignment=False):
            _declare(out, out.types[source], f"*{buffer(source)}")
        case ops.CopyBuffer(source):
            _declare(out, out.types[source], _one_element(out.types[source]))
            out.add(f"*{buffer(out.now)} = *{buffer(source)};")
        case ops.MoveBuffer(source, by_assignment):
            moved = f"std::move(*{buffer(source)})"
            _declare(
                out, out.types[source], _one_element(out.types[source]) if by_assignment else moved
            )
            if by_assignment:
                out.add(f"*{buffer(out.now)} = {moved};")
            out.add(f"{buffer(source)}.reset();")
        case ops.Reinterpret(source, shape):
            made = f"{buffer(source)}->reinterpret<int, {len(shape)}>({range_of(shape)})"
            _declare(out, BufferType("int", shape), made)
        case ops.MakeSubBuffer(parent, offset, size):
            arguments = f"*{buffer(parent)}, {id_of((offset,))}, {range_of((size,))}"
            _declare(out, BufferType("int", (size,)), arguments)
        case ops.Destroy(name, Ending.SCOPE):
            out.add(f"{buffer(name)}.reset();")
        case ops.Destroy(name, ending):
            other = "*" + _declare(out, out.types[name], _one_element(out.types[name]))
            assigned = other if ending is Ending.COPY_ASSIGNMENT else f"std::move({other})"
            out.add(f"*{buffer(name)} = {assigned};")
            if ending is Ending.MOVE_ASSIGNMENT:
                out.add(f"{buffer(out.now)}.reset();  // A move may swap.")
        case ops.SetFinalData(name, destination, size):
            argument = _with_memory(out, _DESTINATIONS[destination], size, "litmus::explore::blank")
            out.add(f"{buffer(name)}->set_final_data({argument});")
        case ops.SetWriteBack(name, flag):
            out.add(f"{buffer(name)}->set_write_back({str(flag).lower()});")
        case ops.Abandon(memory):
            shared = f"shared_{out.name('host', memory)}"
            if out.checked:
                out.add(f"const std::weak_ptr<int> watcher = {shared};")
            out.add(f"{shared}.reset();")
            out.shown = ["!watcher.expired()"]
        case ops.Overwrite(memory):
            out.add(
                f"for (int& value : {out.name('host', memory)}) value = litmus::explore::blank;"
            )
        case ops.Look(memory):
            out.shown = f"{out.name('host', memory)}.values()"


def _make(out: Listing, made: ops.MakeBuffer) -> None:
    kind = BufferType("const int" if made.origin is Origin.CONST_ELEMENT else "int", made.shape)
    contents = f"/*first=*/{ops.initial_values(out.now, 1)[0]}, /*step=*/1"
    contents += ", /*at_page=*/true" if made.at_page else ""
    arguments = _with_memory(
        out, _SOURCES[made.origin], kind.size, contents, range=range_of(made.shape)
    )
    if made.tagged_allocator:
        kind = replace(kind, allocator="litmus::explore::tagged_allocator<int>")
        arguments += f", {kind.allocator}{{{out.now + 1}}}"
    if made.use_host_ptr:
        arguments += ", sycl::property_list{sycl::property::buffer::use_host_ptr{}}"
    name = _declare(out, kind, arguments)
    out.shown = [f"{name}->size()", f"{name}->get_allocator().tag"]


def _with_memory(out: Listing, pattern: str, size: int, contents: str, **fields: str) -> str:
    """Declares the host memory that `pattern` mentions, and fills the pattern in."""
    host = out.host_memory(size, contents) if "{host}" in pattern else ""
    if "shared_{host}" in pattern:
        out.add(f"std::shared_ptr<int> shared_{host}{{{host}.data(), [](int*) {{}}}};")
    return pattern.format(host=host, **fields)


def _declare(out: Listing, kind: BufferType, arguments: str) -> str:
    name = out.name("buffer", out.now)
    out.types[out.now] = kind
    out.add(call(f"auto {name} = std::make_optional<{kind}>", arguments))
    return name


def _one_element(kind: BufferType) -> str:
    return range_of((1,) * len(kind.shape))
