"""Holds templates and the vocabulary to their form. See docs/writing-a-rule.md."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from jinja2 import nodes

from sycl_litmus.system.entry import run_command
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import SourceError
from sycl_litmus_gen import vocabulary
from sycl_litmus_gen.axes import default_of
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.expansion import body_lines, parsed
from sycl_litmus_gen.model import Case, Catalogue, Scene

LONGEST_LINE = 100
LONGEST_SCENE = 45
_LOOK_UPS = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Getattr, nodes.Getitem),
    *(nodes.Call, nodes.Keyword, nodes.Const),
)
_FORBIDDEN = {
    r"\{%": "Jinja statements hide the story: write another scene, or an axis value",
    r"^\s*#\s*(if|define|include)": "a case has no preprocessor directive",
    r"\busing namespace\b": "name each helper in full, so that its header is found",
    r"\b(CHECK|REQUIRE)_(?!FALSE)|\b(SECTION|GENERATE|SKIP|WARN|SUCCEED)\(": (
        "reproducers have only CHECK, REQUIRE, their _FALSE forms, INFO, CAPTURE and FAIL"
    ),
}
_CHECK = re.compile(r"\b(CHECK|REQUIRE|FAIL)\w*\(")


def complaints(root: Path) -> Iterator[str]:
    templates = [*root.glob("tests/conformance/*/*.j2"), *root.glob("tests/support/probes/*.j2")]
    for path in sorted([*templates, *(root / vocabulary.FOLDER).glob("*.toml")]):
        for number, problem in _in_text(path):
            yield f"{path.relative_to(root)}:{number}: {problem}"
    catalogue = load_catalogue(root)
    every_case = [*catalogue.probes.values(), *catalogue.cases]
    for scene, cases in groupby(every_case, lambda case: case.scene):
        for problem in _in_scene(catalogue, scene, list(cases)):
            yield f"{scene.template.name}:{scene.section.line}: {problem}"


def _in_text(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        if len(line) > LONGEST_LINE:
            yield number, f"the line is longer than {LONGEST_LINE} characters"
        yield from ((number, why) for text, why in _FORBIDDEN.items() if re.search(text, line))
        for expression in re.findall(r"\{\{ .*? \}\}", line.replace('\\"', '"')):
            if not all(isinstance(n, _LOOK_UPS) for n in parsed(expression).find_all(nodes.Node)):
                yield number, f"{expression} computes: only look up an axis or a parameter"


def _in_scene(catalogue: Catalogue, scene: Scene, cases: Sequence[Case]) -> Iterator[str]:
    body, rule = scene.section.body, catalogue.rules.get(scene.template.id)
    if body.count("\n") >= LONGEST_SCENE:
        yield f"the scene has more than {LONGEST_SCENE} lines"
    if rule and rule.metadata.strength == "may":
        if "litmus::observe(" not in body:
            yield "the scene itself must call litmus::observe()"
    elif not (_CHECK.search(body) or scene.template.is_only_compiled):
        yield "the check must be in the scene itself"
    programs = [(case, body_lines(scene, case.values)) for case in cases]
    for axis, values in scene.varied.items():
        default = default_of(values)
        if not any(_matters(axis, case, program) for case, program in programs):
            yield f"no case differs from one with {axis}={default.name}"


def _matters(axis: str, case: Case, program: list[tuple[int, str]]) -> bool:
    value, default = case.values[axis], default_of(case.scene.varied[axis])
    if value is default or value.configuration != default.configuration:
        return value is not default
    try:
        return body_lines(case.scene, {**case.values, axis: default}) != program
    except SourceError:  # The default does not go with the other values.
        return True


def main() -> int:
    found = list(complaints(SUITE))
    print(*found, sep="\n", end="\n" if found else "")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(run_command("ci/lint", main))
