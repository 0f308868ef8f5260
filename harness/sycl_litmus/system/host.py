"""Building and running cases needs Linux. Reading the catalogue and results does not."""

import sys

from sycl_litmus_common.errors import UsageError


def is_linux() -> bool:
    return sys.platform == "linux"


def require_linux(what: str) -> None:
    if not is_linux():
        raise UsageError(f"{what} needs Linux; on {sys.platform}, only 'list' and 'report' work")
