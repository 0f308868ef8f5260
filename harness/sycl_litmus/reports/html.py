"""report.html: one page that needs no other file and no network."""

import re
from base64 import b64encode
from hashlib import sha256

from markupsafe import Markup

from sycl_litmus.reports import templating


def render_page(template: str, **names: object) -> str:
    environment = templating.environment()
    environment.filters.update(prose=_prose)
    script = _asset("report.js")
    # The page's policy lets this one script run, and no other.
    digest = b64encode(sha256(script.encode()).digest()).decode()
    assets = {"style": _asset("report.css"), "script": script, "script_digest": digest}
    return environment.get_template(template).render(names | assets)


def _asset(name: str) -> Markup:
    return Markup((templating.TEMPLATES / name).read_text(encoding="utf-8"))


def _prose(text: str) -> Markup:
    """Only `code` is markup in a rule's sentences."""
    parts = enumerate(re.split(r"`([^`]+)`", text))
    return Markup().join(Markup("<code>%s</code>") % part if n % 2 else part for n, part in parts)
