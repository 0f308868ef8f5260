"""Assembles a standalone program from a body and the support code that it uses."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from sycl_litmus.repro.headers import Placed, flattened
from sycl_litmus.repro.pruning import used_text
from sycl_litmus.system.paths import SUITE

UNTESTED_STATUS = 77  # What Automake and Meson take for a skipped test. report.hpp uses it too.
_MAIN = "int main() { return litmus::standalone::run_test(the_test); }\n"
_USAGE = f"""\
Exit status: 0, no fault was seen; 1 or a signal, a fault; {UNTESTED_STATUS}, it could not be tried.
the_test() is at the end of the file, after the support code that it uses."""


def standalone_program(
    body: str,
    includes: Sequence[str],
    *,
    heading: str,
    compile_command: str,
    macros: Sequence[str] = (),
    root: Path = SUITE,
) -> str:
    """`body` is statements, as in a case; it is compiled only where `macros` are defined.

    `includes` are written as a template's are, such as "litmus/sycl.hpp" or "list".
    """
    test = f"void the_test() {{\n{textwrap.indent(body.strip(), '  ')}\n}}\n\n{_MAIN}"
    placed = flattened(tuple(includes), root / "tests/support")
    support = _support([each for each in placed if not each.is_preamble], test)
    comment = f"{heading}\n\nCompile: {compile_command}\n{_USAGE}"
    if variables := sorted(set(re.findall(r'"(SYCL_LITMUS_(?!SERVE)\w+)"', support))):
        comment += "\n" + textwrap.fill(f"Optional settings: {', '.join(variables)}.", 97)
    return "\n".join(
        [
            "".join(f"// {line}".rstrip("\\ ") + "\n" for line in comment.splitlines()),
            _preamble([each for each in placed if each.is_preamble]),
            _only_with(macros, f"{support}\n{test}"),
        ]
    )


def _preamble(directives: Iterable[Placed]) -> str:
    # Sorting puts each #define before every #include.
    lines = sorted({(each.conditions, each.declaration.code + "\n") for each in directives})
    return "".join(
        _conditional(conditions, "".join(line for _, line in group))
        for conditions, group in groupby(lines, key=lambda line: line[0])
    )


def _support(placed: Sequence[Placed], test: str) -> str:
    texts = used_text([each.declaration for each in placed], test)
    used = (each for each in placed if each.declaration in texts)
    blocks = []
    for (conditions, name), group in groupby(used, lambda each: (each.conditions, each.namespace)):
        block = "".join(texts[each.declaration] for each in group).lstrip("\n")
        if name:
            block = f"namespace {name} {{\n\n{block}\n}}  // namespace {name}\n"
        blocks.append(_conditional(conditions, block))
    return "\n".join(blocks)


def _conditional(conditions: Sequence[str], code: str) -> str:
    return "".join(f"{line}\n" for line in conditions) + code + "#endif\n" * len(conditions)


def _only_with(macros: Sequence[str], code: str) -> str:
    if not macros:
        return code
    return f"""\
#if {" || ".join(f"!defined({macro})" for macro in macros)}
int main() {{
  std::puts("unsupported: it needs {" and ".join(macros)}");
  return {UNTESTED_STATUS};
}}
#else

{code}
#endif
"""
