"""A case needs the parts of the API that its code names, without having to say so."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from sycl_litmus_common.documents import read_text
from sycl_litmus_gen.headers import headers_for
from sycl_litmus_gen.model import Case
from sycl_litmus_gen.render import case_body

DECLARED_PROBE = "probe.declared"


def pattern_of(probe: Case) -> str | None:
    """What the code that needs this probe looks like."""
    if probe.rule_id == DECLARED_PROBE:
        return str(probe.values["api"].attributes["used_as"])
    return probe.template.used_as if probe.id == probe.rule_id else None


def probes_implied(case: Case, patterns: Mapping[Case, re.Pattern[str]]) -> Iterator[Case]:
    """Those whose pattern matches the case, or a helper of it. A probe states all but names."""
    body, root, helpers = case_body(case), case.template.root, helpers_of(case)
    for probe, pattern in patterns.items():
        if case.is_probe and probe.rule_id != DECLARED_PROBE:
            continue
        if _uses(root, helpers, pattern) or pattern.search(body):
            yield probe


def helpers_of(case: Case) -> frozenset[str]:
    """The suite's headers that its code names, and those that they include."""
    root = case.template.root
    headers = headers_for(case_body(case), root)
    return frozenset().union(*(_with_includes(root, header) for header in headers))


@cache
def _with_includes(root: Path, header: str) -> frozenset[str]:
    if not header.startswith("litmus/"):
        return frozenset()
    included = re.findall(r"#include <(.*)>", _code(root, header))
    return frozenset({header}).union(*(_with_includes(root, each) for each in included))


@cache
def _uses(root: Path, helpers: frozenset[str], pattern: re.Pattern[str]) -> bool:
    return any(_is_in(_code(root, header), pattern) for header in helpers)


@cache
def _is_in(code: str, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(code))


@cache
def _code(root: Path, header: str) -> str:
    return re.sub("//.*", "", read_text(root / "tests/support" / header))
