"""Assembles a standalone program from a body and the support code that it uses."""

import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from sycl_litmus.repro.inlining import Support
from sycl_litmus_gen.headers import BASE_HEADERS, headers_for
from sycl_litmus_gen.metadata import Api

UNTESTED_STATUS = 77  # What Automake and Meson take for a skipped test. The C++ uses it too.
EXPORTER_FILE = "exporter.hpp"
_EXPORTER = "litmus/opencl/outside.hpp"
_MACROS = {
    "CHECK": 'void((__VA_ARGS__) || (fputs("failed: " #__VA_ARGS__ "\\n", stderr), _exit(1), 0))',
    "CHECK_FALSE": "CHECK(!(__VA_ARGS__))",
    "FAIL": "CHECK(!#__VA_ARGS__)",
    "INFO": "",
    "CAPTURE": "",
}
# <sycl/sycl.hpp> brings these.
_WITH_SYCL = re.compile(
    r"#include <(cstddef|cstdint|exception|functional|iterator|memory|string"
    r"|type_traits|vector)>"
)
# A call on one line, or one whose lambda ends at the same indentation. A plain gate opens unasked.
_LEFT_OUT = re.compile(
    r"(?m)^( *)(?:(?:litmus::control|INFO|CAPTURE|gate(?:\.|->)open_soon)\(.*\);(?: *//.*)?"
    r"|litmus::control\(.*\n(?:\1 .*\n|\n)*\1\}\);)\n"
)
# Cases name their kernels in order to share them. Alone, a lambda says the same in one line.
_AS_LAMBDAS = {
    r"(?<=_task\()litmus::set_to\{(\w+), (\w+)\}": r"[=] { for (auto& each : \1) each = \2; }",
    r"(?<=_task\()litmus::look_at\{(\w+)\}": r"[\1] { static_cast<void>(\1); }",
}
_GATE = re.compile(r"(?m)^struct gate.*\n(?: .*\n)*")
_MEMBER = re.compile(
    r"(?m)^  (?:template <.*?> )?(?:void|bool|auto|int) (\w+)\(.*(?:\}|\{\n(?:   .*\n)*  \})\n"
)


@dataclass(frozen=True)
class Statements:
    """The body of a case, or of a finding."""

    text: str
    root: Path
    api: Api = "sycl"
    macros: Sequence[str] = ()  # It is compiled only where these are defined.
    gate_headers: Sequence[str] = ()
    only_header: str | None = None

    @property
    def base_header(self) -> str:
        return self.only_header or BASE_HEADERS[self.api]

    @property
    def can_be_short(self) -> bool:
        """The plain gate is a host accessor, which does not hold everywhere."""
        return not self.gate_headers

    @property
    def needs_exporter(self) -> bool:
        return EXPORTER_FILE in _short(self)


def short_program(statements: Statements, heading: str) -> str:
    """Plain twins stand for the helpers, and the controls are left out."""
    return f"{_comment(heading)}{_short(statements)}"


def long_program(statements: Statements, heading: str) -> str:
    """The case as the suite runs it."""
    support = Support(statements.root, "standalone", is_dense=False)
    leading = ("litmus/checks.hpp", statements.base_header, *statements.gate_headers)
    for header in (*leading, *headers_for(statements.text, statements.root)):
        support.add(header)
    test = ["void the_test() {", textwrap.indent(statements.text, "  "), "}", ""]
    main = "int main() { return litmus::standalone::run_test(the_test); }"
    code = _only_with(statements.macros, [*support.lines(), *test, main])
    return _comment(heading) + "\n".join([*_sorted(support.preamble), "", *code, ""])


def exporter_header(root: Path) -> str:
    """The second file of the short programs that need external memory."""
    support = _exporter(root)
    return "\n".join(["#pragma once", *_sorted(support.preamble), *support.lines(), ""])


def _short(statements: Statements) -> str:
    body = re.sub(r"\bREQUIRE", "CHECK", _LEFT_OUT.sub("", statements.text + "\n")).strip("\n")
    for named, written_out in _AS_LAMBDAS.items():
        body = re.sub(named, written_out, body)
    support = _plain_support(statements, body)
    includes = _sorted(support.preamble)
    if _EXPORTER in support.taken:
        support = _plain_support(statements, body, given=_exporter(statements.root).taken)
        includes = [*_sorted(support.preamble), f'#include "{EXPORTER_FILE}"']
    if statements.api == "sycl" and not statements.only_header:
        includes = [line for line in includes if not _WITH_SYCL.fullmatch(line)]
    helpers = _without_unused_members("\n".join(support.lines()), body).splitlines()
    code = "\n".join([*helpers, body])
    used = [name for name in _MACROS if name == "CHECK" or re.search(rf"\b{name}\(", code)]
    macros = [f"#define {name}(...) {_MACROS[name]}".rstrip() for name in used]
    main = ["", "int main() {", textwrap.indent(body, "  "), "}"]
    return "\n".join([*includes, *macros, *_only_with(statements.macros, [*helpers, *main]), ""])


def _plain_support(statements: Statements, body: str, given: Collection[str] = ()) -> Support:
    support = Support(statements.root, "plain", is_dense=True)
    support.taken.update(given)
    for header in ("cstdio", "unistd.h", statements.base_header):
        support.add(header)
    support.add_named_in(body)
    for header in headers_for(body, statements.root):
        support.add(header)
    return support


def _exporter(root: Path) -> Support:
    support = Support(root, "plain", is_dense=True)
    for header in (BASE_HEADERS["opencl"], _EXPORTER):
        support.add(header)
    return support


def _without_unused_members(helpers: str, body: str) -> str:
    """Only of gates, which have many, and which nothing calls but by name."""

    def if_used(member: re.Match[str]) -> str:
        calls = re.findall(rf"\b{member[1]}\(", f"{helpers}\n{body}")
        return member[0] if calls[1:] else ""

    return _GATE.sub(lambda gate: _MEMBER.sub(if_used, gate[0]), helpers)


def _sorted(preamble: Sequence[str]) -> list[str]:
    """That puts each #define before every #include."""
    return sorted(set(preamble))


def _comment(text: str) -> str:
    # A backslash would continue the comment on the next line.
    return "".join(f"// {line}".rstrip("\\ ") + "\n" for line in text.splitlines())


def _only_with(macros: Sequence[str], code: list[str]) -> list[str]:
    if not macros:
        return code
    condition = " && ".join(f"defined({macro})" for macro in macros)
    return [
        f"#if {condition}",
        *code,
        "#else",
        f"int main() {{ return {UNTESTED_STATUS}; }}",
        "#endif",
    ]
