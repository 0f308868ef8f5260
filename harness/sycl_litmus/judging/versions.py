"""Ranges of versions, as expectations write them."""

import re
from contextlib import suppress

from packaging.specifiers import Specifier, SpecifierSet
from packaging.version import InvalidVersion, Version


def checked_range(text: str) -> str:
    try:
        SpecifierSet(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a range such as '>=2025.1,<2026' or '==24.06'") from None
    return text


def is_within(version: str, bounds: str) -> bool:
    return all(_meets(version, Specifier(str(bound))) for bound in SpecifierSet(bounds))


def exactly(version: str) -> str:
    """The narrowest range that holds `version`; empty if it has no number."""
    return f"=={found}" if (found := _whole(version)) else ""


def _meets(version: str, bound: Specifier) -> bool:
    """A bound without a suffix takes 20.0.0-rc1 for 20.0.0."""
    if bound.operator == "===":
        return version == bound.version
    found = _number(version) if re.fullmatch(r"[\d.*]+", bound.version) else _whole(version)
    return bool(found) and bound.contains(found, prereleases=True)


def _number(version: str) -> str:
    found = re.search(r"\d+(\.\d+)*", version)
    return found[0] if found else ""


def _whole(version: str) -> str:
    if number := _number(version):
        with suppress(InvalidVersion):
            return str(Version(version[version.index(number) :].split()[0]))
    return number
