"""Where the suite's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the suite inside the package; a checkout has it two levels up.
SUITE = PACKAGE / "suite" if (PACKAGE / "suite").is_dir() else PACKAGE.parents[1]
