"""Each kind of gate accuses a runtime that does not wait, and not the bundled one."""

import pytest

from sycl_litmus.mutation.campaign import Campaign
from sycl_litmus.mutation.mutants import load_mutants
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_gen.catalogue import load_catalogue

# Its commands only read, so no data shows whether the destructor waited.
RULE = "buffer.dtor.const-ptr-blocks"


@pytest.mark.parametrize("gate", ["host-accessor", "host-task", "kernel", "slow-kernel"])
def test_a_missing_wait_is_caught(gate):
    profile = load_profile("bundled").model_copy(update={"gate": gate})
    mutants = [each for each in load_mutants(SUITE) if each.rule == RULE][:2]
    options = Options(build_dir=SUITE / "build")
    fates = list(
        Campaign(load_catalogue(SUITE), profile, options, mutants).run(Progress(quiet=True))
    )
    assert [fate.status for fate in fates] == ["killed", "killed"], fates
    assert all("waits until the gate opens" in fate.message for fate in fates)
