import pytest

from sycl_litmus_tools.template_lint import complaints
from toy_suite import PROBES, write_templates

AXIS = 'axes = ["n"]\n[axis]\nn = ["1", "2"]'


@pytest.mark.parametrize(
    ("metadata", "body", "words"),
    [
        (AXIS, "CHECK(f{{{ n }}});", None),
        (AXIS, "CHECK(true);", "no case differs from one with n=1"),
        (AXIS, "CHECK({{ n if n else 2 }});", "computes"),
        (AXIS, "CHECK({{ n | upper }});", "computes"),
        ("", "{% if true %}CHECK(true);{% endif %}", "Jinja statements"),
        ("", "#ifdef ONE_VENDOR\nCHECK(true);", "preprocessor"),
        ("", "check_elsewhere();", "the check must be in the scene"),
        ("", "CHECK_THROWS(f());", "reproducers have only"),
        ("", f"CHECK({'x' * 100});", "longer than 100"),
        ("", "f();\n" * 45 + "CHECK(true);", "more than 45 lines"),
    ],
    ids=range(10),
)
def test_complaints(tmp_path, metadata, body, words):
    write_templates(tmp_path, {"a.b": (metadata, body)}, {"device": PROBES["device"]})
    found = list(complaints(tmp_path))
    assert len(found) == bool(words)
    assert all("a.b.cpp.j2:" in each and words in each for each in found)
