"""The state of the model between two operations."""

from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass, field

from sycl_litmus.explore.constraints import Constraint, DoesNotWait, Shows, Step, Topic, Waits
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.model import links
from sycl_litmus.explore.model.state import Allocation, Command, Handle, Queue, Storage
from sycl_litmus.explore.operations import Access, Action, MakePlaceholder


@dataclass
class World:
    steps: list[Step] = field(default_factory=list)
    features: frozenset[Feature] = frozenset()

    queues: dict[int, Queue] = field(default_factory=dict)
    handles: dict[int, Handle] = field(default_factory=dict)
    placeholders: dict[int, tuple[Handle, MakePlaceholder]] = field(default_factory=dict)
    allocations: dict[int, Allocation] = field(default_factory=dict)
    commands: dict[int, Command] = field(default_factory=dict)
    storage_of: dict[int, Storage] = field(default_factory=dict)  # By host memory and by lock.
    predictable: dict[int, Shows] = field(default_factory=dict)  # Memory that Look may show now.

    gates: set[int] = field(default_factory=set)  # Not yet opened by an operation.
    closed: set[int] = field(default_factory=set)  # Those of them that no wait has outlasted.
    shut: set[int] = field(default_factory=set)  # Those that have had no chance to open.
    used: set[int] = field(default_factory=set)  # Placeholders and gates that a command has met.
    finished: set[int] = field(default_factory=set)
    delivered: set[int] = field(default_factory=set)  # Commands whose error must have been.

    # Of the operation at hand.
    constraints: list[Constraint] = field(default_factory=list)
    may_block: bool = False

    @property
    def now(self) -> int:
        return len(self.steps)

    def handle(self, access: Access) -> Handle:
        assert access.buffer is not None
        return self.handles[access.buffer]

    def handles_of(self, storage: Storage) -> list[int]:
        return [name for name, handle in self.handles.items() if handle.storage is storage]

    def is_last(self, buffer: int) -> bool:
        names = self.handles_of(self.handles[buffer].storage)
        return all(name == buffer or self.handles[name].is_sub_buffer for name in names)

    def follows(self, commands: Iterable[int]) -> frozenset[int]:
        """These commands, and every command and gate that they cannot overtake."""
        return frozenset().union(*(self.commands[each].follows for each in commands))

    def signalled_by(self, commands: Iterable[int]) -> frozenset[int]:
        return frozenset().union(*(self.commands[each].signalled_by for each in commands))

    def does_something(self, command: int) -> bool:
        return self.commands[command].action is not Action.NOTHING

    def rules_holding(self, commands: Iterable[int], gates: Set[int]) -> list[str]:
        """Those on the ways from these gates to these commands."""
        on_the_way = (self.commands[each] for each in self.follows(commands) & self.commands.keys())
        steps = (step for command in on_the_way for step in command.behind.items())
        return links.ranked({rule for rule, earlier in steps if earlier & gates})

    def waits_in_order(self, commands: Collection[int], what: str, rule: str) -> None:
        """If such a wait returns early, a rule of order is likelier at fault than its own."""
        rules = (each for each in self.rules_holding(commands, self.closed) if each != rule)
        self.waits_for(commands, what, *rules, rule, topic=Topic.ORDER)

    def waits_for(
        self, commands: Iterable[int], what: str, *rules: str, topic: Topic | None = None
    ) -> None:
        self.may_block = True
        earlier = self.follows(commands)
        if gates := earlier & self.closed:
            allowed = f"{what} waits until the gate opens"
            self.constraints.append(Waits(rules, allowed, gates, topic=topic))
        self.finished |= earlier
        self.closed -= earlier

    def does_not_wait(self, what: str, rule: str) -> None:
        if self.closed:
            self.constraints.append(DoesNotWait((rule,), f"{what} returns with the gate closed"))
