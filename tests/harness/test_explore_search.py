"""The search, against implementations that are simulated from the model's own constraints."""

import json
from contextlib import nullcontext

import pytest
from hypothesis.configuration import set_hypothesis_home_dir

from explore_samples import EVERY_FEATURE
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.constraints import AtLeast, FalseWhileHeld, Observation, Shows, Waits
from sycl_litmus.explore.features import Feature
from sycl_litmus.explore.finding_files import digest_of, replace_findings
from sycl_litmus.explore.known import known_by
from sycl_litmus.explore.model import annotate
from sycl_litmus.explore.oracle import Mishap, Trace, Violation
from sycl_litmus.explore.search import SEARCHING, Budget, Search
from sycl_litmus.judging.expectations import load_expectations
from sycl_litmus.judging.known import Known
from sycl_litmus.results.model import Implementation
from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import load_catalogue


@pytest.fixture(autouse=True)
def hypothesis_home(tmp_path):
    set_hypothesis_home_dir(tmp_path)
    yield
    set_hypothesis_home_dir(None)


class Simulated:
    """Conforms, except where `fault` gives another observation or a mishap for a step."""

    def __init__(self, limits, fault, log):
        self.limits, self.fault, self.log = limits, fault, log

    def run(self, program, grace):
        self.log.append([step.operation for step in program])
        observations = []
        for step in program:
            seen = self.fault(step, self.limits) or allowed_at(step)
            if isinstance(seen, Mishap):
                return Trace(tuple(observations), seen, "simulated")
            observations.append(seen)
        return Trace(tuple(observations))

    def stop(self):
        pass


def allowed_at(step):
    shown = [each.values for each in step.constraints if isinstance(each, Shows)]
    values = tuple(
        next((v for v in column if v is not None), 1) for column in zip(*shown, strict=True)
    )
    if counts := [each.count for each in step.constraints if isinstance(each, AtLeast)]:
        return Observation((max(counts),))
    return Observation(values if shown else (1,))


def ignores_zero_ranges(step, _):
    in_a_command = Feature.EMPTY_HOST_ACCESSOR not in step.features
    for constraint in step.constraints if in_a_command else ():
        if Feature.ZERO_RANGE in step.features and isinstance(constraint, Waits | FalseWhileHeld):
            return Observation(allowed_at(step).values, constraint.gates)
    return None


def crashes_in_a_view(step, _):
    return Mishap.CRASH if isinstance(step.operation, ops.Reinterpret) else None


def search(fault, budget, seed=1, **options):
    log = []
    found = Search(
        EVERY_FEATURE, lambda limits: nullcontext(Simulated(limits, fault, log)), **options
    )
    found.run(seed, budget)
    return found.tally, log


def test_a_conforming_implementation_gives_no_finding_and_a_seed_repeats():
    logs = []
    for seed in (1, 1, 2):
        tally, log = search(lambda *_: None, Budget(programs=200), seed)
        assert (tally.programs, tally.findings, tally.unconfirmed) == (200, [], 0)
        logs.append(log)
    assert logs[0] == logs[1] != logs[2]


def test_a_fault_is_shrunk_to_what_it_needs():
    tally, _ = search(ignores_zero_ranges, Budget(programs=2000, findings=1, shrink_seconds=600))
    [finding] = tally.findings
    assert finding.rule == "accessor.empty.zero-range-depends"
    assert finding.violation.length <= 8


def test_the_search_goes_on_past_a_frequent_known_fault():
    tally, _ = search(
        lambda step, limits: ignores_zero_ranges(step, limits) or crashes_in_a_view(step, limits),
        Budget(programs=400, shrink_seconds=600),
        is_known=lambda violation: "accessor.empty.zero-range-depends" in violation.rules,
    )
    assert sorted((finding.rule, finding.known) for finding in tally.findings) == [
        ("accessor.empty.zero-range-depends", True),
        ("buffer.dtor.reinterpret-is-copy", False),
    ]
    assert tally.programs == 400


def test_what_a_fresh_process_does_not_repeat_is_no_finding():
    tally, _ = search(
        lambda step, limits: crashes_in_a_view(step, limits) if limits == SEARCHING else None,
        Budget(programs=200),
    )
    assert not tally.findings
    assert tally.unconfirmed > 0


def test_an_interruption_keeps_the_finding_in_hand():
    runs_after_confirming = []

    def interrupted_while_shrinking(step, limits):
        if limits != SEARCHING and crashes_in_a_view(step, limits):
            runs_after_confirming.append(step)
        elif runs_after_confirming and limits == SEARCHING:
            raise KeyboardInterrupt
        return crashes_in_a_view(step, limits)

    found = Search(
        EVERY_FEATURE,
        lambda limits: nullcontext(Simulated(limits, interrupted_while_shrinking, [])),
    )
    with pytest.raises(KeyboardInterrupt):
        found.run(1, Budget(programs=2000))
    assert [finding.violation.cause for finding in found.tally.findings] == [Mishap.CRASH]
    assert not found.tally.is_finished


def test_only_unchanged_findings_of_the_last_search_are_replaced(tmp_path):
    (tmp_path / "findings").mkdir()
    edited, untouched, renamed = replace_findings(tmp_path, [("a", "1"), ("a", "2"), ("b", "3")])
    listed = [
        {"program": p.name, "sha256": digest_of(p.read_bytes())}
        for p in (edited, untouched, renamed)
    ]
    (tmp_path / "explore.json").write_text(json.dumps({"findings": listed}))
    edited.write_text("1, with notes")
    renamed.rename(renamed.with_name("kept.cpp"))
    replace_findings(tmp_path, [("a", "new")])
    found = {path.name: path.read_text() for path in (tmp_path / "findings").iterdir()}
    assert found == {"a-1.cpp": "1, with notes", "a-2.cpp": "new", "kept.cpp": "3"}


RULE = "buffer.dtor.reinterpret-is-copy"


@pytest.mark.parametrize(
    ("entry", "known"),
    [
        (f'cases = "{RULE}"\nverdicts = ["crash"]', True),
        (f'cases = "{RULE}"\nverdicts = ["fail"]', False),
        (f'cases = "{RULE}"\nverdicts = ["crash"]\nsymptoms = "crash: *SIGBUS*"', False),
        ('cases = "ONE_CASE"\nverdicts = ["crash"]', False),
        ('cases = "explore/*/reinterpret*"\nverdicts = ["crash"]', True),
        ('cases = "explore/*/reinterpret*"\nverdicts = ["fail"]', False),
        (f'cases = "{RULE}"\nverdicts = ["blocked"]', False),
        (f'cases = "{RULE}"\nverdicts = ["crash"]\nversion = "<1"', False),
        ('cases = "buffer.dtor.assign-releases"\nverdicts = ["crash"]', False),
    ],
)
def test_only_the_same_fault_makes_a_finding_known(tmp_path, entry, known):
    entry = entry.replace("ONE_CASE", load_catalogue(SUITE).rules[RULE].cases[-1].id)
    crash = Violation(annotate([ops.MakeBuffer(), ops.Reinterpret(0, (2, 2))]), Mishap.CRASH, "")
    assert excuses(tmp_path, entry, crash) == known


def excuses(folder, entry, violation):
    catalogue, path = load_catalogue(SUITE), folder / "expected.toml"
    path.write_text(f'format = 2\n[[expect]]\nreason = "Known."\n{entry}\n')
    implementation = Implementation(name="any", version="2.0")
    return known_by(catalogue, Known(load_expectations(path, catalogue), implementation))(violation)


def held_update(**region):
    operand = ops.Operand(ops.Access(1, ops.Mode.READ, **region))
    return [ops.CloseGate(), ops.Submit(0, ops.Action.UPDATE_HOST, (operand,), 2), ops.WaitEvent(3)]


WRITE = ops.Submit(0, operands=(ops.Operand(ops.Access(1)),))
THROW = ops.Submit(0, ops.Action.THROWING_TASK)


@pytest.mark.parametrize(
    ("glob", "operations", "known"),
    [
        ("basic.order/*update-host*", held_update(), True),
        ("order.buffer.unused-accessor/update-host/gate", held_update(), True),
        ("basic.contents*", held_update(), False),
        ("basic.order/*update-host*", held_update(extent=(0,), offset=(0,)), False),
        ("basic.complete", [WRITE, ops.WaitEvent(2), ops.AskComplete(2)], True),
        ("basic.contents", [WRITE, ops.HostAccess(ops.Access(1, ops.Mode.READ))], True),
        ("basic.errors/throwing-task", [THROW, ops.WaitQueue(0, and_throw=True)], True),
    ],
)
def test_the_ids_of_the_first_release_excuse_the_same_findings(tmp_path, glob, operations, known):
    program = annotate([ops.MakeQueue(), ops.MakeBuffer(), *operations])
    violation = Violation(program, program[-1].constraints[0], "")
    assert excuses(tmp_path, f'cases = "explore/{glob}"\nverdicts = ["fail"]', violation) == known
