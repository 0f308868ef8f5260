"""What a program is made of.

An object is named by the index of the operation that made it. The interpreter reads the fields of
each operation in the order given here. In each enumeration the plainest choice comes first.
"""

from dataclasses import dataclass, field
from enum import Enum

Shape = tuple[int, ...]


class QueueKind(Enum):
    PLAIN = "plain"
    IN_ORDER = "in-order"
    SECOND_CONTEXT = "second-context"
    SECOND_DEVICE = "second-device"


class Origin(Enum):
    """What a buffer is constructed from."""

    RANGE = "range"
    POINTER = "pointer"
    CONTAINER = "container"
    CONST_POINTER = "const-pointer"
    CONST_ELEMENT = "const-element"
    ITERATORS = "iterators"
    SHARED = "shared"
    EMPTY_SHARED = "empty-shared"
    UNIQUE = "unique"


class Ending(Enum):
    """How a handle lets go of its buffer."""

    SCOPE = "scope"
    COPY_ASSIGNMENT = "copy-assignment"
    MOVE_ASSIGNMENT = "move-assignment"


class Destination(Enum):
    POINTER = "pointer"
    ITERATOR = "iterator"
    WEAK = "weak"
    NULL = "null"


class Mode(Enum):
    WRITE = "write"
    READ = "read"
    READ_WRITE = "read-write"


class Form(Enum):
    """How a command group comes by an accessor."""

    BOUND = "bound"
    PLACEHOLDER = "placeholder"
    DEFAULT = "default"
    REPLACED = "replaced"  # A default accessor, assigned over a placeholder.


class Action(Enum):
    KERNEL = "kernel"
    HOST_TASK = "host-task"
    FILL = "fill"
    COPY = "copy"  # From host memory if the accessor writes, else to it.
    COPY_TO_BUFFER = "copy-to-buffer"
    UPDATE_HOST = "update-host"
    MEMCPY = "memcpy"
    BLOCKING_TASK = "blocking-task"  # A host task that meets its gate while it runs.
    THROWING_TASK = "throwing-task"
    MEMSET = "memset"
    USM_FILL = "usm-fill"
    NOTHING = "nothing"  # A command group without a command.

    @property
    def on_host(self) -> bool:
        return self in (Action.HOST_TASK, Action.BLOCKING_TASK, Action.THROWING_TASK)

    @property
    def moves_data(self) -> bool:
        """Whether it is an explicit memory operation."""
        return not self.on_host and self not in (Action.KERNEL, Action.NOTHING)

    @property
    def copies_to_host(self) -> bool:
        """Whether what it reads goes to ordinary memory."""
        return self in (Action.COPY, Action.MEMCPY)


class UsmKind(Enum):
    HOST = "host"
    SHARED = "shared"
    DEVICE = "device"


@dataclass(frozen=True, slots=True)
class Access:
    buffer: int | None  # None for a default accessor.
    mode: Mode = Mode.WRITE
    extent: Shape = ()  # Empty for the whole buffer.
    offset: Shape = ()
    no_init: bool = False


@dataclass(frozen=True, slots=True)
class Operand:
    access: Access
    form: Form = Form.BOUND
    placeholder: int | None = None
    spare_require: bool = False  # One call of require() more than is needed.
    late: bool = False  # Made after the command, and so not used.


@dataclass(frozen=True, slots=True)
class Span:
    allocation: int
    offset: int
    count: int

    @property
    def elements(self) -> range:
        return range(self.offset, self.offset + self.count)


@dataclass(frozen=True, slots=True)
class Transfer:
    """What a command does with USM.

    With no source, it stores a value. With no target, it copies to ordinary memory.
    """

    target: Span | None
    source: Span | None = None
    blends: bool = False  # With what the target holds.

    @property
    def count(self) -> int:
        return next(span.count for span in (self.target, self.source) if span)


@dataclass(frozen=True, slots=True)
class Operation:
    pass


@dataclass(frozen=True, slots=True)
class MakeQueue(Operation):
    kind: QueueKind = QueueKind.PLAIN


@dataclass(frozen=True, slots=True)
class CopyQueue(Operation):
    queue: int


@dataclass(frozen=True, slots=True)
class MakeBuffer(Operation):
    """Also names the host memory, if any. Shows the buffer's size and its allocator's tag."""

    origin: Origin = Origin.RANGE
    shape: Shape = (6,)
    tagged_allocator: bool = False
    at_page: bool = False  # Where the host memory starts.
    use_host_ptr: bool = False


@dataclass(frozen=True, slots=True)
class CopyBuffer(Operation):
    buffer: int
    by_assignment: bool = False


@dataclass(frozen=True, slots=True)
class MoveBuffer(Operation):
    """The handle that was moved from goes at once: whether it still counts is not stated."""

    buffer: int
    by_assignment: bool = False


@dataclass(frozen=True, slots=True)
class Reinterpret(Operation):
    buffer: int
    shape: Shape


@dataclass(frozen=True, slots=True)
class MakeSubBuffer(Operation):
    buffer: int
    offset: int
    size: int


@dataclass(frozen=True, slots=True)
class Destroy(Operation):
    buffer: int
    ending: Ending = Ending.SCOPE


@dataclass(frozen=True, slots=True)
class SetFinalData(Operation):
    """Also names the new destination."""

    buffer: int
    destination: Destination
    size: int


@dataclass(frozen=True, slots=True)
class SetWriteBack(Operation):
    buffer: int
    flag: bool


@dataclass(frozen=True, slots=True)
class Abandon(Operation):
    """Drops the application's `shared_ptr`. Shows whether the memory still has an owner."""

    memory: int


@dataclass(frozen=True, slots=True)
class Overwrite(Operation):
    memory: int


@dataclass(frozen=True, slots=True)
class Look(Operation):
    """Shows what host memory holds."""

    memory: int


@dataclass(frozen=True, slots=True)
class MakePlaceholder(Operation):
    access: Access
    on_host: bool = False


@dataclass(frozen=True, slots=True)
class DropPlaceholder(Operation):
    placeholder: int


@dataclass(frozen=True, slots=True)
class HostAccess(Operation):
    """Shows what a host accessor reads, then writes through it. Kept alive, it is a gate."""

    access: Access
    keep: bool = False
    opens_first: bool = False


@dataclass(frozen=True, slots=True)
class CloseGate(Operation):
    opens_first: bool = False  # Of the gates that are closed when a call blocks.


@dataclass(frozen=True, slots=True)
class OpenGate(Operation):
    gate: int


@dataclass(frozen=True, slots=True)
class Submit(Operation):
    """The action uses its transfer or its first operands. Any other is only a requirement."""

    elsewhere: bool = field(default=False, kw_only=True)  # By a thread of its own.
    queue: int
    action: Action = Action.KERNEL
    operands: tuple[Operand, ...] = ()
    gate: int | None = None
    after: tuple[int, ...] = ()
    shortcut: bool = False  # Through a member of the queue, with no command group.
    used: int = 1  # How many operands. Of two, at most one only reads.
    listed: bool = False  # One call of depends_on() takes all the events.
    transfer: Transfer | None = None


@dataclass(frozen=True, slots=True)
class Allocate(Operation):
    """For the queue's context and device. Unless it is on the device, the host fills it."""

    queue: int
    kind: UsmKind = UsmKind.HOST
    size: int = 6


@dataclass(frozen=True, slots=True)
class Peek(Operation):
    """Shows what the host reads in an allocation."""

    allocation: int


@dataclass(frozen=True, slots=True)
class Inspect(Operation):
    """Waits for a command that reads, and shows what it read."""

    command: int


@dataclass(frozen=True, slots=True)
class WaitEvent(Operation):
    """Like every wait, shows how many errors have been delivered: in all, and by this call."""

    command: int
    and_throw: bool = False


@dataclass(frozen=True, slots=True)
class WaitEvents(Operation):
    commands: tuple[int, ...]
    and_throw: bool = False


@dataclass(frozen=True, slots=True)
class AskComplete(Operation):
    command: int


@dataclass(frozen=True, slots=True)
class WaitQueue(Operation):
    queue: int
    and_throw: bool = False


@dataclass(frozen=True, slots=True)
class ThrowAsynchronous(Operation):
    """Shows what a wait shows."""

    queue: int


@dataclass(frozen=True, slots=True)
class WaitElsewhere(Operation):
    """Starts a thread that waits on the queue."""

    queue: int


@dataclass(frozen=True, slots=True)
class AskEmpty(Operation):
    """Shows the answer of `khr_empty()`, and how many errors that call delivered."""

    queue: int


@dataclass(frozen=True, slots=True)
class Flush(Operation):
    queue: int


@dataclass(frozen=True, slots=True)
class PollEmpty(Operation):
    """Flushes, then shows whether `khr_empty()` comes true."""

    queue: int


# What programs store. The interpreter has the same definitions.
BLANK = -1


def initial_values(index: int, size: int) -> list[int]:
    return [10 * index + n for n in range(size)]


def stored_value(index: int) -> int:
    return 1000 * (index + 1)


def stored_byte(index: int) -> int:
    """Four of them make a positive int."""
    return index % 100 + 1


def updated(old: int, value: int) -> int:
    """Depends on the order of updates, and cannot overflow whatever `old` is."""
    return old // 2 + value
