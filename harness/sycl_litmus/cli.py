"""The `sycl-litmus` command. Only the command that is called gets imported."""

import argparse
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from sycl_litmus import __version__
from sycl_litmus.system import interruptions
from sycl_litmus_common.errors import UsageError, unknown

COMMANDS = {
    "run": "build and run the cases, and write the report",
    "list": "show the rules and their cases",
    "repro": "print one case as a standalone program",
    "report": "merge shards, or compare implementations",
    "doctor": "say what is installed, what is missing, and what an implementation can do",
    "mutate": "run the suite against faulty copies of the bundled runtime",
    "explore": "search random programs for violations",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    interruptions.listen()
    if isinstance(sys.stdout, io.TextIOWrapper):  # A case may print what the terminal cannot.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except UsageError as error:
        print(f"sycl-litmus: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("sycl-litmus: interrupted", file=sys.stderr)
        return interruptions.exit_status()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    return status


def _dispatch(words: list[str]) -> int:
    name = _top_parser().parse_args(words[:1]).command
    if name not in COMMANDS:
        raise UsageError(unknown("command", name, COMMANDS))
    command = importlib.import_module(f"sycl_litmus.commands.{name}")
    parser = _Parser(f"sycl-litmus {name}", description=COMMANDS[name], allow_abbrev=False)
    command.add_arguments(parser)
    arguments, rest = parser.parse_known_intermixed_args(words[1:])
    if rest and rest[0].startswith("-"):
        options = [word.strip("[]") for word in parser.format_usage().split() if "-" in word[:2]]
        raise UsageError(unknown("option", rest[0].partition("=")[0], options))
    if rest:
        parser.error(f"unexpected argument {rest[0]!r}")
    status: int = command.main(arguments)
    return status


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
