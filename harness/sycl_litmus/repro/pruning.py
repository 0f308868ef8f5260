"""Finds which support declarations a program uses. In doubt, a declaration stays."""

import re
from collections.abc import Sequence

from sycl_litmus.repro.declarations import Declaration, names_in


def used_text(declarations: Sequence[Declaration], program: str) -> dict[Declaration, str]:
    """The text of each that `program` uses, however indirectly, less any unused methods."""
    names = names_in(program)
    texts: dict[Declaration, str] = {}
    while True:
        before = len(names)
        # A declaration uses those above it, so going upwards needs few rounds.
        for declaration in reversed(declarations):
            if declaration.name is None or declaration.name in names:
                text = _without_unused_methods(declaration, names)
                if texts.get(declaration) != text:
                    texts[declaration] = text
                    names |= names_in(text)
        if len(names) == before:
            return texts


def _without_unused_methods(owner: Declaration, names: set[str]) -> str:
    if not owner.members:
        return owner.text
    text = "".join(
        member.text
        for member in owner.members
        if not member.is_plain_method_of(owner) or {member.name, f".{member.name}"} & names
    )
    return re.sub(r"(?m)^( (?:public|protected|private):\n)\n", r"\1", text)
