"""The objects of a program, as the model sees them."""

from collections.abc import Mapping, Set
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
    UsmKind,
)

Values = list[int | None]  # None where the value is unspecified.


@dataclass(eq=False, slots=True)
class Queue:
    id: int
    kind: QueueKind
    commands: list[int] = field(default_factory=list)
    errors: list[int] = field(default_factory=list)  # Its commands that throw.
    waited_elsewhere: bool = False

    @property
    def place(self) -> QueueKind:
        """The same for queues of one context and device."""
        return QueueKind.PLAIN if self.kind is QueueKind.IN_ORDER else self.kind


@dataclass(frozen=True, slots=True)
class Use:
    """A requirement on a part of a storage, by a command or by a host accessor."""

    user: int
    start: int
    stop: int
    writes: bool
    empty: bool
    queue: Queue | None  # None for a host accessor.
    unused: bool

    @property
    def changes_contents(self) -> bool:
        return self.writes and not self.empty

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
    host_uses: list[Use] = field(default_factory=list)
    locks: list[Use] = field(default_factory=list)  # By live host accessors.
    links: set[str] = field(default_factory=set)  # The rules that its contents rest on.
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

    def use(self, user: int, access: Access, queue: Queue | None, *, unused: bool = False) -> Use:
        # A ranged accessor is a requirement on the whole buffer, even where its range is zero.
        writes = access.mode is not Mode.READ
        stop = self.start + self.size
        return Use(user, self.start, stop, writes, self.is_empty(access), queue, unused)


@dataclass(frozen=True, slots=True)
class Touch:
    """A command's access to a part of an allocation."""

    user: int
    elements: range
    writes: bool
    on_host: bool

    def conflicts_with(self, other: "Touch") -> bool:
        # Host and device can share an allocation at one time only with an optional aspect.
        if self.on_host != other.on_host:
            return True
        return (self.writes or other.writes) and not set(self.elements).isdisjoint(other.elements)


@dataclass(eq=False, slots=True)
class Allocation:
    kind: UsmKind
    queue: Queue
    contents: Values
    touches: list[Touch] = field(default_factory=list)
    links: set[str] = field(default_factory=set)  # The rules that its contents rest on.


@dataclass(frozen=True, slots=True)
class Command:
    queue: Queue
    action: Action
    follows: frozenset[int]  # Itself, and every command and gate that it cannot overtake.
    behind: Mapping[str, Set[int]]  # What each rule of order adds to that.
    signalled_by: frozenset[int]  # The commands of it that events and in-order queues add.
    unfinished_dependencies: tuple[int, ...]  # Certainly so, when depends_on() got their events.
    read: Values | None  # What Inspect shows.
    read_from: Storage | Allocation | None
    ignores: frozenset[Storage]  # Buffers of accessors that a default one replaced.
