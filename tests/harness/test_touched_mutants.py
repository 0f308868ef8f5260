"""Which mutants a change brings into ci/test."""

import pytest

from sycl_litmus.mutation.mutants import load_mutants
from sycl_litmus.system.paths import SUITE
from sycl_litmus_tools.touched_mutants import touched_mutants

MUTANT = "khr-empty-waits"
(ITS_FILE,) = (
    p for p in (SUITE / "tests/mutants").rglob("*.toml") if f'"{MUTANT}"' in p.read_text()
)


@pytest.mark.parametrize(
    "changed",
    [
        "tests/conformance/queue_empty/empty_pending.cpp.j2",
        "tests/conformance/vocabulary/queues.toml",
        "tests/support/litmus/latch.hpp",
        "impl/runtime/src/queue.cpp",
        str(ITS_FILE.relative_to(SUITE)),
    ],
)
def test_each_way_of_touching_a_mutant(changed):
    touched = set(touched_mutants(SUITE, {changed}))
    assert MUTANT in touched
    assert len(touched) < len(load_mutants(SUITE))


def test_docs_and_deleted_files_touch_none():
    assert not list(touched_mutants(SUITE, {"README.md", "tests/mutants/gone.toml"}))
