import subprocess

from sycl_litmus.system.paths import SUITE


def test_the_rule_catalogue_in_the_docs_is_current():
    done = subprocess.run([SUITE / "ci/update-docs", "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
