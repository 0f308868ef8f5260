"""An executable model of the rules: it says what each operation of a program may show.

It follows the specification alone. Whatever a "may" rule leaves open gets no constraint.
"""

from collections.abc import Iterable
from math import prod

from sycl_litmus.explore import basics, destruction
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import (
    Constraint,
    DoesNotWait,
    FalseWhileHeld,
    IsTrue,
    Program,
    Shows,
    Step,
    Waits,
)
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.ingredients import features_of
from sycl_litmus.explore.operations import Action, Form, Mode, Origin, QueueKind
from sycl_litmus.explore.state import Command, Handle, Queue, Storage, Values

_INITIAL_RULES = {
    Origin.POINTER: "buffer.dtor.hostptr-initial",
    Origin.ITERATORS: "buffer.dtor.iterator-no-writeback",
    Origin.SHARED: "buffer.shared.keeps-alive",
    Origin.UNIQUE: "buffer.shared.unique-ptr",
}


def annotate(operations: Iterable[ops.Operation]) -> Program:
    model = Model()
    for operation in operations:
        model.apply(operation)
    return model.steps


class Model:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.queues: dict[int, Queue] = {}
        self.handles: dict[int, Handle] = {}
        self.placeholders: dict[int, tuple[Handle, ops.MakePlaceholder]] = {}
        self.commands: dict[int, Command] = {}
        self.gates: set[int] = set()  # Not yet opened by an operation.
        self.closed: set[int] = set()  # Those of them that no wait has had to outlast.
        self.predictable: dict[int, Shows] = {}  # Host memory that may be looked at now.
        self._features: frozenset[Feature] = frozenset()
        self._storage_of: dict[int, Storage] = {}  # By host memory and by lock.
        self._finished: set[int] = set()
        self._in_use: set[int] = set()  # Gates that might hold a command; placeholders bound.
        self._constraints: list[Constraint] = []
        self._may_block = False

    def apply(self, operation: ops.Operation) -> int:
        """Adds a step, and returns the name of what it makes."""
        index = len(self.steps)
        self._constraints, self._may_block = [], False
        self._features |= features_of(operation, self.handles)
        self._interpret(index, operation)
        self.steps.append(Step(operation, (*self._constraints,), self._may_block, self._features))
        return index

    def follows(self, commands: Iterable[int]) -> frozenset[int]:
        return frozenset().union(*(self.commands[each].follows for each in commands))

    def is_last(self, buffer: int) -> bool:
        storage = self.handles[buffer].storage
        others = (handle for each, handle in self.handles.items() if each != buffer)
        return not any(other.storage is storage and not other.is_sub_buffer for other in others)

    def _interpret(self, index: int, operation: ops.Operation) -> None:
        match operation:
            case ops.Submit():
                self._submit(index, operation)
            case ops.MakeQueue(kind):
                self.queues[index] = Queue(index, kind)
            case ops.CopyQueue(queue):
                self.queues[index] = self.queues[queue]
            case ops.MakeBuffer():
                self._make_buffer(index, operation)
            case ops.Destroy(buffer):
                self._destroy(buffer)
            case ops.CopyBuffer(buffer):
                self.handles[index] = self.handles[buffer]
            case ops.MoveBuffer(buffer):
                self.handles[index] = self.handles[buffer]
                self._destroy(buffer)
            case ops.Reinterpret(buffer, shape):
                self.handles[index] = Handle(self.handles[buffer].storage, shape)
            case ops.MakeSubBuffer(buffer, offset, size):
                self.handles[index] = Handle(self.handles[buffer].storage, (size,), offset, True)
            case ops.SetFinalData():
                self._set_final_data(index, operation)
            case ops.SetWriteBack(buffer, flag):
                storage = self.handles[buffer].storage
                storage.write_back, storage.write_back_toggled = flag, True
            case ops.Abandon(memory):
                self._abandon(memory)
            case ops.Overwrite(memory):
                storage = self._storage_of[memory]
                storage.source = [ops.BLANK] * len(storage.source)
            case ops.Look(memory):
                self._constraints.append(self.predictable[memory])
            case ops.MakePlaceholder(access):
                self.placeholders[index] = (self._handle(access), operation)
                self._does_not_wait("placeholder.bind.lazy", "the constructor")
            case ops.DropPlaceholder(placeholder):
                del self.placeholders[placeholder]
            case ops.HostAccess():
                self._host_access(index, operation)
            case ops.CloseGate():
                self._close(index)
            case ops.OpenGate(gate):
                self._open(gate)
            case ops.Inspect(command):
                self._inspect(command)
            case ops.WaitEvent(command):
                self._wait_event(command)
            case ops.AskComplete(command):
                self._ask_complete(command)
            case ops.WaitQueue(queue, and_throw):
                self._wait_queue(self.queues[queue], and_throw)
            case ops.WaitElsewhere(queue):
                self.queues[queue].waited_elsewhere = True
            case ops.AskEmpty(queue):
                self._ask_empty(queue)
            case ops.Flush():
                self._does_not_wait("queue.flush.no-wait", "khr_flush()")
            case ops.PollEmpty(queue):
                self._poll_empty(self.queues[queue])

    # Order

    def _waits_for(self, commands: Iterable[int], what: str, *rules: str) -> None:
        self._may_block = True
        earlier = self.follows(commands)
        if gates := earlier & self.closed:
            self._constraints.append(Waits(rules, f"{what} waits until the gate opens", gates))
        self._finished |= earlier
        self.closed -= earlier

    def _does_not_wait(self, rule: str, what: str) -> None:
        if self.closed:
            self._constraints.append(DoesNotWait((rule,), f"{what} returns with the gate closed"))

    def _close(self, gate: int) -> None:
        self.gates.add(gate)
        self.closed.add(gate)

    def _open(self, gate: int) -> None:
        self._may_block = True  # Commands may run inside a host accessor's destructor.
        self.gates.remove(gate)
        self.closed.discard(gate)
        if storage := self._storage_of.get(gate):
            storage.locks = [lock for lock in storage.locks if lock.user != gate]

    # Buffers

    def _make_buffer(self, index: int, made: ops.MakeBuffer) -> None:
        size = prod(made.shape)
        has_values = made.origin not in (Origin.RANGE, Origin.EMPTY_SHARED)
        values: Values = [*ops.initial_values(index, size)] if has_values else [None] * size
        self._storage_of[index] = Storage(index, made, values, source=list(values))
        self.handles[index] = Handle(self._storage_of[index], made.shape)
        rule = basics.VALID if size else "accessor.empty.zero-buffer"
        self._constraints.append(Shows((rule,), f"the size is {size}", (size, None)))
        if made.tagged_allocator:
            allowed = "the allocator keeps its tag"
            self._constraints.append(Shows(("buffer.alloc.get",), allowed, (None, index + 1)))

    def _destroy(self, buffer: int) -> None:
        last = self.is_last(buffer)
        handle = self.handles.pop(buffer)
        storage = handle.storage
        self.predictable = {}
        if handle.is_sub_buffer:
            self._may_block = storage.lost_sub_buffer = True
        elif not last:
            self._does_not_wait("buffer.dtor.last-copy-only", "the destructor of a copy")
            self.predictable = destruction.memory_while_alive(storage)
        else:
            self._may_block = True
            queues = {self.commands[use.user].queue for use in storage.uses}
            several = ("buffer.dtor.all-queues",) if len(queues) > 1 else ()
            for rule, commands in destruction.duties_to_wait(storage).items():
                self._waits_for(commands, "the destructor", *several, rule)
            self.predictable = destruction.memory_afterwards(storage)

    def _set_final_data(self, index: int, operation: ops.SetFinalData) -> None:
        storage = self._storage_of[index] = self.handles[operation.buffer].storage
        if storage.destination is not None:
            storage.earlier_destinations.append(storage.destination)
        storage.destination = None if operation.destination is ops.Destination.NULL else index
        storage.redirected = True
        # Nothing says whether a new destination undoes set_write_back(false).
        storage.write_back = storage.write_back or None

    def _abandon(self, memory: int) -> None:
        storage = self._storage_of[memory]
        storage.abandoned.add(memory)
        if memory == storage.id and not storage.redirected:
            self._constraints.append(IsTrue(("buffer.shared.keeps-alive",), "the buffer owns it"))

    # Accessors and commands

    def _handle(self, access: ops.Access) -> Handle:
        assert access.buffer is not None
        return self.handles[access.buffer]

    def _read_and_write(self, index: int, handle: Handle, access: ops.Access) -> Values:
        """Does what a kernel does with this accessor, and returns the values from before."""
        contents, value = handle.storage.contents, ops.stored_value(index)
        elements = handle.elements(access)
        before = [contents[n] for n in elements]
        if access.mode is Mode.WRITE:
            for n in elements:
                contents[n] = value
        elif access.mode is Mode.READ_WRITE:
            for n, old in zip(elements, before, strict=True):
                contents[n] = None if old is None else ops.updated(old, value)
        return before

    def _shows_contents(self, storage: Storage | None, values: Values) -> None:
        rules = [basics.CONTENTS]
        if storage and not storage.written and storage.made.origin in _INITIAL_RULES:
            rules.insert(0, _INITIAL_RULES[storage.made.origin])
        if storage and all(handle.storage is not storage for handle in self.handles.values()):
            rules.insert(0, "buffer.dtor.pending-work-survives")
        self._constraints.append(Shows((*rules,), "it reads the buffer's contents", values))

    def _host_access(self, index: int, operation: ops.HostAccess) -> None:
        access = operation.access
        handle = self._handle(access)
        storage, use = handle.storage, handle.use(index, access)
        # Only earlier writers are named: a reader may be given a copy of the old contents.
        writers = [each.user for each in storage.uses if each.writes and each.conflicts_with(use)]
        self._waits_for(writers, "the host accessor", basics.ORDER)
        before = self._read_and_write(index, handle, access)
        if access.mode is not Mode.WRITE:
            self._shows_contents(storage, before)
        storage.written |= use.writes and not use.empty
        if operation.keep:
            self._close(index)
            self._storage_of[index] = storage
            storage.locks.append(use)

    def _submit(self, index: int, command: ops.Submit) -> None:
        queue = self.queues[command.queue]
        earlier = [*command.after, *queue.commands[-1:] * (queue.kind is QueueKind.IN_ORDER)]
        gates = [] if command.gate is None else [command.gate]
        self._in_use.update(gates)
        handles = [self._required(operand) for operand in command.operands]
        uses = [
            (handle.storage, handle.use(index, operand.access))
            for handle, operand in zip(handles, command.operands, strict=True)
            if handle
        ]
        for storage, use in uses:
            earlier += (each.user for each in storage.uses if each.conflicts_with(use))
            gates += (lock.user for lock in storage.locks if lock.conflicts_with(use))
            self._in_use.update(lock.user for lock in storage.locks)
        for storage, use in uses:
            storage.uses.append(use)
            storage.written |= use.writes and not use.empty
        used = handles[0] if handles else None
        replaced = (each.access for each in command.operands if each.form is Form.REPLACED)
        self.commands[index] = Command(
            queue,
            follows=self.follows(earlier) | {index, *gates},
            on_host=command.action.on_host,
            throws=command.action is Action.THROWING_TASK,
            read=self._perform(index, command, used),
            read_from=used.storage if used else None,
            ignores=frozenset(self._handle(access).storage for access in replaced),
        )
        queue.commands.append(index)
        queue.errors += self.commands[index].throws

    def _required(self, operand: ops.Operand) -> Handle | None:
        if operand.placeholder is None:
            return self._handle(operand.access) if operand.form is Form.BOUND else None
        if operand.placeholder in self._in_use:
            self._features |= {Feature.PLACEHOLDER_REUSE}
        self._in_use.add(operand.placeholder)
        return self.placeholders[operand.placeholder][0]

    def _perform(self, index: int, command: ops.Submit, used: Handle | None) -> Values | None:
        if command.action is Action.MEMCPY:
            return [ops.stored_value(index)]
        if not command.operands or command.action is Action.UPDATE_HOST:
            return None
        access = command.operands[0].access
        before = self._read_and_write(index, used, access) if used else []
        if access.mode is not Mode.READ:
            return None
        is_copy = command.action in (Action.COPY, Action.COPY_TO_BUFFER)
        return before if is_copy else [*before, len(before)]

    def _inspect(self, command: int) -> None:
        inspected = self.commands[command]
        assert inspected.read is not None
        self._waits_for([command], "looking at the result", basics.ORDER)
        self._shows_contents(inspected.read_from, inspected.read)

    # Events and queues

    def _wait_event(self, command: int) -> None:
        locks = {lock.user for each in self.commands[command].ignores for lock in each.locks}
        # While any command is held, a runtime that runs one at a time may hold this one too.
        if locks & self.closed and not self._in_use & self.gates:
            self._does_not_wait("accessor.empty.default-no-dependency", "event::wait()")
            self._finished |= self.commands[command].follows
        else:
            self._waits_for([command], "event::wait()", basics.ORDER)

    def _ask_complete(self, command: int) -> None:
        if gates := self.commands[command].follows & self.closed:
            allowed = "a command that is held is not complete"
            self._constraints.append(FalseWhileHeld((basics.ORDER,), allowed, gates))
        elif command in self._finished:
            self._constraints.append(IsTrue((basics.COMPLETE,), "the command is complete"))

    def _wait_queue(self, queue: Queue, and_throw: bool) -> None:
        self._waits_for(queue.commands, "queue::wait()", basics.ORDER)
        if and_throw:
            allowed = f"the handler has had {queue.errors} errors"
            self._constraints.append(Shows((basics.ERRORS,), allowed, (queue.errors,)))

    def _ask_empty(self, name: int) -> None:
        queue = self.queues[name]
        rules = ["queue.empty.thread-safe"] if queue.waited_elsewhere else []
        if name != queue.id:
            rules.append("queue.empty.shared-by-copies")
        self._does_not_wait("queue.empty.pending", "khr_empty()")
        if gates := self.follows(queue.commands) & self.closed:
            if not self.follows(queue.commands[-1:]) & self.closed:
                rules.append("queue.empty.every-command")
            allowed = "khr_empty() is false while a command is held"
            self._constraints.append(
                FalseWhileHeld((*rules, "queue.empty.pending"), allowed, gates)
            )
        elif self._finished.issuperset(queue.commands):
            if not self._finished.issuperset(self.commands):
                rules.append("queue.empty.own-commands-only")
            rules.append("queue.empty.drained" if queue.commands else "queue.empty.fresh")
            self._constraints.append(IsTrue((*rules,), "khr_empty() is true"))
        # Another thread's wait is a plain one, so it delivers nothing either.
        allowed = "khr_empty() delivers no error"
        self._constraints.append(Shows(("queue.empty.keeps-errors",), allowed, (None, 0)))

    def _poll_empty(self, queue: Queue) -> None:
        self._waits_for(queue.commands, "polling khr_empty()", "queue.empty.pending")
        allowed = "after khr_flush(), khr_empty() comes true"
        self._constraints.append(IsTrue(("queue.flush.then-poll",), allowed, polled=True))
