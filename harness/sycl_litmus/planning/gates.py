"""The kinds of gate, and which of them a run tries."""

from collections.abc import Iterable

from sycl_litmus.profiles.profile import Profile
from sycl_litmus_gen.model import Case, Catalogue

GATE_PROBE = "probe.gate"
_HELD_PROBE = "probe.held"  # Whatever a gate is to hold back needs it.
USUAL_GATE = "host-accessor"  # Every program that has a gate has this kind.
SLOW_GATE = "slow-kernel"
BUSY_GATES = ("kernel", SLOW_GATE)  # They keep the device working.


def kind_of_gate(probe: Case) -> str:
    return probe.values["latch"].name


def gates_to_try(catalogue: Catalogue, profile: Profile, needs: Iterable[Case]) -> list[Case]:
    """Their probes, the best first. None, where no case has a command to hold back."""
    if not any(need.id == _HELD_PROBE for need in needs):
        return []
    probes = [probe for probe in catalogue.probes.values() if probe.rule_id == GATE_PROBE]
    probes.sort(key=lambda probe: list(probe.scene.varied["latch"]).index(kind_of_gate(probe)))
    return [probe for probe in probes if profile.gate in (None, kind_of_gate(probe))]


def gate_headers(kinds: Iterable[str]) -> list[str]:
    """What a program must include to have these kinds."""
    return [f"litmus/gates/{kind.replace('-', '_')}.hpp" for kind in kinds if kind != USUAL_GATE]
