"""Runs probes, and reads from them what is being tested."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from sycl_litmus import __version__
from sycl_litmus.building.builder import Builder
from sycl_litmus.planning.gates import GATE_PROBE, gates_to_try, kind_of_gate
from sycl_litmus.planning.needs import needs_of, unmet_need, waves
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.jobs import triage
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.model import DEVICE_PROBES, Case

_PROBES_IN_A_PROCESS = 8
FIRST_KERNEL = "probe.runs"  # It runs one small kernel, so its time is that of the JIT compiler.


def probe(builder: Builder, scheduler: Scheduler, needs: Sequence[Case]) -> dict[str, Outcome]:
    """Builds the probes among `needs`, picks a kind of gate, and runs those that need no rule."""
    builder.build_first_probes(needs)
    gates = gates_to_try(builder.catalogue, builder.profile, needs)
    found: dict[str, Outcome] = {}
    for tried in (gates[:1], gates[1:]):  # The best one usually works, and is built already.
        builder.build_gate_probes(tried)
        found = run_probes(builder, scheduler, [*needs_of(builder.catalogue, tried), *tried], found)
        if working := [each for each in tried if found[each.id].verdict is Verdict.PASS]:
            scheduler.launcher.gate = kind_of_gate(working[0])
            break
    builder.include_gates(each for each in gates if kind_of_gate(each) == scheduler.launcher.gate)
    builder.build_other_probes(needs)
    builder.progress.stage(f"Probing {builder.profile.name}")
    return run_probes(builder, scheduler, needs, found)


def try_needs(builder: Builder, scheduler: Scheduler, needs: Sequence[Case]) -> dict[str, Outcome]:
    """Builds and runs all of `needs`, the cases of rules too."""
    found = probe(builder, scheduler, needs)
    builder.build_cases([case for case in needs if not unmet_need(case, found)])
    return run_other_needs(builder, scheduler, needs, found)


def run_other_needs(
    builder: Builder, scheduler: Scheduler, needs: Iterable[Case], earlier: Mapping[str, Outcome]
) -> dict[str, Outcome]:
    found = dict(earlier)
    for wave in waves(case for case in needs if case.id not in found):
        ready = triage(builder, wave, found)
        found |= ready.settled | dict(scheduler.run(ready.jobs, largest_group=_PROBES_IN_A_PROCESS))
    return found


def run_probes(
    builder: Builder,
    scheduler: Scheduler,
    needs: Iterable[Case],
    earlier: Mapping[str, Outcome] | None = None,
) -> dict[str, Outcome]:
    """`needs` must include what they need. No device is an error."""
    found = dict(earlier or {})
    probes = [case for case in needs if case.is_early_probe and case.id not in found]
    timed = [case for case in probes if case.id == FIRST_KERNEL]
    first = [case for case in probes if case in timed or any(case.id in t.needs for t in timed)]
    for wave in (*waves(first), *waves(case for case in probes if case not in first)):
        ready = triage(builder, wave, found)
        jobs = [replace(job, is_first_kernel=_is_first_kernel(job.id)) for job in ready.jobs]
        found |= ready.settled | dict(scheduler.run(jobs, largest_group=_PROBES_IN_A_PROCESS))
        for name in found.keys() & DEVICE_PROBES.values():
            _require_device(builder.profile, found[name])
        if (kernel := found.get(FIRST_KERNEL)) and kernel.verdict is Verdict.PASS:
            scheduler.launcher.allow_for_compiling(kernel.seconds)
    return found


def _is_first_kernel(name: str) -> bool:
    return name == FIRST_KERNEL or name.partition("/")[0] == GATE_PROBE


def identify(builder: Builder, probes: Mapping[str, Outcome]) -> Implementation:
    profile, version = builder.profile, builder.built.version
    outcomes = (probes[name] for name in DEVICE_PROBES.values() if name in probes)
    facts = dict(fact for outcome in outcomes for fact in outcome.facts)
    facts = {name: facts[name] for name in facts.keys() & Implementation.model_fields.keys()}
    if "sycl" not in profile.apis:
        version = version or facts.get("opencl_driver", "")
    elif profile.cmake.subdirectory == str(SUITE / "impl"):
        version = __version__
    facts.setdefault("device", facts.get("opencl_device", ""))
    facts.setdefault("backend", facts.get("opencl_platform", ""))
    facts |= {"name": profile.name, "version": version, "optimisation": builder.built.optimisation}
    return Implementation.model_validate(facts)


def device_choices(found: Outcome) -> list[str]:
    return list(dict.fromkeys(value for name, value in found.facts if name == "choice"))


def _require_device(profile: Profile, found: Outcome) -> None:
    if found.verdict is Verdict.PASS:
        return
    cause = found.failures[0].observed if found.failures else found.message
    choices = device_choices(found)
    advice = "\n  ".join(["The choices are:", *choices]) if choices else profile.advice
    raise UsageError(f"{profile.name} found no usable device: {cause}\n{advice}".strip())
