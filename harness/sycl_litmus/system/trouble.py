"""Signs that the machine, and not the implementation, made a compiler or a program fail."""

import re
import signal

# No fault raises these in its own process.
_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGXFSZ)
_DISK = "No space left on device|Disk quota exceeded|File size limit exceeded|File too large"
_COMPILER = (
    r"\b(Killed|Terminated|Hangup|Interrupt)\b|signal (1|2|9|15)\b|code[= ](129|130|137|143)\b"
    "|[Oo]ut of memory|memory exhausted|Cannot allocate memory|std::bad_alloc"
    "|Too many open files|Resource temporarily unavailable|Input/output error"
    "|Read-only file system|Stale file handle|Permission denied"
)
_QUOTED_SOURCE = re.compile(r"(?m)^ *\d* \|.*")


def was_killed(status: int) -> bool:
    """A shell between us and the program reports a signal as 128 more than its number."""
    return -status in _FROM_OUTSIDE or status - 128 in _FROM_OUTSIDE


def disk_trouble(text: str) -> str:
    """The line that shows it, if any does."""
    return _line_with(_DISK, text)


def compiler_trouble(diagnostics: str) -> str:
    return _line_with(f"{_DISK}|{_COMPILER}", _QUOTED_SOURCE.sub("", diagnostics))


def _line_with(pattern: str, text: str) -> str:
    return next((line.strip() for line in text.splitlines() if re.search(pattern, line)), "")
