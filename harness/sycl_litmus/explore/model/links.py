"""Which rule makes one command, or host accessor, follow another."""

from collections.abc import Set

from sycl_litmus.explore.model.state import Queue, Use

SHORTCUT = "submit.shortcut"
UNUSED_ACCESSOR = "order.buffer.unused-accessor"
FOREIGN_EVENT = "order.event.foreign"
DEPENDS_ON = "order.event.depends-on"
IN_ORDER = "order.in-order"
FOREIGN_USM = "hosttask.usm.any-context"
CONTEXTS = "order.buffer.contexts"
QUEUES = "order.buffer.queues"
SPARES_READERS = "hostacc.spares-readers"
WRITE_AFTER_READ = "order.buffer.write-after-read"
WRITE_AFTER_WRITE = "order.buffer.write-after-write"
READ_AFTER_WRITE = "order.buffer.read-after-write"
HOLDS_COMMANDS = "hostacc.holds-commands"
WAITS_FOR_WRITERS = "hostacc.waits-for-writers"

# A shrunk program needs every link that it has, so the least ordinary one is the likeliest fault.
_RANKING = (
    FOREIGN_USM,
    SHORTCUT,
    FOREIGN_EVENT,
    DEPENDS_ON,
    IN_ORDER,
    UNUSED_ACCESSOR,
    CONTEXTS,
    QUEUES,
    SPARES_READERS,
    WRITE_AFTER_READ,
    WRITE_AFTER_WRITE,
    READ_AFTER_WRITE,
    HOLDS_COMMANDS,
    WAITS_FOR_WRITERS,
)


def ranked(rules: Set[str]) -> list[str]:
    return [rule for rule in _RANKING if rule in rules]


def through_event(earlier: Queue, later: Queue, *, shortcut: bool) -> list[str]:
    rules = [DEPENDS_ON] if earlier is later else [DEPENDS_ON, FOREIGN_EVENT]
    return [*rules, SHORTCUT] if shortcut else rules


def through_buffer(earlier: Use, later: Use) -> list[str]:
    """For two uses that conflict."""
    rules = [UNUSED_ACCESSOR] if earlier.unused or later.unused else []
    if not later.queue:
        return [*rules, WAITS_FOR_WRITERS if earlier.writes else SPARES_READERS]
    if not earlier.queue:
        return [*rules, HOLDS_COMMANDS]
    if earlier.queue is not later.queue:
        rules.append(QUEUES if earlier.queue.place is later.queue.place else CONTEXTS)
    if not earlier.writes:
        return [*rules, WRITE_AFTER_READ]
    return [*rules, WRITE_AFTER_WRITE if later.writes else READ_AFTER_WRITE]
