"""All that the failed steps of a build printed, and the part of it that a message shows."""

import re
from pathlib import Path

_LONGEST_EXCERPT = 2500
_HINTS = {
    r"sycl/sycl\.hpp'?:? (No such file|file not found)": (
        "If the implementation has only <CL/sycl.hpp>, write a sycl/sycl.hpp that includes it and "
        "says 'namespace sycl = cl::sycl;', and add its folder to the profile's flags with -I."
    ),
    r'provided by "Catch2"|for package "Catch2"|catch2/\S+\.hpp\'?:? (No such|file not)': (
        "The cases need Catch2 3.4 or later. Add its prefix to CMAKE_PREFIX_PATH, or name its "
        "source tree in the profile's catch2_source."
    ),
}


class BuildLog:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "build.log"

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)

    def add(self, heading: str, output: str) -> None:
        with self.path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"==== {heading}\n{output}\n")


def explained(what: str, output: str, advice: str, log: BuildLog) -> str:
    """`advice` is about the implementation, and so beside the point where Catch2 is missing."""
    first_error = re.search(r"(?m)^.*\b[Ee]rror\b", output)
    excerpt = output[first_error.start() if first_error else 0 :].strip()[:_LONGEST_EXCERPT]
    flowing = " ".join(output.split())  # CMake wraps its messages.
    hints = [hint for cause, hint in _HINTS.items() if re.search(cause, flowing)]
    if not any("Catch2" in hint for hint in hints):
        hints.insert(0, advice)
    return "\n".join(filter(None, [f"{what}:", excerpt, *hints, f"The full log is {log.path}"]))
