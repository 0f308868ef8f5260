"""Whatever bytes are drawn, the program has defined behaviour."""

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
        case ops.Submit(action=action, operands=(first, *others), after=after):
            assert not any(other.access.no_init for other in others)
            assert all(world.commands[each].action is not Action.THROWING_TASK for each in after)
            if action.on_host and first.form is ops.Form.BOUND:
                assert first.access.mode is Mode.READ or "const" not in origin_of(
                    world, first.access
                )
            if action is not Action.KERNEL and not action.on_host:
                assert 0 not in first.access.extent
        case ops.MakeSubBuffer(buffer, offset, size):
            assert not world.handles[buffer].is_sub_buffer
            assert offset + size <= world.handles[buffer].size
