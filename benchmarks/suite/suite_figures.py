"""What the suite costs. Each function gets a copy of the checkout to work in."""

import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from measuring import ONE_RULE, RUN, Figure, measure, profile_of

from sycl_litmus_gen.catalogue import load_catalogue

# Runs the command line on another suite, and prints what the harness's own process used.
_HARNESS_ALONE = """import json, pathlib, resource, sys, sycl_litmus.system.paths
sycl_litmus.system.paths.SUITE = pathlib.Path.cwd()
from sycl_litmus.cli import main
status = main(["run", "--impl", "synthetic.toml"])
used = resource.getrusage(resource.RUSAGE_SELF)
print(json.dumps([used.ru_utime + used.ru_stime, used.ru_maxrss]))
sys.exit(status)"""
_DEVICE_PROBE = '{#\nprobe = "device"\nstatement = "S."\n#}\nCHECK(true);'
_RUNNER_FILES = [
    "tests/support/runner/main.cpp",
    *(f"tests/support/litmus/{name}.hpp" for name in ("report", "verdict", "call_ref", "control")),
]
_VARIANTS = 12


def bundled(root: Path) -> Iterator[Figure]:
    cold, warm = (measure(RUN, root) for _ in range(2))
    yield Figure("Bundled: whole suite, cold", cold.seconds, "s", 75)
    yield from profile_of("Bundled, cold", cold, warm)
    yield Figure("Bundled: largest compile", cold.peak_megabytes, "MB", 1000)
    yield Figure("Bundled: whole suite, warm", warm.seconds, "s", 12)
    rule = load_catalogue(root).rules[ONE_RULE]
    text = rule.template.path.read_text()
    rule.template.path.write_text(text + "CHECK(true);\n")
    yield Figure("Bundled: one rule after an edit", measure([*RUN, rule.id], root).seconds, "s", 5)
    rule.template.path.write_text(text)


def start_up(root: Path) -> Iterator[Figure]:
    for word in ("list", "--help"):
        times = (measure(["./sycl-litmus", word], root).seconds for _ in range(7))
        yield Figure(f"sycl-litmus {word}", statistics.median(times), "s", 0.5)


def scaling(root: Path) -> Iterator[Figure]:
    cases = len(load_catalogue(root).cases)
    used = []
    for factor in (1, 10):
        suite = root / f"synthetic-{factor}"
        _write_synthetic_suite(suite, root, rules=factor * (cases // _VARIANTS))
        output = measure([sys.executable, "-c", _HARNESS_ALONE], suite).output
        used.append(json.loads(output.splitlines()[-1]))
    for name, (small, large) in zip(("CPU time", "memory"), zip(*used, strict=True), strict=True):
        yield Figure(f"Ten times the cases: harness {name}", large / small, "times", 11)


def _write_synthetic_suite(suite: Path, root: Path, rules: int) -> None:
    files = {
        "synthetic.toml": "",
        **{name: (root / name).read_text() for name in _RUNNER_FILES},
        "tests/support/litmus/sycl.hpp": "#include <litmus/verdict.hpp>\n",
        "tests/support/probes/device.cpp.j2": _DEVICE_PROBE,
        "tests/conformance/synthetic/family.toml": 'title = "Synthetic"\norder = 1\n',
        "tests/conformance/vocabulary/n.toml": f"[axis]\nn = {[str(n) for n in range(_VARIANTS)]}",
    }
    for number in range(rules):
        files[f"tests/conformance/synthetic/r{number}.cpp.j2"] = (
            f'{{#\nrule = "synthetic.r{number}"\nstrength = "must"\nstatement = "S."\n'
            'anchors = ["a"]\norigin = "SYCL-Docs#1"\naxes = ["n"]\n#}\nCHECK({{ n }} >= 0);'
        )
    for name, text in files.items():
        (suite / name).parent.mkdir(parents=True, exist_ok=True)
        (suite / name).write_text(text)
