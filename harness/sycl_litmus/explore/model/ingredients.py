"""Which features an operation uses."""

from collections.abc import Iterator, Mapping
from typing import Any

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.model.state import Handle
from sycl_litmus.explore.operations import Action, Destination, Form, Origin, QueueKind, UsmKind

# More than a page, with room for a sub-buffer at an offset that the sub-buffer probe has tried.
LARGE_SHAPE = (1031,)
SUB_BUFFER_OFFSET = 1024

# The feature behind a choice or a class of operation, where that alone decides.
NEEDS: Mapping[Any, Feature] = {
    QueueKind.IN_ORDER: Feature.IN_ORDER,
    QueueKind.SECOND_CONTEXT: Feature.SECOND_CONTEXT,
    QueueKind.SECOND_DEVICE: Feature.SECOND_DEVICE,
    Origin.CONTAINER: Feature.CONTAINER,
    Origin.ITERATORS: Feature.CONTAINER,
    Origin.CONST_POINTER: Feature.CONST_DATA,
    Origin.CONST_ELEMENT: Feature.CONST_DATA,
    Origin.SHARED: Feature.SMART_POINTER,
    Origin.EMPTY_SHARED: Feature.SMART_POINTER,
    Origin.UNIQUE: Feature.SMART_POINTER,
    Destination.ITERATOR: Feature.FINAL_ITERATOR,
    Destination.WEAK: Feature.FINAL_WEAK_POINTER,
    ops.Ending.COPY_ASSIGNMENT: Feature.ASSIGN,
    ops.Ending.MOVE_ASSIGNMENT: Feature.ASSIGN,
    Form.PLACEHOLDER: Feature.PLACEHOLDER,
    Form.DEFAULT: Feature.DEFAULT_ACCESSOR,
    Form.REPLACED: Feature.REPLACED_ACCESSOR,
    Action.HOST_TASK: Feature.HOST_TASK,
    Action.BLOCKING_TASK: Feature.BLOCKING_TASK,
    Action.THROWING_TASK: Feature.THROWING_TASK,
    Action.FILL: Feature.FILL,
    Action.COPY: Feature.COPY,
    Action.COPY_TO_BUFFER: Feature.COPY,
    Action.UPDATE_HOST: Feature.UPDATE_HOST,
    Action.MEMCPY: Feature.MEMCPY,
    Action.MEMSET: Feature.MEMSET,
    Action.USM_FILL: Feature.USM_FILL,
    Action.NOTHING: Feature.EMPTY_GROUP,
    UsmKind.HOST: Feature.USM_HOST,
    UsmKind.SHARED: Feature.USM_SHARED,
    UsmKind.DEVICE: Feature.USM_DEVICE,
    ops.WaitEvents: Feature.EVENT_LIST,
    ops.ThrowAsynchronous: Feature.THROW_ASYNCHRONOUS,
    ops.CopyQueue: Feature.QUEUE_COPY,
    ops.CopyBuffer: Feature.BUFFER_COPY,
    ops.MoveBuffer: Feature.MOVE,
    ops.Reinterpret: Feature.REINTERPRET,
    ops.MakeSubBuffer: Feature.SUB_BUFFER,
    ops.SetFinalData: Feature.FINAL_DATA,
    ops.SetWriteBack: Feature.WRITE_BACK,
    ops.MakePlaceholder: Feature.PLACEHOLDER,
    ops.CloseGate: Feature.GATE,
    ops.WaitElsewhere: Feature.SECOND_THREAD,
    ops.AskEmpty: Feature.KHR_EMPTY,
    ops.Flush: Feature.KHR_FLUSH,
    ops.PollEmpty: Feature.KHR_FLUSH,
}


def features_of(operation: ops.Operation, handles: Mapping[int, Handle]) -> set[Feature]:
    found = (NEEDS.get(type(operation)), *_by_field(operation, handles))
    return {feature for feature in found if feature}


def _by_field(operation: ops.Operation, handles: Mapping[int, Handle]) -> Iterator[Feature | None]:
    match operation:
        case ops.Submit():
            yield from _of_command(operation)
        case ops.Destroy(ending=ending):
            yield NEEDS.get(ending)
        case ops.CopyBuffer(by_assignment=True) | ops.MoveBuffer(by_assignment=True):
            yield Feature.ASSIGN
        case ops.MakeQueue() | ops.Allocate():
            yield NEEDS.get(operation.kind)
        case ops.WaitEvent(and_throw=True) | ops.WaitEvents(and_throw=True):
            yield Feature.EVENT_THROW
        case ops.MakeBuffer(origin, shape, tagged_allocator, at_page, use_host_ptr):
            yield NEEDS.get(origin)
            yield Feature.ALLOCATOR if tagged_allocator else None
            yield Feature.PAGE_ALIGNED if at_page else None
            yield Feature.USE_HOST_PTR if use_host_ptr else None
            yield Feature.LARGE if shape == LARGE_SHAPE else None
            yield Feature.DIMENSIONS if len(shape) > 1 else None
            yield Feature.ZERO_BUFFER if 0 in shape else None
        case ops.SetFinalData(destination=destination):
            yield NEEDS.get(destination)
        case ops.MakePlaceholder(access):
            yield from _of_access(access)
            yield Feature.EMPTY_PLACEHOLDER if _is_empty(access, handles) else None
        case ops.HostAccess(access, keep):
            yield from _of_access(access)
            yield Feature.LOCK if keep else None
            yield Feature.EMPTY_HOST_ACCESSOR if _is_empty(access, handles) else None


def _of_command(command: ops.Submit) -> Iterator[Feature | None]:
    yield NEEDS.get(command.action)
    yield Feature.SECOND_THREAD if command.elsewhere else None
    yield Feature.DEPENDS_ON if command.after else None
    yield Feature.TWO_ACCESSORS if len(command.operands) > 1 else None
    yield Feature.BOTH_USED if command.used > 1 else None
    yield Feature.EVENT_LIST if command.listed else None
    if command.shortcut:
        yield Feature.PLACEHOLDER_SHORTCUT if command.operands else Feature.SHORTCUT
    for operand in command.operands:
        yield NEEDS.get(operand.form)
        yield Feature.DEFAULT_ACCESSOR if operand.form is Form.REPLACED else None
        yield Feature.LATE_ACCESSOR if operand.late else None
        yield from _of_access(operand.access)
        if operand.spare_require:
            has_buffer = operand.form in (Form.BOUND, Form.PLACEHOLDER)
            yield Feature.SPARE_REQUIRE if has_buffer else Feature.DEFAULT_REQUIRE


def _of_access(access: ops.Access) -> Iterator[Feature]:
    if access.no_init:
        yield Feature.NO_INIT
    if access.extent:
        yield Feature.ZERO_RANGE if 0 in access.extent else Feature.RANGED


def _is_empty(access: ops.Access, handles: Mapping[int, Handle]) -> bool:
    return access.buffer is not None and handles[access.buffer].is_empty(access)
