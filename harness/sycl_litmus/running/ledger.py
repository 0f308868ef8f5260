"""Keeps what went wrong without becoming a verdict."""

import threading
from collections import Counter

from sycl_litmus.results.model import Incident, Note
from sycl_litmus.results.symptoms import pattern_for, without_numbers
from sycl_litmus_gen.model import PROBE_PREFIX

_MOST_PINNED = 50  # Cases, for one kind of incident.


class Ledger:
    """Any thread may write in it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()  # Guards all members.
        self._incidents: dict[tuple[str, str], Incident] = {}
        self._pinned: Counter[str] = Counter()
        self._of_probes: set[str] = set()
        self._dismissed: dict[str, Note] = {}

    @property
    def incidents(self) -> list[Incident]:
        """That of a whole process is left out once it has been pinned to one of its cases."""
        with self._lock:
            pinned = {key for key, incident in self._incidents.items() if incident.id}
            return [
                incident
                for (_, pattern), incident in sorted(self._incidents.items())
                if not any((case, pattern) in pinned for case in incident.among)
            ]

    @property
    def dismissed(self) -> list[Note]:
        with self._lock:
            return [self._dismissed[key] for key in sorted(self._dismissed)]

    def is_commonplace(self, incident: Incident) -> bool:
        """Whether a probe has shown it: it is then no case's doing, and is told once."""
        with self._lock:
            return _signature(incident) in self._of_probes

    def is_worth_pinning(self, incident: Incident) -> bool:
        with self._lock:
            signature = _signature(incident)
            return signature not in self._of_probes and self._pinned[signature] < _MOST_PINNED

    def record(self, incident: Incident) -> None:
        if self.is_commonplace(incident):
            return
        key = (incident.id or " ".join(incident.among), pattern_for(incident.symptom))
        with self._lock:
            if incident.alone or key not in self._incidents:
                self._incidents[key] = incident
            self._pinned[_signature(incident)] += incident.alone
            if incident.alone and incident.id.startswith(PROBE_PREFIX):
                self._of_probes.add(_signature(incident))

    def dismiss(self, note: Note) -> None:
        with self._lock:
            self._dismissed.setdefault(note.id, note)


def _signature(incident: Incident) -> str:
    return without_numbers(incident.symptom)
