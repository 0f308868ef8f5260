"""Compiles and runs a reproducer as its reader would."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from sycl_litmus.profiles.profile import SOURCE
from sycl_litmus.repro import Writer
from sycl_litmus.repro.program import EXPORTER_FILE, UNTESTED_STATUS, exporter_header
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.launcher import ALONE, Launcher
from sycl_litmus.system import processes
from sycl_litmus_gen.model import Case

TRIES_FOR_A_RACE = 20
_SECONDS = 60


class Behaviour(StrEnum):
    PASSES = "passes"
    FAILS = "fails"
    HANGS = "hangs"
    IS_BLOCKED = "is blocked"
    DOES_NOT_COMPILE = "does not compile"


def behaviour_for(verdict: Verdict) -> Behaviour:
    """Of a program that shows the fault behind a break."""
    special = {Verdict.BUILD_ERROR: Behaviour.DOES_NOT_COMPILE, Verdict.TIMEOUT: Behaviour.HANGS}
    return special.get(verdict, Behaviour.FAILS)


@dataclass(frozen=True)
class Trial:
    writer: Writer
    launcher: Launcher

    def environment(self, case: Case) -> dict[str, str]:
        defaults = self.launcher.defaults(case.template.api)
        return {**defaults, **self.launcher.environment(case.configuration, ALONE)}

    def compile(self, case: Case, source: str, folder: Path, line: str) -> processes.Completed:
        """Writes the source to `folder`, and runs the compile `line` there."""
        (folder / SOURCE).write_text(source, encoding="utf-8")
        if EXPORTER_FILE in source:
            header = exporter_header(self.writer.catalogue.root)
            (folder / EXPORTER_FILE).write_text(header, encoding="utf-8")
        return processes.run(["sh", "-c", f'cd "$0" && {line}', folder], self.environment(case))

    def of(self, case: Case, source: str, tries: int = 1) -> tuple[Behaviour, str]:
        """With what was printed. It runs again while it passes."""
        environment, line = self.environment(case), self.writer.compile_line(case.template.api)
        with TemporaryDirectory() as folder:
            if (done := self.compile(case, source, Path(folder), line)).status != 0:
                return Behaviour.DOES_NOT_COMPILE, done.output
            command = [*self.launcher.runner, f"{folder}/a.out"]
            for _ in range(tries):
                try:
                    done = processes.run(
                        command, environment, _SECONDS * self.launcher.timeout_scale
                    )
                except processes.Stalled:
                    return Behaviour.HANGS, ""
                if done.status != 0:
                    is_blocked = done.status == UNTESTED_STATUS
                    return Behaviour.IS_BLOCKED if is_blocked else Behaviour.FAILS, done.output
        return Behaviour.PASSES, done.output
