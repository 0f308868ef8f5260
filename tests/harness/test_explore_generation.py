"""Whatever bytes are drawn, the program has defined behaviour."""

from collections import defaultdict

import pytest

from explore_samples import EVERY_FEATURE, sample_programs
from sycl_litmus.explore import model
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.basics import BASICS
from sycl_litmus.explore.capabilities import GATED
from sycl_litmus.explore.features import Feature, rules_of
from sycl_litmus.explore.generation.strategies import GROUP_BYTES, GROUPS, compose
from sycl_litmus.explore.model.world import World
from sycl_litmus.explore.operations import Action, Mode
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import load_catalogue


@pytest.fixture(scope="module")
def programs():
    return [program for program in sample_programs(2000) if program]


def test_the_smallest_bytes_give_no_operation():
    assert not compose(EVERY_FEATURE, [bytes(GROUP_BYTES)] * GROUPS)


def test_every_operation_and_feature_is_reached(programs):
    kinds = {type(step.operation).__name__ for program in programs for step in program}
    assert kinds == {kind.__name__ for kind in ops.Operation.__subclasses__()}
    assert set().union(*(program[-1].features for program in programs)) == EVERY_FEATURE


def test_only_must_rules_constrain_a_program(programs):
    steps = [step for program in programs for step in program]
    named = {rule for step in steps for each in step.constraints for rule in each.rules}
    named.update(rules_of(EVERY_FEATURE, True), rules_of(EVERY_FEATURE, False))
    rules = load_catalogue(SUITE).rules
    assert {rules[name].metadata.strength for name in named - BASICS.keys()} == {"must"}


@pytest.mark.parametrize("feature", Feature)
def test_a_feature_that_is_left_out_is_never_used(feature):
    absent = GATED if feature is Feature.GATE else {feature}
    for program in sample_programs(100, EVERY_FEATURE - absent):
        assert not program or absent.isdisjoint(program[-1].features)


def test_nothing_undefined_or_left_open_is_done(programs):
    for program in programs:
        world = World()
        for step in program:
            check_is_defined(world, step.operation)
            model.apply(world, step.operation)
        assert not world.handles
        assert world.finished.issuperset(world.commands)


def test_nothing_follows_a_host_task_that_throws(programs):
    for program in programs:
        commands = final_world(program).commands
        failing = {name for name, each in commands.items() if each.action is Action.THROWING_TASK}
        for name in commands:
            assert failing.isdisjoint(
                {*commands[name].follows, *program[name].operation.after} - {name}
            )


def test_usm_is_reached_without_races_and_only_where_it_is_accessible(programs):
    pairs = 0
    for program in programs:
        world, users = World(), defaultdict(list)
        for name, step in enumerate(program):
            operation, finished = step.operation, set(world.finished)
            model.apply(world, operation)
            if isinstance(operation, ops.Peek):
                assert world.allocations[operation.allocation].kind is not ops.UsmKind.DEVICE
                assert finished.issuperset(user for user, *_ in users[operation.allocation])
            for span, writes in spans_of(operation):
                allocation, command = world.allocations[span.allocation], world.commands[name]
                if operation.action.on_host:
                    assert allocation.kind is not ops.UsmKind.DEVICE
                else:
                    assert allocation.queue.place is command.queue.place
                for user, elements, wrote in users[span.allocation]:
                    if (writes or wrote) and set(elements) & set(span.elements):
                        pairs += 1
                        assert user != name
                        assert user in finished | command.signalled_by
                users[span.allocation].append((name, span.elements, writes))
    assert pairs > 500


def spans_of(operation):
    transfer = getattr(operation, "transfer", None)
    sides = [(transfer.source, False), (transfer.target, True)] if transfer else []
    return [(span, writes) for span, writes in sides if span]


def final_world(program):
    world = World()
    for step in program:
        model.apply(world, step.operation)
    return world


def origin_of(world, access):
    return world.handle(access).storage.made.origin.value


def check_is_defined(world, operation):
    match operation:
        case ops.Destroy(buffer) if world.is_last(buffer):
            storage = world.handles[buffer].storage
            assert world.handles_of(storage) == [buffer]
            assert not storage.locks
            assert all(source.storage is not storage for source, _ in world.placeholders.values())
        case ops.HostAccess(access):
            locks = world.handle(access).storage.locks
            assert access.mode is Mode.READ or "const" not in origin_of(world, access)
            assert not any(lock.writes or access.mode is not Mode.READ for lock in locks)
        case ops.Submit(action=action, operands=(first, *others)):
            assert not any(other.access.no_init for other in others)
            if action.on_host and first.form is ops.Form.BOUND:
                assert first.access.mode is Mode.READ or "const" not in origin_of(
                    world, first.access
                )
            if action.moves_data and not operation.transfer:
                assert 0 not in first.access.extent
        case ops.MakeSubBuffer(buffer, offset, size):
            assert not world.handles[buffer].is_sub_buffer
            assert offset + size <= world.handles[buffer].size
