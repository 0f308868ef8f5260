"""Builds the interpreter with the features that an implementation's probes found."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from pathlib import Path

from hypothesis.configuration import set_hypothesis_home_dir

from sycl_litmus.building.builder import Builder
from sycl_litmus.building.project import Project, Source
from sycl_litmus.explore.features import Feature
from sycl_litmus.planning.gates import SLOW_GATE, USUAL_GATE, gate_headers
from sycl_litmus.planning.needs import needs_of
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.running.probing import identify, probe
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue
from sycl_litmus_gen.render import PREAMBLE

GATED = frozenset({Feature.GATE, Feature.LOCK, Feature.BLOCKING_TASK})

_ESSENTIAL = ("runs", "runs/mode=read")
_PROBES: Mapping[Feature, tuple[str, ...]] = {
    Feature.GATE: ("held",),
    Feature.LOCK: ("locked",),
    Feature.REPLACED_ACCESSOR: ("independent-progress/other=same-queue",),
    Feature.HOST_TASK: ("runs/command=host-task",),
    Feature.BLOCKING_TASK: ("runs/command=host-task", "running-host-task"),
    Feature.THROWING_TASK: ("runs/command=host-task", "async-error"),
    Feature.FILL: ("runs/command=fill",),
    Feature.COPY: ("runs/command=copy", "runs/command=copy,mode=read"),
    Feature.UPDATE_HOST: ("runs/command=update-host",),
    Feature.SHORTCUT: ("single-task",),
    Feature.SECOND_CONTEXT: ("second-context",),
    Feature.SECOND_DEVICE: ("second-device",),
    Feature.SUB_BUFFER: ("sub-buffer",),
    Feature.REINTERPRET: ("reinterpret",),
    Feature.KHR_EMPTY: ("khr-empty",),
    Feature.KHR_FLUSH: ("khr-flush",),
}
# No probe covers these, because a rule demands them. They go if the interpreter does not compile.
_UNPROBED = (
    frozenset({Feature.PLACEHOLDER_SHORTCUT}),
    frozenset({Feature.FINAL_ITERATOR, Feature.FINAL_WEAK_POINTER}),
    frozenset({Feature.ALLOCATOR, Feature.CONST_DATA}),
    frozenset({Feature.SMART_POINTER, Feature.CONTAINER, Feature.FINAL_DATA, Feature.WRITE_BACK}),
)
_PROGRAM = "explore-interpreter"


class DoesNotCompile(UsageError):
    pass


@dataclass(frozen=True)
class Built:
    executable: Path
    features: frozenset[Feature]


def prepare(builder: Builder, launcher: Launcher) -> tuple[Implementation, Built]:
    set_hypothesis_home_dir(builder.folder / "hypothesis")  # Not the user's own folder.
    needs = _probes_needed(builder.catalogue)
    probes = probe(builder, Scheduler(launcher), needs)
    features = _found_by(probes)
    if launcher.gate == SLOW_GATE:  # A random program opens its gates when it likes.
        features, launcher.gate = features - {Feature.GATE}, USUAL_GATE
    return identify(builder, probes), build_interpreter(builder.project, features, launcher.gate)


def _probes_needed(catalogue: Catalogue) -> list[Case]:
    names = {PROBE_PREFIX + name for names in (_ESSENTIAL, *_PROBES.values()) for name in names}
    probes = list(map(catalogue.case, sorted(names)))
    return [*needs_of(catalogue, probes), *probes]


def _found_by(probes: Mapping[str, Outcome]) -> frozenset[Feature]:
    def passed(name: str) -> bool:
        return probes[PROBE_PREFIX + name].verdict is Verdict.PASS

    for name in _ESSENTIAL:
        if not passed(name):
            message = probes[PROBE_PREFIX + name].message
            raise UsageError(f"exploring needs {name}, whose probe says: {message}")
    return frozenset(each for each in Feature if all(map(passed, _PROBES.get(each, ()))))


def build_interpreter(
    project: Project, features: frozenset[Feature], gate: str = USUAL_GATE
) -> Built:
    for attempt, doubtful in enumerate((frozenset(), *_UNPROBED)):
        features -= doubtful
        name = f"{_PROGRAM}-{attempt}"
        failures = project.build({name: Source("sycl", _source(features, gate))})
        if not failures:
            return Built(project.program(name), features)
    raise DoesNotCompile(f"the interpreter does not compile:\n{failures[name][:2500]}")


def _source(features: Set[Feature], gate: str) -> str:
    macros = "".join(
        f"#define LITMUS_HAS_{each.name} {int(each in features)}\n" for each in Feature
    )
    includes = "".join(f"#include <{header}>\n" for header in gate_headers([gate]))
    return f"""\
{macros}{PREAMBLE}{includes}
#include <explore/interpreter.hpp>
#include <iostream>

TEST_CASE("explore") {{ litmus_run_case([] {{ litmus::explore::serve(std::cin); }}); }}
"""
