"""An executable model of the rules: it says what each operation of a program may show.

It follows the specification alone. Whatever a "may" rule leaves open gets no constraint.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import Program, Step
from sycl_litmus.explore.model import accessors, buffers, commands, queues, usm
from sycl_litmus.explore.model.ingredients import features_of
from sycl_litmus.explore.model.world import World

_MEANINGS: Mapping[type[ops.Operation], Callable[[World, Any], None]] = {
    ops.MakeBuffer: buffers.make,
    ops.CopyBuffer: buffers.copy,
    ops.MoveBuffer: buffers.move,
    ops.Reinterpret: buffers.reinterpret,
    ops.MakeSubBuffer: buffers.make_sub_buffer,
    ops.Destroy: buffers.destroy,
    ops.SetFinalData: buffers.set_final_data,
    ops.SetWriteBack: buffers.set_write_back,
    ops.Abandon: buffers.abandon,
    ops.Overwrite: buffers.overwrite,
    ops.Look: buffers.look,
    ops.MakePlaceholder: accessors.make_placeholder,
    ops.DropPlaceholder: accessors.drop_placeholder,
    ops.HostAccess: accessors.host_access,
    ops.CloseGate: accessors.close_gate,
    ops.OpenGate: accessors.open_gate,
    ops.Submit: commands.submit,
    ops.Inspect: commands.inspect,
    ops.Allocate: usm.allocate,
    ops.Peek: usm.peek,
    ops.MakeQueue: queues.make,
    ops.CopyQueue: queues.copy,
    ops.WaitEvent: queues.wait_event,
    ops.WaitEvents: queues.wait_events,
    ops.AskComplete: queues.ask_complete,
    ops.WaitQueue: queues.wait,
    ops.ThrowAsynchronous: queues.throw_asynchronous,
    ops.WaitElsewhere: queues.wait_elsewhere,
    ops.AskEmpty: queues.ask_empty,
    ops.Flush: queues.flush,
    ops.PollEmpty: queues.poll_empty,
}


def apply(world: World, operation: ops.Operation) -> int:
    """Adds a step, and returns the name of what it makes."""
    world.constraints, world.may_block = [], False
    world.features |= features_of(operation, world.handles)
    _MEANINGS[type(operation)](world, operation)
    if world.may_block:  # Gates open by themselves meanwhile, except one that it makes.
        world.shut &= {world.now}
    world.steps.append(Step(operation, tuple(world.constraints), world.may_block, world.features))
    return world.now - 1


def annotate(operations: Iterable[ops.Operation]) -> Program:
    world = World()
    for operation in operations:
        apply(world, operation)
    return world.steps
