"""Runs probes, and reads from them what is being tested."""

from collections.abc import Iterable, Mapping

from sycl_litmus import __version__
from sycl_litmus.building.builder import Builder
from sycl_litmus.planning.needs import waves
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


def run_probes(builder: Builder, scheduler: Scheduler, needs: Iterable[Case]) -> dict[str, Outcome]:
    """Runs the probes among `needs`, which must include what they need. No device is an error."""
    found: dict[str, Outcome] = {}
    for wave in waves(case for case in needs if case.is_probe):
        ready = triage(builder, wave, found)
        found |= ready.settled | dict(scheduler.run(ready.jobs, largest_group=_PROBES_IN_A_PROCESS))
        for name in found.keys() & DEVICE_PROBES.values():
            _require_device(builder.profile, found[name])
    return found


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
    return Implementation(**facts | {"name": profile.name, "version": version})


def device_choices(found: Outcome) -> list[str]:
    return list(dict.fromkeys(value for name, value in found.facts if name == "choice"))


def _require_device(profile: Profile, found: Outcome) -> None:
    if found.verdict is Verdict.PASS:
        return
    cause = found.failures[0].observed if found.failures else found.message
    choices = device_choices(found)
    advice = "\n  ".join(["The choices are:", *choices]) if choices else profile.advice
    raise UsageError(f"{profile.name} found no usable device: {cause}\n{advice}".strip())
