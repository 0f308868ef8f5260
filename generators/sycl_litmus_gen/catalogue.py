"""Loads every template under a suite's root, without rendering any."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sycl_litmus_common.documents import read_text
from sycl_litmus_gen.cases import CaseTable
from sycl_litmus_gen.metadata import FamilyMetadata, ProbeMetadata, RuleMetadata
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue, Family, Rule, Scene, Template
from sycl_litmus_gen.scenes import Row, default_rows, scenes_of
from sycl_litmus_gen.sources import Toml, sections_of, toml_file
from sycl_litmus_gen.vocabulary import Vocabulary, load_vocabulary

TEMPLATE_PATTERN = "*.cpp.j2"
RELEASED_IDS = Path("tests/conformance/released-ids.txt")


@dataclass(frozen=True)
class _Loaded:
    template: Template
    header: Toml
    scenes: dict[str, Scene]
    rule: Rule | None = None  # Without its cases.


def load_catalogue(root: Path) -> Catalogue:
    vocabulary = load_vocabulary(root)
    loaded: dict[str, _Loaded] = {}
    for each in (*_load_probes(root, vocabulary), *_load_rules(root, vocabulary)):
        if (first := loaded.setdefault(each.template.id, each)) is not each:
            problem = f"this id is already used by {first.template.name}"
            raise each.header.error(problem, "rule" if each.rule else "probe")
    table = CaseTable({name: each.scenes for name, each in loaded.items()})
    released = _released_rows(root, table)
    scenes = [scene for each in loaded.values() for scene in each.scenes.values()]
    for scene in scenes:
        for row in default_rows(scene, released[scene]):
            table.of(scene, row)
    # What another case needs is in the table too, so a fault is never only `blocked`.
    cases = _by_template(table.made.values(), scenes)
    return Catalogue(
        root,
        vocabulary,
        {name: replace(each.rule, cases=cases[name]) for name, each in loaded.items() if each.rule},
        {case.id: case for name, each in loaded.items() if not each.rule for case in cases[name]},
        table.named,
    )


def _load_probes(root: Path, vocabulary: Vocabulary) -> Iterator[_Loaded]:
    for path in sorted((root / "tests/support/probes").glob(TEMPLATE_PATTERN)):
        sections = sections_of(path)
        found = sections[0].header.parsed(ProbeMetadata)
        name = PROBE_PREFIX + found.probe
        template = Template(
            name,
            root,
            path,
            found.statement,
            found.api,
            macro=found.macro,
            is_only_compiled=found.declaration,
            used_as=found.used_as,
            suspects=found.suspects,
        )
        yield _Loaded(
            template, sections[0].header, scenes_of(template, found, sections, vocabulary)
        )


def _load_rules(root: Path, vocabulary: Vocabulary) -> Iterator[_Loaded]:
    folders = {path.parent for path in (root / "tests/conformance").glob(f"*/{TEMPLATE_PATTERN}")}
    families = {f: toml_file(f / "family.toml").parsed(FamilyMetadata) for f in sorted(folders)}
    for folder, family in sorted(families.items(), key=lambda each: each[1].order):
        rules = (_load_rule(root, p, family, vocabulary) for p in folder.glob(TEMPLATE_PATTERN))
        yield from sorted(rules, key=lambda each: (each.template.id, each.template.name))


def _load_rule(root: Path, path: Path, shared: FamilyMetadata, vocabulary: Vocabulary) -> _Loaded:
    sections = sections_of(path)
    header = sections[0].header
    found = header.parsed(RuleMetadata)
    for section in sections:
        if bool(section.body) == bool(found.untestable):
            problem = "a rule has either a body or an 'untestable' reason"
            raise section.header.error(problem, "untestable")
    template = Template(found.rule, root, path, found.statement, shared.api, shared.needs)
    scenes = {} if found.untestable else scenes_of(template, found, sections, vocabulary)
    family = Family(path.parent.name, shared.title, shared.api)
    return _Loaded(template, header, scenes, Rule(found, family, template, ()))


def _released_rows(root: Path, table: CaseTable) -> dict[Scene, list[Row]]:
    rows = defaultdict(list)
    for name in read_text(root / RELEASED_IDS).split() if (root / RELEASED_IDS).exists() else ():
        with suppress(ValueError):  # A test says which ids are gone.
            scene, row = table.locate(name)
            rows[scene].append(row)
    return rows


def _by_template(cases: Iterable[Case], scenes: Iterable[Scene]) -> dict[str, tuple[Case, ...]]:
    """Scene by scene, the plainest first."""
    of_scene = defaultdict(list)
    for case in cases:
        of_scene[case.scene].append(case)
    found: dict[str, tuple[Case, ...]] = defaultdict(tuple)
    for scene in scenes:
        found[scene.template.id] += tuple(sorted(of_scene[scene], key=_plainness))
    return found


def _plainness(case: Case) -> tuple[int, str]:
    return case.id.count("="), case.id
