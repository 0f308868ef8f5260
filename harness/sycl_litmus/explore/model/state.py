"""The objects of a program, as the model sees them."""

from dataclasses import dataclass, field
from itertools import product
from math import prod

from sycl_litmus.explore.operations import (
    Access,
    Action,
    MakeBuffer,
    Mode,
    Origin,
    QueueKind,
    Shape,
)

Values = list[int | None]  # None where the value is unspecified.


@dataclass(frozen=True, slots=True)
class Use:
    """A requirement on a part of a storage, by a command or by a host accessor that is a gate."""

    user: int
    start: int
    stop: int
    writes: bool
    empty: bool

    def conflicts_with(self, other: "Use") -> bool:
        apart = self.stop <= other.start or other.stop <= self.start
        return (self.writes or other.writes) and (not apart or self.start == self.stop)


@dataclass(eq=False, slots=True)
class Storage:
    """What all the handles and sub-buffers of one buffer share."""

    id: int
    made: MakeBuffer
    contents: Values
    uses: list[Use] = field(default_factory=list)  # By commands.
    locks: list[Use] = field(default_factory=list)  # By live host accessors.
    written: bool = False
    source: Values = field(default_factory=list)  # What the application last put in its memory.
    abandoned: set[int] = field(default_factory=set)  # Memory whose shared_ptr was dropped.
    redirected: bool = False
    destination: int | None = None
    earlier_destinations: list[int] = field(default_factory=list)
    write_back: bool | None = True  # None where the specification does not say.
    write_back_toggled: bool = False
    lost_sub_buffer: bool = (
        False  # Its destructor may have copied back (buffer.sub.own-destructor).
    )


@dataclass(frozen=True, slots=True)
class Handle:
    storage: Storage
    shape: Shape
    start: int = 0
    is_sub_buffer: bool = False

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def is_plain(self) -> bool:
        """Whether its type is buffer<int, N>."""
        made = self.storage.made
        return made.origin is not Origin.CONST_ELEMENT and not made.tagged_allocator

    def elements(self, access: Access) -> list[int]:
        """The positions in the storage that an accessor reaches, in its own order."""
        if not access.extent:
            return list(range(self.start, self.start + self.size))
        strides = [prod(self.shape[d + 1 :]) for d in range(len(self.shape))]
        axes = [
            [stride * i for i in range(offset, offset + extent)]
            for stride, offset, extent in zip(strides, access.offset, access.extent, strict=True)
        ]
        return [self.start + sum(terms) for terms in product(*axes)]

    def is_empty(self, access: Access) -> bool:
        return 0 in (access.extent or self.shape)

    def use(self, user: int, access: Access) -> Use:
        # A ranged accessor is a requirement on the whole buffer, even where its range is zero.
        writes = access.mode is not Mode.READ
        return Use(user, self.start, self.start + self.size, writes, self.is_empty(access))


@dataclass(eq=False, slots=True)
class Queue:
    id: int
    kind: QueueKind
    commands: list[int] = field(default_factory=list)
    errors: int = 0
    waited_elsewhere: bool = False


@dataclass(frozen=True, slots=True)
class Command:
    queue: Queue
    action: Action
    follows: frozenset[int]  # Itself, and every command and gate that it cannot overtake.
    read: Values | None  # What Inspect shows.
    read_from: Storage | None
    ignores: frozenset[Storage]  # Buffers of accessors that a default one replaced.
