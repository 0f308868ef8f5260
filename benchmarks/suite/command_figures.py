"""What the commands around a run cost, from a checkout and from the wheel."""

import lzma
import sys
from collections.abc import Iterator
from pathlib import Path

from measuring import ONE_RULE, Figure, measure

_CASE = f"{ONE_RULE}/plain"
_KEPT = "results/dpcpp-2025.3.2.json.xz"
# Each is timed on its second call, when what it needs is built.
_COMMANDS = {
    "list": ["list"],
    "run, one rule": ["run", ONE_RULE],
    "repro": ["repro", _CASE],
    "debug": ["debug", _CASE, "--", "true"],
    "report, of a whole run": ["report", "whole.json", "--out", "whole"],
    "explore, 100 programs": ["explore", "--seed", "1", "--programs", "100"],
    "mutate, one mutant": ["mutate", "khr-empty-waits"],
}


def commands(root: Path) -> Iterator[Figure]:
    (root / "whole.json").write_bytes(lzma.decompress((root / _KEPT).read_bytes()))
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    measure([*pip, "--target", "installed", "."], root)
    wheel = ["env", f"PYTHONPATH={root / 'installed'}", sys.executable, "-P", "-m", "sycl_litmus"]
    for origin, program in (("checkout", ["./sycl-litmus"]), ("wheel", wheel)):
        for name, words in _COMMANDS.items():
            *_, again = (measure([*program, *words], root) for _ in range(2))
            yield Figure(f"{name} ({origin})", again.seconds, "s")
