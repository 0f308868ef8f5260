"""Writes a violation as the statements of a test: what the interpreter did, in plain SYCL."""

from sycl_litmus.explore.constraints import (
    Constraint,
    DoesNotWait,
    FalseWhileHeld,
    IsTrue,
    Observation,
    Shows,
    Waits,
)
from sycl_litmus.explore.cpp import accessors, buffers, queues
from sycl_litmus.explore.cpp.listing import Listing
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.oracle import Violation

INCLUDES = (
    "litmus/sycl.hpp",
    "litmus/explore/data.hpp",
    "litmus/explore/errors.hpp",
    "litmus/explore/gate_set.hpp",
)
_LONGEST_LIST = 8
_GRACE_TICKS = 500  # A first command is slow on most implementations.


def body(violation: Violation) -> str:
    out = Listing(counts_errors=Feature.THROWING_TASK in violation.features)
    patient = True
    for index, step in enumerate(violation.program):
        cause = violation.cause if index == len(violation.program) - 1 else None
        if out.closed and (step.may_block or not patient or isinstance(cause, DoesNotWait)):
            out.add(f"gates.next_call_{'may_block' if step.may_block else 'should_return'}();")
            patient = not step.may_block
        out.now, out.checked = index, isinstance(cause, Shows | IsTrue | FalseWhileHeld)
        for family in (buffers, accessors, queues):
            family.write(out, step.operation)
    if isinstance(violation.cause, Constraint) and violation.observation:
        out.add(f"// Allowed: {violation.cause.allowed}.")
        conditions = _conditions(out, violation.cause, violation.observation)
        out.add(*(f"CHECK({condition});" for condition in conditions))
    if out.closed:
        out.add("gates.open_all();")
    out.add(
        *(f"{name}.wait_and_throw();" for (kind, _), name in out.names.items() if kind == "queue")
    )
    if any(kind == "gate" for kind, _ in out.names):
        out.preamble.append(f"litmus::gate_set gates{{{_GRACE_TICKS}}};")
    return "\n".join([*out.preamble, *out.lines])


def _conditions(out: Listing, constraint: Constraint, seen: Observation) -> list[str]:
    def are_open(gates: frozenset[int]) -> list[str]:
        return [f"gates.is_open({out.gate(gate)})" for gate in sorted(gates)]

    match constraint:
        case Waits(gates=gates):
            return are_open(gates)
        case FalseWhileHeld(gates=gates):
            return [f"!{out.shown[0]} || {is_open}" for is_open in are_open(gates)]
        case IsTrue():
            return [out.shown[0]]
        case Shows(values=values) if isinstance(out.shown, list):
            pairs = zip(out.shown, values, strict=True)
            return [f"{shown} == {value}" for shown, value in pairs if value is not None]
        case Shows(values=values) if len(values) != len(seen.values):
            return [f"{out.shown}.size() == {len(values)}"]
        case Shows(values=values) if None in values or len(values) > _LONGEST_LIST:
            wrong = next(n for n, value in enumerate(values) if value not in (None, seen.values[n]))
            return [f"{out.shown}.at({wrong}) == {values[wrong]}"]
        case Shows(values=values):
            return [f"{out.shown} == std::vector<int>{{{', '.join(map(str, values))}}}"]
    return ["!gates.stalled()"]
