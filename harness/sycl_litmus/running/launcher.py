"""Runs some cases of one program in one process."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.transcript import EVENT, Transcript
from sycl_litmus.system.processes import Process, Stalled, describe_status


@dataclass(frozen=True)
class Limits:
    """In seconds. A gate expires after three times `patience`, which must be less than `case`."""

    grace: float
    patience: float
    case: float


IN_A_BATCH = Limits(grace=0.03, patience=1.5, case=8)
ALONE = Limits(grace=0.2, patience=4, case=20)
_START_SECONDS = 60
_EXIT_SECONDS = 10


class Launcher(BaseModel):
    runner: tuple[str, ...]
    environments: dict[str, dict[str, str]]  # By configuration; "" is the usual one.
    timeout_scale: float

    def environment(self, configuration: str | None, limits: Limits) -> dict[str, str]:
        def milliseconds(seconds: float) -> str:
            return str(min(round(seconds * 1000), 10**8))

        return self.environments.get(configuration or "", self.environments[""]) | {
            # Less grace would hide faults, so it only ever grows.
            "SYCL_LITMUS_GRACE_MS": milliseconds(limits.grace * max(self.timeout_scale, 1)),
            "SYCL_LITMUS_PATIENCE_MS": milliseconds(limits.patience * self.timeout_scale),
        }

    def run(
        self,
        program: Path,
        configuration: str | None,
        cases: Sequence[str],
        limits: Limits,
        *,
        shuffled: bool = False,
    ) -> Iterator[tuple[str, Outcome]]:
        """Yields at least one case. After a crash or a hang, the rest are left out."""
        seed = str(random.randrange(1, 2**31) if shuffled else 1)
        command = [*self.runner, str(program), ",".join(cases), "--reporter", "litmus"]
        command += ["--order", "rand" if shuffled else "decl", "--rng-seed", seed]
        environment = self.environment(configuration, limits)
        if shuffled:
            environment["SYCL_LITMUS_SEED"] = seed
        with Process(command, environment) as process:
            yield from self._follow(process, list(cases), limits.case * self.timeout_scale)

    def _follow(
        self, process: Process, waiting: list[str], seconds: float
    ) -> Iterator[tuple[str, Outcome]]:
        total, current, transcript = len(waiting), None, Transcript()
        process.allow(_START_SECONDS * self.timeout_scale)
        try:
            for line in process.lines():
                event = EVENT.search(line)
                if not event:
                    transcript.add_output(line)
                elif event[1] == "start" and event[2] in waiting and not current:
                    current, transcript = event[2], Transcript()
                    waiting.remove(current)
                    process.allow(seconds)
                elif event[1] == "end" and current and not transcript.signalled:
                    yield current, transcript.ended(int(event[2]))
                    current = None
                    process.allow(_EXIT_SECONDS)
                else:
                    transcript.add_event(event[1], event[2])
            verdict, how = Verdict.CRASH, f"the program {describe_status(process.status)}"
        except Stalled:
            verdict, how = Verdict.TIMEOUT, f"the program did not finish within {seconds:g} s"
        if current:
            yield current, transcript.cut_short(verdict, how)
        elif len(waiting) == total:
            outcome = transcript.cut_short(verdict, how)
            message = f"before the case began, {outcome.message}"
            yield (
                waiting[0],
                outcome.model_copy(update={"verdict": Verdict.BLOCKED, "message": message}),
            )
