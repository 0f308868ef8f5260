"""`sycl-litmus doctor`."""

import argparse
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence

from sycl_litmus.building.builder import Builder
from sycl_litmus.planning.gates import GATE_PROBE
from sycl_litmus.planning.needs import needs_of, unmet_need
from sycl_litmus.planning.options import Options, add_implementation_options
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.running.probing import FIRST_KERNEL, device_choices, identify, try_needs
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus.system import secrets
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import DEVICE_PROBES, PROBE_PREFIX, Case

_MOST_OBSTACLES = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_implementation_options(parser.add_argument)


def main(arguments: argparse.Namespace) -> int:
    options = Options.parsed(arguments)
    profile, catalogue = load_profile(options.impl), load_catalogue(SUITE)
    probes = [each for each in catalogue.probes.values() if each.template.api in profile.apis]
    wanted = [each for each in probes if each.rule_id != GATE_PROBE]
    needs = list(dict.fromkeys((*wanted, *needs_of(catalogue, wanted))))
    with Progress() as progress:
        builder = Builder(catalogue, profile, options, progress)
        scheduler = Scheduler(Launcher(profile, options, builder.folder))
        try:
            with builder:
                found = try_needs(builder, scheduler, needs)
        except UsageError:
            _print_tools(profile)
            raise

    cases = [case for case in catalogue.cases if case.template.api in profile.apis]
    runnable = sum(not unmet_need(case, found) for case in cases)
    print(f"{profile.name} has what it takes for {runnable} of {len(cases)} cases.")
    _print_obstacles(cases, found)
    if builder.built.errors:
        print(f"  The compiler's full output is in {builder.log.path}")
    print("\nImplementation")
    facts = identify(builder, found).model_dump(exclude_defaults=True)
    for name, value in (facts | {"gate": scheduler.launcher.gate}).items():
        print(f"  {name.replace('_', ' '):16} {value}")
    print("\nDevices, which --device chooses from by name or type")
    choices = (each for api in profile.apis for each in device_choices(found[DEVICE_PROBES[api]]))
    for choice in dict.fromkeys(choices):
        print(f"  {choice}")
    print()
    _print_tools(profile)
    _print_probes([each for each in probes if each.id in found], found)
    for incident in scheduler.ledger.incidents:
        print(f"  {'incident':12} {incident.id or incident.among[0]}: {incident.symptom}")

    if FIRST_KERNEL in found and found[FIRST_KERNEL].verdict is not Verdict.PASS:
        cause = found[FIRST_KERNEL].message
        raise UsageError(f"a first kernel does not work: {cause}\n{profile.advice}".strip())
    return 0


def _print_obstacles(cases: Sequence[Case], found: Mapping[str, Outcome]) -> None:
    """The needs that fail by themselves, and not for want of another."""
    costs = Counter(
        need.id
        for case in cases
        for need in case.prerequisites
        if _fails(need, found) and not unmet_need(need, found)
    )
    if costs:
        print("\nWhat keeps the most cases from running")
    for name, cost in costs.most_common(_MOST_OBSTACLES):
        print(f"  {cost:5} {name.removeprefix(PROBE_PREFIX)}: {found[name].message}")


def _fails(need: Case, found: Mapping[str, Outcome]) -> bool:
    return need.id in found and found[need.id].verdict is not Verdict.PASS


def _print_probes(probes: Sequence[Case], found: Mapping[str, Outcome]) -> None:
    failing = [each for each in probes if _fails(each, found)]
    own = [each for each in failing if not unmet_need(each, found)]
    passed, waiting = len(probes) - len(failing), len(failing) - len(own)
    print(f"\nProbes: {passed} pass, {len(own)} do not, and {waiting} need one of those")
    for each in own:
        outcome = found[each.id]
        name = each.id.removeprefix(PROBE_PREFIX)
        print(f"  {outcome.verdict:12} {name:36} {each.template.statement}")
        print(f"  {'':12} {outcome.message}")


def _print_tools(profile: Profile) -> None:
    print("Tools")
    for tool in (profile.compiler, "cmake", "ninja", *profile.runner[:1]):
        path = shutil.which(tool, path=profile.environment.get("PATH"))
        print(secrets.hidden(f"  {tool:16} {path or 'missing'}"), flush=True)
