"""Turns the ways in which a command can end into a message and an exit status."""

import gc
import io
import os
import sys
from collections.abc import Callable

from sycl_litmus.system import interruptions, secrets
from sycl_litmus_common.errors import UsageError

_AS_BY_SIGPIPE = 141
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # Nearly all that a command makes lives to its end.


def run_command(name: str, command: Callable[[], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A case may print what the terminal cannot.
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with interruptions.listening():
        try:
            status = command()
            sys.stdout.flush()
        except KeyboardInterrupt:
            print(f"{name}: interrupted", file=sys.stderr)
            return interruptions.exit_status()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _AS_BY_SIGPIPE
        except (UsageError, OSError) as error:  # A traceback's status 1 would read as a fault.
            print(f"{name}: {secrets.hidden(str(error))}", file=sys.stderr)
            return 2
    return status
