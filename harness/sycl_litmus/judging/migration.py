"""Translates the globs of format 1, whose ids had the values of their axes in a row."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from sycl_litmus.judging.describing import described
from sycl_litmus_common.documents import read_text
from sycl_litmus_gen.model import PROBE_PREFIX, Case, Catalogue

FORMER_IDS = Path("tests/conformance/former-ids.txt")


class Migration:
    def __init__(self, catalogue: Catalogue) -> None:
        path = catalogue.root / FORMER_IDS
        pairs = map(str.split, read_text(path).splitlines()) if path.exists() else ()
        self._catalogue = catalogue
        self._by_glob: dict[str, list[str]] = {}
        self._successors = {old: new for old, new in pairs if new != "-"}
        self._old_cases = [old for old in self._successors if not old.startswith(PROBE_PREFIX)]

    def cases(self, glob: str, alike: Iterable[str]) -> list[str]:
        """Today's default set has other combinations, so this names what the old ones shared.

        `alike` has the globs of all entries for the same fault, which tell more than one alone.
        """
        named = self._named(glob)
        rules = {old.partition("/")[0] for old in named}
        if all(fnmatchcase(rule, glob) for rule in rules):
            return [glob]
        faulty = {self._successors[old] for each in alike for old in self._named(each)}
        selectors = []
        for rule in sorted(rules):
            wanted = self._successors_in(rule, named)
            sound = [c for c in self._successors_in(rule, self._old_cases) if c.id not in faulty]
            selectors += described(self._catalogue, rule, wanted, sound)
        return selectors

    def needs(self, glob: str) -> list[str]:
        old_probes = (old for old in self._successors if old.startswith(PROBE_PREFIX))
        named = [old for old in old_probes if _matches(old.removeprefix(PROBE_PREFIX), glob)]
        names = dict.fromkeys(self._successors[old] for old in named)
        owners = {name.partition("/")[0] for name in names}
        is_whole = all(fnmatchcase(owner.removeprefix(PROBE_PREFIX), glob) for owner in owners)
        # Without a slash, a selector would take in every variant.
        exact = (name if "/" in name else f"{name}/plain" for name in names)
        return [glob] if is_whole else [name.removeprefix(PROBE_PREFIX) for name in exact]

    def _named(self, glob: str) -> list[str]:
        if glob not in self._by_glob:
            self._by_glob[glob] = [old for old in self._old_cases if _matches(old, glob)]
        return self._by_glob[glob]

    def _successors_in(self, rule: str, old_ids: Iterable[str]) -> list[Case]:
        names = (self._successors[old] for old in old_ids if old.startswith(f"{rule}/"))
        return list(dict.fromkeys(map(self._catalogue.case, names)))


def _matches(old_id: str, glob: str) -> bool:
    return fnmatchcase(old_id, glob) or fnmatchcase(old_id.partition("/")[0], glob)
