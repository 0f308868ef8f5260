"""Runs some cases of one program in one process."""

from collections.abc import Iterator, Sequence

from sycl_litmus.results.model import Incident
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.symptoms import Kind
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.channel import OUTPUT, Channel
from sycl_litmus.running.jobs import Job
from sycl_litmus.running.launcher import (
    ALONE,
    FIRST_KERNEL_SECONDS,
    PATIENCES_IN_A_CASE,
    Launcher,
    Limits,
)
from sycl_litmus.running.printout import Printout
from sycl_litmus.running.transcript import Transcript
from sycl_litmus.system.processes import Stalled, describe_status
from sycl_litmus.system.trouble import disk_trouble, was_killed


class Launch:
    """With a `seed`, the cases run in shuffled order."""

    def __init__(
        self, launcher: Launcher, jobs: Sequence[Job], limits: Limits, seed: int | None = None
    ) -> None:
        self.limits = limits
        self.seed = seed
        self.ran: list[tuple[Job, Outcome]] = []
        self.waiting = {job.id: job for job in jobs}
        self.incidents: list[Incident] = []  # Of the time outside the cases.
        self._launcher = launcher
        self._current: Job | None = None
        self._transcript = Transcript()
        self._outside = Printout()
        self._planned_status = ""

    def outcomes(self) -> Iterator[tuple[Job, Outcome]]:
        """Yields at least one case. After a crash or a hang, the rest stay `waiting`."""
        with self._start() as channel:
            try:
                yield from self._follow(channel)
                ending: int | Stalled = channel.process.status
            except Stalled as stall:
                ending = stall
        if self._current:
            yield self._finish(self._current, self._cut_short(ending))
        elif not self.ran:
            outcome = self._cut_short(ending)
            message = f"before the case began, {outcome.message}"
            update = {"verdict": Verdict.BLOCKED, "message": message, "symptoms": ()}
            first = self.waiting.pop(next(iter(self.waiting)))
            yield self._finish(first, outcome.model_copy(update=update))
        else:
            self.incidents = self._outside.incidents()
            # A sanitizer that has reported sets the exit status too.
            if not self.incidents or isinstance(ending, Stalled) or ending < 0:
                self.incidents += self._bad_ending(ending)

    def _start(self) -> Channel:
        first = next(iter(self.waiting.values()))
        # Catch2 reads a comma as "or".
        names = ",".join(name.replace(",", r"\,") for name in self.waiting)
        order = ["--order", "rand" if self.seed else "decl", "--rng-seed", str(self.seed or 1)]
        environment = self._launcher.environment(first.configuration, self.limits)
        if self.seed:
            environment["SYCL_LITMUS_SEED"] = str(self.seed)
        return Channel(self._launcher, first.api, [first.program, names, *order], environment)

    def _follow(self, channel: Channel) -> Iterator[tuple[Job, Outcome]]:
        launcher = self._launcher
        usual = launcher.case_seconds(self.limits)
        for kind, text in channel.events():
            if kind == "start" and text in self.waiting and not self._current:
                self._current, self._transcript = self.waiting.pop(text), Transcript()
                first = self._current.is_first_kernel * FIRST_KERNEL_SECONDS
                channel.process.allow(usual + first * launcher.timeout_scale)
            elif kind == "end" and self._current and not self._transcript.signalled:
                yield self._finish(self._current, self._transcript.ended(checked=text != "0"))
                channel.process.allow(launcher.case_seconds(ALONE))
            elif kind == "patience" and text.isdecimal():  # A slow control has stretched it.
                stretched = PATIENCES_IN_A_CASE * int(text) / 1000
                channel.process.allow(max(usual, stretched))
            elif kind == "exit":
                self._planned_status = text
            else:
                self._transcript.add(kind, text)
                if kind == OUTPUT and not self._current:
                    self._outside.add(text)

    def _finish(self, job: Job, outcome: Outcome) -> tuple[Job, Outcome]:
        self._current = None
        self.ran.append((job, outcome))
        return job, outcome

    def _cut_short(self, ending: int | Stalled) -> Outcome:
        if isinstance(ending, Stalled):
            return self._transcript.stalled(f"the program {ending}")
        how = f"the program {describe_status(ending)}"
        if was_killed(ending):
            return self._transcript.killed(how)
        if self._current and self._transcript.has_planned(ending):
            return self._transcript.ended(checked=True)
        return self._transcript.crashed(how)

    def _bad_ending(self, ending: int | Stalled) -> Iterator[Incident]:
        when = "between cases" if self.waiting else "after the last verdict"
        output = self._outside.text
        if isinstance(ending, Stalled):
            yield Incident(symptom=Kind.EXIT_HANG.saying(f"{when}, it {ending}"), output=output)
        elif not (self._went_as_planned(ending) or was_killed(ending) or disk_trouble(output)):
            how = self._outside.explaining(f"{when}, it {describe_status(ending)}")
            yield Incident(symptom=Kind.EXIT_CRASH.saying(how), output=output)

    def _went_as_planned(self, status: int) -> bool:
        """A runner may hide the status of a failed check, or give it one of its own."""
        if self._launcher.runner and self._planned_status not in ("", "0"):
            return 0 <= status < 128
        return str(status) == self._planned_status
