"""What a report tells its reader about a fault: what it means, and what to do next."""

import re
from collections.abc import Iterable

from sycl_litmus.profiles.profile import shell_line
from sycl_litmus.reports import wording
from sycl_litmus.results.faults import Fault, Harm
from sycl_litmus.results.links import specification_url
from sycl_litmus.results.model import Results

HARMS = {
    Harm.WRONG_BEHAVIOUR: "wrong behaviour",
    Harm.CRASH_OR_HANG: "crash or hang",
    Harm.VALID_PROGRAM_REFUSED: "valid program refused",
    Harm.DOES_NOT_COMPILE: "does not compile",
    Harm.WRONG_OR_MISSING_ERROR: "wrong or missing error",
}
_TERMS = {
    "gate": "A gate is a lock with which a case holds a command back, to see what waits for it.",
    "control": "A control is the same program without the thing under test, run first.",
    "probe": "A probe checks that something which cases need is there.",
}


def terms_in(texts: Iterable[str]) -> list[str]:
    """Explains those of the suite's own words that occur."""
    words = {word for text in texts for word in re.findall(r"[a-z]+", text)}
    return [meaning for term, meaning in _TERMS.items() if term in words]


def command(results: Results, name: str, *arguments: str) -> str:
    """For the implementation that was tested, in the folder where it was."""
    run, tested = results.run, results.implementation.name
    # Results of release 0.1.0 do not have the options, but a profile is named after its file.
    guessed = "" if tested == "bundled" else shell_line(["--impl", tested])
    words = (run.program, name, shell_line(arguments), run.options or guessed)
    return " ".join(filter(None, words))


def cause(fault: Fault) -> str:
    """In one line: the maintainer's words where there are any."""
    case = fault.example
    return case.explanation or case.message or case.verdict


def blocking(fault: Fault) -> str:
    """Empty if it blocks nothing."""
    others = f", in {wording.some_of(fault.blocked_rules)}" if fault.blocked_rules else ""
    return wording.counted(len(fault.blocked), "case") + others if fault.blocked else ""


def bug_report(fault: Fault, results: Results) -> str:
    """As Markdown. Indentation makes code of it, which no text inside can end."""
    case, rule, tested = fault.example, fault.rules[0], results.implementation
    failure = case.failures[0] if case.failures else None
    setting = (wording.title(results), tested.backend, tested.device, tested.optimisation)
    facts = {
        "Tested": ", ".join(filter(None, setting)),
        "Case": case.id,
        "Expected": failure.expected if failure else "",
        "Observed": failure.observed if failure else case.message,
    }
    block = "\n".join(f"{name}: {text}" for name, text in facts.items() if text)
    notes = terms_in([block])
    paragraphs = [
        f"{HARMS[fault.harm].capitalize()}: {rule.id}",
        rule.statement,
        rule.reasoning,
        *(specification_url(anchor, rule.api) for anchor in rule.anchors[:1]),
        _indented(block),
        *notes,
        "This program exits with 0 where the behaviour is right:" if case.reproducer else "",
        _indented(case.reproducer),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _indented(text: str) -> str:
    return "\n".join(f"    {line}".rstrip() for line in text.splitlines())
