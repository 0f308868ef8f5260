"""Turns any bytes into a program with defined behaviour.

Each group of bytes is one intention, such as "submit a command". Its queue, buffer and gate are
made on demand, so no intention depends on another and Hypothesis can delete any. A smaller byte
always means a plainer choice, so shrinking the bytes simplifies the program.
"""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from typing import TypeVar

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import Program
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.ingredients import NEEDS
from sycl_litmus.explore.model import Model
from sycl_litmus.explore.operations import Access, Action, Destination, Form, Mode, Operand, Origin
from sycl_litmus.explore.state import Storage

T = TypeVar("T")

SLOTS = 3  # Of queues, and of buffers.
SLOT_BYTES = 5
INTENTION_BYTES = 19

_SLOTS = (0, 0, 0, 0, 1, 1, 2)
_QUEUE_KINDS = (ops.QueueKind.PLAIN, ops.QueueKind.IN_ORDER, *ops.QueueKind)
_ORIGINS = (Origin.RANGE, Origin.POINTER, Origin.POINTER, *Origin, Origin.SHARED)
_LINEAR_ORIGINS = (Origin.CONTAINER, Origin.ITERATORS, Origin.CONST_ELEMENT)
_SHAPES = ((8,), (2, 4), (2, 2, 2))
_ZERO_SHAPES = ((0,), (2, 0), (0, 4), (2, 0, 2), (2, 2, 0))
_ACTIONS = (Action.KERNEL, Action.KERNEL, Action.HOST_TASK, *Action, Action.BLOCKING_TASK)
_MEMORY_ACTIONS = (Action.FILL, Action.COPY, Action.COPY_TO_BUFFER, Action.UPDATE_HOST)
_FORMS = (*[Form.BOUND] * 4, *[Form.PLACEHOLDER] * 3, Form.DEFAULT, Form.REPLACED)
_SUB_BUFFER_SIZE = 4


@dataclass(frozen=True)
class Vocabulary:
    features: Set[Feature]
    alignment: int = 32  # Of a sub-buffer, in elements.


def compose(vocabulary: Vocabulary, slots: Sequence[bytes], intentions: Sequence[bytes]) -> Program:
    composer = _Composer(vocabulary, slots)
    for intention in intentions:
        _pick(intention[0], _INTENTIONS)(composer, intention[1:])
    composer.finish()
    return composer.model.steps


def _pick(byte: int, options: Sequence[T]) -> T:
    return options[byte * len(options) >> 8]


class _Composer:
    def __init__(self, vocabulary: Vocabulary, slots: Sequence[bytes]) -> None:
        self.model = Model()
        self._add = self.model.apply
        self._features = vocabulary.features
        self._alignment = vocabulary.alignment
        self._slots = slots  # What kind of queue and of buffer each holds.
        self._queues: dict[int, list[int]] = {}
        self._buffers: dict[int, Storage] = {}
        self._latches: list[int] = []
        self._inspected: set[int] = set()

    def _choose(self, byte: int, options: Sequence[T]) -> T:
        """Falls back to the plainest, so leaving a feature out changes no other choice."""
        choice = _pick(byte, options)
        return choice if self._allows(choice) else options[0]

    def _allows(self, choice: object) -> bool:
        return choice not in NEEDS or NEEDS[choice] in self._features

    def _with(self, feature: Feature, byte: int, percent: int = 50) -> bool:
        return byte >= 256 - percent * 256 // 100 and feature in self._features

    def _offer(self, operation: ops.Operation) -> None:
        if self._allows(type(operation)):
            self._add(operation)

    # Objects, made on demand

    def _queue(self, byte: int) -> int:
        slot = _pick(byte, _SLOTS)
        if slot not in self._queues:
            queue = self._add(ops.MakeQueue(self._choose(self._slots[slot][0], _QUEUE_KINDS)))
            self._queues[slot] = [queue]
            if self._with(Feature.QUEUE_COPY, self._slots[slot][1], 30):
                self._queues[slot].append(self._add(ops.CopyQueue(queue)))
        return self._queues[slot][-(byte & 1)]

    def _buffer(self, slot_byte: int, handle_byte: int) -> int:
        slot = _pick(slot_byte, _SLOTS)
        if slot not in self._buffers or not self._handles(self._buffers[slot]):
            made = self._add(self._new_buffer(*self._slots[slot][2:]))
            self._buffers[slot] = self.model.handles[made].storage
        return _pick(handle_byte, self._handles(self._buffers[slot])[::-1])

    def _whole_buffer(self, slot_byte: int, handle_byte: int) -> int:
        storage = self.model.handles[self._buffer(slot_byte, handle_byte)].storage
        whole = [n for n in self._handles(storage) if not self.model.handles[n].is_sub_buffer]
        return _pick(handle_byte, whole[::-1])

    def _handles(self, storage: Storage) -> list[int]:
        return [name for name, handle in self.model.handles.items() if handle.storage is storage]

    def _new_buffer(self, origin_byte: int, shape_byte: int, rare_byte: int) -> ops.MakeBuffer:
        origin = self._choose(origin_byte, _ORIGINS)
        rarity = _pick(rare_byte, ("", "", "", "allocator", "wide", "zero"))
        if rarity == "allocator" and Feature.ALLOCATOR in self._features:
            return ops.MakeBuffer(origin, _SHAPES[0], origin is not Origin.CONST_ELEMENT)
        if rarity == "wide" and Feature.SUB_BUFFER in self._features:
            return ops.MakeBuffer(origin, (self._alignment + _SUB_BUFFER_SIZE,))
        zero = rarity == "zero" and Feature.ZERO_BUFFER in self._features
        shapes = _ZERO_SHAPES if zero and origin in (Origin.RANGE, Origin.POINTER) else _SHAPES
        linear = origin in _LINEAR_ORIGINS or Feature.DIMENSIONS not in self._features
        return ops.MakeBuffer(origin, shapes[0] if linear else _pick(shape_byte, shapes))

    def _latch(self, byte: int) -> int:
        """A gate with no effect on any buffer of the program."""
        closed = [gate for gate in self._latches if gate in self.model.closed]
        choice = _pick(byte, ("old", "old", "new", "new, opens first"))
        if (choice != "old" and len(closed) < 2) or not closed:
            self._latches.append(self._add(ops.CloseGate(bool(closed) and choice != "new")))
            return self._latches[-1]
        return closed[-1]

    def _command(self, byte: int) -> int | None:
        # Nothing says what a failed command's event shows, or what becomes of its dependents.
        commands = [name for name, command in self.model.commands.items() if not command.throws]
        return _pick(byte * byte >> 8, commands[::-1]) if commands else None

    # Accessors

    def _access(self, buffer: int, mode: Mode, region_byte: int, may_be_empty: bool) -> Access:
        handle = self.model.handles[buffer]
        if handle.storage.made.origin is Origin.CONST_ELEMENT:
            mode = Mode.READ
        no_init = mode is Mode.WRITE and region_byte % 4 == 3 and Feature.NO_INIT in self._features
        region, dimension = divmod(region_byte * 6 * len(handle.shape) >> 8, len(handle.shape))
        extent, offset = list(handle.shape), [0] * len(handle.shape)
        if handle.size and region in (2, 3) and Feature.RANGED in self._features:
            extent[dimension] //= 2
        elif handle.size and region > 3 and may_be_empty and Feature.ZERO_RANGE in self._features:
            extent[dimension] = 0
        else:
            return Access(buffer, mode, no_init=no_init)
        offset[dimension] = handle.shape[dimension] // 2 if region % 2 else 0
        return Access(buffer, mode, tuple(extent), tuple(offset), no_init)

    def _operand(self, action: Action, used: bool, dice: bytes) -> Operand:
        slot, handle, mode_byte, region, form_byte = dice
        mode, form = _pick(mode_byte, tuple(Mode)), self._choose(form_byte, _FORMS)
        in_memory_action = used and action in _MEMORY_ACTIONS
        if in_memory_action:
            form = Form.BOUND if form is not Form.PLACEHOLDER else form
            reads = action in (Action.COPY_TO_BUFFER, Action.UPDATE_HOST)
            reads |= action is Action.COPY and mode is Mode.READ
            mode = Mode.READ if reads else Mode.WRITE
        has_buffer = form in (Form.BOUND, Form.PLACEHOLDER)
        require = Feature.SPARE_REQUIRE if has_buffer else Feature.DEFAULT_REQUIRE
        spare_require = form_byte % 3 == 2 and require in self._features
        if form is Form.DEFAULT:
            return Operand(Access(None, mode), form, None, spare_require)
        access = self._access(self._buffer(slot, handle), mode, region, not in_memory_action)
        if not used:
            access = replace(access, no_init=False)  # It would discard the contents.
        placeholder = self._placeholder(access, action) if form is Form.PLACEHOLDER else None
        if placeholder is None and form is Form.PLACEHOLDER:
            form = Form.BOUND
        return Operand(access, form, placeholder, spare_require)

    def _placeholder(self, access: Access, action: Action) -> int | None:
        wanted = ops.MakePlaceholder(access, action.on_host)
        if self._is_empty(access) and Feature.EMPTY_PLACEHOLDER not in self._features:
            return None
        for name, (_, made) in self.model.placeholders.items():
            if made == wanted and Feature.PLACEHOLDER_REUSE in self._features:
                return name
        return self._add(wanted)

    def _is_empty(self, access: Access) -> bool:
        return access.buffer is not None and self.model.handles[access.buffer].is_empty(access)

    def _suits(self, action: Action, access: Access) -> bool:
        if action not in _MEMORY_ACTIONS:
            return True
        assert access.buffer is not None
        handle = self.model.handles[access.buffer]
        if action is Action.COPY_TO_BUFFER and len(handle.shape) > 1:
            return False
        # accessor.empty.memory-ops leaves an empty accessor open.
        return handle.size > 0 and (action is not Action.FILL or access.mode is Mode.WRITE)

    # Intentions

    def nothing(self, dice: bytes) -> None:
        pass

    def submit(self, dice: bytes) -> None:
        queue = self._queue(dice[0])
        action = self._choose(dice[1], _ACTIONS)
        plain = self.model.queues[queue].kind is ops.QueueKind.PLAIN
        if action is Action.THROWING_TASK and not plain:
            action = Action.KERNEL
        count = int(dice[2] >= 40 or action in _MEMORY_ACTIONS)
        count += self._with(Feature.TWO_ACCESSORS, dice[2], 30)
        if action in (Action.MEMCPY, Action.THROWING_TASK):
            count = 0
        operands = tuple(
            self._operand(action, n == 0, dice[8 + 5 * n : 13 + 5 * n]) for n in range(count)
        )
        if operands and not self._suits(action, operands[0].access):
            action = Action.KERNEL
        gated = action is Action.BLOCKING_TASK or self._with(Feature.GATE, dice[3])
        gate = self._latch(dice[4]) if gated else None
        earlier = self._command(dice[6]) if self._with(Feature.DEPENDS_ON, dice[5], 35) else None
        after = () if earlier is None else (earlier,)
        command = ops.Submit(queue, action, operands, gate, after)
        self._add(
            replace(command, shortcut=True) if self._takes_shortcut(command, dice[7]) else command
        )

    def _takes_shortcut(self, command: ops.Submit, byte: int) -> bool:
        if command.gate is not None or command.action.on_host:
            return False
        if not command.operands:
            return self._with(Feature.SHORTCUT, byte)
        first, *others = command.operands
        fits = command.action in (Action.FILL, Action.COPY, Action.UPDATE_HOST)
        alone = not (others or command.after or first.spare_require or first.placeholder is None)
        return fits and alone and self._with(Feature.PLACEHOLDER_SHORTCUT, byte, 80)

    def host_access(self, dice: bytes, keep: bool = False) -> None:
        buffer = self._buffer(dice[0], dice[1])
        mode = _pick(dice[2], tuple(Mode) if keep else (Mode.READ, *Mode))
        access = self._access(buffer, mode, dice[3], may_be_empty=True)
        if self._is_empty(access) and Feature.EMPTY_HOST_ACCESSOR not in self._features:
            return
        # The specification does not say what a second host accessor does if either writes.
        for lock in self.model.handles[buffer].storage.locks:
            if lock.writes or access.mode is not Mode.READ:
                self._add(ops.OpenGate(lock.user))
        self._add(ops.HostAccess(access, keep, keep and dice[4] >= 128))

    def lock(self, dice: bytes) -> None:
        if Feature.LOCK in self._features:
            self.host_access(dice, keep=True)

    def open_gate(self, dice: bytes) -> None:
        if self.model.gates:
            self._add(ops.OpenGate(_pick(dice[0], sorted(self.model.gates))))

    def wait_event(self, dice: bytes) -> None:
        if (command := self._command(dice[0])) is not None:
            self._add(ops.WaitEvent(command))

    def ask_complete(self, dice: bytes) -> None:
        if (command := self._command(dice[0])) is not None:
            self._add(ops.AskComplete(command))

    def wait_queue(self, dice: bytes) -> None:
        self._add(ops.WaitQueue(self._queue(dice[0]), dice[1] >= 128))

    def wait_elsewhere(self, dice: bytes) -> None:
        if Feature.SECOND_THREAD in self._features:
            self._add(ops.WaitElsewhere(self._queue(dice[0])))

    def ask_empty(self, dice: bytes) -> None:
        if Feature.KHR_EMPTY in self._features:
            self._add(ops.AskEmpty(self._queue(dice[0])))

    def flush(self, dice: bytes) -> None:
        if Feature.KHR_FLUSH not in self._features:
            return
        queue = self._queue(dice[0])
        commands = self.model.commands
        # A flush promises progress to device code only.
        pending = self.model.follows(self.model.queues[queue].commands)
        on_device = not any(commands[each].on_host for each in pending if each in commands)
        if on_device and self._with(Feature.KHR_EMPTY, dice[1]):
            self._add(ops.PollEmpty(queue))
        else:
            self._add(ops.Flush(queue))

    def derive(self, dice: bytes) -> None:
        buffer = self._whole_buffer(dice[0], dice[1])
        handle = self.model.handles[buffer]
        made = handle.storage.made
        plain = made.origin is not Origin.CONST_ELEMENT and not made.tagged_allocator
        match _pick(dice[2], ("copy", "move", "reinterpret", "sub-buffer", "sub-buffer")):
            case "copy":
                self._offer(ops.CopyBuffer(buffer, self._with(Feature.ASSIGN, dice[3])))
            case "move":
                self._offer(ops.MoveBuffer(buffer))
            case "reinterpret" if plain and handle.size == 8:
                self._offer(ops.Reinterpret(buffer, _pick(dice[3], _SHAPES)))
            case "sub-buffer" if plain and handle.size and len(handle.shape) == 1:
                wide = handle.size == self._alignment + _SUB_BUFFER_SIZE
                offset = self._alignment if wide and dice[3] >= 96 else 0
                self._offer(ops.MakeSubBuffer(buffer, offset, _SUB_BUFFER_SIZE))

    def set_final_data(self, dice: bytes) -> None:
        if Feature.FINAL_DATA not in self._features:
            return
        buffer = self._whole_buffer(dice[0], dice[1])
        handle = self.model.handles[buffer]
        if handle.size and handle.storage.made.origin is not Origin.CONST_ELEMENT:
            destination = self._choose(dice[2], tuple(Destination))
            memory = self._add(ops.SetFinalData(buffer, destination, handle.size))
            if destination is Destination.WEAK and dice[3] >= 160:
                self._add(ops.Abandon(memory))

    def set_write_back(self, dice: bytes) -> None:
        if Feature.WRITE_BACK in self._features:
            buffer = self._whole_buffer(dice[0], dice[1])
            for flag in _pick(dice[2], ((False,), (True,), (False, True))):
                self._add(ops.SetWriteBack(buffer, flag))

    def give_up_memory(self, dice: bytes) -> None:
        storage = self.model.handles[self._buffer(dice[0], dice[1])].storage
        if storage.made.origin is Origin.ITERATORS:
            self._add(ops.Overwrite(storage.id))
        elif storage.made.origin is Origin.SHARED and storage.id not in storage.abandoned:
            self._add(ops.Abandon(storage.id))

    def destroy(self, dice: bytes) -> None:
        self._destroy(self._buffer(dice[0], dice[1]), self._with(Feature.ASSIGN, dice[2]))

    def _destroy(self, buffer: int, by_assignment: bool = False) -> None:
        model = self.model
        handle = model.handles[buffer]
        if handle.is_sub_buffer or model.is_last(buffer):
            # Each of these may or may not keep the buffer alive.
            for lock in handle.storage.locks:
                self._add(ops.OpenGate(lock.user))
            for name, (source, _) in list(model.placeholders.items()):
                if source.storage is handle.storage:
                    self._add(ops.DropPlaceholder(name))
        if model.is_last(buffer):
            for other in self._handles(handle.storage):
                if other != buffer:
                    self._add(ops.Destroy(other))
        self._add(ops.Destroy(buffer, by_assignment))
        for memory in model.predictable:
            self._add(ops.Look(memory))

    def inspect(self, dice: bytes) -> None:
        if readers := self._readers():
            self._inspected.add(command := _pick(dice[0], readers[::-1]))
            self._add(ops.Inspect(command))

    def _readers(self) -> list[int]:
        commands = self.model.commands.items()
        return [n for n, each in commands if each.read is not None and n not in self._inspected]

    def finish(self) -> None:
        """Shows whatever can still be shown, with the gates closed for as long as possible."""
        while self.model.handles:
            self._destroy(next(iter(self.model.handles)))
        for command in self._readers():
            self._add(ops.Inspect(command))
        for queue, *_ in self._queues.values():
            self._add(ops.WaitQueue(queue, and_throw=self.model.queues[queue].errors > 0))


_WEIGHTS: dict[Callable[[_Composer, bytes], None], int] = {
    _Composer.nothing: 2,
    _Composer.submit: 20,
    _Composer.wait_event: 4,
    _Composer.wait_queue: 2,
    _Composer.destroy: 4,
    _Composer.host_access: 3,
    _Composer.lock: 4,
    _Composer.ask_empty: 7,
    _Composer.ask_complete: 2,
    _Composer.inspect: 1,
    _Composer.open_gate: 1,
    _Composer.set_final_data: 4,
    _Composer.set_write_back: 2,
    _Composer.give_up_memory: 1,
    _Composer.derive: 5,
    _Composer.wait_elsewhere: 1,
    _Composer.flush: 1,
}
_INTENTIONS = [intention for intention, weight in _WEIGHTS.items() for _ in range(weight)]
