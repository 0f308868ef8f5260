"""Hides one name at a time in a copy of the bundled runtime, and runs the suite on the copy.

That must break the rule about the core API and no other, and block only cases that need the name.
"""

import argparse
import re
import shutil
import sys
from pathlib import Path

from sycl_litmus.planning.options import Options
from sycl_litmus.results.verdicts import RIGHT, Verdict
from sycl_litmus.session import Session
from sycl_litmus.system.entry import run_command
from sycl_litmus.system.files import write_if_changed
from sycl_litmus.system.paths import PACKAGE, SUITE
from sycl_litmus.system.progress import Progress
from sycl_litmus_gen.api_use import DECLARED_PROBE
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.model import Case, Catalogue
from sycl_litmus_gen.render import case_body

NAMES = ("in_order", "host_task", "fill", "copy", "no_init", "local_accessor")
_CORE_RULE = "api.core.present"
_FOLDER = SUITE / "build/missing-names"
_PROFILE = PACKAGE / "profiles/bundled.toml"


def profile_without(name: str) -> Path:
    shutil.copytree(SUITE / "impl", _FOLDER / "impl", dirs_exist_ok=True, copy_function=_copy)
    for path in (_FOLDER / "impl/runtime").rglob("*.[ch]pp"):
        text = re.sub(rf"(?<!std::)(?<![/\"])\b{name}\b", f"{name}_hidden", path.read_text())
        write_if_changed(path, text)
    text = _PROFILE.read_text().replace("${suite}/impl", "impl")
    write_if_changed(_FOLDER / "half-finished.toml", text)
    return _FOLDER / "half-finished.toml"


def _copy(source: str, target: str) -> None:
    write_if_changed(Path(target), Path(source).read_text())


def _uses(case: Case, name: str) -> bool:
    probe = f"{DECLARED_PROBE}/api={name.replace('_', '-')}"
    is_named = re.search(rf"{name}\(|(?<!std)::{name}\b", case_body(case))
    return bool(is_named) or any(need.startswith(probe) for need in case.needs)


def is_contained(catalogue: Catalogue, name: str) -> bool:
    options = Options(impl=str(profile_without(name)), build_dir=_FOLDER)
    session = Session(catalogue, options, Progress(quiet=True))
    results = session.run([case for case in session.cases if case.template.api == "sycl"]).results
    lost = [case for case in results.cases if case.verdict not in RIGHT]
    others = [case for case in lost if case.rule != _CORE_RULE]
    wrong = [
        case
        for case in others
        if case.verdict is not Verdict.BLOCKED or not _uses(catalogue.case(case.id), name)
    ]
    print(f"{name}: {len(lost)} of {len(results.cases)} cases lose their verdicts", flush=True)
    for case in wrong:
        print(f"  WRONG {case.verdict} {case.id}: {case.message}")
    return len(others) < len(lost) and not wrong


def main() -> int:
    parser = argparse.ArgumentParser("ci/missing-names", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=NAMES)
    catalogue = load_catalogue(SUITE)
    return sum(not is_contained(catalogue, name) for name in parser.parse_args().names) and 1


if __name__ == "__main__":
    sys.exit(run_command("ci/missing-names", main))
