"""How programs are started: with which prefix, environment and time limits."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus.planning.gates import BUSY_GATES, USUAL_GATE
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import Profile
from sycl_litmus_common.errors import UsageError, unknown
from sycl_litmus_gen.metadata import Api

SYSTEM_VENDORS = "/etc/OpenCL/vendors"


@dataclass(frozen=True)
class Limits:
    """In seconds."""

    grace: float
    patience: float
    case: float


# A case may last this many times its patience: a gate expires after three.
PATIENCES_IN_A_CASE = 5
IN_A_BATCH = Limits(grace=0.03, patience=1.5, case=8)
ALONE = Limits(grace=0.2, patience=4, case=20)
FIRST_KERNEL_SECONDS = 180
# A batch of cases has up to this many times the kernels of the program that was timed.
_KERNELS_IN_PROPORTION = 4
_NEGLIGIBLE_SECONDS = 1.5
# The kernels of other processes' gates slow a case down, and no CPU time shows that.
_SHARING_A_DEVICE = 4


class Launcher:
    def __init__(self, profile: Profile, options: Options, folder: Path) -> None:
        if options.personality and not profile.personalities:
            raise UsageError(f"--personality is for the bundled runtime; {profile.name} has none")
        if options.personality and options.personality not in profile.personalities:
            raise UsageError(unknown("personality", options.personality, profile.personalities))
        self.runner = profile.runner
        self.timeout_scale = options.timeout_scale
        self.gate = profile.gate or USUAL_GATE
        self._compile_seconds = 0.0
        self._profile = profile
        self._folder = folder
        self._chosen = {
            "SYCL_LITMUS_EXPORTER": profile.exporter,
            "SYCL_LITMUS_DEVICE": options.device,
        }
        if profile.personalities:
            personality = options.personality or profile.personalities[0]
            self._chosen["SYCL_LITMUS_PERSONALITY"] = personality

    def allow_for_compiling(self, first_kernel_seconds: float) -> None:
        """Any call of a case may be the one that waits for the JIT compiler."""
        if first_kernel_seconds > _NEGLIGIBLE_SECONDS * self.timeout_scale:
            seconds = _KERNELS_IN_PROPORTION * first_kernel_seconds
            self._compile_seconds = max(self._compile_seconds, seconds)

    def patience(self, limits: Limits) -> float:
        return limits.patience * self.timeout_scale + self._compile_seconds

    def case_seconds(self, limits: Limits) -> float:
        share = _SHARING_A_DEVICE if self.gate in BUSY_GATES else 1
        return (
            limits.case * self.timeout_scale * share + PATIENCES_IN_A_CASE * self._compile_seconds
        )

    def environment(self, configuration: str | None, limits: Limits) -> dict[str, str]:
        """What must reach the program for the right thing to be tested."""

        def milliseconds(seconds: float) -> str:
            return str(min(round(seconds * 1000), 10**8))

        return {
            **self._profile.environment_in(self._folder, configuration),
            **self._chosen,
            "SYCL_LITMUS_GATE": self.gate,
            # Less grace would hide faults, so it only ever grows.
            "SYCL_LITMUS_GRACE_MS": milliseconds(limits.grace * max(self.timeout_scale, 1)),
            "SYCL_LITMUS_PATIENCE_MS": milliseconds(self.patience(limits)),
        }

    def defaults(self, api: Api) -> Mapping[str, str]:
        """For variables that the user has not set."""
        defaults = {}
        if os.access(self._folder, os.W_OK):  # PoCL does not start without a cache to write to.
            defaults["POCL_CACHE_DIR"] = str(self._folder / "pocl-cache")
            # With these, DPC++ compiles a kernel for the device once, and not in each process.
            defaults["SYCL_CACHE_PERSISTENT"] = "1"
            defaults["SYCL_CACHE_DIR"] = str(self._folder / "sycl-cache")
        if api == "opencl" and self._profile.exporter != "memfd":
            # A loader from conda would list only the drivers of its own environment.
            defaults["OPENCL_VENDOR_PATH"] = SYSTEM_VENDORS
        return {name: value for name, value in defaults.items() if not os.environ.get(name)}
