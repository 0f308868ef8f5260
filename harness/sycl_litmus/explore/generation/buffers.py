"""Intentions that concern a buffer. The first two bytes of each choose it."""

from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.generation.workbench import SHAPES, Workbench, pick
from sycl_litmus.explore.operations import Destination, Ending, Mode, Origin


def host_access(bench: Workbench, dice: bytes, *, keep: bool = False) -> None:
    buffer = bench.buffer(dice)
    mode = pick(dice[2], tuple(Mode) if keep else (Mode.READ, *Mode))
    access = bench.access(buffer, mode, dice[3], on_host=True)
    handle = bench.world.handles[buffer]
    if handle.is_empty(access) and Feature.EMPTY_HOST_ACCESSOR not in bench.features:
        return
    # The specification does not say what a second host accessor does if either writes.
    for held in handle.storage.locks:
        if held.writes or access.mode is not Mode.READ:
            bench.add(ops.OpenGate(held.user))
    bench.add(ops.HostAccess(access, keep, opens_first=keep and dice[4] >= 128))


def lock(bench: Workbench, dice: bytes) -> None:
    if Feature.LOCK in bench.features:
        host_access(bench, dice, keep=True)


def derive(bench: Workbench, dice: bytes) -> None:
    kind = bench.choose(dice[2], (None, *[ops.CopyBuffer, ops.MoveBuffer, ops.Reinterpret] * 2))
    if kind is None:
        return
    buffer = bench.buffer(dice, whole=True)
    handle, by_assignment = bench.world.handles[buffer], bench.wants(Feature.ASSIGN, dice[3])
    if kind is ops.CopyBuffer:
        bench.add(ops.CopyBuffer(buffer, by_assignment))
    elif kind is ops.MoveBuffer:
        bench.add(ops.MoveBuffer(buffer, by_assignment))
    elif handle.is_plain and handle.shape in SHAPES:
        bench.add(ops.Reinterpret(buffer, pick(dice[3], SHAPES)))


def set_final_data(bench: Workbench, dice: bytes) -> None:
    if Feature.FINAL_DATA not in bench.features:
        return
    buffer = bench.buffer(dice, whole=True)
    handle = bench.world.handles[buffer]
    if handle.size and handle.storage.made.origin is not Origin.CONST_ELEMENT:
        destination = bench.choose(dice[2], tuple(Destination))
        memory = bench.add(ops.SetFinalData(buffer, destination, handle.size))
        if destination is Destination.WEAK and dice[3] >= 160:
            bench.add(ops.Abandon(memory))


def set_write_back(bench: Workbench, dice: bytes) -> None:
    if Feature.WRITE_BACK in bench.features:
        buffer = bench.buffer(dice, whole=True)
        for flag in pick(dice[2], ((False,), (True,), (False, True))):
            bench.add(ops.SetWriteBack(buffer, flag))


def give_up_memory(bench: Workbench, dice: bytes) -> None:
    storage = bench.world.handles[bench.buffer(dice)].storage
    if storage.made.origin is Origin.ITERATORS:
        bench.add(ops.Overwrite(storage.id))
    elif storage.made.origin is Origin.SHARED and storage.id not in storage.abandoned:
        bench.add(ops.Abandon(storage.id))


def destroy(bench: Workbench, dice: bytes) -> None:
    release(bench, bench.buffer(dice, whole=dice[1] >= 128), bench.choose(dice[2], tuple(Ending)))


def release(bench: Workbench, buffer: int, ending: Ending = Ending.SCOPE) -> None:
    """First removes whatever may or may not keep the buffer alive."""
    world = bench.world
    handle, last = world.handles[buffer], world.is_last(buffer)
    if last or handle.is_sub_buffer:
        for held in handle.storage.locks:
            bench.add(ops.OpenGate(held.user))
        for name, (source, _) in list(world.placeholders.items()):
            if source.storage is handle.storage:
                bench.add(ops.DropPlaceholder(name))
    for sub_buffer in world.handles_of(handle.storage) if last else ():
        if sub_buffer != buffer:
            bench.add(ops.Destroy(sub_buffer))
    bench.add(ops.Destroy(buffer, ending))
    for memory in world.predictable:
        bench.add(ops.Look(memory))
