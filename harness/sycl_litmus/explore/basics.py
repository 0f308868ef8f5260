"""Rules that the catalogue takes for granted, but that a random program can see broken."""

from dataclasses import dataclass

VALID = "basic.valid-program"
CONTENTS = "basic.contents"


@dataclass(frozen=True)
class Statement:
    text: str
    anchors: tuple[str, ...]


BASICS = {
    VALID: Statement(
        "A program with defined behaviour runs to its end and raises no error.",
        ("sec:coordination",),
    ),
    CONTENTS: Statement(
        "A buffer built on a container or on const data starts with the values of its source.",
        ("sub.section.memmodel.app",),
    ),
}
