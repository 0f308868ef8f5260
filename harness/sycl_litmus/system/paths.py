"""Where the suite's own files are, and how paths are shown."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the suite inside the package; a checkout has it two levels up.
SUITE = PACKAGE / "suite" if (PACKAGE / "suite").is_dir() else PACKAGE.parents[1]


def short_path(path: Path) -> str:
    """Reports are published, so they name no more of the machine's folders than they must."""
    whole = path.resolve()
    root = next((root for root in (Path.cwd(), SUITE) if whole.is_relative_to(root)), whole.parent)
    return str(whole.relative_to(root))
