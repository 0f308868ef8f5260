"""Cases that must not run, as when one wedges a device."""

from collections.abc import Sequence

from sycl_litmus.planning.selection import matches, select_rules
from sycl_litmus.planning.selectors import selector
from sycl_litmus_common.errors import UsageError, unknown
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue


class Exclusion:
    def __init__(self, catalogue: Catalogue, selectors: Sequence[str]) -> None:
        """Refuses a selector that matches nothing: a slip in it would let the case run."""
        self._selectors = selectors
        for text in selectors:
            try:
                _check(catalogue, text)
            except (UsageError, ValueError) as error:
                raise UsageError(f"cannot exclude {text!r}: {error}") from error

    def covers(self, case: Case) -> bool:
        """What needs an excluded case builds on the same thing, so it does not run either."""
        selectors = self._selectors
        return bool(selectors) and any(matches(c, selectors) for c in (case, *case.prerequisites))


def _check(catalogue: Catalogue, text: str) -> None:
    if not text.startswith(PROBE_PREFIX):
        select_rules(catalogue, [text])
    elif not any(map(selector(text).matches, catalogue.probes.values())):
        raise UsageError(unknown("probe", text, catalogue.probes))
