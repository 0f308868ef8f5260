"""Two rules of two cases each, and the makings of expectations and outcomes for them."""

import tempfile
from functools import cache
from pathlib import Path

from sycl_litmus.results.model import Implementation
from sycl_litmus.results.outcome import Outcome
from sycl_litmus_gen.catalogue import load_catalogue
from toy_suite import write_templates

TESTED = Implementation(name="x", version="2025.1.0", backend="Intel(R) OpenCL", device="Xeon")
_SYMPTOMS = {
    "fail": ("fail", "wrong-result: 1 == 2"),
    "throw": ("fail", "exception: out of memory at 0x1f [3]"),
    "crash": ("crash", "crash: SIGSEGV"),
    "timeout": ("timeout", "timeout: stuck"),
    "flaky": ("flaky", "wrong-result: 1 == 2"),
    "flaky-crash": ("flaky", "crash: SIGSEGV"),
}


@cache
def catalogue():
    axis = 'axes = ["n"]\n[axis.n]\n1 = "1"\n2 = {{ code = "2", needs = ["{}"] }}'
    rules = {"r.a": (axis.format("absent"), "x;"), "r.b": (axis.format("faulty"), "x;")}
    with tempfile.TemporaryDirectory() as root:
        write_templates(Path(root), rules)
        return load_catalogue(Path(root))


def entry(cases, verdicts="fail", more="", reason="Mine."):
    listed = f"verdicts = {verdicts.split()}\n" if verdicts else ""
    return f'\n[[expect]]\ncases = {cases!r}\n{listed}reason = "{reason}"\n{more}'


def outcome(word):
    """A verdict, or one of the finer words above."""
    verdict, *symptoms = _SYMPTOMS.get(word, (word,))
    return Outcome(verdict=verdict, message=word, symptoms=symptoms)
