"""The oracle, on programs and observations written out in full."""

from dataclasses import replace

import pytest

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import Observation
from sycl_litmus.explore.model import annotate
from sycl_litmus.explore.operations import Access, Action, Destination, Form, Mode, Operand, Origin
from sycl_litmus.explore.oracle import Mishap, Trace, Violation, first_violation

QUEUE, BUFFER, GATE = 0, 1, 2
STILL_CLOSED = Observation(values=(1, 0), closed=frozenset({GATE}))
INITIAL = (10, 11, 12, 13, 14, 15)


def start(origin=Origin.RANGE, shape=(6,), queue=ops.QueueKind.PLAIN):
    return [ops.MakeQueue(queue), ops.MakeBuffer(origin, shape), ops.CloseGate()]


def command(mode=Mode.WRITE, buffer=BUFFER, gate=None, queue=QUEUE, **region):
    return ops.Submit(queue, Action.KERNEL, (Operand(Access(buffer, mode, **region)),), gate)


def broken_rule(operations, seen):
    """The rule to blame if the last operation shows `seen`, or None if that is allowed."""
    program = annotate(operations)
    for constraint in program[-1].constraints:
        if breach := constraint.breach(seen):
            return Violation(program, constraint, breach).rules[0]
    return None


@pytest.mark.parametrize(
    ("origin", "mode", "rule"),
    [
        (Origin.POINTER, Mode.WRITE, "buffer.dtor.hostptr-blocks"),
        (Origin.POINTER, Mode.READ, "buffer.dtor.hostptr-blocks-readers"),
        (Origin.CONTAINER, Mode.READ, "buffer.dtor.container-blocks"),
        (Origin.CONST_POINTER, Mode.WRITE, "buffer.dtor.const-ptr-blocks"),
        (Origin.CONST_ELEMENT, Mode.READ, "buffer.dtor.const-element"),
        (Origin.SHARED, Mode.WRITE, "buffer.shared.writeback"),
        (Origin.SHARED, Mode.READ, None),
        (Origin.RANGE, Mode.WRITE, None),
        (Origin.ITERATORS, Mode.WRITE, None),
        (Origin.UNIQUE, Mode.WRITE, None),
    ],
)
def test_which_destructors_wait(origin, mode, rule):
    program = [*start(origin), command(mode, gate=GATE), ops.Destroy(BUFFER)]
    assert broken_rule(program, STILL_CLOSED) == rule
    assert broken_rule(program, Observation(stalled=True)) is None  # Any of them may.


@pytest.mark.parametrize(
    ("then", "rule"),
    [
        ([], "buffer.final.blocks"),
        ([ops.Abandon(4)], None),
        ([ops.SetWriteBack(BUFFER, False)], None),
        ([ops.SetWriteBack(BUFFER, False), ops.SetWriteBack(BUFFER, True)], "buffer.final.blocks"),
        ([ops.SetFinalData(BUFFER, Destination.NULL, 6)], None),
    ],
)
def test_only_a_live_destination_makes_a_range_buffer_wait(then, rule):
    program = [*start(), command(gate=GATE), ops.SetFinalData(BUFFER, Destination.WEAK, 6), *then]
    assert broken_rule([*program, ops.Destroy(BUFFER)], STILL_CLOSED) == rule


def test_a_copy_neither_waits_nor_lets_the_last_handle_off():
    program = [
        *start(Origin.POINTER),
        command(gate=GATE),
        ops.CopyBuffer(BUFFER),
        ops.Destroy(BUFFER),
    ]
    assert broken_rule(program, STILL_CLOSED) is None
    assert broken_rule(program, Observation(stalled=True)) == "buffer.dtor.last-copy-only"
    assert broken_rule([*program, ops.Destroy(4)], STILL_CLOSED) == "buffer.dtor.hostptr-blocks"


def test_write_back_holds_each_write_in_order():
    program = [
        *start(Origin.POINTER, (2, 3)),
        command(extent=(2, 1), offset=(0, 1)),
        command(Mode.READ_WRITE, extent=(1, 3), offset=(1, 0)),
        ops.Destroy(BUFFER),
        ops.Look(BUFFER),
    ]
    assert broken_rule(program, Observation((10, 4000, 12, 5006, 7000, 5007))) is None
    assert broken_rule(program, Observation(INITIAL)) == "buffer.dtor.hostptr-writeback"


@pytest.mark.parametrize(
    "cancel", [ops.SetWriteBack(BUFFER, False), ops.SetFinalData(BUFFER, Destination.NULL, 6)]
)
def test_memory_that_the_runtime_may_have_worked_in_is_not_predicted(cancel):
    with pytest.raises(KeyError):
        annotate([*start(Origin.POINTER), command(), cancel, ops.Destroy(BUFFER), ops.Look(BUFFER)])


def test_unspecified_contents_may_be_anything():
    read = ops.HostAccess(Access(BUFFER, Mode.READ))
    program = [*start(), command(extent=(3,), offset=(0,)), read]
    assert broken_rule(program, Observation((4000, 4000, 4000, -7, 0, 9))) is None
    assert (
        broken_rule(program, Observation((4000, 4000, 0, 0, 0, 0))) == "hostacc.waits-for-writers"
    )


@pytest.mark.parametrize(
    ("first", "second", "rule"),
    [
        (Mode.WRITE, Mode.READ, "order.buffer.read-after-write"),
        (Mode.READ, Mode.WRITE, "order.buffer.write-after-read"),
        (Mode.WRITE, Mode.WRITE, "order.buffer.write-after-write"),
        (Mode.READ, Mode.READ, None),
    ],
)
def test_only_conflicting_commands_are_ordered(first, second, rule):
    program = [*start(), command(first, gate=GATE), command(second), ops.WaitEvent(4)]
    assert broken_rule(program, STILL_CLOSED) == rule
    assert broken_rule(program, Observation(stalled=True)) is None  # One at a time is legal.


@pytest.mark.parametrize(
    ("later", "rule"),
    [
        ([command(queue=3)], "order.buffer.queues"),
        ([command(queue=4)], "order.buffer.contexts"),
        ([ops.Submit(QUEUE, after=(5,))], "order.event.depends-on"),
        ([ops.Submit(4, after=(5,))], "order.event.foreign"),
        ([ops.Submit(QUEUE, after=(5,), shortcut=True)], "submit.shortcut"),
        ([ops.Submit(3, after=(5,), action=Action.NOTHING)], None),
        ([ops.Submit(3, Action.NOTHING, after=(5,)), ops.Submit(QUEUE, after=(6,))], None),
        ([replace(command(), used=0)], "order.buffer.unused-accessor"),
        ([], "wait.event"),
    ],
)
def test_the_link_between_two_commands_is_blamed(later, rule):
    queues = map(ops.MakeQueue, (ops.QueueKind.IN_ORDER, ops.QueueKind.SECOND_CONTEXT))
    program = [*start(), *queues, command(gate=GATE), *later]
    assert broken_rule([*program, ops.WaitEvent(len(program) - 1)], STILL_CLOSED) == rule


def test_an_empty_group_does_not_cut_the_order_of_a_queue():
    commands = [ops.Submit(QUEUE, gate=GATE), ops.Submit(QUEUE, Action.NOTHING), ops.Submit(QUEUE)]
    program = [*start(queue=ops.QueueKind.IN_ORDER), *commands]
    assert broken_rule([*program, ops.WaitEvent(5)], STILL_CLOSED) == "order.in-order"
    assert broken_rule([*program, ops.WaitEvent(4)], STILL_CLOSED) is None


def test_submit_must_return_only_while_its_command_is_certainly_held():
    stalled, held = Observation(stalled=True), command(gate=GATE)
    assert broken_rule([*start(), held], stalled) == "submit.never-blocks"
    assert broken_rule([*start(), command()], stalled) is None
    assert broken_rule([*start(), ops.WaitQueue(QUEUE), held], stalled) is None


def test_a_command_sees_its_own_write_through_a_second_accessor():
    half = Operand(Access(BUFFER, extent=(3,), offset=(0,)))
    both = ops.Submit(QUEUE, operands=(half, Operand(Access(BUFFER, Mode.READ))), used=2)
    program = [*start(Origin.POINTER), both, ops.Inspect(3)]
    assert broken_rule(program, Observation((4000, 4000, 4000, 13, 14, 15, 6))) is None
    assert broken_rule(program, Observation((*INITIAL, 6))) is not None


def test_usm_holds_what_its_commands_wrote_in_order():
    def on_usm(action, transfer):
        return ops.Submit(QUEUE, action, used=0, transfer=transfer)

    program = [
        ops.MakeQueue(ops.QueueKind.IN_ORDER),
        ops.Allocate(QUEUE, size=3),
        ops.Allocate(QUEUE, ops.UsmKind.DEVICE, size=3),
        on_usm(Action.MEMSET, ops.Transfer(ops.Span(2, 0, 3))),
        on_usm(Action.MEMCPY, ops.Transfer(ops.Span(1, 0, 1), ops.Span(2, 2, 1))),
        on_usm(Action.KERNEL, ops.Transfer(ops.Span(1, 1, 1), blends=True)),
        ops.WaitQueue(QUEUE),
        ops.Peek(1),
    ]
    assert broken_rule(program, Observation((0x04040404, 6005, 12))) is None
    assert broken_rule(program, Observation((0, 6005, 12))) == "order.in-order"


FAILED = [ops.MakeQueue(), ops.MakeQueue(), ops.Submit(0, Action.THROWING_TASK), ops.WaitEvent(2)]
HELD_DEPENDENCY = [ops.CloseGate(), ops.Submit(0, gate=4)]


@pytest.mark.parametrize(
    ("then", "rule"),
    [
        ([ops.ThrowAsynchronous(0)], "async.queue.at-least"),
        ([ops.ThrowAsynchronous(1)], None),
        ([ops.Submit(0), ops.WaitEvent(4, and_throw=True)], "async.event.own-queue"),
        ([ops.Submit(1), ops.WaitEvents((4, 2), and_throw=True)], "async.event.own-queue"),
        (
            [*HELD_DEPENDENCY, ops.Submit(1, after=(5,)), ops.WaitEvent(6, and_throw=True)],
            "async.event.dependencies",
        ),
        ([ops.Submit(0), ops.Submit(1, after=(4,)), ops.WaitEvent(5, and_throw=True)], None),
    ],
)
def test_which_calls_must_deliver_an_error(then, rule):
    program = [*FAILED, *then]
    assert broken_rule(program, Observation((0, 0))) == rule
    assert broken_rule(program, Observation((1, 1))) is None  # Any of them may.
    assert broken_rule(program, Observation((2, 1))) == "async.once"


def test_a_plain_wait_delivers_no_error():
    assert broken_rule(FAILED, Observation((0, 0))) is None
    assert broken_rule(FAILED, Observation((1, 1))) == "async.wait-keeps-errors"


def test_sub_buffers_conflict_only_where_they_overlap():
    parts = [ops.MakeSubBuffer(BUFFER, offset, 4) for offset in (0, 1024)]
    program = [*start(shape=(1031,)), *parts, command(buffer=3, gate=GATE)]
    assert broken_rule([*program, command(buffer=4), ops.WaitEvent(6)], STILL_CLOSED) is None
    rule = broken_rule([*program, command(), ops.WaitEvent(6)], STILL_CLOSED)
    assert rule == "buffer.sub.reaches-parent"


def test_an_empty_accessor_is_blamed_for_a_missing_dependency():
    held = command(gate=GATE)
    program = [*start(), held, command(extent=(0,), offset=(0,)), ops.WaitEvent(4)]
    assert broken_rule(program, STILL_CLOSED) == "accessor.empty.zero-range-depends"
    program = [*start(shape=(2, 0)), held, command(), ops.WaitEvent(4)]
    assert broken_rule(program, STILL_CLOSED) == "accessor.empty.zero-buffer-depends"


def test_a_default_accessor_must_get_through_only_while_no_command_is_held():
    lock = ops.HostAccess(Access(BUFFER), keep=True)
    free = ops.Submit(QUEUE, Action.KERNEL, (Operand(Access(BUFFER), Form.REPLACED),))
    program, stalled = [*start(), lock, free, ops.OpenGate(GATE)], Observation(stalled=True)
    assert broken_rule([*program[:-1], ops.WaitEvent(4)], stalled) is None
    rule = broken_rule([*program, ops.WaitEvent(4)], stalled)
    assert rule == "accessor.empty.default-no-dependency"
    assert broken_rule([*program, command(), ops.WaitEvent(4)], stalled) is None


def test_khr_empty_is_open_between_held_and_waited_for():
    yes, no, ask = Observation((1, 0)), Observation((0, 0)), ops.AskEmpty(QUEUE)
    assert broken_rule([*start(), ask], no) == "queue.empty.fresh"
    held = [*start(), command(gate=GATE)]
    assert broken_rule([*held, ask], STILL_CLOSED) == "queue.empty.pending"
    assert broken_rule([*held, ask], yes) is None  # The gate has opened by itself.
    for answer in (yes, no):
        assert broken_rule([*held, ops.OpenGate(GATE), ask], answer) is None
    assert broken_rule([*held, ops.WaitEvent(3), ask], no) == "queue.empty.drained"


@pytest.mark.parametrize(
    ("kind", "rule"),
    [
        (ops.QueueKind.PLAIN, "queue.empty.every-command"),
        (ops.QueueKind.IN_ORDER, "queue.empty.pending"),
    ],
)
def test_an_early_command_counts(kind, rule):
    program = [*start(queue=kind), command(gate=GATE), ops.Submit(QUEUE), ops.AskEmpty(QUEUE)]
    assert broken_rule(program, STILL_CLOSED) == rule


def test_a_mishap_belongs_to_the_step_that_did_not_end():
    default = Operand(Access(None), Form.DEFAULT, spare_require=True)
    program = annotate(
        [ops.MakeQueue(), ops.Submit(QUEUE, operands=(default,)), ops.WaitQueue(QUEUE)]
    )
    violation = first_violation(program, Trace((Observation(),), Mishap.ERROR, "it threw"))
    assert violation.id == "explore/accessor.empty.default-require/default-require/default-accessor"
    assert violation.length == 2
    assert first_violation(program, Trace((Observation(),) * 3)) is None
