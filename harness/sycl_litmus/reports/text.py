"""Makes whatever a case printed safe to show and to encode."""

import re

from sycl_litmus.results.model import Results

_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f"  # Control characters, but for tab and line feed.
    r"\u2028-\u202e\u2066-\u2069"  # These break or reorder the text around them.
    r"\ud800-\udfff\ufffe\uffff]"  # UTF-8 or XML cannot hold these.
)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0]).strip("'"), text)


def printable_results(results: Results) -> Results:
    return Results.model_validate(_printable_data(results.model_dump()))


def shortened(text: str, limit: int) -> str:
    """As one line."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def _printable_data(data: object) -> object:
    match data:
        case str():
            return printable(data)
        case dict():
            return {printable(key): _printable_data(value) for key, value in data.items()}
        case list() | tuple():
            return [_printable_data(item) for item in data]
    return data
