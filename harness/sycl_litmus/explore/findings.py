"""Writes what a search found: a program for each finding, `explore.json`, and a summary."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus.explore import cpp
from sycl_litmus.explore.basics import BASICS, Statement
from sycl_litmus.explore.features import Feature, in_order
from sycl_litmus.explore.finding_files import RECORD, digest_of, replace_findings
from sycl_litmus.explore.search import Finding, Tally
from sycl_litmus.repro import Writer
from sycl_litmus.results.model import Implementation
from sycl_litmus.results.symptoms import verdict_for
from sycl_litmus.system.files import replace_result


@dataclass(frozen=True)
class Report:
    writer: Writer
    implementation: Implementation
    seed: int
    left_out: frozenset[Feature]
    tally: Tally
    out: Path

    def write(self) -> list[Path]:
        """Returns the file of each finding."""
        programs = [(finding.rule, self._program(finding)) for finding in self.tally.findings]
        paths = replace_findings(self.out, programs)
        replace_result(self.out / RECORD, json.dumps(self._record(paths), indent=1) + "\n")
        return paths

    def summary(self, paths: Sequence[Path]) -> Iterator[str]:
        tally = self.tally
        for path, finding in zip(paths, tally.findings, strict=True):
            violation = finding.violation
            yield f"{'KNOWN' if finding.known else 'FOUND'} {finding.rule}"
            yield f"  {self._statement(finding.rule).text}"
            yield f"  allowed   {violation.allowed}"
            yield f"  seen      {violation.seen}"
            yield f"  id        {violation.id} ({verdict_for(violation.symptom)})"
            yield f"  program   {path} (operations: {violation.length})\n"
        rate = tally.programs / max(tally.seconds, 1e-3)
        name = f"{self.implementation.name} {self.implementation.version}".strip()
        yield f"{tally.programs} programs on {name} in {tally.seconds:.1f} s, {rate:.0f} a second"
        yield f"  seed       {self.seed}"
        operations = f"{tally.operations.total()} operations of {len(tally.operations)} kinds"
        yield f"  reached    {operations}, {len(tally.rules.keys() - BASICS.keys())} rules"
        if self.left_out:
            yield f"  left out   {_listed(self.left_out)}"
        if tally.unconfirmed:
            yield f"  dismissed  {tally.unconfirmed} suspicions that a fresh process did not repeat"
        known = sum(finding.known for finding in tally.findings)
        yield f"  findings   {len(tally.findings) - known} new, {known} known"
        yield f"  details    {self.out / RECORD}"

    def _statement(self, rule: str) -> Statement:
        if rule in BASICS:
            return BASICS[rule]
        metadata = self.writer.catalogue.rules[rule].metadata
        return Statement(metadata.statement, metadata.anchors)

    def _program(self, finding: Finding) -> str:
        violation, statement = finding.violation, self._statement(finding.rule)
        facts = {
            "Rule": statement.text,
            "Expected": violation.allowed,
            "Observed": violation.seen,
            "Rests on": ", ".join(violation.rules[1:]),
        }
        statements = self.writer.statements(cpp.body(violation))
        return self.writer.program(statements, violation.id, statement.anchors, facts)

    def _record(self, paths: Sequence[Path]) -> dict[str, object]:
        tally = self.tally
        return {
            "format": 1,
            "implementation": self.implementation.model_dump(exclude_defaults=True),
            "seed": self.seed,
            **({} if tally.is_finished else {"interrupted": True}),
            "programs": tally.programs,
            "seconds": round(tally.seconds, 3),
            "unconfirmed": tally.unconfirmed,
            "left_out": in_order(self.left_out),
            "operations": dict(sorted(tally.operations.items())),
            "rules": dict(sorted(tally.rules.items())),
            "findings": [
                {
                    "id": finding.violation.id,
                    "rule": finding.rule,
                    "rests_on": finding.violation.rules[1:],
                    "known": finding.known,
                    "verdict": verdict_for(finding.violation.symptom),
                    "allowed": finding.violation.allowed,
                    "seen": finding.violation.seen,
                    "needs": in_order(finding.violation.features),
                    "operations": finding.violation.length,
                    "found_after": round(finding.found_after, 1),
                    "program": path.relative_to(self.out).as_posix(),
                    "sha256": digest_of(path.read_bytes()),
                }
                for path, finding in zip(paths, tally.findings, strict=True)
            ],
        }


def _listed(features: frozenset[Feature]) -> str:
    return ", ".join(feature.replace("_", " ") for feature in in_order(features))
