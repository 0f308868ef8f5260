"""How fast the bundled runtime is, beside raw PoCL and DPC++, and the explorer on it."""

import json
import statistics
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from measuring import Figure, measure

_MICROSECONDS = {"ns": 1e-3, "us": 1.0, "ms": 1e3}
_ROUNDS = 3
_PROGRAMS = 4000


def runtime(root: Path) -> Iterator[Figure]:
    configure = ["cmake", "-GNinja", "-DCMAKE_BUILD_TYPE=Release"]
    measure([*configure, "-Bours", "-DSYCL_LITMUS_BENCHMARKS=ON", "-DBUILD_TESTING=OFF"], root)
    measure([*configure, "-Btheirs", "-Sbenchmarks", "-DCMAKE_CXX_COMPILER=icpx"], root)
    for folder in ("ours", "theirs"):
        measure(["cmake", "--build", folder], root)
    commands = {
        "bundled": ["ours/benchmarks/sycl-benchmarks"],
        "raw PoCL": ["ours/benchmarks/opencl-benchmarks"],
        "DPC++": ["theirs/sycl-benchmarks", "--benchmark_filter=chained|and_wait"],
    }
    samples = defaultdict(list)
    for _ in range(_ROUNDS):  # In turns, so that a slow moment hits all three alike.
        for program, command in commands.items():
            measure([*command, "--benchmark_out=times.json"], root)
            for entry in json.loads((root / "times.json").read_text())["benchmarks"]:
                if entry.get("aggregate_name", "median") == "median":
                    name = "/".join(entry["name"].split("/")[:2]).removesuffix("/real_time")
                    time = entry["real_time"] * _MICROSECONDS[entry["time_unit"]]
                    samples[program, name].append(time)
    times = {key: statistics.median(values) for key, values in samples.items()}
    for name in ("chained_command", "submit_and_wait"):
        ours = times["bundled", name]
        yield Figure(f"Runtime: {name}", ours, "us")
        for other, reach in (("raw PoCL", 2), ("DPC++", None)):
            yield Figure(
                f"Runtime: {name}, against {other}", ours / times[other, name], "times", reach
            )
    for name in ("submit_with_pending", "khr_empty_with_pending"):
        ratio = times["bundled", f"{name}/100000"] / times["bundled", f"{name}/100"]
        yield Figure(f"Runtime: {name}, 100,000 against 100", ratio, "times", 2)


def explorer(root: Path) -> Iterator[Figure]:
    explore = ["./sycl-litmus", "explore", "--no-gates", "--seed", "1", "--programs"]
    measure([*explore, "1"], root)  # Builds the interpreter.
    rate = _PROGRAMS / measure([*explore, str(_PROGRAMS)], root).seconds
    yield Figure("Explorer without gates, start-up included", rate, "programs/s", at_least=200)
