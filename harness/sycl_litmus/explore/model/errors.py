"""How many asynchronous errors have been delivered.

All queues share one handler, which only counts: a call may deliver the errors of other queues too,
to either handler, and the type of what was thrown need not survive.
"""

from collections.abc import Iterable, Mapping

from sycl_litmus.explore.constraints import AtLeast, AtMost, Shows, Topic
from sycl_litmus.explore.model.state import Queue
from sycl_litmus.explore.model.world import World


def delivers_none(world: World, call: str, rule: str) -> None:
    if _thrown(world):
        world.constraints.append(Shows((rule,), f"{call} delivers no error", (None, 0)))


def delivers(world: World, duties: Mapping[str, Iterable[Queue]]) -> None:
    """The call delivers what these queues are known to hold, each by the rule that it is under."""
    for rule, queues in duties.items():
        held = {each for queue in queues for each in queue.errors if each in world.finished}
        if held - world.delivered:
            world.delivered |= held
            least = len(world.delivered)
            allowed = f"the handler has had {least} or more errors"
            world.constraints.append(AtLeast((rule,), allowed, least, topic=Topic.ERRORS))
    if most := _thrown(world):
        allowed = f"the handler has had {most} errors at most"
        world.constraints.append(AtMost(("async.once",), allowed, most, topic=Topic.ERRORS))


def _thrown(world: World) -> int:
    return sum(len(queue.errors) for queue in set(world.queues.values()))
