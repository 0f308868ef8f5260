"""What a run says in the terminal when it ends."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from sycl_litmus.planning.options import Options
from sycl_litmus.reports import advice, wording
from sycl_litmus.results.faults import Fault, faults
from sycl_litmus.results.model import CaseResult, Results
from sycl_litmus.results.scoring import RuleResult, by_family, rule_results, score
from sycl_litmus.results.status import nothing_was_tested
from sycl_litmus.results.verdicts import BREAKS, UNTESTED

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_MOST_CAUSES = 12


def explanation(case: CaseResult, statement: str, results: Results, blocks: str = "") -> list[str]:
    """Why a case got its verdict, and what to do about it."""
    rows = [("observed", case.message)]
    if case.failures:
        failure = case.failures[0]
        rows = [("expected", failure.expected), ("observed", failure.observed)]
        rows += [("where", failure.context), ("rule", failure.location)]
    rows.append(("blocks", blocks))
    if case.unexpected and case.expectation:
        rows.append(("change", f"{case.expectation}, which expects {wording.expectation(case)}"))
    elif case.expectation:
        rows.append(("known", case.expectation))
    lines = [f"  {label:10}{_one_line(text)}" for label, text in rows if text]
    if case.verdict in BREAKS:  # Never shortened, since it is to be pasted.
        lines.append(f"  {'next':10}{advice.command(results, 'repro', case.id)}")
    return [f"  {statement}", *lines] if statement else lines


def print_summary(results: Results, options: Options, warnings: Iterable[str]) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    rules = [rule for rule in rule_results(results) if rule.cases]
    # What needs attention comes last, where a log ends.
    blocks = [*(_fault_block(each, results) for each in reversed(faults(results)))]
    blocks += _surprise_blocks(rules, results)
    for block in blocks:
        console.print(block, end="\n\n")
    for term in advice.terms_in(block.plain for block in blocks):
        console.print(term, style="dim")
    for line in _revision_lines(rules):
        console.print(line, style="yellow")
    if results.excluded:
        console.print(f"not run, as excluded: {wording.some_of(results.excluded)}", style="yellow")
    for line in (*_untested_lines(results.cases), *warnings):
        console.print(_one_line(line, 400), style="yellow")
    for note in results.unattributed[:_MOST_CAUSES]:
        console.print(_one_line(f"in a batch but never alone, {note.id}: {note.message}"))
    for line in incident_lines(results):
        console.print(line, style="bold red" if line.startswith("UNEXPECTED") else "")
    implementation = results.implementation
    title = " on ".join(filter(None, (wording.title(results), implementation.device)))
    console.print(_one_line(f"{title}: {wording.headline(results).lower()}"), style="bold")
    console.print(_score_table(rules))
    verdicts = Counter(case.verdict for case in results.cases).most_common()
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts)
    console.print(f"{len(results.cases)} cases in {results.run.seconds:.0f} s: {counts}")
    console.print(_conclusion(results, options))
    if options.out:
        console.print(f"Report: {options.out / 'report.html'}")


def incident_lines(results: Results) -> Iterator[str]:
    for group in reversed(wording.incident_groups(results)[:_MOST_CAUSES]):
        first = group[0]
        yield f"{'' if first.expected else 'UNEXPECTED '}INCIDENT {_one_line(first.symptom)}"
        yield f"  in        {wording.whereabouts(group)}"
        if first.expected:
            yield f"  known     {_one_line(first.expectation)}"


def _fault_block(fault: Fault, results: Results) -> Text:
    case = fault.example
    label = f"{'UNEXPECTED ' if case.unexpected else ''}{case.verdict.upper()}"
    lines = explanation(case, fault.rules[0].statement, results, advice.blocking(fault))
    return _block(label, fault.cases, lines)


def _surprise_blocks(rules: Sequence[RuleResult], results: Results) -> Iterator[Text]:
    """Where no entry is at odds with them, the lines on untested cases tell of them."""
    for cases in wording.other_surprises(rules):
        if cases[0].expectation:
            lines = explanation(cases[0], "", results)
            yield _block(f"UNEXPECTED {cases[0].verdict.upper()}", cases, lines)


def _block(label: str, cases: Sequence[CaseResult], lines: Sequence[str]) -> Text:
    block = Text.assemble(
        (label, "bold red" if cases[0].unexpected else "yellow"), " ", cases[0].id
    )
    if cases[1:]:
        block.append(f"  (and {wording.counted(len(cases) - 1, 'more case')})", "dim")
    return block.append("\n" + "\n".join(lines))


def _revision_lines(rules: Iterable[RuleResult]) -> Iterator[str]:
    for each in rules:
        if each.rule.strength == "must":
            yield from (_one_line(f"{each.rule.id} {answer}") for answer in each.choices)


def _untested_lines(cases: Sequence[CaseResult]) -> Iterator[str]:
    causes = defaultdict(list)
    for case in cases:
        if case.verdict in UNTESTED:
            causes[not case.unexpected, case.verdict, case.message].append(case.id)
    for (known, verdict, message), ids in sorted(causes.items())[:_MOST_CAUSES]:
        which = ids[0] + (f" and {len(ids) - 1} more" if len(ids) > 1 else "")
        yield f"{verdict if known else 'UNEXPECTED ' + verdict.upper()} {which}: {message}"
    if len(causes) > _MOST_CAUSES:
        yield f"The report has {len(causes) - _MOST_CAUSES} more causes of untested cases."


def _score_table(rules: Sequence[RuleResult]) -> Table:
    table = Table(box=None, header_style="none", padding=(0, 0, 0, 2))
    table.add_column("must rules", no_wrap=True)  # The other headings give way.
    standings = wording.standings(score(rules))
    for heading in standings:
        table.add_column(heading, justify="right")
    families = by_family(rules)
    for title, members in (families | ({"All": list(rules)} if len(families) > 1 else {})).items():
        counts = score(members)
        table.add_row(title, *(str(counts[each]) for each in standings))
    return table


def _conclusion(results: Results, options: Options) -> Text:
    if results.run.interrupted:
        return Text("The run did not finish: these results are partial.", "bold yellow")
    if nothing_was_tested(results.cases):
        return Text("No must rule could be put to the test.", "bold red")
    counts = {
        "verdicts": len(results.unexpected_cases),
        "incidents": len(results.unexpected_incidents),
    }
    if found := [f"Unexpected {what}: {count}." for what, count in counts.items() if count]:
        if not options.update_expected:
            found.append("Add --failed to rerun them, or --update-expected to accept them.")
        return Text(" ".join(found), "bold red")
    updated = " The expectations are up to date." if options.update_expected else ""
    return Text(f"Every verdict is as expected.{updated}", "bold green")


def _one_line(text: str, longest: int = 300) -> str:
    line = _CONTROL_CHARACTERS.sub(" ", text).strip()
    return line if len(line) <= longest else line[:longest] + "..."
