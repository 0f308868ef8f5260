"""What the page and the summary both say about a run and its rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sycl_litmus.results.faults import faults
from sycl_litmus.results.model import CaseResult, Incident, Results
from sycl_litmus.results.scoring import RuleResult, Score, Standing, rule_results, score
from sycl_litmus.results.symptoms import without_numbers
from sycl_litmus.results.verdicts import BREAKS, Verdict
from sycl_litmus_gen.model import PROBE_PREFIX

DISCLAIMER = (
    "sycl-litmus is an independent suite. It is not the Khronos Conformance Test Suite, "
    "and its results confer no official conformance."
)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def some_of(names: Sequence[str], most: int = 4) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def title(results: Results) -> str:
    return f"{results.implementation.name} {results.implementation.version}".strip()


def headline(results: Results) -> str:
    total, found = score(rule_results(results)), faults(results)
    if found:
        broken = counted(total[Standing.BROKEN], "rule")
        return f"{counted(len(found), 'fault')} found, {broken} broken"
    return "No break found" if total.total() > total[Standing.UNTESTED] else "No rule was tested"


def standings(total: Score) -> list[Standing]:
    """The columns of a score."""
    return [each for each in Standing if total[each] or each is not Standing.EARLIER_REVISION]


def surprises(results: Results) -> str:
    """Such as "2 unexpected verdicts and 1 unexpected incident"; empty if there are none."""
    counts = {
        "unexpected verdict": len(results.unexpected_cases),
        "unexpected incident": len(results.unexpected_incidents),
    }
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def expectation(case: CaseResult) -> str:
    """What was expected in place of an unexpected verdict."""
    return " or ".join(case.listed_symptoms) or case.expected


def incident_groups(results: Results) -> list[list[Incident]]:
    """Those that tell the same story, the unexpected first."""
    groups = defaultdict(list)
    for each in sorted(results.incidents, key=lambda incident: incident.expected):
        groups[each.expectation, without_numbers(each.symptom), each.alone].append(each)
    return list(groups.values())


def whereabouts(incidents: Sequence[Incident]) -> str:
    first, others = incidents[0], len(incidents) - 1
    if not first.id:
        place = (
            f"a process that ran {counted(len(first.among), 'case')}, {first.among[0]} among them"
        )
        return place + (f", and {others} more" if others else "") + "; no case alone repeated it"
    place = first.id + (f" and {others} more" if others else "")
    if first.id.startswith(PROBE_PREFIX) and first.alone:
        return f"{place}, a probe, so any case may show it"
    return f"{place}, {'also when run alone' if first.alone else 'in a batch and never alone'}"


def shortfall(total: Score) -> str:
    """Such as "1 partly tested, 2 broken"."""
    others = (each for each in Standing if total[each] and each is not Standing.HOLDS)
    return ", ".join(f"{total[each]} {each}" for each in others)


def partial_notice(results: Results) -> str:
    """Empty for a whole run."""
    run = results.run
    causes = ["it was interrupted"] if run.interrupted else []
    if run.shard and run.shard.count > 1:
        causes.append(f"it is shard {run.shard.index} of {run.shard.count}")
    if run.selection:
        causes.append(f"it selected only {some_of(run.selection)}")
    if results.excluded:
        causes.append(f"it excluded {some_of(results.excluded)}")
    in_suite = sum(rule.variants for rule in rule_results(results))
    if len(results.cases) < in_suite:
        causes.append(f"{len(results.cases)} of {in_suite} cases have a verdict")
    elif not (run.partial or run.interrupted):
        return ""
    return f"Partial run: {'; '.join(causes) or 'some cases have no verdict'}."


def comparison_notices(runs: Mapping[str, Results]) -> list[str]:
    notices = [f"{name}: {text}" for name, run in runs.items() if (text := partial_notice(run))]
    notices += [
        f"{name}: {counted(len(run.incidents), 'incident')} outside the verdicts, "
        f"{len(run.unexpected_incidents)} of them unexpected. Its own report has them."
        for name, run in runs.items()
        if run.incidents
    ]
    if len({run.suite.digest for run in runs.values()} - {""}) > 1:
        notices.append("The runs used different versions of the suite, so cases may differ.")
    return notices


def facts(results: Results) -> dict[str, str]:
    """What was tested, and with what. A value is empty where the results do not have it."""
    tested, suite, run = results.implementation, results.suite, results.run
    revisions = (f"{name} {revision}" for name, revision in suite.specifications.items())
    return {
        "Implementation": title(results),
        "Personality": run.personality,
        "SYCL platform": tested.backend,
        "Device": tested.device,
        "Optimisation": tested.optimisation,
        "Gate": run.gate,
        "OpenCL platform": tested.opencl_platform,
        "OpenCL device": tested.opencl_device,
        "OpenCL driver": tested.opencl_driver,
        "Suite": suite.version + (f" ({suite.digest[:12]})" if suite.digest else ""),
        "Specifications": ", ".join(revisions),
        "Started": run.started,
        "Duration": f"{run.seconds:.0f} s" if run.seconds >= 1 else "",
        "Repeats": str(run.repeat) if run.repeat > 1 else "",
    }


def facts_side_by_side(runs: Iterable[Results]) -> dict[str, list[str]]:
    columns = [facts(run) for run in runs]
    rows = {name: [column[name] for column in columns] for name in columns[0]}
    return {name: values for name, values in rows.items() if any(values)}


def subject(results: Results, rules: list[RuleResult]) -> str:
    """Names the driver where these rules judge it, and not the SYCL implementation."""
    if all(each.rule.api == "opencl" for each in rules):
        platform = results.implementation.opencl_platform
        return "Tests the OpenCL driver" + (f": {platform}" if platform else "")
    return ""


def status(rule: RuleResult) -> str:
    if not rule.cases:
        return "no case" if rule.rule.untestable else "not run"
    if not rule.standing and rule.breaks:  # No choice that a "may" rule leaves is to crash.
        return rule.breaks[0].verdict
    if not rule.applicable:
        return "not applicable"
    return rule.standing or ("observed" if rule.choices else "not observed")


def tally(rule: RuleResult) -> str:
    """Such as "12 pass, 2 unsupported"."""
    counts = Counter(str(case.verdict) for case in rule.cases)
    counts["not run"] = rule.variants - len(rule.cases)
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common() if count)


def outcome(case: CaseResult) -> str:
    if case.verdict == Verdict.OBSERVED:
        return case.message
    return f"{case.verdict} ({case.symptoms[0]})" if case.symptoms else case.verdict


def variant(case: CaseResult) -> str:
    return case.id.partition("/")[2] or case.id


def shared_traits(some: Sequence[CaseResult], rule: RuleResult) -> list[str]:
    """The axis values that these variants all have and others lack: a hint at the cause."""

    def shared(cases: Sequence[CaseResult]) -> set[str]:
        return set.intersection(*(set(re.split("[/,]", case.id)) for case in cases))

    if len(some) < 3:  # One or two variants share values by chance.
        return []
    return sorted(shared(some) - shared(rule.cases))


def other_surprises(rules: Iterable[RuleResult]) -> list[list[CaseResult]]:
    """Unexpected verdicts that are no break, such as that of a known fault which is fixed."""
    groups = defaultdict(list)
    for case in (case for rule in rules for case in rule.unexpected if case.verdict not in BREAKS):
        groups[case.verdict, case.expectation or case.blocked_by or case.message].append(case)
    return list(groups.values())


def alike(cases: Iterable[CaseResult]) -> list[list[CaseResult]]:
    """Groups the cases that tell the same story, so that it is told once."""
    groups = defaultdict(list)
    for case in cases:
        checks = tuple((f.expected, f.observed, f.context, f.location) for f in case.failures)
        groups[case.verdict, case.expected, case.reason, case.message, checks].append(case)
    return list(groups.values())
