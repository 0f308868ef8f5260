"""What the destructor of a buffer's last handle waits for, and what it leaves in host memory."""

from sycl_litmus.explore.constraints import Shows
from sycl_litmus.explore.model.state import Storage
from sycl_litmus.explore.operations import BLANK, Origin

# These wait for all their commands, whatever becomes of the write-back.
_BLOCKING = {
    Origin.POINTER: "buffer.dtor.hostptr-blocks",
    Origin.CONTAINER: "buffer.dtor.container-blocks",
    Origin.CONST_POINTER: "buffer.dtor.const-ptr-blocks",
    Origin.CONST_ELEMENT: "buffer.dtor.const-element",
}
_WRITE_BACK = {
    Origin.POINTER: "buffer.dtor.hostptr-writeback",
    Origin.CONTAINER: "buffer.dtor.container-writeback",
    Origin.SHARED: "buffer.shared.writeback",
}
_NO_WRITE_BACK = {
    Origin.CONST_POINTER: "buffer.dtor.const-ptr-no-writeback",
    Origin.CONST_ELEMENT: "buffer.dtor.const-element",
    Origin.ITERATORS: "buffer.dtor.iterator-no-writeback",
}


def duties_to_wait(storage: Storage) -> dict[str, list[int]]:
    """The commands that must have finished, by the rule that says so."""
    origin = storage.made.origin
    if origin is Origin.POINTER:
        return {
            _BLOCKING[origin]: [use.user for use in storage.uses if use.writes],
            "buffer.dtor.hostptr-blocks-readers": [use.user for use in storage.uses],
        }
    if origin in _BLOCKING:
        return {_BLOCKING[origin]: [use.user for use in storage.uses]}
    # The others need only wait for data that they have to copy.
    writers = [use.user for use in storage.uses if use.changes_contents]
    if _fills_destination(storage):
        return {"buffer.final.blocks": writers}
    if _fills_source(storage):
        return {_WRITE_BACK[origin]: writers}
    return {}


def memory_while_alive(storage: Storage) -> dict[int, Shows]:
    if storage.destination is None or storage.lost_sub_buffer:
        return {}
    return {storage.destination: _untouched(storage, "buffer.dtor.last-copy-only")}


def memory_afterwards(storage: Storage) -> dict[int, Shows]:
    """Memory that is left out may hold anything, and may even be in use."""
    memory = {}
    origin = storage.made.origin
    if _fills_source(storage):
        memory[storage.id] = _results(storage, _WRITE_BACK[origin])
    elif origin in _NO_WRITE_BACK:
        rules = (_NO_WRITE_BACK[origin],)
        memory[storage.id] = Shows(rules, "the source is as it was", tuple(storage.source))
    if not storage.lost_sub_buffer:
        rule = "buffer.final.null" if storage.destination is None else "buffer.final.destination"
        memory |= {earlier: _untouched(storage, rule) for earlier in storage.earlier_destinations}
    if storage.destination is not None:
        if _fills_destination(storage):
            memory[storage.destination] = _results(storage, "buffer.final.destination")
        elif storage.lost_sub_buffer:
            pass
        elif storage.destination in storage.abandoned:
            memory[storage.destination] = _untouched(storage, "buffer.final.weak-ptr")
        elif storage.write_back is False:
            memory[storage.destination] = _untouched(storage, "buffer.writeback.flag")
    return memory


def _fills_source(storage: Storage) -> bool:
    wanted = storage.write_back is True and storage.id not in storage.abandoned
    return wanted and storage.made.origin in _WRITE_BACK and not storage.redirected


def _fills_destination(storage: Storage) -> bool:
    exists = storage.destination is not None and storage.destination not in storage.abandoned
    return exists and storage.written and storage.write_back is True


def _results(storage: Storage, rule: str) -> Shows:
    rules = ("buffer.writeback.flag", rule) if storage.write_back_toggled else (rule,)
    return Shows(rules, "the memory holds the buffer's contents", tuple(storage.contents))


def _untouched(storage: Storage, rule: str) -> Shows:
    return Shows((rule,), "nothing is copied to this destination", [BLANK] * len(storage.contents))
