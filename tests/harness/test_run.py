"""`run`, from the command line to the files it writes, on real programs."""

import os
import shutil
import signal
import time

import pytest

from toy_suite import ToySuite

MOST = ("good.*", "mixed.*", "bad.*", "odd.*", "idle.*", "may.*")
FEW = ("good.*", "mixed.*")


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return ToySuite(tmp_path_factory.mktemp("suite") / "dossier été")


@pytest.fixture(scope="module")
def whole_run(toy):
    status, output = toy.run(*MOST, "--timeout-scale", "0.2")
    results = toy.results()
    return status, output, results, {case["id"]: case for case in results["cases"]}


@pytest.mark.parametrize(
    ("case", "verdict", "words"),
    [
        ("good.plain/plain", "pass", ""),
        ("mixed.varied/plain", "pass", ""),
        ("mixed.varied/n=2", "fail", "2 != 2"),
        ("mixed.varied/n=3", "pass", ""),
        ("bad.aborts/plain", "crash", "SIGABRT"),
        ("bad.exits/plain", "crash", "status 0"),
        ("bad.forks/plain", "crash", "SIGABRT"),
        ("bad.hangs/plain", "timeout", "did not finish"),
        ("bad.throws/plain", "fail", "<b>"),
        ("bad.compile/plain", "build-error", "no_such_function"),
        ("bad.names/plain", "build-error", "x"),
        ("bad.names/n=1", "pass", ""),
        ("bad.names/n=z", "build-error", "z"),
        ("bad.link/plain", "build-error", "defined_nowhere"),
        ("bad.then-skips/plain", "fail", "1 == 2"),
        ("odd.sometimes/plain", "flaky", "runs alone"),
        ("odd.victim/plain", "pass", ""),
        ("idle.checks-nothing/plain", "blocked", "without checking"),
        ("idle.control-crashes/plain", "blocked", "control"),
        ("idle.gate-expired/plain", "blocked", "expired"),
        ("idle.needs-absent/plain", "unsupported", "no such aspect"),
        ("idle.needs-faulty/plain", "blocked", "needs faulty"),
        ("idle.needs-undeclared/plain", "blocked", "does not compile"),
        ("idle.needs-extension/plain", "unsupported", "TOY_EXTENSION"),
        ("idle.needs-broken/plain", "blocked", "needs mixed.varied/n=2, which is broken"),
        ("good.needs-sound/plain", "pass", ""),
        ("may.chooses/plain", "observed", "left"),
        ("may.throws/plain", "observed", "it threw: refused"),
        ("may.crashes/plain", "crash", "SIGABRT"),
    ],
)
def test_each_case_gets_its_own_verdict(whole_run, case, verdict, words):
    found = whole_run[3][case]
    assert found["verdict"] == verdict
    assert words in found["message"]


def test_a_break_leads_back_to_its_template_line(whole_run):
    status, output, _, cases = whole_run
    assert status == 1
    assert "tests/conformance/toy/mixed.varied.cpp.j2:13" in output
    assert "bad.compile.cpp.j2:9" in cases["bad.compile/plain"]["failures"][0]["location"]
    assert "\x1b" not in output


def test_output_is_capped_and_no_process_is_left(toy, whole_run):
    assert 100 < len(whole_run[3]["bad.floods/plain"]["output"]) < 10_000
    assert not toy.processes()


def test_a_failure_that_needs_a_neighbour_accuses_no_rule_but_is_not_green(toy):
    assert toy.run("odd.poisons", "odd.victim")[0] == 1
    assert set(toy.verdicts().values()) == {"pass"}
    [incident] = toy.results()["incidents"]
    assert (incident["id"], incident["alone"]) == ("odd.victim/plain", False)


def test_a_failure_after_a_broken_neighbour_is_only_noted(toy):
    toy.run("odd.poisons", "odd.throws", "odd.victim")
    assert toy.results()["incidents"] == []
    assert [note["id"] for note in toy.results()["unattributed"]] == ["odd.victim/plain"]


def test_a_case_that_asks_for_it_has_a_process_of_its_own(toy):
    assert toy.run("odd.poisons", "odd.withdraws")[0] == 0


def test_what_a_case_needs_is_run_even_where_it_is_not_selected(toy):
    assert toy.run("idle.needs-broken", "good.needs-sound")[0] == 1
    assert sorted(toy.verdicts().values()) == ["blocked", "pass"]
    assert {"id": "mixed.varied/n=2", "verdict": "fail"}.items() <= toy.results()["probes"][
        0
    ].items()


def test_repeats_find_a_case_that_passed_the_first_time(toy):
    (toy.root / "runs").write_text("x")
    assert toy.run("odd.sometimes")[0] == 0
    (toy.root / "runs").write_text("x")
    assert toy.run("odd.sometimes", "--repeat", "3")[0] == 1
    assert toy.verdicts() == {"odd.sometimes/plain": "flaky"}


def test_a_run_that_tested_nothing_is_a_2_with_a_report(toy):
    assert toy.run("idle.needs-absent")[0] == 2
    assert toy.verdicts() == {"idle.needs-absent/plain": "unsupported"}


def test_expectations_make_a_run_green_until_the_fault_is_fixed(toy):
    known = toy.root / "known.toml"
    assert toy.run(*FEW, "--expected", known, "--update-expected")[0] == 0
    assert toy.run(*FEW, "--expected", known)[0] == 0
    assert toy.verdicts()["mixed.varied/n=2"] == "fail"
    entry = '\n[[expect]]\ncases = "{}"\nverdicts = ["fail"]\nreason = "R."\n'
    known.write_text(known.read_text() + entry.format("good.plain") + entry.format("good.plane"))
    status, output = toy.run(*FEW, "--expected", known)
    assert status == 1
    assert "UNEXPECTED PASS good.plain/plain" in output
    assert "known.toml:9, which expects fail" in output
    assert "known.toml:14 matches no case" in output


def test_any_number_of_processes_and_shards_give_the_verdicts_of_one_plain_run(toy):
    toy.run(*FEW)
    whole = toy.verdicts()
    assert toy.run(*FEW, "-j", "2")[0] == 1
    assert toy.verdicts() == whole
    shards = [toy.start(*FEW, "--shard", f"{n}/2", "--out", f"shard{n}") for n in (1, 2)]
    for shard in shards:  # They run at once, in one build folder.
        shard.communicate()
    first, second = toy.verdicts("shard1"), toy.verdicts("shard2")
    assert first.keys().isdisjoint(second)
    assert first | second == whole


def test_a_moved_build_runs_without_a_compiler(toy):
    assert toy.run(*FEW, "--build-only")[0] == 0
    shutil.copytree(toy.root / "build", toy.root / "moved", ignore=shutil.ignore_patterns("cmake"))
    bare = os.environ | {"PATH": ""}
    assert toy.run(*FEW, "--no-build", "--build-dir", "moved", env=bare)[0] == 1
    assert toy.verdicts()["mixed.varied/n=2"] == "fail"
    status, output = toy.run("may.chooses", "--no-build", "--build-dir", "moved")
    assert status == 2
    assert "build with the same selection" in output


@pytest.mark.parametrize(
    ("number", "jobs"), [(signal.SIGINT, "1"), (signal.SIGTERM, "2"), (signal.SIGHUP, "2")]
)
def test_a_signal_keeps_the_verdicts_so_far_and_leaves_no_process(toy, number, jobs):
    hung = toy.root / "hung"
    hung.unlink(missing_ok=True)
    out = f"signal{number}"
    selection = ("good.plain", "idle.needs-absent", "slow.hangs")
    run = toy.start(
        *selection,
        "-j",
        jobs,
        "--out",
        out,
        "--timeout-scale",
        "50",
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    while not hung.exists() and run.poll() is None:
        time.sleep(0.05)
    run.send_signal(number)
    output = run.communicate()[0]
    assert run.returncode == 128 + number, output
    assert toy.results(out)["run"]["partial"]
    assert "slow.hangs/plain" not in toy.verdicts(out)
    assert "idle.needs-absent/plain" in toy.verdicts(out)
    assert not toy.processes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["good.plane"], "the nearest is 'good.plain'"),
        (["--impl", "dcpp"], "the nearest is 'dpcpp'"),
        (["--impl", "missing.toml"], "missing.toml: cannot read it"),
        (["--repaet", "2"], "the nearest is '--repeat'"),
        (["--shard", "3/2"], "is not I/N"),
        (["--expected", "missing.toml"], "missing.toml: cannot read it"),
        (["--update-expected"], "add --expected FILE"),
        (["--out", "toy.toml"], "it is not a folder"),
        (["--personality", "lazy"], "toy has none"),
        (["--impl", "bundled", "--personality", "lasy"], "the nearest is 'lazy'"),
        (["--no-build", "--build-dir", "nowhere"], "--build-only first"),
        (["good.plain", "--device", "absent"], "Toy One (cpu)"),
    ],
)
def test_bad_input_is_a_2_that_names_the_cause(toy, arguments, words):
    status, output = toy.run(*arguments)
    assert status == 2
    assert words in output
    assert not (toy.root / "litmus-report/results.json").exists()


def test_a_runner_prefix_starts_every_program(toy):
    profile = (toy.root / "toy.toml").read_text()
    prefix = 'name = "toy"\nrunner = ["env", "SYCL_LITMUS_DEVICE=absent"]\n'
    (toy.root / "prefixed.toml").write_text(prefix + profile)
    status, output = toy.run("good.plain", "--impl", "prefixed.toml")
    assert status == 2
    assert "no match" in output


def test_doctor_shows_what_the_probes_found(toy):
    status, output = toy.run(command="doctor")
    assert status == 0
    assert "    1 absent: no such aspect" in output


def test_an_upgrade_with_old_file_times_is_not_judged_from_stale_programs(tmp_path):
    toy = ToySuite(tmp_path)
    assert toy.run("good.plain")[0] == 0
    header = tmp_path / "include/implementation.hpp"
    before = header.stat()
    header.write_text(header.read_text().replace("1", "2"))
    os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert toy.run("good.plain")[0] == 1
