"""A suite of tiny real programs that pass, fail, crash, hang and do not compile."""

import json
import shutil
import subprocess
import sys
import time

import psutil

from sycl_litmus.system.paths import SUITE

HEADER = """#pragma once
#include <unistd.h>
#include <cstdlib>
#include <fstream>
#include <litmus/control.hpp>
#include <implementation.hpp>
inline bool poisoned = false;
void defined_nowhere();
inline int count_runs() {
  std::ofstream file{litmus::environment("TOY_FOLDER") + "/runs", std::ios::app | std::ios::ate};
  return static_cast<int>((file << 'x').tellp());
}
"""
DEVICE = """litmus::fact("choice", "Toy One (cpu)");
if (litmus::environment("SYCL_LITMUS_DEVICE") == "absent") litmus::unsupported("no match");
litmus::fact("device", "Toy One");
CHECK(true);"""
IMPLEMENTATION = "inline int implemented() { return 1; }\n"
HANG = "for (;;) pause();"

PROBES = {
    "device": ("", DEVICE),
    "absent": ("", 'litmus::unsupported("no such aspect");'),
    "faulty": ("", "CHECK(1 == 2);"),
    "undeclared": ("", "no_such_function();"),
    "extension": ('macro = "TOY_EXTENSION"', "no_such_function();"),
}
RULES = {
    "good.plain": ("", "CHECK(implemented() == 1);"),
    "good.varied": ('axes = ["n"]\n[axis]\nn = ["1", "2", "3"]', "CHECK({{ n }} > 0);"),
    "mixed.varied": ('axes = ["n"]\n[axis]\nn = ["1", "2", "3"]', "\n\nCHECK({{ n }} != 2);"),
    "bad.aborts": ("", "std::abort();"),
    "bad.exits": ("", "std::exit(0);"),
    "bad.hangs": ("", HANG),
    "bad.throws": ("", 'throw std::runtime_error{"<b>\\xff\\x1b"};'),
    "bad.compile": ("", "no_such_function();"),
    "bad.names": ('axes = ["n"]\n[axis]\nn = ["x", "1", "y", "z"]', "CHECK({{ n }} == 1);"),
    "bad.link": ("", "defined_nowhere();"),
    "bad.floods": ("", 'for (int n = 0; n < 99999; ++n) std::puts("noise noise");\nFAIL("no");'),
    "bad.then-skips": ("", 'CHECK(1 == 2);\nlitmus::unsupported("too late");'),
    "bad.forks": ("", f"if (fork() == 0) {HANG}\nstd::abort();"),
    "odd.sometimes": ("", "CHECK(count_runs() % 2 == 0);"),
    "odd.poisons": ("", "poisoned = true;\nCHECK(poisoned);"),
    "odd.throws": ("", "throw 1;"),
    "odd.victim": ("", "CHECK(!poisoned);"),
    "idle.checks-nothing": ("", "// Nothing."),
    "idle.control-crashes": ("", "litmus::control([] { std::abort(); });"),
    "idle.gate-expired": ("", 'litmus::report("blocked", "expired");\nCHECK(1 == 2);'),
    "idle.needs-absent": ('needs = ["absent"]', "CHECK(1 == 2);"),
    "idle.needs-faulty": ('needs = ["faulty"]', "CHECK(1 == 2);"),
    "idle.needs-undeclared": ('needs = ["undeclared"]', "no_such_function();"),
    "idle.needs-extension": ('needs = ["extension"]', "no_such_function();"),
    "idle.needs-broken": ('needs = ["mixed.varied/n=2"]', "no_such_function();"),
    "good.needs-sound": ('needs = ["mixed.varied/n=3"]', "CHECK(true);"),
    "odd.withdraws": ("alone = true", "CHECK(!poisoned);"),
    "may.chooses": ("", 'litmus::observe("left");'),
    "may.throws": ("", 'throw std::runtime_error{"refused"};'),
    "may.crashes": ("", "std::abort();"),
    "slow.hangs": ("", f'std::ofstream{{litmus::environment("TOY_FOLDER") + "/hung"}};\n{HANG}'),
}
MAIN = """import pathlib, sys, sycl_litmus.system.paths
sycl_litmus.system.paths.SUITE = pathlib.Path(sys.argv.pop(1))
from sycl_litmus.cli import main
sys.exit(main())"""


def rule_text(rule, metadata, body):
    strength = "may" if rule.startswith("may.") else "must"
    head = f'rule = "{rule}"\nstrength = "{strength}"\nstatement = "S."\nanchors = ["a"]'
    return f'{{#\n{head}\norigin = "SYCL-Docs#1"\n{metadata}\n#}}\n{body}\n'


def write_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def write_templates(root, rules=RULES, probes=PROBES):
    files = {"tests/conformance/toy/family.toml": 'title = "Toy"\norder = 1\n'}
    for rule, (metadata, body) in rules.items():
        files[f"tests/conformance/toy/{rule}.cpp.j2"] = rule_text(rule, metadata, body)
    for probe, (metadata, body) in probes.items():
        text = f'{{#\nprobe = "{probe}"\nstatement = "S."\n{metadata}\n#}}\n{body}\n'
        files[f"tests/support/probes/{probe}.cpp.j2"] = text
    write_files(root, files)


def copy_support(root):
    """What any suite needs of the real one."""
    for folder in ("runner", "plain", "standalone"):
        shutil.copytree(SUITE / "tests/support" / folder, root / "tests/support" / folder)
    for name in ("report", "verdict", "call_ref", "control", "earlier_revision"):
        header = f"tests/support/litmus/{name}.hpp"
        write_files(root, {header: (SUITE / header).read_text()})


class ToySuite:
    def __init__(self, root, rules=RULES, probes=PROBES, implementation=IMPLEMENTATION):
        self.root = root
        write_templates(root, rules, probes)
        copy_support(root)
        profile = 'version = "2.5"\nflags = ["-I${profile_dir}/include"]\n'
        profile += '[environment]\nTOY_FOLDER = "${profile_dir}"\n'
        write_files(
            root,
            {
                "tests/support/litmus/sycl.hpp": HEADER,
                "include/implementation.hpp": implementation,
                "toy.toml": profile,
            },
        )

    def start(self, *arguments, command="run", **keywords):
        words = [sys.executable, "-c", MAIN, self.root, command, "--impl", "toy.toml", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(words, cwd=self.root, **pipes, **keywords)

    def run(self, *arguments, **keywords):
        """Returns the exit status and the output."""
        shutil.rmtree(self.root / "litmus-report", ignore_errors=True)
        process = self.start(*arguments, **keywords)
        output = process.communicate()[0]
        assert "Traceback" not in output
        return process.returncode, output

    def processes(self):
        """Waits a moment, since a killed process takes that long to go."""
        for _ in range(100):
            everyone = psutil.process_iter(["cmdline"])
            found = [p for p in everyone if str(self.root) in " ".join(p.info["cmdline"] or [])]
            if not found:
                break
            time.sleep(0.05)
        return found

    def results(self, folder="litmus-report"):
        return json.loads((self.root / folder / "results.json").read_text())

    def verdicts(self, folder="litmus-report"):
        return {case["id"]: case["verdict"] for case in self.results(folder)["cases"]}
