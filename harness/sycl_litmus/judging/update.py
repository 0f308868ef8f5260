"""Brings an expectations file in line with a run, changing as little of it as it can."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from sycl_litmus.judging.expectations import Entry, Expectation, Needs, covering, load_expectations
from sycl_litmus.judging.judge import allowed_verdicts, right_verdict
from sycl_litmus.results.model import CaseResult, Implementation
from sycl_litmus.system.files import locked, write_atomically
from sycl_litmus_common.documents import read_text
from sycl_litmus_common.errors import SourceError

_EMPTIED_ENTRY = re.compile(
    r"(?m)^[ \t]*\[\[expect\]\].*\n(?=(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\[\[|\Z))"
)


def update_expectations(
    path: Path, implementation: Implementation, results: Sequence[CaseResult], suite: Needs
) -> None:
    """`suite` has every case, run or not."""
    with locked(path.parent):
        text = read_text(path) if path.exists() else "format = 1\n"
        before = covering(load_expectations(path, text), implementation, suite)
        ran = {result.id: result for result in results}
        new_text = _revise_entries(path, text, before, ran)
        after = covering(load_expectations(path, new_text), implementation, suite)
        for entry in _missing_entries(before, after, ran, suite):
            new_text += "\n" + tomlkit.dumps({"expect": [entry]})
        load_expectations(path, new_text)  # Never write what would not open.
        if new_text != text or not path.exists():
            write_atomically(path, new_text)


def _is_allowed(result: CaseResult, expectation: Expectation | None) -> bool:
    listed = expectation.entry.verdicts if expectation else [right_verdict(result.strength)]
    return result.verdict in allowed_verdicts(result.strength, listed)


def _revise_entries(
    path: Path, text: str, before: Mapping[str, Expectation], ran: Mapping[str, CaseResult]
) -> str:
    """Changes or removes the outdated entries whose cases have all been run."""
    document: Any = tomlkit.parse(text.rstrip("\n") + "\n")
    if isinstance(document.get("expect"), tomlkit.items.Array):
        raise SourceError(path, None, "write the entries as [[expect]] tables to have them updated")
    governed = defaultdict(list)
    for case, expectation in before.items():
        governed[expectation].append(case)
    for expectation, cases in governed.items():
        results = [ran[case] for case in cases if case in ran]
        current = all(_is_allowed(result, expectation) for result in results)
        if current or expectation.path != path or len(results) < len(cases):
            continue
        table = document["expect"][expectation.index]
        verdicts = {result.verdict for result in results}
        fixed = all(_is_allowed(result, None) for result in results)
        if len(verdicts) == 1 and not fixed:
            table["verdicts"] = [str(verdicts.pop())]
        elif fixed or len({result.rule for result in results}) == 1:
            for key in list(table):  # The comments around it stay.
                del table[key]
    return _EMPTIED_ENTRY.sub("", tomlkit.dumps(document)).rstrip("\n") + "\n"


def _missing_entries(
    before: Mapping[str, Expectation],
    after: Mapping[str, Expectation],
    ran: Mapping[str, CaseResult],
    suite: Needs,
) -> Iterator[dict[str, Any]]:
    rules = defaultdict(list)
    for case in suite:
        rules[case.partition("/")[0]].append(case)
    for rule, cases in rules.items():
        results = [ran[case] for case in cases if case in ran]
        outdated = [result for result in results if not _is_allowed(result, after.get(result.id))]
        agree = len(results) == len(cases) and len({result.verdict for result in results}) == 1
        if outdated and agree:
            earlier = next((before[case] for case in cases if case in before), None)
            yield _entry(rule, outdated[0], earlier)
        else:
            yield from (_entry(result.id, result, before.get(result.id)) for result in outdated)


def _entry(glob: str, result: CaseResult, earlier: Expectation | None) -> dict[str, Any]:
    entry: dict[str, Any] = {"cases": glob, "verdicts": [str(result.verdict)]}
    if earlier:
        kept = set(Entry.model_fields) - {*entry, "needs"}
        entry |= earlier.entry.model_dump(include=kept, exclude_defaults=True)
    if _is_allowed(result, None):
        entry["reason"] = "An exception to an entry above."
    entry.setdefault("reason", f"Not yet reviewed: {result.message}")
    return entry
