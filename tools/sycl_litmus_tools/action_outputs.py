"""Prints the outputs of the GitHub Action for the report in a folder."""

import argparse
import sys
import uuid
from pathlib import Path

from sycl_litmus.reports import RESULTS
from sycl_litmus.results.faults import faults
from sycl_litmus.results.file import load_results
from sycl_litmus.results.scoring import Standing, rule_results, score
from sycl_litmus.system.entry import run_command


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    end = uuid.uuid4().hex  # A line break in the name must not start another output.
    print(f"report<<{end}\n{folder}\n{end}")
    if (folder / RESULTS).exists():  # A comparison has none.
        results = load_results(folder / RESULTS)
        print(f"faults={len(faults(results))}")
        print(f"broken-rules={score(rule_results(results))[Standing.BROKEN]}")
        print(f"unexpected={len(results.unexpected_cases) + len(results.unexpected_incidents)}")
    return 0


if __name__ == "__main__":
    sys.exit(run_command("sycl-litmus", main))
