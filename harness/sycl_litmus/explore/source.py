"""Writes a violation as the statements of a C++ test: what the interpreter did, in plain SYCL."""

from collections import Counter
from math import prod

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import (
    Constraint,
    DoesNotWait,
    FalseWhileHeld,
    IsTrue,
    Shows,
    Step,
    Waits,
)
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.operations import Action, Destination, Form, Mode, Origin, QueueKind
from sycl_litmus.explore.oracle import Violation

INCLUDES = (
    *("litmus/sycl.hpp", "litmus/explore/data.hpp"),
    *("litmus/explore/errors.hpp", "litmus/explore/gate_set.hpp"),
)
_GRACE_TICKS = 500  # A first command is slow on most implementations.
_QUEUES = {
    QueueKind.PLAIN: "litmus::make_queue()",
    QueueKind.IN_ORDER: "litmus::make_in_order_queue()",
    QueueKind.SECOND_CONTEXT: "litmus::queue_in_second_context()",
    QueueKind.SECOND_DEVICE: "litmus::queue_on_second_device()",
}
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


def body(violation: Violation) -> str:
    return _Writer(violation).text


def length(violation: Violation) -> int:
    """How many operations body() writes."""
    *earlier, _ = violation.program
    return 1 + sum(not isinstance(step.operation, ops.Look) for step in earlier)


class _Writer:
    def __init__(self, violation: Violation) -> None:
        self._counts_errors = Feature.THROWING_TASK in violation.features
        self._names: dict[tuple[str, int], str] = {}
        self._numbers: Counter[str] = Counter()
        self._types: dict[int, tuple[str, int, str]] = {}  # Element, dimensions, whole type.
        self._sizes: dict[int, int] = {}
        self._results: dict[int, str] = {}  # How Inspect gets at what a command read.
        self._counters: dict[int, str] = {}
        self._memory: list[str] = []  # Declared first, so that it outlives every buffer.
        self._lines: list[str] = []
        self._closed: set[int] = set()
        self._patient = True
        self._shown: list[str] = []  # An expression for each value that the latest step shows.
        self._shown_all = ""  # Or one for a container of them.
        for index, step in enumerate(violation.program):
            last = index == len(violation.program) - 1
            self._step(index, step, checked=violation.cause if last else None)
        self._finish()

    @property
    def text(self) -> str:
        gates = [f"litmus::gate_set gates{{{_GRACE_TICKS}}};"] if self._numbers["gate"] else []
        return "\n".join([*self._memory, *gates, *self._lines])

    def _name(self, kind: str, index: int) -> str:
        if (kind, index) not in self._names:
            self._numbers[kind] += 1
            self._names[kind, index] = f"{kind}{self._numbers[kind]}"
        return self._names[kind, index]

    def _gate(self, index: int) -> str:
        return self._name("gate", index).removeprefix("gate")

    def _add(self, *lines: str) -> None:
        self._lines += lines

    def _step(self, index: int, step: Step, checked: object) -> None:
        timed = isinstance(checked, DoesNotWait)
        if self._closed and (step.may_block or not self._patient or timed):
            self._add(f"gates.next_call_{'may_block' if step.may_block else 'should_return'}();")
            self._patient = not step.may_block
        self._shown, self._shown_all = [], ""
        self._operation(index, step.operation, isinstance(checked, Shows | IsTrue | FalseWhileHeld))
        if isinstance(checked, Constraint):
            self._check(checked)

    def _check(self, constraint: Constraint) -> None:
        match constraint:
            case Waits(gates=gates):
                conditions = [self._all_open(gates)]
            case DoesNotWait():
                conditions = ["!gates.stalled()"]
            case FalseWhileHeld(gates=gates):
                conditions = [f"!{self._shown[0]} || ({self._all_open(gates)})"]
            case IsTrue():
                conditions = [self._shown[0]]
            case Shows(values=values) if self._shown_all and None not in values:
                listed = ", ".join(map(str, values))
                conditions = [f"{self._shown_all} == std::vector<int>{{{listed}}}"]
            case Shows(values=values):
                shown = self._shown or [f"{self._shown_all}.at({n})" for n in range(len(values))]
                pairs = zip(shown, values, strict=True)
                conditions = [f"{each} == {value}" for each, value in pairs if value is not None]
        self._add(f"// Allowed: {constraint.allowed}.", *(f"CHECK({each});" for each in conditions))

    def _all_open(self, gates: frozenset[int]) -> str:
        return " && ".join(f"gates.is_open({self._gate(gate)})" for gate in sorted(gates))

    def _finish(self) -> None:
        if self._closed:
            self._add("gates.open_all();")
        queues = (name for (kind, _), name in self._names.items() if kind == "queue")
        self._add(*(f"{name}.wait_and_throw();" for name in queues))

    def _operation(self, index: int, operation: ops.Operation, shows: bool) -> None:
        def buffer(name: int) -> str:
            return self._name("buffer", name)

        def queue(name: int) -> str:
            return self._name("queue", name)

        def event(name: int) -> str:
            return self._name("event", name)

        def ask(name: str, question: str) -> None:
            self._add(f"const bool {name} = {question};" if shows else f"(void){question};")
            self._shown = [name]

        match operation:
            case ops.MakeQueue(QueueKind.PLAIN) if self._counts_errors:
                errors = self._name("errors", index)
                self._counters[index] = f"errors{errors.removeprefix('errors')}.count->load()"
                self._memory.append(f"litmus::error_counter {errors};")
                self._add(f"sycl::queue {queue(index)}{{litmus::device(), {errors}}};")
            case ops.MakeQueue(kind):
                self._add(f"sycl::queue {queue(index)} = {_QUEUES[kind]};")
            case ops.CopyQueue(source):
                self._counters[index] = self._counters.get(source, "0")
                self._add(f"sycl::queue {queue(index)} = {queue(source)};")
            case ops.MakeBuffer():
                self._make_buffer(index, operation)
            case ops.CopyBuffer(source, by_assignment=False):
                self._declare(index, source, f"*{buffer(source)}")
            case ops.CopyBuffer(source):
                self._declare(index, source, _range((1,) * self._types[source][1]))
                self._add(f"*{buffer(index)} = *{buffer(source)};")
            case ops.MoveBuffer(source):
                self._declare(index, source, f"std::move(*{buffer(source)})")
                self._add(f"{buffer(source)}.reset();")
            case ops.Reinterpret(source, shape):
                self._set_type(index, "int", shape)
                call = f"{buffer(source)}->reinterpret<int, {len(shape)}>({_range(shape)})"
                self._declare(index, index, call)
            case ops.MakeSubBuffer(parent, offset, size):
                self._set_type(index, "int", (size,))
                self._declare(
                    index, index, f"*{buffer(parent)}, {_id((offset,))}, {_range((size,))}"
                )
            case ops.Destroy(name, by_assignment=False):
                self._add(f"{buffer(name)}.reset();")
            case ops.Destroy(name):
                _, dimensions, whole = self._types[name]
                self._add(f"*{buffer(name)} = {whole}({_range((1,) * dimensions)});")
            case ops.SetFinalData(name, destination, size):
                host = ""
                if destination is not Destination.NULL:
                    values = f"std::vector<int>({size}, litmus::blank)"
                    host = self._host_memory(index, values, destination is Destination.WEAK)
                argument = _DESTINATIONS[destination].format(host=host)
                self._add(f"{buffer(name)}->set_final_data({argument});")
            case ops.SetWriteBack(name, flag):
                self._add(f"{buffer(name)}->set_write_back({str(flag).lower()});")
            case ops.Abandon(memory):
                shared = f"shared_{self._name('host', memory)}"
                if shows:
                    self._add(f"const std::weak_ptr<int> watcher = {shared};")
                self._add(f"{shared}.reset();")
                self._shown = ["!watcher.expired()"]
            case ops.Overwrite(memory):
                self._add(f"for (int& value : {self._name('host', memory)}) value = litmus::blank;")
            case ops.Look(memory):
                self._shown_all = self._name("host", memory)
            case ops.MakePlaceholder(access, on_host):
                name = self._name("placeholder", index)
                arguments = self._arguments(access)
                self._add(f"auto {name} = std::make_optional<{self._accessor(access, on_host)}>(")
                self._add(f"    {arguments});")
            case ops.DropPlaceholder(placeholder):
                self._add(f"{self._name('placeholder', placeholder)}.reset();")
            case ops.HostAccess():
                self._host_access(index, operation, shows)
            case ops.CloseGate(opens_first):
                self._closed.add(index)
                self._add(f"gates.close({self._gate(index)}{_opens_first(opens_first)});")
            case ops.OpenGate(gate):
                self._closed.remove(gate)
                self._add(f"gates.open({self._gate(gate)});")
            case ops.Submit():
                self._submit(index, operation)
            case ops.Inspect(command) if command in self._results:
                self._add(f"{'const auto seen = ' * shows}{self._results[command]};")
                self._shown_all = "seen"
            case ops.Inspect(command) | ops.WaitEvent(command):
                self._add(f"{event(command)}.wait();")
                self._shown_all = self._names.get(("host", command), "")
            case ops.AskComplete(command):
                ask("complete", f"litmus::is_complete({event(command)})")
            case ops.WaitQueue(name, and_throw):
                self._add(f"{queue(name)}.{'wait_and_throw' if and_throw else 'wait'}();")
                self._shown = [self._counters.get(name, "0")]
            case ops.WaitElsewhere(name):
                waiter = self._name("waiter", index)
                self._add(f"litmus::thread {waiter}{{[&] {{ {queue(name)}.wait(); }}}};")
                self._add("for (int n = 0; n < 50; ++n) litmus::tick();  // Time to get there.")
            case ops.AskEmpty(name):
                counter = self._counters.get(name)
                if shows and counter:
                    self._add(f"[[maybe_unused]] const int errors_before = {counter};")
                ask("empty", f"{queue(name)}.khr_empty()")
                self._shown.append(f"{counter} - errors_before")
            case ops.Flush(name):
                self._add(f"{queue(name)}.khr_flush();")
            case ops.PollEmpty(name):
                self._add(f"{queue(name)}.khr_flush();")
                ticks = ", gates.ticks_for_all()" if self._closed else ""
                poll = f"[&] {{ return {queue(name)}.khr_empty(); }}"
                ask("drained", f"litmus::eventually({poll}{ticks})")

    # Buffers

    def _set_type(self, index: int, element: str, shape: ops.Shape, allocator: str = "") -> None:
        whole = f"sycl::buffer<{element}, {len(shape)}{allocator}>"
        self._types[index] = (element, len(shape), whole)
        self._sizes[index] = prod(shape)

    def _declare(self, index: int, like: int, arguments: str) -> None:
        self._types[index], self._sizes[index] = self._types[like], self._sizes[like]
        start = f"auto {self._name('buffer', index)} = std::make_optional<{self._types[like][2]}>("
        fits = len(start + arguments) <= 96
        self._add(f"{start}{arguments});" if fits else f"{start}\n    {arguments});")

    def _host_memory(self, index: int, values: str, shared: bool = False) -> str:
        host = self._name("host", index)
        self._memory.append(f"std::vector<int> {host} = {values};")
        if shared:
            self._add(f"std::shared_ptr<int> shared_{host}{{{host}.data(), [](int*) {{}}}};")
        return host

    def _make_buffer(self, index: int, made: ops.MakeBuffer) -> None:
        element = "const int" if made.origin is Origin.CONST_ELEMENT else "int"
        allocator = ", litmus::tagged_allocator<int>" if made.tagged_allocator else ""
        self._set_type(index, element, made.shape, allocator)
        host = ""
        if "{host}" in _SOURCES[made.origin]:
            values = f"litmus::counting_from({ops.initial_values(index, 1)[0]}, {prod(made.shape)})"
            host = self._host_memory(index, values, made.origin is Origin.SHARED)
        arguments = _SOURCES[made.origin].format(host=host, range=_range(made.shape))
        self._declare(index, index, arguments + (allocator and f"{allocator}{{{index + 1}}}"))
        name = self._name("buffer", index)
        self._shown = [f"{name}->size()", f"{name}->get_allocator().tag"]

    # Accessors and commands

    def _accessor(self, access: ops.Access, on_host: bool, template: str = "accessor") -> str:
        element, dimensions, _ = (
            ("int", 1, "") if access.buffer is None else self._types[access.buffer]
        )
        mode = f"sycl::access_mode::{access.mode.name.lower()}"
        return f"sycl::{template}<{element}, {dimensions}, {mode}{', sycl::target::host_task' * on_host}>"

    def _arguments(self, access: ops.Access, *handler: str) -> str:
        assert access.buffer is not None
        arguments = [f"*{self._name('buffer', access.buffer)}", *handler]
        if access.extent:
            arguments += (_range(access.extent), _id(access.offset))
        if access.no_init:
            arguments.append("sycl::property_list{sycl::no_init}")
        return ", ".join(arguments)

    def _host_access(self, index: int, operation: ops.HostAccess, shows: bool) -> None:
        access = operation.access
        lines = [
            _variable(
                self._accessor(access, False, "host_accessor"), "data", self._arguments(access)
            )
        ]
        if shows:
            self._add("std::vector<int> seen;")
            lines.append("seen = litmus::values_in(data);")
            self._shown_all = "seen"
        if access.mode is not Mode.READ:
            lines.append(_write(access.mode, index))
        if operation.keep:
            self._closed.add(index)
            order = _opens_first(operation.opens_first)
            lines.append(
                f"gates.close_with({self._gate(index)}, data{order});  // It keeps a copy."
            )
        self._add("{", *_indented(lines), "}")

    def _submit(self, index: int, command: ops.Submit) -> None:
        start = f"sycl::event {self._name('event', index)} = {self._name('queue', command.queue)}."
        after = [self._name("event", each) for each in command.after]
        lines: list[str] = []
        if command.shortcut:
            events = [f"std::vector<sycl::event>{{{', '.join(after)}}}"] * (not command.operands)
            used = [
                f"*{self._name('placeholder', each.placeholder or 0)}" for each in command.operands
            ]
            self._add(start + self._action(index, command, "".join(used), lines, *events))
            return
        if command.action is Action.BLOCKING_TASK:
            lines.append(f"const auto barrier = gates.barrier({self._gate(command.gate or 0)});")
        elif command.gate is not None:
            lines.append(f"gates.hold({self._gate(command.gate)}, cgh);")
        lines += (f"cgh.depends_on({each});" for each in after)
        for operand, name in zip(command.operands, ("data", "unused"), strict=False):
            lines += self._operand(operand, name, command.action.on_host)
        action = self._action(index, command, "data", lines)
        self._add(
            f"{start}submit([&](sycl::handler& cgh) {{",
            *_indented([*lines, f"cgh.{action}"]),
            "});",
        )

    def _operand(self, operand: ops.Operand, name: str, on_host: bool) -> list[str]:
        accessor, require = self._accessor(operand.access, on_host), f"cgh.require({name});"
        if operand.placeholder is not None:
            lines = [f"auto& {name} = *{self._name('placeholder', operand.placeholder)};", require]
        elif operand.form is Form.DEFAULT:
            lines = [f"{accessor} {name};"]
        elif operand.form is Form.REPLACED:
            declaration = _variable(accessor, name, self._arguments(operand.access))
            lines = [declaration, f"{name} = decltype({name})();"]
        else:
            lines = [_variable(accessor, name, self._arguments(operand.access, "cgh"))]
        return [*lines, *[require] * operand.spare_require]

    def _action(
        self, index: int, command: ops.Submit, data: str, lines: list[str], *events: str
    ) -> str:
        """The call on the handler or queue. What it needs besides is added to `lines`."""
        value = ops.stored_value(index)
        operand = command.operands[0] if command.operands else None
        reads = operand is not None and operand.access.mode is Mode.READ
        match command.action:
            case Action.FILL:
                return f"fill({data}, {value});"
            case Action.UPDATE_HOST:
                return f"update_host({data});"
            case Action.MEMCPY:
                host = self._host_memory(index, "{litmus::blank}")
                self._memory.append(f"const int {host}_source = {value};")
                return f"memcpy({', '.join([f'{host}.data(), &{host}_source, sizeof(int)', *events])});"
            case Action.COPY:
                values = f"std::vector<int>({self._size(operand)}, {'litmus::blank' if reads else value})"
                host = self._host_memory(index, values)
                if reads:
                    return f"copy({data}, {host}.data());"
                return f"copy(std::as_const({host}).data(), {data});"
            case Action.COPY_TO_BUFFER:
                lines.append(self._result(index, self._size(operand), on_host=False))
                return f"copy({data}, out);"
        statements = ["barrier.wait();"] * (command.action is Action.BLOCKING_TASK)
        if command.action is Action.THROWING_TASK:
            statements.append("throw litmus::planned_error{};")
        elif reads:
            lines.append(self._result(index, self._size(operand) + 1, command.action.on_host))
            statements.append("litmus::record(data, out);")
        elif operand:
            statements.append(_write(operand.access.mode, index))
        function = f"[=] {{ {' '.join(statements)} }}" if statements else "[] {}"
        return f"{'host_task' if command.action.on_host else 'single_task'}({', '.join([*events, function])});"

    def _size(self, operand: ops.Operand | None) -> int:
        if operand is None or operand.access.buffer is None or operand.form is Form.REPLACED:
            return 0
        extent = operand.access.extent
        return prod(extent) if extent else self._sizes[operand.access.buffer]

    def _result(self, index: int, size: int, on_host: bool) -> str:
        name = self._name("result", index)
        self._add(f"sycl::buffer<int, 1> {name}{{{_range((size,))}}};")
        self._results[index] = f"litmus::contents({name})"
        return _variable(self._accessor(ops.Access(None), on_host), "out", f"{name}, cgh")


def _range(shape: ops.Shape) -> str:
    return f"sycl::range<{len(shape)}>({', '.join(map(str, shape))})"


def _id(shape: ops.Shape) -> str:
    return f"sycl::id<{len(shape)}>({', '.join(map(str, shape))})"


def _opens_first(flag: bool) -> str:
    return ", /*opens_first=*/true" if flag else ""


def _write(mode: Mode, index: int) -> str:
    return f"litmus::{'store' if mode is Mode.WRITE else 'blend'}(data, {ops.stored_value(index)});"


def _variable(type_name: str, name: str, arguments: str) -> str:
    start = f"{type_name} {name}("
    return (
        f"{start}{arguments});" if len(start + arguments) <= 94 else f"{start}\n    {arguments});"
    )


def _indented(lines: list[str]) -> list[str]:
    return [f"  {part}" for line in lines for part in line.split("\n")]
