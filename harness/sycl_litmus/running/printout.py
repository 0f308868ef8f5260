"""What a program printed besides its events, and the reports of sanitizers in it."""

import re

from sycl_litmus.results.model import Incident
from sycl_litmus.results.outcome import MOST_OUTPUT, capped
from sycl_litmus.results.symptoms import Kind, pattern_for

_MOST_REPORTS = 20
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# A failed `assert` starts with it, and it changes with the selection.
_PROGRAM_NAME = re.compile(r"^[\w-]+-[0-9a-f]{10}: ")
_HEADLINE = re.compile(
    r"(?:ERROR|WARNING|FATAL|SUMMARY): (?P<sanitizer>\w+Sanitizer:? .*?)"
    r"(?: \(pid=\d+\)| on (?:unknown )?address .*)?$"
    r"|[\w.+-]{1,100}:\d+(?::\d+)?: runtime error: .*|(?<=<unknown>: )runtime error: .*"
    r"|ERROR SUMMARY: [1-9].*"  # Valgrind's, and that of NVIDIA's compute-sanitizer.
)


class Printout:
    def __init__(self) -> None:
        self._text = ""
        self._reports: dict[str, str] = {}  # The first of each pattern.
        self._is_in_report = False

    @property
    def text(self) -> str:
        return capped(self._text)

    @property
    def last_words(self) -> str:
        return _PROGRAM_NAME.sub("", self._text.strip().rpartition("\n")[2].strip())[:200]

    def add(self, line: str) -> None:
        line = _COLOUR.sub("", line)
        self._text += line + "\n"
        if len(self._text) > 4 * MOST_OUTPUT:
            self._text = self.text
        headline, is_summary = _headline(line), "SUMMARY: " in line
        # A summary only repeats the report that it ends.
        if headline and not (is_summary and self._is_in_report):
            symptom = Kind.SANITIZER.saying(headline)
            if len(self._reports) < _MOST_REPORTS:
                self._reports.setdefault(pattern_for(symptom), symptom)
        if headline:
            self._is_in_report = not is_summary

    def incidents(self) -> list[Incident]:
        return [Incident(symptom=each, output=self.text) for each in self._reports.values()]

    def explaining(self, how: str) -> str:
        """Adds the likeliest cause to how the program ended."""
        reports = (symptom.partition(": ")[2] for symptom in self._reports.values())
        cause = next(reports, self.last_words)
        return f"{how} after printing: {cause}" if cause else how


def _headline(line: str) -> str:
    found = _HEADLINE.search(line[:2000])
    return (found["sanitizer"] or found[0]).strip()[:200] if found else ""
