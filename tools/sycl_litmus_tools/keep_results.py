"""Keeps a run on a real implementation in results/, for the generated pages of the manual."""

import argparse
import lzma
import re
import sys
from pathlib import Path

from sycl_litmus.results.file import load_results, results_path
from sycl_litmus.results.model import Results
from sycl_litmus.results.status import exit_status
from sycl_litmus.system.entry import run_command
from sycl_litmus_common.errors import UsageError
from sycl_litmus_tools.kept_runs import FOLDER, SUFFIX

_FOLDERS = re.compile(r"(?<![\w./:=-])/(?:[\w.+@-]+/)+")  # Of an absolute path.


def compact(results: Results) -> bytes:
    left_out = {
        "cases": {"__all__": {"output", "reproducer", "seconds"}},
        "incidents": {"__all__": {"output"}},
        "rules": {"__all__": {"mistakes"}},
        "run": {"program", "options", "seconds"},
    }
    text = results.model_dump_json(exclude=left_out, exclude_defaults=True)  # type: ignore[arg-type]
    return lzma.compress(_FOLDERS.sub("", text).encode(), preset=9)


def main() -> int:
    parser = argparse.ArgumentParser("ci/keep-results", description=__doc__)
    parser.add_argument("results", type=Path, help="a results.json or its folder")
    parser.add_argument("name", help="such as dpcpp-2025.3.2; a run of that name is replaced")
    parser.add_argument("--called", help="the implementation's name in the pages, such as DPC++")
    arguments = parser.parse_args()
    results = load_results(results_path(arguments.results))
    if results.run.interrupted or exit_status(results) != 0:
        raise UsageError(
            "only a finished run that meets its expectations has a reason for each fault"
        )
    if arguments.called:
        tested = results.implementation.model_copy(update={"name": arguments.called})
        results = results.model_copy(update={"implementation": tested})
    (FOLDER / f"{arguments.name}{SUFFIX}").write_bytes(compact(results))
    return 0


if __name__ == "__main__":
    sys.exit(run_command("ci/keep-results", main))
