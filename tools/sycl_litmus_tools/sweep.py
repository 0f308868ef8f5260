"""Tries every mechanical edit of some source files against all cases. `ci/sweep` runs this."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sycl_litmus.building.project import ImplementationBuildError
from sycl_litmus.mutation.laboratory import Laboratory
from sycl_litmus.mutation.mutants import Mutant, load_mutants
from sycl_litmus.planning.options import Options, positive_number
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus.running.jobs import Job
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.files import make_folder
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.documents import read_text
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_tools.mechanical import Change, changes

SCHEDULING = ("access_log", "backlog", "execution", "graph", "queue")
BUFFERS = ("accessor_core", "buffer_core", "buffer_state", "storage")
HAND_OFF = ("hand_off", "imported_object", "transfer")
DEFAULT_TARGETS = (
    *(f"runtime/src/{name}.cpp" for name in (*SCHEDULING, *BUFFERS)),
    *(f"layer/{name}.cpp" for name in HAND_OFF),
)
_RULES_TRIED_FIRST = 4


@dataclass(frozen=True)
class Site:
    file: str
    source: str
    change: Change

    @property
    def api(self) -> str:
        return "opencl" if self.file.startswith("layer/") else "sycl"

    @property
    def id(self) -> str:
        words = " ".join(self.change.old.split())
        return f"{self.file}:{self.change.line}: {self.change.kind} {words}"


def sites_in(target: str, implementation: Path) -> Iterator[Site]:
    parts = re.fullmatch(r"(?:impl/)?((?:\w+/)+\w+\.cpp)(?::(\d+)-(\d+))?", target)
    if not parts:
        raise UsageError(f"{target!r} is not a .cpp file of impl/, as FILE or FILE:FIRST-LAST")
    source = read_text(implementation / parts[1])
    for change in changes(source):
        if not parts[2] or int(parts[2]) <= change.line <= int(parts[3]):
            yield Site(parts[1], source, change)


def likeliest_rules(site: Site, written: Sequence[Mutant], recent: Sequence[str]) -> list[str]:
    """The last rules to kill, then those with a written mutant near the same place."""
    nearby = sorted(
        (abs(site.source.find(edit.old) - site.change.start), mutant.rule)
        for mutant in written
        for edit in mutant.edit
        if edit.file == site.file
    )
    near = [rule for _, rule in nearby]
    return list(dict.fromkeys([*near[:2], *recent[:2], *near, *recent]))


class Sweep:
    def __init__(self, laboratory: Laboratory, personalities: Sequence[str]) -> None:
        self._laboratory = laboratory
        self._personalities = personalities
        self._written = load_mutants(laboratory.catalogue.root)
        self._passing: dict[str, list[Job]] = {}
        self._recent: list[str] = []

    def prepare(self, apis: set[str]) -> None:
        laboratory, catalogue = self._laboratory, self._laboratory.catalogue
        rules = (rule for rule in catalogue.rules.values() if rule.metadata.strength == "must")
        cases = [case for rule in rules if rule.family.api in apis for case in rule.cases]
        laboratory.build(cases)
        for personality in self._personalities:
            laboratory.use_personality(personality)
            jobs = laboratory.triage(cases, laboratory.try_needs(cases)).jobs
            with laboratory.running(jobs) as outcomes:
                passed = {case for case, outcome in outcomes if outcome.verdict is Verdict.PASS}
            # A hang counts here even if the probes hang too, so there is no need to ask them.
            self._passing[personality] = [
                replace(job, controls=()) for job in jobs if job.id in passed
            ]
            print(f"{len(passed)} of {len(cases)} cases pass unmutated ({personality})", flush=True)

    def attempt(self, site: Site) -> dict[str, str]:
        with self._laboratory.edited({site.file: site.change.applied_to(site.source)}):
            try:
                self._laboratory.rebuild_libraries()
            except ImplementationBuildError:
                return {"id": site.id, "status": "unbuildable"}
            for personality, jobs in self._waves(site):
                self._laboratory.use_personality(personality)
                with self._laboratory.running(jobs) as outcomes:
                    for case, outcome in outcomes:
                        if outcome.verdict is not Verdict.PASS:
                            self._recent.insert(0, case.partition("/")[0])
                            how = {"case": case, "verdict": outcome.verdict, "under": personality}
                            return {"id": site.id, "status": "killed", **how}
        return {"id": site.id, "status": "survived"}

    def _waves(self, site: Site) -> Iterator[tuple[str, list[Job]]]:
        """A few likely rules under each personality; only then all the others."""
        rules = self._laboratory.catalogue.rules
        likely = likeliest_rules(site, self._written, self._recent)
        first = [rule for rule in likely if rules[rule].family.api == site.api][:_RULES_TRIED_FIRST]
        # The personalities are the runtime's: the layer has none.
        personalities = self._personalities if site.api == "sycl" else self._personalities[:1]
        for early in (True, False):
            for personality in personalities:
                yield (
                    personality,
                    [
                        job
                        for job in self._passing[personality]
                        if rules[rule := job.id.partition("/")[0]].family.api == site.api
                        and (rule in first) == early
                    ],
                )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("ci/sweep", description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="FILE[:FIRST-LAST]", help="relative to impl/")
    add("--list", action="store_true", help="show the edits, and build nothing")
    add("--personalities", metavar="A,B", default="default,lazy", help="(default,lazy)")
    add("--out", metavar="DIR", type=Path, default=Path("litmus-report"), help="for sweep.jsonl")
    add("--resume", action="store_true", help="skip the edits that sweep.jsonl already has")
    add("--build-dir", metavar="DIR", type=Path, help="where to build (build)")
    add("--timeout-scale", metavar="X", type=positive_number, default=0.4, help="(0.4)")
    return parser


def main(words: Sequence[str], root: Path = SUITE, impl: str = "bundled") -> int:
    arguments = _parser().parse_args(words)
    laboratory = Laboratory(load_catalogue(root), load_profile(impl), Options.parsed(arguments))
    targets = arguments.targets or DEFAULT_TARGETS
    sites = [site for target in targets for site in sites_in(target, laboratory.original)]
    if not sites:
        raise UsageError("those lines have no statement to drop and no condition to negate")
    if arguments.list:
        print(*(site.id for site in sites), sep="\n")
        return 0
    make_folder(arguments.out)
    log = arguments.out / "sweep.jsonl"
    resuming = arguments.resume and log.exists()
    entries = [json.loads(line) for line in read_text(log).splitlines()] if resuming else []
    done = {entry["id"] for entry in entries}
    sweep = Sweep(laboratory, arguments.personalities.split(","))
    with laboratory:
        sweep.prepare({site.api for site in sites})
        with log.open("a" if resuming else "w", encoding="utf-8") as file:
            for site in (site for site in sites if site.id not in done):
                entries.append(entry := sweep.attempt(site))
                print(json.dumps(entry), file=file, flush=True)
                print(f"{entry['status']:12}{site.id[:120]}  {entry.get('case', '')}", flush=True)
    counts = Counter(entry["status"] for entry in entries)
    print(", ".join(f"{count} {status}" for status, count in sorted(counts.items())), f"({log})")
    return 0


if __name__ == "__main__":
    sys.exit(run_command("ci/sweep", lambda: main(sys.argv[1:])))
