"""A case as one standalone program, for a bug report."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sycl_litmus import __version__
from sycl_litmus.planning.gates import USUAL_GATE, gate_headers
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.repro.program import EXPORTER_FILE, Statements, long_program, short_program
from sycl_litmus.results.links import specification_url
from sycl_litmus.results.model import CaseResult, Implementation
from sycl_litmus.results.verdicts import BREAKS
from sycl_litmus_gen.metadata import Api
from sycl_litmus_gen.model import Case, Catalogue
from sycl_litmus_gen.render import case_body

_LONGEST_FACT = 280


@dataclass(frozen=True)
class Writer:
    """Writes programs for one implementation."""

    catalogue: Catalogue
    profile: Profile
    tested: Implementation | None = None
    built_with: str = ""  # The compile line that a build has shown.
    gate: str = ""  # The kind that a run has found to work.

    def compile_line(self, api: Api = "sycl") -> str:
        level = self.tested.optimisation if self.tested else ""
        return (api == "sycl" and self.built_with) or self.profile.repro_command(api, level)

    def of_case(self, case: Case, seen: CaseResult | None = None, *, long: bool = False) -> str:
        metadata = self.catalogue.rule_of(case).metadata
        facts = {"Rule" if metadata.strength == "must" else "Open": metadata.statement}
        if seen and seen.verdict in BREAKS:
            first = seen.failures[0] if seen.failures else None
            facts["Expected"] = first.expected if first else ""
            facts["Observed"] = first.observed if first else seen.message
        if case.configuration:
            facts["Run with"] = f"the profile's '{case.configuration}' environment"
        statements = self.statements(case_body(case), case.template.api, case.guards)
        statements = replace(statements, only_header=case.only_header)
        return self.program(statements, case.id, metadata.anchors, facts, long=long)

    def with_reproducer(self, result: CaseResult) -> CaseResult:
        if result.verdict not in BREAKS:
            return result
        text = self.of_case(self.catalogue.case(result.id), result)
        return result.model_copy(update={"reproducer": text})

    def statements(self, text: str, api: Api = "sycl", macros: Sequence[str] = ()) -> Statements:
        has_gate = api == "sycl" and re.search(r"litmus::(explore::)?gate", text)
        headers = gate_headers([self.gate or self.profile.gate or USUAL_GATE] if has_gate else [])
        return Statements(text, self.catalogue.root, api, macros, headers)

    def program(
        self,
        statements: Statements,
        title: str,
        anchors: Sequence[str],
        facts: Mapping[str, str],
        *,
        long: bool = False,
    ) -> str:
        is_long = long or not statements.can_be_short
        on = self.tested and f", on {self.tested.name} {self.tested.version}".rstrip()
        lines = [f"{title}, from sycl-litmus {__version__}{on or ''}"]
        for name, text in facts.items():
            if text:
                fact = textwrap.shorten(f"{name}: {text}", _LONGEST_FACT, placeholder="...")
                lines.append(textwrap.fill(fact, 97, subsequent_indent="  "))
        lines.append(specification_url(anchors[0], statements.api))
        if not is_long and statements.needs_exporter:
            lines.append(f"sycl-litmus repro --exporter > {EXPORTER_FILE}")
        lines.append(self.compile_line(statements.api))
        return (long_program if is_long else short_program)(statements, "\n".join(lines))
