"""A running program, as the events that it reports."""

import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

from sycl_litmus.running.launcher import Launcher
from sycl_litmus.system import secrets
from sycl_litmus.system.processes import Process
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.metadata import Api

OUTPUT = ""  # The kind of a line that is no event.
START_SECONDS = 60
_WITH_FREE_TEXT = {OUTPUT, "failed", "threw", "error", "blocked", "unsupported", "observed"}


class Channel:
    """Refuses a runner that starts the program twice, or without its environment."""

    def __init__(
        self,
        launcher: Launcher,
        api: Api,
        command: Sequence[str | Path],
        environment: Mapping[str, str],
        *,
        interactive: bool = False,
    ) -> None:
        # What the implementation prints cannot pass for an event, since it lacks the token.
        token = uuid.uuid4().hex[:12]
        # A runner such as srun may put a label in front.
        self._event = re.compile(rf"\[litmus{token}\] (\w+): ([^\r]*)")
        self._awaited = {k: v for k, v in environment.items() if v and launcher.runner}
        self._has_begun = False
        words = [*launcher.runner, *command, "--reporter", "litmus", "--token", token]
        words += [word for name in self._awaited for word in ("--echo", name)]
        variables = {**launcher.defaults(api), **environment}
        self.process = Process(words, variables, interactive=interactive)
        self.process.allow(START_SECONDS * launcher.timeout_scale)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.close()

    def events(self) -> Iterator[tuple[str, str]]:
        for line in self.process.lines():
            event = self._event.search(line)
            kind, text = (event[1], event[2]) if event else (OUTPUT, line)
            if kind == "has":
                self._receive(*text.partition("=")[::2])
            elif kind == "begin":
                self._begin()
            elif event or line:
                yield kind, secrets.hidden(text) if kind in _WITH_FREE_TEXT else text

    def _receive(self, name: str, value: str) -> None:
        # A runner may well extend a search path, but the suite's own settings must arrive intact.
        if not name.startswith("SYCL_LITMUS_") or self._awaited.get(name) == value:
            self._awaited.pop(name, None)

    def _begin(self) -> None:
        if self._has_begun:
            raise UsageError(
                "the profile's runner started a program more than once; make it start one copy, "
                "as with srun --ntasks=1"
            )
        if self._awaited:
            raise UsageError(
                f"the profile's runner drops or changes {', '.join(sorted(self._awaited))}; "
                "make it pass the environment on, or the wrong thing would be tested"
            )
        self._has_begun = True
