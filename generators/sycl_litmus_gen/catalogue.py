"""Loads every template under a suite's root, without rendering any."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from sycl_litmus_common.documents import Model, line_of, parse_toml, read_text, validate
from sycl_litmus_common.errors import SourceError, unknown
from sycl_litmus_gen.axes import Axis
from sycl_litmus_gen.metadata import (
    AxisFile,
    FamilyMetadata,
    ProbeMetadata,
    RuleMetadata,
    TemplateMetadata,
)
from sycl_litmus_gen.model import (
    DEVICE_PROBES,
    PROBE_PREFIX,
    Case,
    Catalogue,
    Family,
    Rule,
    Template,
)
from sycl_litmus_gen.variants import variants, with_axes

TEMPLATE_PATTERN = "*.cpp.j2"
_API_HEADERS = {"sycl": "litmus/sycl.hpp", "opencl": "litmus/verdict.hpp"}


def load_catalogue(root: Path) -> Catalogue:
    path = Path(__file__).with_name("axes.toml")
    text = read_text(path)
    axes = with_axes({}, _validated(AxisFile, path, text), path, text)
    probes = _load_probes(root, axes)
    rules: dict[str, Rule] = {}
    for rule in _load_rules(root, axes, probes):
        if (first := rules.setdefault(rule.id, rule)) is not rule:
            raise _duplicate(rule.template, "rule", first.template)
    return Catalogue(root, rules, probes)


def _load_probes(root: Path, axes: Mapping[str, Axis]) -> dict[str, Case]:
    probes: dict[str, Case] = {}
    for path in sorted((root / "tests/support/probes").glob(TEMPLATE_PATTERN)):
        metadata, text = _read_template(ProbeMetadata, path)
        name = path.relative_to(root).as_posix()
        template = Template(path, name, text, metadata.statement, metadata.api)
        for case in _expand(PROBE_PREFIX + metadata.probe, template, metadata, axes):
            if case.id in probes:
                raise _duplicate(template, "probe", probes[case.id].template)
            probes[case.id] = replace(case, macros=(metadata.macro,) if metadata.macro else ())
    resolved: dict[str, Case] = {}
    try:
        for name in TopologicalSorter({p.id: p.needs for p in probes.values()}).static_order():
            if name in probes:
                resolved[name] = _with_needs(probes[name], probes | resolved)
    except CycleError as cycle:
        circle = cycle.args[1]
        problem = f"probes need each other: {' -> '.join(circle)}"
        raise _needs_error(probes[circle[0]], problem) from cycle
    return resolved


def _load_rules(root: Path, axes: Mapping[str, Axis], probes: Mapping[str, Case]) -> Iterator[Rule]:
    families = []
    templates = (root / "tests/conformance").glob(f"*/{TEMPLATE_PATTERN}")
    for folder in sorted({template.parent for template in templates}):
        path = folder / "family.toml"
        text = read_text(path)
        shared = _validated(FamilyMetadata, path, text)
        families.append((shared, folder, with_axes(axes, shared, path, text)))
    for shared, folder, family_axes in sorted(families, key=lambda family: family[0].order):
        family = Family(folder.name, shared.title, shared.api)
        rules = (
            _load_rule(root, path, family, shared, family_axes, probes)
            for path in folder.glob(TEMPLATE_PATTERN)
        )
        yield from sorted(rules, key=lambda rule: (rule.id, rule.template.name))


def _load_rule(
    root: Path,
    path: Path,
    family: Family,
    shared: FamilyMetadata,
    axes: Mapping[str, Axis],
    probes: Mapping[str, Case],
) -> Rule:
    metadata, text = _read_template(RuleMetadata, path)
    name = path.relative_to(root).as_posix()
    template = Template(path, name, text, metadata.statement, family.api)
    has_body = bool(text.partition("\n#}")[2].strip())
    if has_body == bool(metadata.untestable):
        problem = "a rule has either a body or an 'untestable' reason"
        raise SourceError(path, line_of(text, "untestable"), problem)
    cases = []
    for case in _expand(metadata.rule, template, metadata, axes) if has_body else ():
        in_family = replace(
            case,
            id=case.id if case.values else f"{case.id}/plain",
            needs=(*(PROBE_PREFIX + need for need in shared.needs), *case.needs),
            include=(case.include[0], *shared.include, *case.include[1:]),
        )
        cases.append(_with_needs(in_family, probes))
    return Rule(metadata, family, template, tuple(cases))


def _read_template(model: type[Model], path: Path) -> tuple[Model, str]:
    text = read_text(path)
    header = re.match(r"\{#(.*?\n)#\}", text, re.DOTALL)
    if not header:
        raise SourceError(path, 1, "a template starts with its metadata, between '{#' and '#}'")
    return _validated(model, path, header[1]), text


def _validated(model: type[Model], path: Path, toml: str) -> Model:
    return validate(model, parse_toml(path, toml), path, toml)


def _expand(
    name: str, template: Template, metadata: TemplateMetadata, axes: Mapping[str, Axis]
) -> Iterator[Case]:
    device = DEVICE_PROBES[template.api]
    for values in variants(template, metadata, axes):
        chosen = values.values()
        needs = [*metadata.needs, *(need for value in chosen for need in value.needs)]
        for axis, value in values.items():
            needs = [need.replace(f"{{{axis}}}", value.name) for need in needs]
        headers = (header for value in chosen for header in value.include)
        configurations = (value.configuration for value in chosen)
        yield Case(
            id="/".join([name, *(value.name for value in chosen)]),
            template=template,
            values=values,
            needs=(*([device] if name != device else []), *(PROBE_PREFIX + n for n in needs)),
            include=(_API_HEADERS[template.api], *metadata.include, *headers),
            macros=(),
            configuration=next(filter(None, configurations), metadata.configuration),
        )


def _with_needs(case: Case, probes: Mapping[str, Case]) -> Case:
    """Adds what the case's probes need, include and depend on."""
    for need in case.needs:
        if need not in probes:
            names = (name.removeprefix(PROBE_PREFIX) for name in probes)
            raise _needs_error(case, unknown("need", need.removeprefix(PROBE_PREFIX), names))
    needs = dict.fromkeys(each for need in case.needs for each in (*probes[need].needs, need))
    parts = [*(probes[need] for need in needs), case]
    return replace(
        case,
        needs=tuple(needs),
        include=tuple(dict.fromkeys(header for part in parts for header in part.include)),
        macros=tuple(dict.fromkeys(macro for part in parts for macro in part.macros)),
    )


def _needs_error(case: Case, problem: str) -> SourceError:
    return SourceError(case.template.path, line_of(case.template.text, "needs"), problem)


def _duplicate(template: Template, key: str, first: Template) -> SourceError:
    problem = f"this {key} id is already used by {first.name}"
    return SourceError(template.path, line_of(template.text, key), problem)
