"""The state of the model between two operations."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sycl_litmus.explore.constraints import Constraint, DoesNotWait, Shows, Step, Waits
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.model.state import Command, Handle, Queue, Storage
from sycl_litmus.explore.operations import Access, MakePlaceholder


@dataclass
class World:
    steps: list[Step] = field(default_factory=list)
    features: frozenset[Feature] = frozenset()

    queues: dict[int, Queue] = field(default_factory=dict)
    handles: dict[int, Handle] = field(default_factory=dict)
    placeholders: dict[int, tuple[Handle, MakePlaceholder]] = field(default_factory=dict)
    commands: dict[int, Command] = field(default_factory=dict)
    storage_of: dict[int, Storage] = field(default_factory=dict)  # By host memory and by lock.
    predictable: dict[int, Shows] = field(default_factory=dict)  # Memory that Look may show now.

    gates: set[int] = field(default_factory=set)  # Not yet opened by an operation.
    closed: set[int] = field(default_factory=set)  # Those of them that no wait has outlasted.
    used: set[int] = field(default_factory=set)  # Placeholders and gates that a command has met.
    finished: set[int] = field(default_factory=set)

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

    def waits_for(self, commands: Iterable[int], what: str, *rules: str) -> None:
        self.may_block = True
        earlier = self.follows(commands)
        if gates := earlier & self.closed:
            self.constraints.append(Waits(rules, f"{what} waits until the gate opens", gates))
        self.finished |= earlier
        self.closed -= earlier

    def does_not_wait(self, what: str, rule: str) -> None:
        if self.closed:
            self.constraints.append(DoesNotWait((rule,), f"{what} returns with the gate closed"))
