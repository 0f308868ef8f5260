"""Finds cases in the programs of earlier builds, whatever the selection was then."""

from collections.abc import Sequence

from sycl_litmus.building.batches import Batch, Compiled, gate_includes
from sycl_litmus.building.diagnostics import without_case_tags
from sycl_litmus.building.project import Project
from sycl_litmus_gen.model import Case
from sycl_litmus_gen.render import case_text, case_texts_in


def from_stock(project: Project, cases: Sequence[Case], gates: Sequence[str]) -> Compiled:
    """Those that need no compile: an up-to-date program has their very text, or they failed."""
    found = Compiled()
    wanted = {case_text(case): case for case in cases}
    for name, text in project.finished_sources().items():
        for code in wanted.keys() & case_texts_in(text):
            if all(line in text for line in gate_includes(code, gates)):
                found.programs[wanted.pop(code).id] = name
    unlinked = project.refresh(set(found.programs.values()))
    found.programs = {case: name for case, name in found.programs.items() if name not in unlinked}

    alone = {case.id: Batch([case]).program(gates) for case in wanted.values()}
    failures = project.known_failures(dict(alone.values()))
    for case_id, (name, _) in alone.items():
        if name in failures:
            found.errors[case_id] = without_case_tags(failures[name])
    return found
