"""Users keep ids in their files, so the suite can only gain some."""

import re
import shutil

from sycl_litmus.system.paths import SUITE
from sycl_litmus_gen.catalogue import RELEASED_IDS, load_catalogue
from sycl_litmus_gen.render import case_body


def programs(root):
    return {case.id: case_body(case) for case in load_catalogue(root).cases}


def test_the_released_ids_are_those_of_the_default_set():
    released = set((SUITE / RELEASED_IDS).read_text().split())
    assert released == {case.id for case in load_catalogue(SUITE).cases}


def test_a_new_value_and_a_new_axis_only_add_cases(tmp_path):
    for folder in ("tests/conformance", "tests/support"):
        shutil.copytree(SUITE / folder, tmp_path / folder)
    before = programs(tmp_path)
    with (tmp_path / "tests/conformance/vocabulary/queues.toml").open("a") as file:
        file.write('[axis.other.novel]\ncode = "novel()"\n[axis.aaa]\nusual = ""\nunusual = "x;"\n')
    for template in (tmp_path / "tests/conformance").glob("*/*.j2"):
        template.write_text(re.sub(r"(?m)^(axes *= \[)", r'\1"aaa", ', template.read_text()))
    after = programs(tmp_path)
    assert {name: after.get(name) for name in before} == before
    added = after.keys() - before.keys()
    assert all(any(f"={value}" in name for name in added) for value in ("novel", "unusual"))
