import subprocess
from pathlib import Path

import pytest

from sycl_litmus.building.toolchain import find_toolchain
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.loading import built_in_names, load_profile
from sycl_litmus.running.launcher import SYSTEM_VENDORS, Launcher
from sycl_litmus.system import secrets
from sycl_litmus_common.errors import UsageError


def profile(folder, text):
    (folder / "mine.toml").write_text(text)
    return load_profile(str(folder / "mine.toml"))


@pytest.mark.parametrize("name", built_in_names())
def test_built_in_profiles_load(name, monkeypatch):
    monkeypatch.setenv("INTEL_LLVM_ROOT", "/opt/llvm")
    loaded = load_profile(name)
    assert loaded.name == name
    assert not loaded.expected or Path(loaded.expected).is_file()


def test_paths_are_relative_to_the_file_and_variables_are_expanded(tmp_path, monkeypatch):
    monkeypatch.setenv("TOY_HOME", "/toy")
    loaded = profile(
        tmp_path,
        """compiler = "bin/cc"
        flags = ["-I${TOY_HOME}/include", "${TOY_UNSET:--O1}", "-Wl,-rpath,$ORIGIN"]
        environment = { LAYER = "${build_dir}/layer" }
        configurations.other = { MORE = "1" }""",
    )
    assert loaded.compiler == str(tmp_path / "bin/cc")
    assert loaded.flags == ("-I/toy/include", "-O1", "-Wl,-rpath,$ORIGIN")
    assert loaded.environment_in(Path("/b"), "other") == {"LAYER": "/b/layer", "MORE": "1"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('\ncompilr = "cc"', "mine.toml:2: unknown key 'compilr'; the nearest is 'compiler'"),
        ('[cmake]\npakage = "X"', "mine.toml:2: .*the nearest is 'package'"),
        ('exporter = "vulcan"', "the nearest is 'vulkan'"),
        ('flags = "-fsycl"', "flags: Input should be a list"),
        ('flags = ["${TOY_UNSET}"]', "TOY_UNSET is not set"),
    ],
)
def test_a_bad_profile_is_refused_with_its_cause(tmp_path, text, words):
    with pytest.raises(UsageError, match=words):
        profile(tmp_path, text)


def test_a_missing_compiler_is_named_with_the_advice(tmp_path):
    with pytest.raises(UsageError, match=r"cannot find no-such-cc\. Load the module"):
        find_toolchain(
            profile(tmp_path, 'compiler = "no-such-cc"\nadvice = "Load the module."'), tmp_path
        )


def test_a_rebuilt_compiler_is_another_toolchain(tmp_path):
    (tmp_path / "bin").mkdir()
    driver = tmp_path / "bin/cc"
    driver.write_text("#!/bin/sh\necho Toy compiler 3.1.4\n")
    driver.chmod(0o755)
    loaded = profile(tmp_path, f'compiler = "bin/cc"\nversion_command = ["{driver}"]')
    before = find_toolchain(loaded, tmp_path)
    assert before.version == "3.1.4"
    assert find_toolchain(loaded, tmp_path) == before
    (tmp_path / "bin/back-end").write_text("new")
    assert find_toolchain(loaded, tmp_path).identity != before.identity


def test_a_compile_line_keeps_its_variables_for_the_shell_to_expand(tmp_path, monkeypatch):
    monkeypatch.setenv("TOY_KEY", "a b")
    line = profile(tmp_path, 'compiler = "echo"\nflags = ["-DK=${TOY_KEY};$(id)"]').repro_command()
    assert "a b" not in line
    assert (
        "-DK=a b;$(id)" in subprocess.run(["sh", "-c", line], capture_output=True, text=True).stdout
    )


def test_each_line_of_a_value_is_hidden_and_a_tiny_value_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("TOY_PEM", "first-line\nsecond-line")
    monkeypatch.setenv("TOY_ONE", "1")
    profile(tmp_path, 'environment = { A = "${TOY_PEM}", B = "${TOY_ONE}" }')
    assert secrets.hidden("1 second-line") == "1 ${TOY_PEM}"


@pytest.mark.parametrize(("exporter", "is_system"), [("vulkan", True), ("memfd", False)])
def test_the_opencl_rules_see_the_drivers_of_the_system(tmp_path, monkeypatch, exporter, is_system):
    monkeypatch.delenv("OPENCL_VENDOR_PATH", raising=False)
    launcher = Launcher(profile(tmp_path, f'exporter = "{exporter}"'), Options(), tmp_path)
    assert (launcher.defaults("opencl").get("OPENCL_VENDOR_PATH") == SYSTEM_VENDORS) == is_system
    assert "OPENCL_VENDOR_PATH" not in launcher.defaults("sycl")
    monkeypatch.setenv("OPENCL_VENDOR_PATH", "/mine")
    assert "OPENCL_VENDOR_PATH" not in launcher.defaults("opencl")
