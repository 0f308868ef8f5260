"""What the suite costs on other implementations."""

import shlex
import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from measuring import ONE_RULE, RUN, Figure, Usage, measure, profile_of

from sycl_litmus_gen.catalogue import load_catalogue

_ONE_KERNEL = """#include <catch2/catch_test_macros.hpp>
#include <sycl/sycl.hpp>

TEST_CASE("one kernel") {
  sycl::buffer<int> data{sycl::range<1>{1}};
  sycl::queue{}.submit([&](sycl::handler& cgh) {
    sycl::accessor out{data, cgh};
    cgh.single_task([=] { out[0] = 1; });
  });
  CHECK(sycl::host_accessor{data}[0] == 1);
}
"""
_GREEN_OR_RED = (0, 1)  # These implementations have races.


def dpcpp(root: Path) -> Iterator[Figure]:
    (root / "floor.cpp").write_text(_ONE_KERNEL)
    catch2 = [f"-idirafter{sys.prefix}/include", f"-L{sys.prefix}/lib", "-lCatch2Main", "-lCatch2"]
    compiles = (measure(["icpx", "-fsycl", "floor.cpp", *catch2], root) for _ in range(3))
    floor = statistics.median(usage.cpu_seconds for usage in compiles)
    yield Figure("DPC++: one floor", floor, "CPU s")
    rules = [r for r in load_catalogue(root).rules.values() if r.cases and r.family.api == "sycl"]
    median = sorted(rules, key=lambda rule: len(rule.cases))[len(rules) // 2]
    for name, rule in (("a rule of median size", median.id), ("a large rule with gates", ONE_RULE)):
        cold, warm, _ = _cold_and_warm(root, "dpcpp", rule)
        yield Figure(f"DPC++: {name}, cold", cold.cpu_seconds / floor, "floors", 4)
        yield Figure(f"DPC++: {name}, nothing changed", warm.cpu_seconds / floor, "floors", 0.5)
    cold, warm, again = _cold_and_warm(root, "dpcpp")
    yield Figure("DPC++: whole suite, cold", cold.cpu_seconds / floor, "floors", 55)
    yield from profile_of("DPC++, cold", cold, warm)
    yield Figure("DPC++: whole suite, cold, elapsed", cold.seconds, "s")
    yield Figure("DPC++: largest compile", cold.peak_megabytes, "MB", 1000)
    yield Figure("DPC++: whole suite, nothing changed", warm.cpu_seconds / floor, "floors", 15)
    yield Figure("DPC++: whole suite, nothing changed, elapsed", warm.seconds, "s")
    yield Figure("DPC++: whole suite, nothing changed, compiles", again, "", 0)


def adaptivecpp(root: Path) -> Iterator[Figure]:
    found = measure([*RUN, "--impl", "adaptivecpp", "--build-only", ONE_RULE], root, None, (0, 2))
    if "CMake could not set up" in found.output:
        print("CMake does not find AdaptiveCpp, so it is not measured")
        return
    cold, steps = _counting(root, "adaptivecpp", cold=True)
    yield Figure("AdaptiveCpp: whole suite, cold, elapsed", cold.seconds, "s", 163)
    yield Figure("AdaptiveCpp: whole suite, cold, compiles", steps, "", 73)
    yield Figure("AdaptiveCpp: largest compile", cold.peak_megabytes, "MB", 1000)
    twelve = [case.id for case in load_catalogue(root).rules[ONE_RULE].cases[:12]]
    warm, _ = _counting(root, "adaptivecpp", *twelve)
    yield Figure("AdaptiveCpp: twelve cases, nothing changed", warm.cpu_seconds, "CPU s", 3)


def doctor(root: Path) -> Iterator[Figure]:
    (root / "unfinished/sycl").mkdir(parents=True)
    (root / "unfinished/sycl/sycl.hpp").write_text("namespace sycl {}\n")
    (root / "unfinished.toml").write_text('flags = ["-I${profile_dir}/unfinished"]')
    _, steps = _counting(root, "unfinished.toml", command="doctor", statuses=(2,))
    yield Figure("doctor, where the first probe does not compile: compiles", steps, "", 3)


def _cold_and_warm(root: Path, impl: str, *globs: str) -> tuple[Usage, Usage, int]:
    """With the compiles of the warm run."""
    return _counting(root, impl, *globs, cold=True)[0], *_counting(root, impl, *globs)


def _counting(
    root: Path,
    impl: str,
    *globs: str,
    cold: bool = False,
    command: str = "run",
    statuses: tuple[int, ...] = _GREEN_OR_RED,
) -> tuple[Usage, int]:
    """With the number of compiles, failed ones included, which Ninja does not log."""
    if cold:
        shutil.rmtree(root / "build" / f"sycl-litmus-{impl}", ignore_errors=True)
    log, launcher = root / "compiles.log", root / "count-compiles"
    log.write_text("")
    if not launcher.exists():
        script = f'case "$*" in *cmTC_*) ;; *) echo >>{shlex.quote(str(log))};; esac\nexec "$@"'
        launcher.write_text(f"#!/bin/sh\n{script}\n")
        launcher.chmod(0o755)
    words = ["./sycl-litmus", command, "--impl", impl, *globs]
    usage = measure(words, root, {"CMAKE_CXX_COMPILER_LAUNCHER": str(launcher)}, statuses)
    return usage, log.stat().st_size
