"""What results record of the suite that gave them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import TypeAdapter

from sycl_litmus.results.model import RuleRecord
from sycl_litmus_common.documents import read_text
from sycl_litmus_gen.metadata import Api
from sycl_litmus_gen.model import Catalogue

SPECIFICATIONS = {"SYCL-Docs": "4d100820", "OpenCL-Docs": "1fb076bc"}
# By rule. ci/update-docs writes it from the mutants, which a run has no other use for.
MISTAKES_FILE = Path("tests/mutants/mistakes.json")


def rule_records(catalogue: Catalogue, apis: Sequence[Api]) -> Iterator[RuleRecord]:
    path = catalogue.root / MISTAKES_FILE
    text = read_text(path) if path.exists() else "{}"
    mistakes = TypeAdapter(dict[str, tuple[str, ...]]).validate_json(text)
    for rule in catalogue.rules.values():
        metadata = rule.metadata
        if rule.family.api in apis:
            yield RuleRecord(
                id=rule.id,
                family=rule.family.title,
                api=rule.family.api,
                strength=metadata.strength,
                statement=metadata.statement,
                reasoning=metadata.reasoning or "",
                safe_way=metadata.safe_way or "",
                anchors=metadata.anchors,
                origin=metadata.origin,
                template=rule.template.name,
                untestable=metadata.untestable or "",
                cases=len(rule.cases),
                mistakes=mistakes.get(rule.id, ()),
            )
