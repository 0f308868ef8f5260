"""`sycl-litmus debug`."""

import argparse
import shlex

from sycl_litmus.building.builder import Builder
from sycl_litmus.planning.needs import needs_of
from sycl_litmus.planning.options import Options, add_implementation_options
from sycl_litmus.planning.selection import select_cases
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.profiles.profile import SOURCE, shell_line
from sycl_litmus.repro import Writer
from sycl_litmus.repro.trial import Trial
from sycl_litmus.running.launcher import Launcher
from sycl_litmus.running.probing import identify, probe
from sycl_litmus.running.scheduler import Scheduler
from sycl_litmus.system import processes, secrets
from sycl_litmus.system.files import make_folder
from sycl_litmus.system.paths import SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("case", metavar="CASE", help="a case, or a rule for its plainest case")
    add_implementation_options(parser.add_argument)
    parser.epilog = "What follows '--' is put before the program, as in: -- gdb --args"


def own_words(parser: argparse.ArgumentParser, words: list[str]) -> list[str]:
    """Those before '--'. The rest are the debugger's, whatever they look like."""
    end = words.index("--") if "--" in words else len(words)
    parser.set_defaults(debugger=words[end + 1 :])
    return words[:end]


def main(arguments: argparse.Namespace) -> int:
    options, catalogue = Options.parsed(arguments), load_catalogue(SUITE)
    profile = load_profile(options.impl)
    case = select_cases(catalogue, [arguments.case], profile.apis)[0]
    with Progress() as progress, Builder(catalogue, profile, options, progress) as builder:
        launcher = Launcher(profile, options, builder.folder)
        # The probes find the kind of gate and the compile line. The case itself has not run yet.
        tested = identify(builder, probe(builder, Scheduler(launcher), needs_of(catalogue, [case])))
        writer = Writer(catalogue, profile, tested, builder.built.compile_line, launcher.gate)
        trial, folder = Trial(writer, launcher), builder.folder / "debug"
        line = writer.compile_line(case.template.api).replace(f" {SOURCE}", f" -g {SOURCE}", 1)
        make_folder(folder)
        progress.stage(f"Building {case.id} with debug information")
        compiled = trial.compile(case, writer.of_case(case, long=True), folder, line)

    environment = trial.environment(case)
    command = [*launcher.runner, *arguments.debugger, str(folder / "a.out")]
    settings = (f"{name}={value}" for name, value in environment.items() if value)
    print(f"Case     {case.id}")
    print(f"Source   {folder / SOURCE}")
    print(f"Compile  cd {shlex.quote(str(folder))} && {line}")
    if compiled.status != 0:
        raise UsageError(f"the case does not compile:\n{compiled.output}")
    print(f"Run      {shell_line(map(secrets.hidden, ['env', *settings, *command]))}\n")
    processes.become(command, environment)
