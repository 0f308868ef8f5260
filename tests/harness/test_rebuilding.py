"""Each change to an implementation reaches the programs, and no change costs no build."""

import os
import shutil
import subprocess

import pytest

from sycl_litmus.building.manifest import suite_digest
from sycl_litmus.building.project import Project, Source
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.system.progress import Progress
from sycl_litmus_common.errors import UsageError
from toy_suite import write_files

LONG_AGO = (10**9, 10**9)
PROGRAM = {"program": Source("sycl", "#include <toy/api.hpp>\nint main() { return value(); }")}
DECLARED = {"include/toy/api.hpp": "int value();"}
# Stands in for a compiler, and does with the program's source what $TROUBLE says.
DRIVER = '#!/bin/sh\ncase "$*" in *program.cpp) eval "$TROUBLE";; esac\nexec c++ "$@"\n'


def header(value):
    return f"inline int value() {{ return {value}; }}"


class Implementation:
    """Its value() is the exit status of the one program."""

    def __init__(self, root):
        self.root = root
        self.install({"support/runner/main.cpp": ""})

    def install(self, files):
        """As an archive does, with old times."""
        write_files(self.root, files)
        for name in files:
            os.utime(self.root / name, LONG_AGO)

    def profile(self, text):
        self.install({"toy.toml": text.replace("~", "${profile_dir}")})

    def library(self, name, value):
        self.install({"value.cpp": f"int value() {{ return {value}; }}", name: ""})
        (self.root / name).unlink()
        command = f"c++ -c value.cpp && ar rcs {name} value.o"
        subprocess.run(command, shell=True, check=True, cwd=self.root)
        os.utime(self.root / name, LONG_AGO)

    def project(self):
        (folder := self.root / "build").mkdir(exist_ok=True)
        profile = load_profile(str(self.root / "toy.toml"))
        return Project(profile, folder, self.root / "support", None, Progress(quiet=True))

    def value(self):
        project = self.project()
        assert project.build(PROGRAM) == {}
        return subprocess.run([project.program("program")]).returncode

    def built_at(self, name="bin/program"):
        return (self.root / "build" / name).stat().st_mtime_ns


@pytest.fixture
def toy(tmp_path):
    return Implementation(tmp_path / "a folder")


@pytest.mark.parametrize("ccache", ["false", "true"])
def test_a_header_that_is_replaced_shadowed_or_uncovered(toy, ccache):
    toy.profile(f'ccache = {ccache}\nflags = ["-I~/first", "-isystem", "~/second"]')
    toy.install({"second/toy/api.hpp": header(1)})
    assert toy.value() == 1
    built = toy.built_at()
    assert (toy.value(), toy.built_at()) == (1, built)
    toy.install({"second/toy/api.hpp": header(2)})
    assert toy.value() == 2
    toy.install({"first/toy/api.hpp": header(3)})
    assert toy.value() == 3
    shutil.rmtree(toy.root / "first")
    assert toy.value() == 2


def test_a_header_that_is_only_asked_for(toy):
    toy.profile('flags = ["-I~/include"]')
    text = f'#if __has_include("new.hpp")\n{header(2)}\n#else\n{header(1)}\n#endif'
    toy.install({"include/toy/api.hpp": text})
    assert toy.value() == 1
    toy.install({"include/toy/new.hpp": ""})
    assert toy.value() == 2


def test_a_static_library_that_is_replaced_or_shadowed(toy):
    toy.profile('flags = ["-I~/include"]\nlink_flags = ["-L~/first", "-L~/second", "-ltoy"]')
    toy.install(DECLARED)
    for value, folder in enumerate(("second", "second", "first"), 1):
        toy.library(f"{folder}/libtoy.a", value)
        assert toy.value() == value


def test_a_file_of_options(tmp_path):
    toy = Implementation(tmp_path)
    toy.profile('flags = ["-I~/include", "@~/options"]')
    toy.install({"include/toy/api.hpp": header("VALUE")})
    for value in (1, 2):
        toy.install({"options": f"-DVALUE={value}"})
        assert toy.value() == value


def test_a_variable_that_the_compiler_reads(toy, monkeypatch):
    toy.profile('flags = ["-I~/include"]')
    toy.install({"include/toy/api.hpp": header("VALUE")})
    for value in (1, 2):
        monkeypatch.setenv("CXXFLAGS", f"-DVALUE={value}")
        assert toy.value() == value


def test_a_subdirectory_is_rebuilt_in_part_after_an_edit_and_whole_for_an_older_file(toy):
    toy.profile('[cmake]\nsubdirectory = "impl"\ntargets = ["toy"]')
    cmake = "add_library(toy toy.cpp)\ntarget_include_directories(toy PUBLIC ../include)\n"
    toy.install(
        DECLARED | {"impl/CMakeLists.txt": cmake, "impl/toy.cpp": "int value() { return 1; }"}
    )
    assert toy.value() == 1
    configured = toy.built_at("cmake/CMakeCache.txt")
    (toy.root / "impl/toy.cpp").write_text("int value() { return 2; }")
    assert (toy.value(), toy.built_at("cmake/CMakeCache.txt")) == (2, configured)
    toy.install({"impl/toy.cpp": "int value() { return 3; }"})
    assert toy.value() == 3
    toy.install({"impl/other.cpp": "int value() { return 4; }"})
    assert toy.value() == 3
    toy.install({"impl/CMakeLists.txt": cmake.replace("toy.cpp", "other.cpp")})
    assert toy.value() == 4


def test_a_package_that_is_installed_into_an_earlier_prefix(toy, monkeypatch):
    monkeypatch.setenv("CMAKE_PREFIX_PATH", f"{toy.root}/first:{toy.root}/second", prepend=":")
    toy.profile('flags = ["-I~/include"]\n[cmake]\npackage = "Toy"\ntargets = ["toy"]')
    toy.install({"include/toy/api.hpp": header("VALUE")})
    config = (
        "add_library(toy INTERFACE IMPORTED)\ntarget_compile_definitions(toy INTERFACE VALUE={})"
    )
    for value, prefix in enumerate(("second", "first"), 1):
        toy.install({f"{prefix}/lib/cmake/Toy/ToyConfig.cmake": config.format(value)})
        assert toy.value() == value


def test_trouble_of_the_machine_is_no_compile_error(toy, monkeypatch):
    toy.profile('compiler = "bin/cxx"\nflags = ["-I~/include"]')
    toy.install({"bin/cxx": DRIVER, "include/toy/api.hpp": header(1)})
    (toy.root / "bin/cxx").chmod(0o755)
    for trouble in (
        "kill -KILL $$",
        "echo 'c++: fatal error: Killed signal terminated program cc1plus'; exit 1",
        "exec c++ -S -x c++ /dev/null -o /dev/full",
        "echo 'cc1plus: out of memory allocating 8 bytes'; exit 1",
        "exit 1",
    ):
        monkeypatch.setenv("TROUBLE", trouble)
        with pytest.raises(UsageError, match="the machine stopped the build"):
            toy.project().build(PROGRAM)
    monkeypatch.setenv("TROUBLE", "echo 'internal compiler error: Segmentation fault'; exit 4")
    assert "internal compiler error" in toy.project().build(PROGRAM)["program"]


def test_a_compile_error_is_remembered_until_anything_changes(toy, monkeypatch):
    counting = '#!/bin/sh\ncase "$*" in *wrong.cpp) echo >>"$COMPILES";; esac\nexec c++ "$@"\n'
    toy.install({"tools/driver": counting, "include/toy/api.hpp": header(1), "support/own.hpp": ""})
    (toy.root / "tools/driver").chmod(0o755)
    toy.profile('compiler = "tools/driver"\nflags = ["-I~/include", "-I~/support"]')
    monkeypatch.setenv("COMPILES", str(toy.root / "driver.log"))
    text = "#include <toy/api.hpp>\n#include <own.hpp>\nint main() { return added(); }"

    def fails():
        return "wrong" in toy.project().build(PROGRAM | {"wrong": Source("sycl", text)})

    assert (fails(), fails(), (toy.root / "driver.log").read_text()) == (True, True, "\n")
    for place, before in (("support/own.hpp", ""), ("include/toy/api.hpp", header(1))):
        write_files(toy.root, {place: before + "inline int added() { return 0; }"})
        assert not fails()
        write_files(toy.root, {place: before})
        assert fails()


def test_link_flags_reach_the_check_of_the_compiler(toy):
    toy.profile(
        'flags = ["-I~/include", "-Wl,--require-defined=_Z5valuev"]\nlink_flags = ["~/toy.a"]'
    )
    toy.install(DECLARED)
    toy.library("toy.a", 4)
    assert toy.value() == 4


def test_the_digest_covers_the_generator_and_the_place_of_each_file(tmp_path, monkeypatch):
    monkeypatch.setattr("sycl_litmus_gen.__file__", str(tmp_path / "generator/__init__.py"))
    digests = {suite_digest(tmp_path)}
    names = ("generator/render.py", "generator/axes.toml", "tests/support/a/x.hpp")
    for name in names:
        write_files(tmp_path, {name: "text"})
        digests.add(suite_digest(tmp_path))
    (tmp_path / "tests/support/a").rename(tmp_path / "tests/support/b")
    assert len(digests | {suite_digest(tmp_path)}) == len(names) + 2
