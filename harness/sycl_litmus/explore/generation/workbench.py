"""A program under construction, and the objects that its intentions ask for."""

from collections.abc import Sequence, Set
from typing import TypeVar

from sycl_litmus.explore import model
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.model.ingredients import LARGE_SHAPE, NEEDS, SUB_BUFFER_OFFSET
from sycl_litmus.explore.model.state import Storage
from sycl_litmus.explore.model.world import World
from sycl_litmus.explore.operations import Access, Mode, Origin, QueueKind

T = TypeVar("T")

SLOTS = 3  # Each holds a queue and a buffer.
SHAPES = ((6,), (2, 3), (2, 1, 3))

_SUB_BUFFER_SIZE = 4
_SLOTS = (0, 0, 0, 0, 1, 1, 2)
_QUEUE_KINDS = (QueueKind.PLAIN, QueueKind.IN_ORDER, *QueueKind)
_ORIGINS = (Origin.RANGE, Origin.POINTER, Origin.POINTER, *Origin, Origin.SHARED)
_LINEAR_ORIGINS = (Origin.CONTAINER, Origin.ITERATORS, Origin.CONST_ELEMENT)
_ZERO_SHAPES = ((0,), (2, 0), (0, 4), (2, 0, 2), (2, 2, 0))


def pick(byte: int, options: Sequence[T]) -> T:
    return options[byte * len(options) >> 8]


class Workbench:
    def __init__(self, features: Set[Feature], slots: Sequence[bytes]) -> None:
        self.world = World()
        self.features = features
        self._slots = slots  # What kind of queue and of buffer each holds.
        self._queues: dict[int, list[int]] = {}
        self._buffers: dict[int, Storage] = {}

    def add(self, operation: ops.Operation) -> int:
        return model.apply(self.world, operation)

    def allows(self, choice: object) -> bool:
        return choice not in NEEDS or NEEDS[choice] in self.features

    def choose(self, byte: int, options: Sequence[T]) -> T:
        """What is left out passes its share to the next option, so it moves no other choice."""
        later = options[byte * len(options) >> 8 :]
        return next(filter(self.allows, later), options[0])

    def wants(self, feature: Feature, byte: int, percent: int = 50) -> bool:
        return byte >= 256 - percent * 256 // 100 and feature in self.features

    def queue(self, byte: int) -> int:
        slot = pick(byte, _SLOTS)
        if slot not in self._queues:
            queue = self.add(ops.MakeQueue(self.choose(self._slots[slot][0], _QUEUE_KINDS)))
            self._queues[slot] = [queue]
            if self.wants(Feature.QUEUE_COPY, self._slots[slot][1], 30):
                self._queues[slot].append(self.add(ops.CopyQueue(queue)))
        return self._queues[slot][-(byte % 2)]

    def buffer(self, dice: bytes, *, whole: bool = False) -> int:
        """Takes two bytes: one for the slot, one for a handle of its buffer."""
        slot = pick(dice[0], _SLOTS)
        if slot not in self._buffers or not self.world.handles_of(self._buffers[slot]):
            made = self.add(self._new_buffer(self._slots[slot][2:]))
            self._buffers[slot] = self.world.handles[made].storage
        names = self.world.handles_of(self._buffers[slot])[::-1]
        if whole:
            return pick(dice[1], [n for n in names if not self.world.handles[n].is_sub_buffer])
        if self.wants(Feature.SUB_BUFFER, dice[1], 30):
            return self.sub_buffer(names[0], dice[1])
        return pick(dice[1], names)

    def can_fail(self, queue: int) -> bool:
        """Whether a host task may throw there, with no later command bound to follow it."""
        return self.world.queues[queue].kind is not QueueKind.IN_ORDER

    def command(self, byte: int, *, to_follow: bool = False) -> int | None:
        """Most often the latest."""
        # What follows a host task that threw may be cancelled (hosttask.after-exception).
        names = [
            name
            for name, each in self.world.commands.items()
            if not (to_follow and each.action is ops.Action.THROWING_TASK)
        ]
        return pick(byte * byte >> 8, names[::-1]) if names else None

    def access(
        self, buffer: int, mode: Mode, byte: int, *, on_host: bool, may_be_empty: bool = True
    ) -> Access:
        """The whole buffer, or half or none of it along one dimension."""
        handle = self.world.handles[buffer]
        origin = handle.storage.made.origin
        # A const pointer makes a buffer read-only on the host, though not on a device.
        if origin is Origin.CONST_ELEMENT or (origin is Origin.CONST_POINTER and on_host):
            mode = Mode.READ
        no_init = mode is Mode.WRITE and byte % 4 == 3 and Feature.NO_INIT in self.features
        region, dimension = divmod(byte * 6 * len(handle.shape) >> 8, len(handle.shape))
        extent, offset = list(handle.shape), [0] * len(handle.shape)
        if handle.size and region in (2, 3) and Feature.RANGED in self.features:
            extent[dimension] -= extent[dimension] // 2
        elif handle.size and region > 3 and may_be_empty and Feature.ZERO_RANGE in self.features:
            extent[dimension] = 0
        else:
            return Access(buffer, mode, no_init=no_init)
        offset[dimension] = handle.shape[dimension] // 2 if region % 2 else 0
        return Access(buffer, mode, tuple(extent), tuple(offset), no_init)

    def sub_buffer(self, parent: int, byte: int) -> int:
        """Gives the parent back if it can have none."""
        handle = self.world.handles[parent]
        if (
            handle.is_sub_buffer
            or not handle.is_plain
            or handle.shape not in (SHAPES[0], LARGE_SHAPE)
        ):
            return parent
        offset = SUB_BUFFER_OFFSET if handle.shape == LARGE_SHAPE and byte % 4 else 0
        return self.add(ops.MakeSubBuffer(parent, offset, _SUB_BUFFER_SIZE))

    def _new_buffer(self, dice: bytes) -> ops.MakeBuffer:
        origin = self.choose(dice[0], _ORIGINS)
        shapes: Sequence[ops.Shape] = SHAPES
        if self.wants(Feature.LARGE, dice[2], 30 if Feature.SUB_BUFFER in self.features else 15):
            shapes = (LARGE_SHAPE,)
        elif origin in (Origin.RANGE, Origin.POINTER) and self.wants(
            Feature.ZERO_BUFFER, dice[3], 40
        ):
            shapes = _ZERO_SHAPES
        linear = origin in _LINEAR_ORIGINS or Feature.DIMENSIONS not in self.features
        shape = shapes[0] if linear else pick(dice[1], shapes)
        may_be_tagged = len(shape) == 1 and origin is not Origin.CONST_ELEMENT
        may_use_pointer = origin is Origin.POINTER and 0 not in shape
        return ops.MakeBuffer(
            origin,
            shape,
            tagged_allocator=may_be_tagged and self.wants(Feature.ALLOCATOR, dice[4], 30),
            at_page=self.wants(Feature.PAGE_ALIGNED, dice[5]),
            use_host_ptr=may_use_pointer and self.wants(Feature.USE_HOST_PTR, dice[6], 30),
        )
