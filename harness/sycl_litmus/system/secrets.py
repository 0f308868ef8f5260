"""Values from the environment, which must not show in anything that may be published."""

import re

SHORTEST = 4  # Shorter values, such as "1", would match everywhere.

_names: dict[str, str] = {}  # By value.


def remember(name: str, value: str) -> None:
    # Output is read line by line.
    for line in map(str.strip, value.splitlines()):
        if len(line) >= SHORTEST:
            _names.setdefault(line, name)


def hidden(text: str) -> str:
    """With `${NAME}` in place of each value."""
    if not any(value in text for value in _names):
        return text
    values = "|".join(map(re.escape, sorted(_names, key=len, reverse=True)))
    return re.sub(rf"\$\{{\w+\}}|({values})", _replacement, text)


def _replacement(found: re.Match[str]) -> str:
    return f"${{{_names[found[1]]}}}" if found[1] else found[0]
