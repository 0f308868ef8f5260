"""A program under construction, and the objects that its intentions ask for."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import TypeVar

from sycl_litmus.explore import model
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.model.ingredients import NEEDS
from sycl_litmus.explore.model.state import Storage
from sycl_litmus.explore.model.world import World
from sycl_litmus.explore.operations import Access, Mode, Origin, QueueKind

T = TypeVar("T")

SLOTS = 3  # Each holds a queue and a buffer.
SLOT_BYTES = 5
SHAPES = ((8,), (2, 4), (2, 2, 2))
SUB_BUFFER_SIZE = 4

_SLOTS = (0, 0, 0, 0, 1, 1, 2)
_QUEUE_KINDS = (QueueKind.PLAIN, QueueKind.IN_ORDER, *QueueKind)
_ORIGINS = (Origin.RANGE, Origin.POINTER, Origin.POINTER, *Origin, Origin.SHARED)
_LINEAR_ORIGINS = (Origin.CONTAINER, Origin.ITERATORS, Origin.CONST_ELEMENT)
_ZERO_SHAPES = ((0,), (2, 0), (0, 4), (2, 0, 2), (2, 2, 0))


@dataclass(frozen=True)
class Vocabulary:
    features: Set[Feature]
    alignment: int = 32  # Of a sub-buffer, in elements.


def pick(byte: int, options: Sequence[T]) -> T:
    return options[byte * len(options) >> 8]


class Workbench:
    def __init__(self, vocabulary: Vocabulary, slots: Sequence[bytes]) -> None:
        self.world = World()
        self.features = vocabulary.features
        self.alignment = vocabulary.alignment
        self._slots = slots  # What kind of queue and of buffer each holds.
        self._queues: dict[int, list[int]] = {}
        self._buffers: dict[int, Storage] = {}

    def add(self, operation: ops.Operation) -> int:
        return model.apply(self.world, operation)

    def allows(self, choice: object) -> bool:
        return choice not in NEEDS or NEEDS[choice] in self.features

    def choose(self, byte: int, options: Sequence[T]) -> T:
        """Falls back to the plainest, so leaving a feature out changes no other choice."""
        choice = pick(byte, options)
        return choice if self.allows(choice) else options[0]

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
            made = self.add(self._new_buffer(*self._slots[slot][2:]))
            self._buffers[slot] = self.world.handles[made].storage
        names = self.world.handles_of(self._buffers[slot])[::-1]
        return pick(
            dice[1], [n for n in names if not (whole and self.world.handles[n].is_sub_buffer)]
        )

    def command(self, byte: int) -> int | None:
        """Most often the latest."""
        # Nothing says what a failed command's event shows, or what becomes of its dependents.
        commands = self.world.commands.items()
        names = [name for name, each in commands if each.action is not ops.Action.THROWING_TASK]
        return pick(byte * byte >> 8, names[::-1]) if names else None

    def access(self, buffer: int, mode: Mode, byte: int, *, may_be_empty: bool = True) -> Access:
        """The whole buffer, or half or none of it along one dimension."""
        handle = self.world.handles[buffer]
        if handle.storage.made.origin is Origin.CONST_ELEMENT:
            mode = Mode.READ
        no_init = mode is Mode.WRITE and byte % 4 == 3 and Feature.NO_INIT in self.features
        region, dimension = divmod(byte * 6 * len(handle.shape) >> 8, len(handle.shape))
        extent, offset = list(handle.shape), [0] * len(handle.shape)
        if handle.size and region in (2, 3) and Feature.RANGED in self.features:
            extent[dimension] //= 2
        elif handle.size and region > 3 and may_be_empty and Feature.ZERO_RANGE in self.features:
            extent[dimension] = 0
        else:
            return Access(buffer, mode, no_init=no_init)
        offset[dimension] = handle.shape[dimension] // 2 if region % 2 else 0
        return Access(buffer, mode, tuple(extent), tuple(offset), no_init)

    def _new_buffer(self, origin_byte: int, shape_byte: int, rarity_byte: int) -> ops.MakeBuffer:
        origin = self.choose(origin_byte, _ORIGINS)
        rarity = pick(rarity_byte, ("", "", "", "allocator", "wide", "zero"))
        if rarity == "allocator" and Feature.ALLOCATOR in self.features:
            return ops.MakeBuffer(origin, SHAPES[0], origin is not Origin.CONST_ELEMENT)
        if rarity == "wide" and Feature.SUB_BUFFER in self.features:
            return ops.MakeBuffer(origin, (self.alignment + SUB_BUFFER_SIZE,))
        zero = rarity == "zero" and Feature.ZERO_BUFFER in self.features
        shapes = _ZERO_SHAPES if zero and origin in (Origin.RANGE, Origin.POINTER) else SHAPES
        linear = origin in _LINEAR_ORIGINS or Feature.DIMENSIONS not in self.features
        return ops.MakeBuffer(origin, shapes[0] if linear else pick(shape_byte, shapes))
