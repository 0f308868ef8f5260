"""The interpreter, and the C++ that findings are made of, on the bundled runtime."""

import json
from dataclasses import replace

import pytest

from explore_samples import sample_programs
from sycl_litmus.building.builder import Builder
from sycl_litmus.building.project import Source
from sycl_litmus.cli import main
from sycl_litmus.explore import cpp
from sycl_litmus.explore import operations as ops
from sycl_litmus.explore.capabilities import prepare
from sycl_litmus.explore.constraints import Observation, Shows, Waits
from sycl_litmus.explore.findings import Report
from sycl_litmus.explore.interpreter import Interpreter
from sycl_litmus.explore.model import annotate
from sycl_litmus.explore.oracle import Mishap, Violation, first_violation
from sycl_litmus.explore.search import Finding, Tally
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.repro import Writer
from sycl_litmus.repro.trial import Behaviour, Trial
from sycl_litmus.results.model import Implementation
from sycl_litmus.running.launcher import ALONE, Launcher
from sycl_litmus.system import processes
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.headers import headers_for

BUILD = SUITE / "build"
HELD = [ops.MakeQueue(), ops.CloseGate(), ops.Submit(0, gate=1)]


@pytest.fixture
def builder():
    options, progress = Options(build_dir=BUILD), Progress(quiet=True)
    with Builder(load_catalogue(SUITE), load_profile("bundled"), options, progress) as entered:
        yield entered


@pytest.fixture
def launcher(builder):
    return Launcher(builder.profile, Options(), builder.folder)


@pytest.fixture
def interpreter(builder, launcher):
    _, built = prepare(builder, launcher)
    with Interpreter(built.executable, launcher, ALONE) as started:
        yield started


def test_a_gate_stays_closed_until_a_call_blocks(interpreter):
    program = annotate([*HELD, ops.AskComplete(2), ops.WaitEvent(2), ops.AskComplete(2)])
    assert interpreter.run(program, grace=0.002).observations[3:] == (
        Observation((0,), frozenset({1})),
        Observation((0, 0), stalled=True),
        Observation((1,)),
    )


def test_the_interpreter_goes_on_after_an_error_and_after_a_hang(interpreter):
    outside = annotate([ops.MakeBuffer(), ops.MakeSubBuffer(0, 4, 4)])
    assert interpreter.run(outside, grace=0.002).mishap is Mishap.ERROR
    waits = annotate([*HELD, ops.WaitEvent(2)])
    interpreter.limits = replace(ALONE, case=0.5)
    assert interpreter.run(waits, grace=3600).mishap is Mishap.HANG
    interpreter.limits = ALONE
    assert first_violation(waits, interpreter.run(waits, grace=0.002)) is None


def varied_checks():
    """Pretended violations that together have every operation, feature and kind of check."""
    met = set()
    candidates = [
        Violation(program[: index + 1], constraint, "")
        for program in sample_programs(600)
        for index, step in enumerate(program)
        for constraint in step.constraints
    ]

    def traits(violation):
        operations = [type(step.operation) for step in violation.program]
        return {*operations, *violation.features, (operations[-1], type(violation.cause))}

    pool = [(violation, traits(violation)) for violation in candidates]
    while new := (best := max(pool, key=lambda each: len(each[1] - met)))[1] - met:
        met |= new
        violation = best[0]
        size = len(violation.cause.values) if isinstance(violation.cause, Shows) else 0
        if not size or set(violation.cause.values) != {None}:
            yield replace(violation, observation=Observation((-2,) * size))


def test_the_checks_of_a_finding_hold_where_the_rule_is_kept(builder, launcher, monkeypatch):
    monkeypatch.setattr(cpp, "_GRACE_TICKS", 5)
    bodies = [cpp.body(violation) for violation in varied_checks()]
    headers = (
        "catch2/catch_test_macros.hpp",
        "litmus/sycl.hpp",
        *headers_for("".join(bodies), SUITE),
    )
    text = "".join(f"#include <{header}>\n" for header in headers)
    text += "".join(f'TEST_CASE("{number}") {{\n{body}\n}}\n' for number, body in enumerate(bodies))
    assert builder.project.build({"explore-checks": Source("sycl", text)}) == {}
    environment = launcher.environment(None, ALONE)
    done = processes.run([builder.project.program("explore-checks")], environment, seconds=120)
    assert done.status == 0, done.output
    assert "[litmus] error" not in done.output


@pytest.mark.parametrize(
    ("last", "behaviour"), [(ops.Flush(0), Behaviour.FAILS), (ops.WaitEvent(2), Behaviour.PASSES)]
)
def test_a_finding_is_a_short_program_that_fails_on_the_fault(
    builder, launcher, tmp_path, last, behaviour
):
    # Nothing makes a flush wait, so to the program that is a fault of the bundled runtime.
    pretended = Waits(("queue.empty.pending",), "it waits", frozenset({1}))
    violation = Violation(annotate([*HELD, last]), pretended, "it did not", Observation())
    tally = Tally(findings=[Finding(violation, known=False, found_after=1)])
    (tmp_path / "findings").mkdir()
    device = builder.catalogue.case("probe.device")
    builder.build_probes([device])
    writer = Writer(builder.catalogue, builder.profile, built_with=builder.built.compile_line)
    [path] = Report(writer, Implementation(name="bundled"), 1, frozenset(), tally, tmp_path).write()
    text = path.read_text()
    assert "// Expected: it waits\n// Observed: it did not\n" in text
    assert text.count("\n") <= 100
    assert Trial(writer, launcher).of(device, text)[0] is behaviour


def test_the_command_reports_what_it_reached(tmp_path, capsys):
    options = [
        "--programs=100",
        "--seed=1",
        "--no-gates",
        f"--out={tmp_path}",
        f"--build-dir={BUILD}",
    ]
    assert main(["explore", *options]) == 0
    record = json.loads((tmp_path / "explore.json").read_text())
    assert (record["programs"], record["findings"]) == (100, [])
    assert "CloseGate" not in record["operations"]
    assert record["rules"]["buffer.dtor.hostptr-writeback"] > 0
    assert "100 programs on bundled" in capsys.readouterr().out


def test_an_opencl_profile_is_refused(capsys):
    assert main(["explore", "--impl=opencl"]) == 2
    assert "only OpenCL" in capsys.readouterr().err
