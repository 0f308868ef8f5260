"""The Jinja environment that the HTML and Markdown templates share."""

from pathlib import Path

import jinja2

from sycl_litmus.reports import advice, text, wording
from sycl_litmus.results import comparison, faults, links, scoring

TEMPLATES = Path(__file__).with_name("templates")


def environment() -> jinja2.Environment:
    shared = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    shared.globals.update(scoring=scoring, comparison=comparison, links=links, wording=wording)
    shared.globals.update(advice=advice, faults=faults.faults, Standing=scoring.Standing)
    shared.filters.update(counted=wording.counted, shortened=text.shortened)
    return shared
