"""Measures the suite and the runtime in a copy of the checkout, so every build starts cold."""

import argparse
import json
import os
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

from command_figures import commands
from peer_figures import adaptivecpp, doctor, dpcpp
from runtime_figures import explorer, runtime
from suite_figures import bundled, scaling, start_up

_ALL = (start_up, bundled, explorer, commands, runtime, dpcpp, adaptivecpp, doctor, scaling)
PARTS = {part.__name__: part for part in _ALL}


def main() -> None:
    parser = argparse.ArgumentParser("ci/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--out", type=Path, default=Path("build/bench.json"), metavar="FILE")
    arguments = parser.parse_args()
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    figures = []
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "checkout")
        left_out = shutil.ignore_patterns(".*", "build", "litmus-report")
        shutil.copytree(Path(__file__).parents[2], root, ignore=left_out)
        for name in arguments.parts or PARTS:
            for figure in PARTS[name](root):
                print(
                    f"{figure.name:56}{figure.value:9.2f} {figure.unit:11}{figure.reach}",
                    flush=True,
                )
                figures.append(asdict(figure))
            cores = len(os.sched_getaffinity(0))
            arguments.out.write_text(json.dumps({"cores": cores, "figures": figures}, indent=1))


if __name__ == "__main__":
    main()
