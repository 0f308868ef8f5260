"""Rules that the catalogue takes for granted, but that a random program can see broken."""

from dataclasses import dataclass

VALID = "basic.valid-program"
ORDER = "basic.order"
COMPLETE = "basic.complete"
CONTENTS = "basic.contents"
ERRORS = "basic.errors"


@dataclass(frozen=True)
class Statement:
    text: str
    anchors: tuple[str, ...]


BASICS = {
    VALID: Statement(
        "A program with defined behaviour runs to its end and raises no error.",
        ("sec:coordination",),
    ),
    ORDER: Statement(
        "A command follows its dependencies, and a wait returns only after what it waits for.",
        ("sub.section.memmodel.app", "sec:coordination"),
    ),
    COMPLETE: Statement(
        "The event of a command that has been waited for is complete.",
        ("api:info-event-command_execution_status",),
    ),
    CONTENTS: Statement(
        "Every access to a buffer sees the writes that were submitted before it, and no others.",
        ("sub.section.memmodel.app",),
    ),
    ERRORS: Statement(
        "wait_and_throw() hands each asynchronous error of the queue to its handler, once.",
        ("subsubsec:exception.async",),
    ),
}
