"""Brings an expectations file in line with a run, as far as that run can speak."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from sycl_litmus.judging import versions
from sycl_litmus.judging.describing import described
from sycl_litmus.judging.editing import Draft
from sycl_litmus.judging.expectations import Entry, Expectation, load_expectations
from sycl_litmus.judging.judge import judge, judge_incidents, right_verdict
from sycl_litmus.judging.known import Known
from sycl_litmus.planning.selection import matches
from sycl_litmus.results.model import UNREVIEWED, CaseResult, Implementation, Incident
from sycl_litmus.results.outcome import Outcome
from sycl_litmus.results.symptoms import pattern_for, verdict_for
from sycl_litmus.results.verdicts import RIGHT, UNTESTED, Verdict
from sycl_litmus.system.files import locked
from sycl_litmus_common.errors import SourceError
from sycl_litmus_gen.ids import qualified
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue

_EXCEPTION = "An exception to an entry above."


@dataclass(frozen=True)
class Evidence:
    """What one run showed."""

    catalogue: Catalogue
    implementation: Implementation
    outcomes: Mapping[str, Outcome]
    incidents: Sequence[Incident] = ()
    needs: Mapping[str, Outcome] = field(default_factory=dict)  # Probes among them.


def update_expectations(path: Path, evidence: Evidence) -> list[str]:
    """Returns a line for each change."""
    with locked(path.resolve().parent):
        update = _Update(Draft(path), evidence)
        update.upgrade()
        update.remove_outdated()
        update.add_verdicts()
        update.add_unmet_needs()
        update.add_incidents()
        update.draft.save()
    return update.changes


class _Update:
    def __init__(self, draft: Draft, evidence: Evidence) -> None:
        self.draft = draft
        self.changes: list[str] = []
        self._evidence = evidence
        self._catalogue = evidence.catalogue
        self._ran = {
            self._catalogue.case(name): outcome
            for name, outcome in sorted(evidence.outcomes.items())
            if not outcome.disturbed
        }
        self._reload()
        # Where a file tells implementations apart, a run speaks only for its own.
        used = {key for e in self._expectations for scope in e.scopes for key in scope.conditions}
        tested = evidence.implementation
        version = versions.exactly(tested.version)
        ours = {"version": version, "backend": tested.backend, "device": tested.device}
        self._scope = {key: value for key, value in ours.items() if key in used}

    def upgrade(self) -> None:
        ours = [each.entry for each in self._expectations if each.path == self.draft.path]
        if self.draft.upgrade(ours):
            self.changes.append("upgraded to format 2, whose selectors name their axes")
            self._reload()

    def remove_outdated(self) -> None:
        while found := next(self._outdated(), None):
            expectation, key, globs = found
            entry = expectation.entry
            self.draft.remove(expectation.index, key, globs)
            is_whole = len(globs) == len(getattr(entry, key))
            change = (
                "removed the entry for" if is_whole else "changed an entry, which no longer has"
            )
            self.changes.append(f"{change} {_naming(key, globs)}: {entry.reason}")
            self._reload()

    def add_verdicts(self) -> None:
        """One entry for the cases of a rule that went wrong alike."""
        alike = defaultdict(list)
        surprises = self._surprises()
        for case, result in surprises.items():
            if not self._ran[case].lacks and not self._is_a_race(case, result):
                alike[case.rule_id, *_to_list(result, self._known.governing(case))].append(case)
        # A later entry will speak for these, whatever one of those here says.
        lacking = {case for case in surprises if self._ran[case].lacks}
        for (rule, verdicts, patterns), cases in alike.items():
            keys = {"verdicts": list(map(str, verdicts))}
            if patterns and Verdict.FAIL in verdicts:  # The other verdicts have one kind each.
                keys["symptoms"] = list(patterns)
            first = surprises[min(cases, key=lambda case: case.id.count("="))]
            reason = _EXCEPTION if first.verdict in RIGHT else f"{UNREVIEWED}: {first.message}"
            self._add(self._selectors(rule, cases, lacking), keys, reason)
        self._reload()

    def add_unmet_needs(self) -> None:
        """One entry for all that one rule or one probe keeps from running."""
        causes: dict[tuple[Verdict, str], dict[str, Outcome]] = defaultdict(dict)
        for case in self._surprises():
            if (outcome := self._ran[case]).lacks:
                owner = (outcome.blocked_by or outcome.lacks).partition("/")[0]
                causes[outcome.verdict, owner].setdefault(outcome.lacks, outcome)
        for (verdict, _), needs in causes.items():
            tried = (self._evidence.needs.get(name) for name in needs)
            is_a_race = any(each and each.verdict is Verdict.FLAKY for each in tried)
            verdicts = [verdict, Verdict.PASS] if is_a_race else [verdict]
            keys = {"needs": sorted(map(_as_a_need, needs)), "verdicts": list(map(str, verdicts))}
            self._add(["*"], keys, f"{UNREVIEWED}: {next(iter(needs.values())).message}")
        self._reload()

    def add_incidents(self) -> None:
        """A race that one case has shown, its siblings may show next, so it is the rule's."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for case in self._ran:
            if (result := self._judged(case, self._known)).unexpected:
                for symptom in result.symptoms:
                    found[case.rule_id].setdefault(pattern_for(symptom), result.message)
        for incident in judge_incidents(self._evidence.incidents, self._catalogue, self._known):
            if not incident.expected:
                glob = incident.id.partition("/")[0] or "*"
                found[glob].setdefault(pattern_for(incident.symptom), incident.symptom)
        for glob, messages in found.items():
            reason = f"{UNREVIEWED}: {next(iter(messages.values()))}"
            self._add([glob], {"incidents": sorted(messages)}, reason)
        self._reload()

    def _reload(self) -> None:
        """Also sees to it that nothing is written which would not open."""
        self._expectations = load_expectations(self.draft.path, self._catalogue, self.draft.text)
        self._known = Known(self._expectations, self._evidence.implementation)

    def _judged(self, case: Case, known: Known) -> CaseResult:
        return judge(case, self._catalogue.rule_of(case).metadata.strength, self._ran[case], known)

    def _is_a_race(self, case: Case, result: CaseResult) -> bool:
        """In a case that is otherwise expected to be right."""
        governing = self._known.governing(case)
        may_be_right = not governing or right_verdict(result.strength) in governing.entry.verdicts
        return result.verdict is Verdict.FLAKY and may_be_right

    def _surprises(self) -> dict[Case, CaseResult]:
        judged = {case: self._judged(case, self._known) for case in self._ran}
        return {case: result for case, result in judged.items() if result.unexpected}

    def _selectors(self, rule: str, cases: Sequence[Case], free: Set[Case]) -> list[str]:
        """They may match `free`, but no other case. Ids, unless a description is shorter."""
        known = (*self._catalogue.rules[rule].cases, *(c for c in self._ran if c.rule_id == rule))
        sound = [case for case in known if case not in cases and case not in free]
        selectors = described(self._catalogue, rule, cases, sound)
        is_exact = not any(matches(case, selectors) for case in sound)
        is_shorter = not sound or len(selectors) < len(cases)
        return selectors if is_exact and is_shorter else [case.id for case in cases]

    def _outdated(self) -> Iterator[tuple[Expectation, str, list[str]]]:
        for expectation in reversed(self._expectations):
            entry = expectation.entry
            scopes = [scope.conditions for scope in expectation.scopes]
            is_ours = expectation.path == self.draft.path and all(s == self._scope for s in scopes)
            if not is_ours or _can_go_either_way(entry):  # A race can miss any one run.
                continue
            is_about_needs = UNTESTED.issuperset(entry.verdicts)
            if globs := [glob for glob in entry.needs if is_about_needs and self._is_met(glob)]:
                yield expectation, "needs", globs
            if globs := [glob for glob in entry.cases if self._is_outdated(expectation, glob)]:
                yield expectation, "cases", globs

    def _is_met(self, glob: str) -> bool:
        """Whether every need that it names was tried, and holds."""
        tried = self._evidence.needs
        named = [need for need in self._all_needs if matches(need, [qualified(glob)])]
        return bool(named) and all(n.id in tried and tried[n.id].verdict in RIGHT for n in named)

    @cached_property
    def _all_needs(self) -> set[Case]:
        return {need for case in self._catalogue.cases for need in case.prerequisites}

    def _is_outdated(self, expectation: Expectation, glob: str) -> bool:
        narrowed = Entry.model_validate(expectation.entry.model_dump() | {"cases": glob})
        covered = list(filter(narrowed.covers, {*self._catalogue.cases, *self._ran}))
        if not covered or not all(case in self._ran for case in covered):
            return False
        entry = expectation.entry
        if entry.reason == _EXCEPTION and self._is_needless(expectation, covered):
            return True
        results = [self._judged(case, self._known) for case in covered]
        is_wrong = any(r.unexpected and r.expectation == expectation.place for r in results)
        if is_wrong and entry.reason.startswith((UNREVIEWED, _EXCEPTION)):
            return True  # Nobody's work goes with it.
        is_fixed = all(result.verdict in RIGHT for result in results)
        return is_fixed and not RIGHT.intersection(entry.verdicts)

    def _is_needless(self, expectation: Expectation, cases: Iterable[Case]) -> bool:
        others = [each for each in self._expectations if each is not expectation]
        without = Known(others, self._evidence.implementation)
        return not any(self._judged(case, without).unexpected for case in cases)

    def _add(self, cases: Sequence[str], keys: Mapping[str, Any], reason: str) -> None:
        for key in (key for key, value in self._scope.items() if not value):
            problem = f"its entries name a {key}, and this implementation has none to record"
            raise SourceError(self.draft.path, None, problem)
        self.draft.add({"cases": cases, **keys, **self._scope, "reason": reason})
        named = _naming("needs", keys["needs"]) if "needs" in keys else _naming("cases", cases)
        self.changes.append(f"added an entry for {named}: {reason}")


def _naming(key: str, globs: Sequence[str]) -> str:
    more = f" and {len(globs) - 1} more" if globs[1:] else ""
    return f"{'what needs ' if key == 'needs' else ''}{globs[0]}{more}"


def _as_a_need(name: str) -> str:
    """Without a slash, a selector would take in every variant of a probe."""
    return (name if "/" in name else f"{name}/plain").removeprefix(PROBE_PREFIX)


def _can_go_either_way(entry: Entry) -> bool:
    is_mixed = bool(RIGHT.intersection(entry.verdicts)) and not RIGHT.issuperset(entry.verdicts)
    return is_mixed or entry.allows_a_race


def _to_list(
    result: CaseResult, earlier: Expectation | None
) -> tuple[tuple[Verdict, ...], tuple[str, ...]]:
    """The verdicts and the symptoms of a new entry."""
    verdicts, patterns = [result.verdict], set(map(pattern_for, result.symptoms))
    if result.verdict is Verdict.FLAKY:
        ways = filter(None, map(verdict_for, result.symptoms))
        verdicts += [*sorted(ways), right_verdict(result.strength)]
    if earlier and _can_go_either_way(earlier.entry):  # The race may well be there still.
        verdicts[:0] = earlier.entry.verdicts
        patterns = patterns.union(earlier.entry.symptoms) if earlier.entry.symptoms else set()
    return tuple(dict.fromkeys(verdicts)), tuple(sorted(patterns))
