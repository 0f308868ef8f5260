"""`sycl-litmus doctor`."""

import argparse
import shutil

from sycl_litmus.building.builder import Builder
from sycl_litmus.planning.needs import unmet_need
from sycl_litmus.planning.options import Options, add_implementation_options
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.running.probing import device_choices, identify, run_probes
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus.system import secrets
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import DEVICE_PROBES, PROBE_PREFIX

_FIRST_KERNEL = "probe.runs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_implementation_options(parser.add_argument)


def main(arguments: argparse.Namespace) -> int:
    options = Options.parsed(arguments)
    profile, catalogue = load_profile(options.impl), load_catalogue(SUITE)
    _print_tools(profile)
    probes = [probe for probe in catalogue.probes.values() if probe.template.api in profile.apis]
    with Progress() as progress:
        builder = Builder(catalogue, profile, options, progress)
        scheduler = Scheduler(Launcher(profile, options, builder.folder))
        with builder:
            builder.build_probes(probes)
            progress.stage(f"Probing {profile.name}")
            found = run_probes(builder, scheduler, probes)

    print("\nImplementation")
    for name, value in identify(builder, found).model_dump(exclude_defaults=True).items():
        print(f"  {name.replace('_', ' '):16} {value}")
    print("\nChoices for --device")
    choices = (each for api in profile.apis for each in device_choices(found[DEVICE_PROBES[api]]))
    for choice in dict.fromkeys(choices):
        print(f"  {choice}")
    print("\nProbes")
    for probe in sorted(probes, key=lambda probe: probe.id):
        outcome, name = found[probe.id], probe.id.removeprefix(PROBE_PREFIX)
        print(f"  {outcome.verdict:12} {name:36} {probe.template.statement}")
        if outcome.verdict is not Verdict.PASS:
            cost = sum(probe.id in case.needs for case in catalogue.cases)
            print(f"  {'':12} needed by {cost} of the cases: {outcome.message}")
    for incident in scheduler.ledger.incidents:
        print(f"  {'incident':12} {incident.id or incident.among[0]}: {incident.symptom}")

    if _FIRST_KERNEL in found and found[_FIRST_KERNEL].verdict is not Verdict.PASS:
        cause = f"{found[_FIRST_KERNEL].message}\n{found[_FIRST_KERNEL].output}"
        raise UsageError(f"a first kernel does not work: {cause}\n{profile.advice}".strip())
    cases = [case for case in catalogue.cases if case.template.api in profile.apis]
    runnable = sum(not unmet_need(case, found) for case in cases)
    print(f"\n{profile.name} has what it takes for {runnable} of {len(cases)} cases.")
    return 0


def _print_tools(profile: Profile) -> None:
    print("Tools")
    for tool in (profile.compiler, "cmake", "ninja", *profile.runner[:1]):
        path = shutil.which(tool, path=profile.environment.get("PATH"))
        print(secrets.hidden(f"  {tool:16} {path or 'missing'}"), flush=True)
