"""Builds the interpreter with the features that work on an implementation."""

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
from sycl_litmus.running.probing import identify, try_needs
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.ids import qualified
from sycl_litmus_gen.model import Case, Catalogue
from sycl_litmus_gen.render import PREAMBLE, registration

GATED = frozenset({Feature.GATE, Feature.LOCK, Feature.BLOCKING_TASK})

_ESSENTIAL = ("runs", "runs/mode=read")
_NEEDS: Mapping[Feature, tuple[str, ...]] = {
    Feature.GATE: ("held",),
    Feature.LOCK: ("hostacc.holds-commands",),
    Feature.REPLACED_ACCESSOR: ("independent-progress/other=same-queue",),
    Feature.HOST_TASK: ("hosttask.accessor",),
    Feature.BLOCKING_TASK: ("hosttask.accessor", "hosttask.completion/running"),
    Feature.THROWING_TASK: ("hosttask.accessor", "async.queue.at-least"),
    Feature.FILL: ("memop.fill/accessor",),
    Feature.COPY: ("memop.copy.host", "memop.copy.host/direction=out"),
    Feature.UPDATE_HOST: ("api.core.present/command,command=update-host",),
    Feature.SHORTCUT: ("submit.shortcut",),
    Feature.LATE_ACCESSOR: ("order.buffer.unused-accessor/made=after",),
    Feature.EMPTY_GROUP: ("submit.no-command",),
    Feature.EVENT_LIST: ("wait.event/waited_by=list-wait",),
    Feature.EVENT_THROW: ("wait.event/waited_by=event-wait-and-throw",),
    Feature.THROW_ASYNCHRONOUS: ("async.queue.at-least/delivered_by=throw-asynchronous",),
    Feature.USM_HOST: ("usm",),
    Feature.USM_SHARED: ("usm/usm_kind=shared",),
    Feature.USM_DEVICE: ("usm/usm_kind=device",),
    Feature.MEMSET: ("memop.memset/memory_kind=device",),
    Feature.USM_FILL: ("memop.fill/memory_kind=device",),
    Feature.SECOND_CONTEXT: ("order.buffer.contexts",),
    Feature.SECOND_DEVICE: ("second-device",),
    Feature.SUB_BUFFER: ("subbuffer.view",),
    Feature.REINTERPRET: ("reinterpret.view",),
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
    probes = try_needs(builder, Scheduler(launcher), _needs(builder.catalogue))
    features = _found_by(builder.catalogue, probes)
    if launcher.gate == SLOW_GATE:  # A random program opens its gates when it likes.
        features, launcher.gate = features - {Feature.GATE}, USUAL_GATE
    return identify(builder, probes), build_interpreter(builder.project, features, launcher.gate)


def _needs(catalogue: Catalogue) -> list[Case]:
    names = {qualified(name) for names in (_ESSENTIAL, *_NEEDS.values()) for name in names}
    cases = list(map(catalogue.case, sorted(names)))
    return list(dict.fromkeys((*needs_of(catalogue, cases), *cases)))


def _found_by(catalogue: Catalogue, found: Mapping[str, Outcome]) -> frozenset[Feature]:
    def outcome(name: str) -> Outcome:
        return found[catalogue.case(qualified(name)).id]

    def passed(name: str) -> bool:
        return outcome(name).verdict is Verdict.PASS

    for name in _ESSENTIAL:
        if not passed(name):
            raise UsageError(f"exploring needs {name}, whose probe says: {outcome(name).message}")
    return frozenset(each for each in Feature if all(map(passed, _NEEDS.get(each, ()))))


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

static void explore() {{ litmus::explore::serve(std::cin); }}
{registration("explore", "explore")}"""
