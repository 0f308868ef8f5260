"""Intentions that hold something back, and at once try whatever must wait for it.

Chance alone seldom puts the two side by side, with nothing between them that hides a fault.
"""

from sycl_litmus.explore.generation import buffers, queues
from sycl_litmus.explore.generation.commands import WAITS, Dice, add_command
from sycl_litmus.explore.generation.workbench import Workbench, pick

_NO_ACCESSOR, _ONE_ACCESSOR = 0, 64
_WRITES, _READS = 0, 128
_EACH_QUEUE = (0, 160, 255)
_SETTINGS = (None, *[buffers.set_final_data, buffers.set_write_back] * 2, buffers.give_up_memory)


def submit_behind_lock(bench: Workbench, dice: bytes) -> None:
    chosen = Dice.of(dice)
    buffers.lock(bench, chosen.first[:2] + bytes([chosen.gated, chosen.gate, chosen.depends]))
    add_command(bench, chosen._replace(on_usm=0, gated=0, depends=0, then=WAITS))


def submit_behind_command(bench: Workbench, dice: bytes) -> None:
    earlier, later = Dice.of(dice), Dice.of(dice[::-1])
    add_command(bench, earlier._replace(gated=255, then=0))
    queue = earlier.queue if earlier.then < 192 else later.queue
    add_command(bench, later._replace(queue=queue, gated=0, then=WAITS))


def destroy_behind_command(bench: Workbench, dice: bytes) -> None:
    chosen = Dice.of(dice)
    buffer = bytes([chosen.first[0], 0])
    if chosen.depends >= 64:
        buffers.set_final_data(bench, buffer + chosen.events)
    for byte, *own_dice in (chosen.second, chosen.third):
        if setting := pick(byte, _SETTINGS):
            setting(bench, buffer + bytes(own_dice))
    add_command(bench, _simple(chosen, _WRITES)._replace(gated=255))
    buffers.destroy(bench, buffer + bytes([chosen.then]))


def follow_one_of_several(bench: Workbench, dice: bytes) -> None:
    """Only one is held, in any place, since a list may be cut at either end."""
    chosen = Dice.of(dice)
    count = pick(chosen.events[0], (2, 3, 3, 5))
    held = pick(chosen.events[1], range(count))
    is_spread = chosen.depends >= 96
    reader = _simple(chosen, _READS)._replace(action=0)
    readers = tuple(
        add_command(
            bench,
            reader._replace(
                queue=_EACH_QUEUE[n % 3] if is_spread else chosen.queue, gated=255 * (n == held)
            ),
        )
        for n in range(count)
    )
    later = _simple(chosen, _WRITES)._replace(then=WAITS)
    match pick(chosen.then, ("writer", "dependant", "destructor", "question")):
        case "writer":
            add_command(bench, later)
        case "dependant":
            add_command(bench, later._replace(accessors=_NO_ACCESSOR), after=readers)
        case "destructor":
            buffers.destroy(bench, bytes([chosen.first[0], 0, chosen.late]))
        case "question":
            queues.ask_empty(bench, bytes([chosen.queue]) + chosen.second + chosen.third)


def _simple(dice: Dice, mode: int) -> Dice:
    """One accessor to a whole buffer, and nothing else that orders the command."""
    first = bytes([dice.first[0], 0, mode, 0, dice.first[4] // 2])
    return dice._replace(on_usm=0, accessors=_ONE_ACCESSOR, gated=0, depends=0, then=0, first=first)
