"""Writes a violation as the statements of a test: what the interpreter did, in plain SYCL."""

from collections.abc import Sequence

from sycl_litmus.explore.constraints import (
    AtLeast,
    AtMost,
    Constraint,
    DoesNotWait,
    FalseWhileHeld,
    IsTrue,
    Observation,
    Shows,
    Waits,
)
from sycl_litmus.explore.cpp import accessors, buffers, queues, usm
from sycl_litmus.explore.cpp.listing import Listing
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.operations import Look
from sycl_litmus.explore.oracle import Violation

_ABOUT_VALUES = (Shows, IsTrue, FalseWhileHeld, AtLeast, AtMost)
_LONGEST_LIST = 8
_GRACE_TICKS = 500  # A first command is slow on most implementations.


def body(violation: Violation) -> str:
    out = Listing(counts_errors=Feature.THROWING_TASK in violation.features)
    patient = True
    for index, step in enumerate(violation.program):
        cause = violation.cause if index == len(violation.program) - 1 else None
        changes = step.may_block or not patient or isinstance(cause, DoesNotWait)
        if out.closed and changes and not isinstance(step.operation, Look):
            out.add(f"gates.next_call_{'may_block' if step.may_block else 'should_return'}();")
            patient = not step.may_block
        out.now, out.checked = index, isinstance(cause, _ABOUT_VALUES)
        out.compared = isinstance(cause, Shows)
        for family in (buffers, accessors, queues, usm):
            family.write(out, step.operation)
    if isinstance(violation.cause, Constraint) and violation.observation:
        out.add(f"// Allowed: {violation.cause.allowed}.")
        out.add(*_checks(out, violation.cause, violation.observation))
    if out.closed:
        out.add("gates.open_all();")
    out.add(
        *(f"{name}.wait_and_throw();" for (kind, _), name in out.names.items() if kind == "queue")
    )
    out.add(*out.ending)
    if out.counts_errors:
        out.preamble.append("const litmus::error_tally errors;")
    if any(kind == "gate" for kind, _ in out.names):
        out.preamble.append(f"litmus::explore::gate_set gates{{{_GRACE_TICKS}}};")
    return "\n".join([*out.preamble, *out.lines])


def _checks(out: Listing, constraint: Constraint, seen: Observation) -> list[str]:
    match constraint:
        case Waits(gates=gates):
            return [f"CHECK(gates.is_open({out.gate(gate)}));" for gate in sorted(gates)]
        case FalseWhileHeld(gates=gates):
            closed = " || ".join(f"!gates.is_open({out.gate(gate)})" for gate in sorted(gates))
            return [f"if ({closed}) CHECK_FALSE({out.shown[0]});"]
        case IsTrue():
            return [f"CHECK({out.shown[0]});"]
        case AtLeast(count=count):
            return [f"CHECK({out.shown[0]} >= {count});"]
        case AtMost(count=count):
            return [f"CHECK({out.shown[0]} <= {count});"]
        case Shows(values=values):
            return [f"CHECK({each});" for each in _comparisons(out.shown, values, seen.values)]
    return ["CHECK_FALSE(gates.stalled());"]


def _comparisons(
    shown: list[str] | str, allowed: Sequence[int | None], seen: Sequence[int]
) -> list[str]:
    if isinstance(shown, list):
        pairs = zip(shown, allowed, strict=True)
        return [f"{each} == {value}" for each, value in pairs if value is not None]
    if len(allowed) != len(seen):
        return [f"{shown}.size() == {len(allowed)}"]
    if None in allowed or len(allowed) > _LONGEST_LIST:
        wrong = next(n for n, value in enumerate(allowed) if value not in (None, seen[n]))
        return [f"{shown}.at({wrong}) == {allowed[wrong]}"]
    return [f"{shown} == std::vector<int>{{{', '.join(map(str, allowed))}}}"]
