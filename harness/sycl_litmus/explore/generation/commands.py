"""The intention to submit a command."""

from dataclasses import replace

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation import buffers
from sycl_litmus.explore.generation.workbench import Workbench, pick
from sycl_litmus.explore.operations import Access, Action, Form, Mode, Operand

_ACTIONS = (Action.KERNEL, Action.KERNEL, *Action, Action.HOST_TASK)
_SHORTCUT_ACTIONS = (Action.FILL, Action.COPY, Action.UPDATE_HOST)
_MEMORY_ACTIONS = (*_SHORTCUT_ACTIONS, Action.COPY_TO_BUFFER)
_FORMS = (*[Form.BOUND] * 4, *[Form.PLACEHOLDER] * 3, Form.BOUND, Form.DEFAULT, Form.REPLACED)


def submit(bench: Workbench, dice: bytes, *, wait: bool = False) -> None:
    queue_byte, action_byte, count, gated, which_gate, depends, on_which, shortcut = dice[:8]
    queue = bench.queue(queue_byte)
    action = bench.choose(action_byte, _ACTIONS)
    if action is Action.THROWING_TASK and bench.world.queues[queue].kind is not ops.QueueKind.PLAIN:
        action = Action.KERNEL
    operands = []
    if action in _MEMORY_ACTIONS or (
        count >= 40 and action not in (Action.MEMCPY, Action.THROWING_TASK)
    ):
        action, first = _used_operand(bench, action, dice[8:13])
        operands.append(first)
        if bench.wants(Feature.TWO_ACCESSORS, count, 30):
            operands.append(_unused_operand(bench, action, dice[13:18]))
    held = action is Action.BLOCKING_TASK or bench.wants(Feature.GATE, gated)
    gate = _gate(bench, which_gate) if held else None
    earlier = bench.command(on_which) if bench.wants(Feature.DEPENDS_ON, depends, 35) else None
    after = () if earlier is None else (earlier,)
    elsewhere = bench.wants(Feature.SECOND_THREAD, dice[18], 30)
    command = ops.Submit(queue, action, tuple(operands), gate, after, elsewhere=elsewhere)
    name = bench.add(replace(command, shortcut=_is_shortcut(bench, command, shortcut)))
    if (wait or dice[19] >= 224) and action is not Action.THROWING_TASK:
        bench.add(ops.WaitEvent(name))
    elif bench.wants(Feature.KHR_EMPTY, dice[19], 45):
        bench.add(ops.AskEmpty(queue))


def submit_behind_lock(bench: Workbench, dice: bytes) -> None:
    """The most direct test of whether an accessor orders its command."""
    buffers.lock(bench, dice[8:10] + dice[3:6])  # The bytes of the first operand's buffer.
    submit(bench, dice[:3] + bytes(3) + dice[6:], wait=True)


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


def _unused_operand(bench: Workbench, action: Action, dice: bytes) -> Operand:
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
    has_buffer = form in (Form.BOUND, Form.PLACEHOLDER)
    require = Feature.SPARE_REQUIRE if has_buffer else Feature.DEFAULT_REQUIRE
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
    if command.gate is not None or command.action.on_host:
        return False
    if not command.operands:
        return bench.wants(Feature.SHORTCUT, byte)
    first, *others = command.operands
    alone = not (others or command.after or first.spare_require)
    fits = alone and first.form is Form.PLACEHOLDER and command.action in _SHORTCUT_ACTIONS
    return fits and bench.wants(Feature.PLACEHOLDER_SHORTCUT, byte, 80)
