"""Puts the shards of a run back together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

from sycl_litmus.results.model import CaseResult, Results, Shard
from sycl_litmus.results.verdicts import Verdict
from sycl_litmus_common.errors import UsageError


@dataclass(frozen=True)
class Source:
    """Results, and the file that they came from; the first one, if they were merged."""

    path: Path
    results: Results

    @property
    def shard(self) -> Shard:
        return self.results.run.shard or Shard(index=1, count=1)


def whole_runs(sources: Sequence[Source]) -> list[Source]:
    """In the order given, with each run's shards merged into one."""
    runs: list[list[Source]] = []
    for source in sources:
        for run in runs if source.shard.count > 1 else ():
            if not any(_mismatch(other, source) for other in run):
                run.append(source)
                break
        else:
            runs.append([source])
    _refuse_incomplete(runs)
    return [Source(run[0].path, _merged(run)) if run[1:] else run[0] for run in runs]


def _mismatch(one: Source, other: Source) -> str:
    """Why these are not shards of one run; empty if they are."""
    ours, theirs = _identity(one), _identity(other)
    for name in ours:
        if name in theirs and ours[name] != theirs[name]:
            return (
                f"{one.path} and {other.path} are not shards of one run: "
                f"the {name} is {ours[name]!r} in one and {theirs[name]!r} in the other"
            )
    return ""


def _identity(source: Source) -> dict[str, object]:
    results = source.results
    # A shard with no OpenCL case knows nothing of the driver, and likewise for SYCL.
    known = {f"implementation's {key}": value for key, value in results.implementation if value}
    return known | {
        "number of shards": source.shard.count,
        "suite's version": results.suite.version,
        "suite's digest": results.suite.digest,
        "selection": sorted(set(results.run.selection)),
        "number of excluded cases": len(results.excluded),
        "personality": results.run.personality,
        "number of repeats": results.run.repeat,
    }


def _refuse_incomplete(runs: Sequence[Sequence[Source]]) -> None:
    for run in runs:
        first: dict[int, Source] = {}
        for source in run:
            if (earlier := first.setdefault(source.shard.index, source)) is not source:
                name = f"shard {source.shard.index} of {source.shard.count}"
                raise UsageError(f"{name} is repeated: {earlier.path} and {source.path}")
    match [run for run in runs if len(run) < run[0].shard.count]:
        case [run]:
            count, given = run[0].shard.count, {source.shard.index for source in run}
            missing = (str(index) for index in range(1, count + 1) if index not in given)
            names = ", ".join(islice(missing, 20))
            raise UsageError(f"the run of {run[0].path} is missing shard {names} of {count}")
        case [run, other, *_]:
            raise UsageError(next(filter(None, (_mismatch(each, other[0]) for each in run))))


def _merged(run: Sequence[Source]) -> Results:
    ordered = sorted(run, key=lambda source: source.shard.index)
    shards = [source.results for source in ordered]
    first, cases = shards[0], _merged_cases(ordered)
    interrupted = any(shard.run.interrupted for shard in shards)
    whole = {
        "shard": None,
        "started": min(shard.run.started for shard in shards),
        "seconds": max(shard.run.seconds for shard in shards),
        "interrupted": interrupted,
        "partial": interrupted or len(cases) < sum(rule.cases for rule in first.rules),
    }
    known = {key: value for shard in shards for key, value in shard.implementation if value}
    # Where shards disagree on a probe, the failure is what explains their blocked cases.
    notes = (note for shard in shards for note in shard.probes)
    probes = {note.id: note for note in sorted(notes, key=lambda n: n.verdict != Verdict.PASS)}
    unattributed = (note for shard in shards for note in shard.unattributed)
    # Every shard runs the probes, and so meets their incidents.
    incidents = {(i.id, i.among, i.symptom): i for shard in shards for i in shard.incidents}
    return first.model_copy(
        update={
            "implementation": first.implementation.model_copy(update=known),
            "run": first.run.model_copy(update=whole),
            "cases": cases,
            "probes": tuple(probes[name] for name in sorted(probes)),
            "unattributed": tuple(sorted(unattributed, key=lambda note: note.id)),
            "incidents": tuple(incidents[key] for key in sorted(incidents)),
        }
    )


def _merged_cases(shards: Sequence[Source]) -> tuple[CaseResult, ...]:
    owners: dict[str, Source] = {}
    for shard in shards:
        for case in shard.results.cases:
            if (owner := owners.setdefault(case.id, shard)) is not shard:
                raise UsageError(f"{owner.path} and {shard.path} both hold the case {case.id!r}")
    # Cases are dealt to the shards in turn, so this restores their order.
    rounds = zip_longest(*(shard.results.cases for shard in shards))
    return tuple(filter(None, chain.from_iterable(rounds)))
