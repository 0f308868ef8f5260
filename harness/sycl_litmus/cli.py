"""The `sycl-litmus` command. Only the command that is called gets imported."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from sycl_litmus import __version__
from sycl_litmus.planning.options import USUAL_OUT
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.host import require_linux
from sycl_litmus_common.errors import UsageError, unknown

COMMANDS = {
    "run": "build and run the cases, and write the report",
    "list": "show the rules and their cases",
    "repro": "print one case as a standalone program",
    "debug": "build one case with debug information, and start it, under a debugger if named",
    "report": "merge shards, or compare implementations",
    "doctor": "say what is installed, what is missing, and what an implementation can do",
    "mutate": "run the suite against faulty copies of the bundled runtime",
    "explore": "search random programs for violations",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    return run_command("sycl-litmus", lambda: _dispatch(words))


def _dispatch(words: list[str]) -> int:
    name = _top_parser().parse_args(words[:1]).command
    if name not in COMMANDS:
        raise UsageError(unknown("command", name, COMMANDS))
    if name not in ("list", "report"):
        require_linux(f"'{name}'")
    command = importlib.import_module(f"sycl_litmus.commands.{name}")
    parser = _Parser(f"sycl-litmus {name}", description=COMMANDS[name], allow_abbrev=False)
    command.add_arguments(parser)
    if hasattr(command, "own_words"):
        words = command.own_words(parser, words)
    try:
        arguments = _parsed(parser, words[1:])
    except UsageError:
        # A job with a mistake in its command line must not publish the last job's result.
        if hasattr(command, "retire"):
            command.retire(_out_among(words[1:]))
        raise
    status: int = command.main(arguments)
    return status


def _parsed(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    arguments, rest = parser.parse_known_intermixed_args(words)
    if rest and rest[0].startswith("-"):
        options = [word.strip("[]") for word in parser.format_usage().split() if "-" in word[:2]]
        raise UsageError(unknown("option", rest[0].partition("=")[0], options))
    if rest:
        parser.error(f"unexpected argument {rest[0]!r}")
    return arguments


def _out_among(words: list[str]) -> Path:
    parser = _Parser("sycl-litmus", add_help=False, allow_abbrev=False)
    parser.add_argument("--out", type=Path, default=USUAL_OUT)
    return Path(parser.parse_known_args(words)[0].out)


def _top_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:9}{text}" for name, text in COMMANDS.items())
    parser = _Parser(
        "sycl-litmus",
        usage="%(prog)s COMMAND [OPTION...]",
        description="Tests SYCL and OpenCL against the rules that Khronos had to clarify.",
        epilog=f"commands:\n{commands}\n\n'sycl-litmus COMMAND --help' lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", metavar="COMMAND", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser
