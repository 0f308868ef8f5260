"""The intention to submit a command."""

from dataclasses import replace
from typing import NamedTuple, Self

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation import usm
from sycl_litmus.explore.generation.workbench import Workbench, pick
from sycl_litmus.explore.operations import Access, Action, Form, Mode, Operand

_ACTIONS = (
    *[Action.KERNEL] * 3,
    Action.HOST_TASK,
    Action.FILL,
    Action.COPY,
    Action.COPY_TO_BUFFER,
    Action.UPDATE_HOST,
    Action.MEMCPY,
    Action.BLOCKING_TASK,
    Action.THROWING_TASK,
    Action.NOTHING,
    Action.HOST_TASK,
)
_WITHOUT_ACCESSORS = (Action.MEMCPY, Action.THROWING_TASK, Action.NOTHING)
_SHORTCUT_ACTIONS = (Action.FILL, Action.COPY, Action.UPDATE_HOST)
_MEMORY_ACTIONS = (*_SHORTCUT_ACTIONS, Action.COPY_TO_BUFFER)
_FORMS = (*[Form.BOUND] * 4, *[Form.PLACEHOLDER] * 3, Form.BOUND, Form.DEFAULT, Form.REPLACED)
_FORMS_WITH_BUFFER = (Form.BOUND, Form.PLACEHOLDER)
WAITS = 224  # From this byte on, a wait for the command comes next.


class Dice(NamedTuple):
    """The bytes of the intention, by what they choose."""

    queue: int
    action: int
    on_usm: int
    accessors: int
    both_used: int
    late: int
    gated: int
    gate: int
    depends: int
    shortcut: int
    elsewhere: int
    then: int
    events: bytes
    first: bytes  # What the command works on.
    second: bytes
    third: bytes

    @classmethod
    def of(cls, dice: bytes) -> Self:
        return cls._make((*dice[:12], dice[12:14], dice[14:19], dice[19:24], dice[24:29]))


def submit(bench: Workbench, dice: bytes) -> None:
    add_command(bench, Dice.of(dice))


def add_command(bench: Workbench, dice: Dice, after: tuple[int, ...] = ()) -> int:
    queue = bench.queue(dice.queue)
    on_usm = dice.on_usm >= 112 and usm.command(bench, queue, dice.action, dice.first)
    command = _with_more_operands(bench, on_usm or _on_buffer(bench, queue, dice), dice)
    held = command.action is Action.BLOCKING_TASK or bench.wants(Feature.GATE, dice.gated)
    command = replace(
        command,
        gate=_gate(bench, dice.gate) if held else None,
        after=after
        if after and Feature.DEPENDS_ON in bench.features
        else _dependencies(bench, dice),
        elsewhere=bench.wants(Feature.SECOND_THREAD, dice.elsewhere, 30),
    )
    if command.transfer:
        command = usm.without_races(bench, command)
    if _is_shortcut(bench, command, dice.shortcut):
        command = replace(command, shortcut=True)
    elif command.after and bench.wants(Feature.EVENT_LIST, dice.shortcut):
        command = replace(command, listed=True)
    name = bench.add(command)
    if dice.then >= WAITS:
        bench.add(ops.WaitEvent(name))
    elif bench.wants(Feature.KHR_EMPTY, dice.then, 45):
        bench.add(ops.AskEmpty(queue))
    return name


def _on_buffer(bench: Workbench, queue: int, dice: Dice) -> ops.Submit:
    action = bench.choose(dice.action, _ACTIONS)
    if action is Action.THROWING_TASK and not bench.can_fail(queue):
        action = Action.KERNEL
    if action in _WITHOUT_ACCESSORS or (dice.accessors < 40 and action not in _MEMORY_ACTIONS):
        return ops.Submit(queue, action)
    action, first = _used_operand(bench, action, dice.first)
    return ops.Submit(queue, action, (first,))


def _with_more_operands(bench: Workbench, command: ops.Submit, dice: Dice) -> ops.Submit:
    """All are of one target, since writers of two targets are an error."""
    if not (command.operands or command.transfer):
        return command
    more = [
        _further_operand(bench, command.action, own_dice)
        for percent, own_dice in ((40, dice.second), (12, dice.third))
        if bench.wants(Feature.TWO_ACCESSORS, dice.accessors, percent)
    ]
    operands, used = [*command.operands, *more], command.used
    if used and more and bench.wants(Feature.BOTH_USED, dice.both_used, 70):
        used += _can_use_both(bench, command.action, *operands[:2])
    if len(operands) > used and bench.wants(Feature.LATE_ACCESSOR, dice.late):
        operands[-1] = replace(operands[-1], late=True)
    return replace(command, operands=tuple(operands), used=used)


def _can_use_both(bench: Workbench, action: Action, first: Operand, second: Operand) -> bool:
    """Each pair of types is a kernel of the interpreter, so only the plainest are paired."""
    pair = (first, second)
    if action.moves_data or any(each.form not in _FORMS_WITH_BUFFER for each in pair):
        return False
    one, other = handles = [bench.world.handle(each.access) for each in pair]
    # Nothing says that a command sees its own writes through a sub-buffer in the parent.
    has_part = one.is_sub_buffer or other.is_sub_buffer
    if one.storage is other.storage and has_part and one is not other:
        return False
    writes = any(each.access.mode is not Mode.READ for each in pair)
    return writes and all(each.is_plain and len(each.shape) == 1 for each in handles)


def _dependencies(bench: Workbench, dice: Dice) -> tuple[int, ...]:
    chosen = (
        bench.command(byte, to_follow=True)
        for percent, byte in zip((35, 12), dice.events, strict=True)
        if bench.wants(Feature.DEPENDS_ON, dice.depends, percent)
    )
    return tuple(dict.fromkeys(each for each in chosen if each is not None))


def _used_operand(bench: Workbench, action: Action, dice: bytes) -> tuple[Action, Operand]:
    """A kernel takes the place of a memory operation that the accessor does not suit."""
    mode, form = pick(dice[2], tuple(Mode)), _form(bench, dice[4])
    if action not in _MEMORY_ACTIONS:
        return action, _operand(
            bench, action, form, _access(bench, action, form, mode, dice), dice[4]
        )
    writes = action is Action.FILL or (action is Action.COPY and mode is not Mode.READ)
    buffer = bench.buffer(dice)
    # accessor.empty.memory-ops leaves open what an empty accessor does here.
    mode = Mode.WRITE if writes else Mode.READ
    access = bench.access(buffer, mode, dice[3], on_host=False, may_be_empty=False)
    handle = bench.world.handles[buffer]
    suits = handle.size and writes == (access.mode is Mode.WRITE)
    if not suits or (action is Action.COPY_TO_BUFFER and len(handle.shape) > 1):
        action = Action.KERNEL
    form = form if form is Form.PLACEHOLDER else Form.BOUND
    return action, _operand(bench, action, form, access, dice[4])


def _further_operand(bench: Workbench, action: Action, dice: bytes) -> Operand:
    form = _form(bench, dice[4])
    access = _access(bench, action, form, pick(dice[2], tuple(Mode)), dice)
    # With no_init, and nothing written, the contents would be lost.
    return _operand(bench, action, form, replace(access, no_init=False), dice[4])


def _form(bench: Workbench, byte: int) -> Form:
    form = bench.choose(byte, _FORMS)
    return Form.BOUND if form is Form.REPLACED and not bench.allows(Form.DEFAULT) else form


def _access(bench: Workbench, action: Action, form: Form, mode: Mode, dice: bytes) -> Access:
    if form is Form.DEFAULT:
        return Access(None, mode)
    return bench.access(bench.buffer(dice), mode, dice[3], on_host=action.on_host)


def _operand(bench: Workbench, action: Action, form: Form, access: Access, byte: int) -> Operand:
    require = Feature.SPARE_REQUIRE if form in _FORMS_WITH_BUFFER else Feature.DEFAULT_REQUIRE
    spare_require = byte % 3 == 2 and require in bench.features
    if form is not Form.PLACEHOLDER:
        return Operand(access, form, None, spare_require)
    empty = bench.world.handle(access).is_empty(access)
    if empty and Feature.EMPTY_PLACEHOLDER not in bench.features:
        return Operand(access, Form.BOUND, None, spare_require)
    for name, (_, made) in bench.world.placeholders.items():
        alike = (made.access.buffer, made.access.mode, made.on_host, made.access.no_init)
        fits = alike == (access.buffer, access.mode, action.on_host, access.no_init)
        if fits and 0 not in made.access.extent and Feature.PLACEHOLDER_REUSE in bench.features:
            return Operand(made.access, form, name, spare_require)
    name = bench.add(ops.MakePlaceholder(access, action.on_host))
    return Operand(access, form, name, spare_require)


def _gate(bench: Workbench, byte: int) -> int:
    """One that has no effect on any buffer of the program."""
    closed = sorted(bench.world.closed - bench.world.storage_of.keys())
    choice = pick(byte, ("old", "old", "new", "new, opens first"))
    if closed and (choice == "old" or len(closed) > 1):
        return closed[-1]
    return bench.add(ops.CloseGate(opens_first=bool(closed) and choice != "new"))


def _is_shortcut(bench: Workbench, command: ops.Submit, byte: int) -> bool:
    if command.gate is not None or command.action.on_host or command.action is Action.NOTHING:
        return False
    if not command.operands:
        return bench.wants(Feature.SHORTCUT, byte)
    first, *others = command.operands
    alone = not (others or command.after or command.transfer or first.spare_require)
    fits = alone and first.form is Form.PLACEHOLDER and command.action in _SHORTCUT_ACTIONS
    return fits and bench.wants(Feature.PLACEHOLDER_SHORTCUT, byte, 80)
