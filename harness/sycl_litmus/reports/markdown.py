"""report.md, for the summary page of a CI job."""

import re

from sycl_litmus.reports import templating
from sycl_litmus.reports.text import shortened

SUMMARY_LIMIT = 1_000_000  # In bytes. GitHub drops a job summary of more than 1 MiB.
_CUT_SHORT = "\n\n**Cut short here: the rest is in report.html.**\n"
# Markup, and what GitHub and GitLab would turn into a link or a formula.
_SPECIAL = re.compile(r"[\\`*\[\]<>&|~#@$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


class _Markdown(str):
    """Text that needs no more escaping."""


def render_summary(template: str, **names: object) -> str:
    return _within_limit(render_markdown(template, **names))


def render_markdown(template: str, **names: object) -> str:
    """Every value that the template prints is escaped, unless a filter here has made it."""
    environment = templating.environment()
    environment.finalize = _escaped
    environment.filters.update(code=_code, prose=_prose, link=_link, markdown=_Markdown)
    return environment.get_template(template).render(names)


def _within_limit(summary: str) -> str:
    content = summary.encode()
    if len(content) <= SUMMARY_LIMIT:
        return summary
    return content[: SUMMARY_LIMIT - len(_CUT_SHORT)].rpartition(b"\n")[0].decode() + _CUT_SHORT


def _escaped(value: object) -> str:
    if isinstance(value, _Markdown):
        return value
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"\s+", " ", str(value)))


def _code(text: str, limit: int = 250) -> _Markdown:
    line = shortened(text, limit)
    fits_code_span = line and not re.search(r"[`|]", line)
    return _Markdown(f"`{line}`" if fits_code_span else _escaped(line))


def _prose(text: str) -> _Markdown:
    """Only `code` is markup in a rule's sentences."""
    parts = enumerate(re.split(r"`([^`]+)`", text))
    return _Markdown("".join(_code(part) if n % 2 else _escaped(part) for n, part in parts))


def _link(label: str, url: str) -> _Markdown:
    return _Markdown(f"[{_escaped(label)}]({url})" if url else _escaped(label))
