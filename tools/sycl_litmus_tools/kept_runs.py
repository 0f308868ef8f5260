"""The runs on real implementations that the repository keeps, and what each says of a rule."""

from collections import defaultdict
from collections.abc import Mapping

from sycl_litmus.reports.naming import named_runs
from sycl_litmus.reports.text import shortened
from sycl_litmus.results.comparison import Row, matrix
from sycl_litmus.results.file import load_results
from sycl_litmus.results.merging import Source
from sycl_litmus.results.model import Results
from sycl_litmus.results.scoring import RuleResult, Standing
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.model import Catalogue

FOLDER = SUITE / "results"
SUFFIX = ".json.xz"


def kept_runs() -> dict[str, Results]:
    """In the order of their files' names, so releases stand from old to new."""
    return named_runs([Source(p, load_results(p)) for p in sorted(FOLDER.glob(f"*{SUFFIX}"))])


def newest(runs: Mapping[str, Results]) -> dict[str, Results]:
    """One release for each implementation and back end."""
    last = {(r.implementation.name, r.implementation.backend): name for name, r in runs.items()}
    return {name: runs[name] for name in last.values()}


def patterns(runs: Mapping[str, Results], catalogue: Catalogue) -> dict[str, list[Row]]:
    """By family, the rules that are broken somewhere or leave a choice."""
    families = defaultdict(list)
    for family, rows in matrix(list(runs.values())).items():
        for row in rows:
            rule = catalogue.rules[row.rule.id]
            if row.is_broken or (rule.metadata.strength == "may" and rule.cases):
                if not rule.metadata.safe_way:
                    raise UsageError(f"{rule.id} needs a safe_way, for the portability guide")
                families[family].append(row)
    return families


def behaviours(runs: Mapping[str, Results], row: Row) -> dict[str, list[str]]:
    """What was seen under a rule, with the names of the runs that saw it."""
    seen = defaultdict(list)
    for name, cell in zip(runs, row.cells, strict=True):
        if behaviour := _behaviour(cell):
            seen[behaviour].append(name)
    return seen


def _behaviour(rule: RuleResult) -> str:
    if rule.breaks:
        causes = dict.fromkeys(c.explanation or shortened(c.message, 200) for c in rule.breaks)
        return "Broken. " + " ".join(causes)
    if rule.choices:
        return _sentence("; or ".join(shortened(choice, 200) for choice in rule.choices))
    if rule.standing is Standing.PARTLY_TESTED:
        return "No break found in the cases that could be tried."
    return "No break found." if rule.standing is Standing.HOLDS else ""


def _sentence(text: str) -> str:
    """A name from the API keeps its case."""
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.isalpha() else text).removesuffix(".") + "."
