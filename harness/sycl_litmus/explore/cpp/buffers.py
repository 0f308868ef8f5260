"""Operations on buffers and host memory, as C++. An optional lets a buffer end at any point."""

from dataclasses import replace

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.cpp.listing import BufferType, Listing, call, id_of, range_of
from sycl_litmus.explore.operations import Destination, Origin

_SOURCES = {
    Origin.RANGE: "{range}",
    Origin.POINTER: "{host}.data(), {range}",
    Origin.CONTAINER: "{host}",
    Origin.CONST_POINTER: "std::as_const({host}).data(), {range}",
    Origin.CONST_ELEMENT: "std::as_const({host}).data(), {range}",
    Origin.ITERATORS: "{host}.begin(), {host}.end()",
    Origin.SHARED: "shared_{host}, {range}",
    Origin.EMPTY_SHARED: "std::shared_ptr<int>{{}}, {range}",
    Origin.UNIQUE: "litmus::unique_copy({host}), {range}",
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
        case ops.MoveBuffer(source):
            _declare(out, out.types[source], f"std::move(*{buffer(source)})")
            out.add(f"{buffer(source)}.reset();")
        case ops.Reinterpret(source, shape):
            made = f"{buffer(source)}->reinterpret<int, {len(shape)}>({range_of(shape)})"
            _declare(out, BufferType("int", shape), made)
        case ops.MakeSubBuffer(parent, offset, size):
            arguments = f"*{buffer(parent)}, {id_of((offset,))}, {range_of((size,))}"
            _declare(out, BufferType("int", (size,)), arguments)
        case ops.Destroy(name, by_assignment=False):
            out.add(f"{buffer(name)}.reset();")
        case ops.Destroy(name):
            out.add(f"*{buffer(name)} = {out.types[name]}({_one_element(out.types[name])});")
        case ops.SetFinalData(name, destination, size):
            values = f"std::vector<int>({size}, litmus::blank)"
            argument = _with_memory(out, _DESTINATIONS[destination], values)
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
            out.add(f"for (int& value : {out.name('host', memory)}) value = litmus::blank;")
        case ops.Look(memory):
            out.shown = out.name("host", memory)


def _make(out: Listing, made: ops.MakeBuffer) -> None:
    kind = BufferType("const int" if made.origin is Origin.CONST_ELEMENT else "int", made.shape)
    values = f"litmus::counting_from({ops.initial_values(out.now, 1)[0]}, {kind.size})"
    arguments = _with_memory(out, _SOURCES[made.origin], values, range=range_of(made.shape))
    if made.tagged_allocator:
        kind = replace(kind, allocator="litmus::tagged_allocator<int>")
        arguments += f", {kind.allocator}{{{out.now + 1}}}"
    name = _declare(out, kind, arguments)
    out.shown = [f"{name}->size()", f"{name}->get_allocator().tag"]


def _with_memory(out: Listing, pattern: str, values: str, **fields: str) -> str:
    """Declares the host memory that `pattern` mentions, and fills the pattern in."""
    host = out.host_memory(values) if "{host}" in pattern else ""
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
