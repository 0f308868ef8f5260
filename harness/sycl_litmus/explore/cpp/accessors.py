"""Commands, placeholders, host accessors and gates, as C++."""

from math import prod

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.cpp import usm
from sycl_litmus.explore.cpp.listing import BufferType, Listing, call, id_of, indented, range_of
from sycl_litmus.explore.operations import Access, Action, Form, Mode


def write(out: Listing, operation: ops.Operation) -> None:
    match operation:
        case ops.MakePlaceholder(access, on_host):
            made = f"std::make_optional<{_accessor(out, access, on_host)}>"
            out.add(call(f"auto {out.name('placeholder', out.now)} = {made}", _source(out, access)))
        case ops.DropPlaceholder(placeholder):
            out.add(f"{out.name('placeholder', placeholder)}.reset();")
        case ops.HostAccess():
            _host_access(out, operation)
        case ops.CloseGate(opens_first):
            out.add(_close(out, "close", opens_first))
        case ops.OpenGate(gate):
            out.closed.remove(gate)
            out.add(f"gates.open({out.gate(gate)});")
        case ops.Submit(elsewhere=True):
            _submit_elsewhere(out, operation)
        case ops.Submit():
            _submit(out, operation)
        case ops.Inspect(command) if ("result", command) in out.names:
            contents = f"litmus::contents({out.name('result', command)});"
            out.add(f"const auto seen = {contents}" if out.checked else contents)
            out.shown = "seen"
        case ops.Inspect(command):
            out.add(f"{out.name('event', command)}.wait();")
            out.shown = f"{out.name('host', command)}.values()"


def _close(out: Listing, function: str, opens_first: bool, *lock: str) -> str:
    out.closed.add(out.now)
    order = ["/*opens_first=*/true"] if opens_first else []
    return f"gates.{function}({', '.join([out.gate(out.now), *lock, *order])});"


def _accessor(out: Listing, access: Access, on_host: bool, template: str = "accessor") -> str:
    kind = BufferType("int", (1,)) if access.buffer is None else out.types[access.buffer]
    mode = f"sycl::access_mode::{access.mode.name.lower()}"
    target = ", sycl::target::host_task" if on_host else ""
    return f"sycl::{template}<{kind.element}, {len(kind.shape)}, {mode}{target}>"


def _source(out: Listing, access: Access, *handler: str) -> str:
    assert access.buffer is not None
    arguments = [f"*{out.name('buffer', access.buffer)}", *handler]
    if access.extent:
        arguments += (range_of(access.extent), id_of(access.offset))
    if access.no_init:
        arguments.append("sycl::property_list{sycl::no_init}")
    return ", ".join(arguments)


def _store(out: Listing, mode: Mode, data: str = "data") -> str:
    function = "store" if mode is Mode.WRITE else "blend"
    return f"litmus::explore::{function}({data}, {ops.stored_value(out.now)});"


def _host_access(out: Listing, operation: ops.HostAccess) -> None:
    access = operation.access
    lines = [call(f"{_accessor(out, access, False, 'host_accessor')} data", _source(out, access))]
    if out.checked:
        out.add("std::vector<int> seen;")
        lines.append("seen = litmus::explore::values_in(data);")
        out.shown = "seen"
    if access.mode is not Mode.READ:
        lines.append(_store(out, access.mode))
    if operation.keep:
        close = _close(out, "close_with", operation.opens_first, "data")
        lines.append(f"{close}  // The gate keeps a copy.")
    out.add("{", *indented(lines), "}")


def _submit_elsewhere(out: Listing, command: ops.Submit) -> None:
    _submit(out, command)
    event = out.name("event", out.now)
    start = next(n for n, line in enumerate(out.lines) if line.startswith(f"sycl::event {event} "))
    first, *rest = out.lines[start:]
    inner = indented([first.removeprefix("sycl::event "), *rest])
    out.lines[start:] = [f"sycl::event {event};", "litmus::thread{[&] {", *inner, "}}.join();"]


def _submit(out: Listing, command: ops.Submit) -> None:
    start = f"sycl::event {out.name('event', out.now)} = {out.name('queue', command.queue)}"
    lines: list[str] = []
    if command.shortcut and command.operands:
        placeholder = out.name("placeholder", command.operands[0].placeholder or 0)
        out.add(f"{start}.{_action(out, command, f'*{placeholder}', lines)}")
    elif command.shortcut:
        out.add(f"{start}.{_action(out, command, '', lines, out.events(command.after))}")
    else:
        if command.gate is not None and command.action is Action.BLOCKING_TASK:
            lines.append(f"const auto barrier = gates.barrier({out.gate(command.gate)});")
        elif command.gate is not None:
            lines.append(f"gates.hold({out.gate(command.gate)}, cgh);")
        singly = (out.name("event", each) for each in command.after)
        given = [out.events(command.after)] if command.listed else singly
        lines += (f"cgh.depends_on({each});" for each in given)
        late: list[str] = []
        for operand, name in zip(command.operands, _names(command), strict=False):
            made = _operand(out, operand, name, command.action.on_host)
            (late if operand.late else lines).extend(made)
        if command.action is not Action.NOTHING:
            action = _action(out, command, "data", lines)
            lines.append(f"cgh.{action}")
        out.add(f"{start}.submit([&](sycl::handler& cgh) {{", *indented(lines + late), "});")


def _names(command: ops.Submit) -> tuple[str, ...]:
    return (*("data", "more")[: command.used], "unused", "also_unused")


def _operand(out: Listing, operand: ops.Operand, name: str, on_host: bool) -> list[str]:
    declaration = f"{_accessor(out, operand.access, on_host)} {name}"
    require = f"cgh.require({name});"
    if operand.placeholder is not None:
        lines = [f"auto& {name} = *{out.name('placeholder', operand.placeholder)};", require]
    elif operand.form is Form.DEFAULT:
        lines = [f"{declaration};"]
    elif operand.form is Form.REPLACED:
        lines = [call(declaration, _source(out, operand.access)), f"{name} = decltype({name})();"]
    else:
        lines = [call(declaration, _source(out, operand.access, "cgh"))]
    return [*lines, require] if operand.spare_require else lines


def _action(out: Listing, command: ops.Submit, data: str, lines: list[str], *events: str) -> str:
    """The call on the handler or queue. The accessor for a result is added to `lines`."""
    if command.transfer and command.action.moves_data:
        return usm.memory_operation(out, command.action, command.transfer, *events)
    used = command.operands[: command.used]
    value = ops.stored_value(out.now)
    size, mode = (_size(out, used[0]), used[0].access.mode) if used else (0, None)
    match command.action:
        case Action.FILL:
            return f"fill({data}, {value});"
        case Action.UPDATE_HOST:
            return f"update_host({data});"
        case Action.MEMCPY:
            host = out.host_memory(1, "litmus::explore::blank")
            out.preamble.append(f"const int for_{host} = {value};")
            return call("memcpy", ", ".join([f"{host}.data(), &for_{host}, sizeof(int)", *events]))
        case Action.COPY if mode is Mode.READ:
            host = out.host_memory(size, "litmus::explore::blank")
            return f"copy({data}, {host}.data());"
        case Action.COPY:
            host = out.host_memory(size, value)
            return f"copy(std::as_const({host}).data(), {data});"
        case Action.COPY_TO_BUFFER:
            lines.append(_result(out, size, on_host=False))
            return f"copy({data}, out);"
    statements = ["barrier.wait();"] if command.action is Action.BLOCKING_TASK else []
    if command.action is Action.THROWING_TASK:
        statements.append("litmus::throw_error{}();")
    elif command.transfer:
        statements.append(usm.loop(out, command.transfer))
    for operand, name in zip(used, _names(command), strict=False):
        if operand.access.mode is Mode.READ:
            lines.append(_result(out, _size(out, operand) + 1, command.action.on_host))
            statements.append(f"litmus::explore::record({name}, out);")
        else:
            statements.append(_store(out, operand.access.mode, name))
    function = f"[=] {{ {' '.join(statements)} }}" if statements else "[] {}"
    if len(used) > 1 or command.transfer:
        function = "\n".join(["[=] {", *indented(statements), "}"])
    launch = "host_task" if command.action.on_host else "single_task"
    return f"{launch}({', '.join([*events, function])});"


def _size(out: Listing, operand: ops.Operand) -> int:
    access = operand.access
    if access.buffer is None or operand.form is Form.REPLACED:
        return 0
    return prod(access.extent or out.types[access.buffer].shape)


def _result(out: Listing, size: int, on_host: bool) -> str:
    name = out.name("result", out.now)
    out.add(f"sycl::buffer<int, 1> {name}{{{range_of((size,))}}};")
    return call(f"{_accessor(out, Access(None), on_host)} out", f"{name}, cgh")
