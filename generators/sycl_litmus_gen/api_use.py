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


def probes_implied(case: Case, patterns: Mapping[Case, str]) -> Iterator[Case]:
    """Those whose pattern matches the case, or a helper of it. A probe states all but names."""
    body, root = case_body(case), case.template.root
    helpers = {each for header in headers_for(body, root) for each in _with_includes(root, header)}
    for probe, pattern in patterns.items():
        if case.is_probe and probe.rule_id != DECLARED_PROBE:
            continue
        if re.search(pattern, body) or any(_uses(root, each, pattern) for each in helpers):
            yield probe


@cache
def _with_includes(root: Path, header: str) -> frozenset[str]:
    if not header.startswith("litmus/"):
        return frozenset()
    included = re.findall(r"#include <(.*)>", _code(root, header))
    return frozenset({header}).union(*(_with_includes(root, each) for each in included))


@cache
def _uses(root: Path, header: str, pattern: str) -> bool:
    return bool(re.search(pattern, _code(root, header)))


@cache
def _code(root: Path, header: str) -> str:
    return re.sub("//.*", "", read_text(root / "tests/support" / header))
