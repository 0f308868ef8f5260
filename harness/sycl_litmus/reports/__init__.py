"""Results as files for people and for CI systems."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from sycl_litmus.reports.html import render_page
from sycl_litmus.reports.junit import junit_xml
from sycl_litmus.reports.markdown import render_summary
from sycl_litmus.reports.text import printable, printable_results
from sycl_litmus.results.model import Results
from sycl_litmus.system.files import locked, make_folder, replace_result, set_aside
from sycl_litmus_common.errors import UsageError

RESULTS = "results.json"
FILE_NAMES = (RESULTS, "report.html", "report.md", "junit.xml")


def write_reports(results: Results, out: Path) -> None:
    results = printable_results(results)
    files = {
        RESULTS: results.model_dump_json(indent=1) + "\n",
        "report.html": render_page("run.html.j2", results=results),
        "report.md": render_summary("run.md.j2", results=results),
        "junit.xml": junit_xml(results),
    }
    _write(files, out)


def write_comparison(runs: Mapping[str, Results], out: Path) -> None:
    """The keys of `runs` head the columns."""
    runs = {printable(name): printable_results(results) for name, results in runs.items()}
    files = {
        "report.html": render_page("comparison.html.j2", runs=runs),
        "report.md": render_summary("comparison.md.j2", runs=runs),
    }
    _write(files, out)


def retire_reports(out: Path) -> None:
    """So that a command which fails leaves nothing that could pass for its result."""
    if out.is_dir():
        with locked(out):
            _retire(FILE_NAMES, out)


def _retire(names: Iterable[str], out: Path) -> None:
    for path in (out / name for name in names):
        if path.name == RESULTS:  # The other three can be made from it again.
            set_aside(path)
        elif path.is_file():
            path.unlink()


def _write(files: Mapping[str, str], out: Path) -> None:
    make_folder(out)
    for name in files:
        if (out / name).is_dir():
            raise UsageError(f"cannot write {out / name}: a folder has that name")
    with locked(out):
        _retire((name for name in FILE_NAMES if name not in files), out)
        for name, text in files.items():
            replace_result(out / name, text)
