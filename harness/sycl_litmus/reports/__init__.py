"""Results as files for people and for CI systems."""

from pathlib import Path

from sycl_litmus.reports.html import run_page
from sycl_litmus.reports.junit import junit_xml
from sycl_litmus.reports.markdown import run_summary
from sycl_litmus.reports.output import write_files
from sycl_litmus.reports.text import printable_results
from sycl_litmus.results import Results


def write_reports(results: Results, out: Path) -> None:
    results = printable_results(results)
    files = {
        "results.json": results.model_dump_json(indent=1) + "\n",
        "report.html": run_page(results),
        "report.md": run_summary(results),
        "junit.xml": junit_xml(results),
    }
    write_files(files, out)
