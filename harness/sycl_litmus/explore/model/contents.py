"""What an access to a buffer or an allocation reads, and what it leaves behind."""

from collections.abc import Sequence

from sycl_litmus.explore import basics
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import Shows, Topic
from sycl_litmus.explore.model import links
from sycl_litmus.explore.model.state import Allocation, Storage, Use, Values
from sycl_litmus.explore.model.world import World
from sycl_litmus.explore.operations import Mode, Origin

_INITIAL_RULES = {
    Origin.POINTER: "buffer.dtor.hostptr-initial",
    Origin.ITERATORS: "buffer.dtor.iterator-no-writeback",
    Origin.SHARED: "buffer.shared.keeps-alive",
    Origin.UNIQUE: "buffer.shared.unique-ptr",
}
_WITHOUT_INITIAL_RULE = (Origin.CONTAINER, Origin.CONST_POINTER, Origin.CONST_ELEMENT)


def touch(contents: Values, elements: Sequence[int], mode: Mode, value: int) -> Values:
    """Returns what the elements held before."""
    before = [contents[n] for n in elements]
    for n, old in zip(elements, before, strict=True):
        if mode is Mode.WRITE:
            contents[n] = value
        elif mode is Mode.READ_WRITE and old is not None:
            contents[n] = ops.updated(old, value)
    return before


def note_use(storage: Storage, use: Use) -> None:
    for earlier in (*storage.uses, *storage.host_uses):
        if earlier.conflicts_with(use):
            storage.links.update(links.through_buffer(earlier, use))
    (storage.uses if use.queue else storage.host_uses).append(use)


def shows(world: World, source: Storage | Allocation | None, values: Values) -> None:
    rules = []
    if isinstance(source, Storage):
        untouched = None if source.written else source.made.origin
        if untouched in _INITIAL_RULES:
            rules.append(_INITIAL_RULES[untouched])
        if not world.handles_of(source):
            rules.append("buffer.dtor.pending-work-survives")
        if untouched in _WITHOUT_INITIAL_RULE:
            rules.append(basics.CONTENTS)
    rules += (*links.ranked(source.links if source else set()), "wait.happens-before")
    allowed = "it reads what was last written"
    world.constraints.append(Shows(tuple(rules), allowed, values, topic=Topic.CONTENTS))
