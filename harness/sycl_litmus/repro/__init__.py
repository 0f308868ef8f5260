"""A case as one standalone program, for a bug report."""

import textwrap

from sycl_litmus import __version__
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.repro.program import standalone_program
from sycl_litmus.results.links import pull_request_url, specification_url
from sycl_litmus.results.model import CaseResult
from sycl_litmus.results.verdicts import BREAKS
from sycl_litmus_gen.model import Case, Catalogue
from sycl_litmus_gen.render import case_body, case_headers


def reproducer(catalogue: Catalogue, case: Case, profile: Profile) -> str:
    api = case.template.api
    body = case_body(case)
    return standalone_program(
        body,
        (*profile.leading_headers(api), *case_headers(case, body)),
        heading=_heading(catalogue, case),
        compile_command=profile.repro_command(api),
        macros=case.macros,
        root=catalogue.root,
    )


def with_reproducer(result: CaseResult, catalogue: Catalogue, profile: Profile) -> CaseResult:
    if result.verdict not in BREAKS:
        return result
    text = reproducer(catalogue, catalogue.case(result.id), profile)
    return result.model_copy(update={"reproducer": text})


def _heading(catalogue: Catalogue, case: Case) -> str:
    rule = catalogue.rule_of(case)
    metadata = rule.metadata
    paragraphs = [f"Rule ({metadata.strength}): {metadata.statement}", metadata.reasoning]
    if metadata.strength == "may":
        paragraphs.append("The program prints the choice that was made. No choice is a fault.")
    if metadata.declaration:
        paragraphs.append("The rule is about a declaration, so a compile error is a fault too.")
    if case.configuration:
        paragraphs.append(f"The suite runs it in the profile's '{case.configuration}' environment.")
    sources = [specification_url(anchor, rule.family.api) for anchor in metadata.anchors]
    return "\n\n".join(
        [
            f"{case.id}, from sycl-litmus {__version__} (Apache-2.0)",
            *(textwrap.fill(paragraph, 97) for paragraph in paragraphs if paragraph),
            "\n".join([*sources, pull_request_url(metadata.origin)]),
        ]
    )
