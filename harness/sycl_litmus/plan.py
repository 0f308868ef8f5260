"""What is left to do once everything is built and probed. Each pytest process gets a copy."""

from pydantic import BaseModel

from sycl_litmus.judging.judge import Allowed
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.running.executor import Job
from sycl_litmus.running.launcher import Launcher


class Plan(BaseModel):
    launcher: Launcher
    repeat: int
    groups: list[list[Job]]
    settled: dict[str, Outcome]
    allowed: dict[str, Allowed]
