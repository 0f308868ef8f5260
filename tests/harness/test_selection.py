import pytest

from sycl_litmus.planning.selection import select_cases
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from toy_suite import write_templates

METADATA = """axes = ["m", "n"]
cover = 1
also = ["n=2", "m=y,n=3", "m=y"]
[axis]
m = ["x", "y"]
n = ["1", "2", "3"]
[[combination]]
when = { m = "x", n = "3" }
invalid = "It is odd."
"""
BODY = '{{ m }}{{ n }};\n{#\nscene = "other"\naxes = ["n"]\n#}\n{{ n }};'


@pytest.fixture(scope="module")
def select(tmp_path_factory):
    write_templates(root := tmp_path_factory.mktemp("suite"), {"a.b": (METADATA, BODY)})
    catalogue = load_catalogue(root)
    return lambda *texts: " ".join(c.id[4:] for c in select_cases(catalogue, texts, ["sycl"]))


@pytest.mark.parametrize(
    ("selector", "found"),
    [
        ("a.*", "plain m=y n=2 m=y,n=3 other other,n=2 other,n=3"),
        ("a.b/m=y", "m=y"),
        ("a.b/n=3,m=y", "m=y,n=3"),
        ("a.b/m=x,n=1", "plain"),
        ("a.b/m=y,n=2", "m=y,n=2"),
        ("a.b/m=y,*", "m=y m=y,n=3"),
        ("*/*,n=1", "plain m=y other"),
        ("a.b/n=2|3,*", "n=2 m=y,n=3 other,n=2 other,n=3"),
        ("a.b/plain,n=[23],*", "n=2 m=y,n=3"),
        ("a.b/other,*", "other other,n=2 other,n=3"),
        ("a.b/n=*", "plain n=2"),
    ],
)
def test_selectors(select, selector, found):
    assert select(selector) == found


@pytest.mark.parametrize(
    ("selector", "words"),
    [
        ("a.b/n=3", "not valid: It is odd."),
        ("a.b/n=4", "unknown value of n '4'"),
        ("a.b/nn=1", "the nearest is 'n'"),
        ("a.b/othr", "the nearest is 'other'"),
        ("a.b/n=1,n=2", "an axis twice"),
        ("a.b/n=9*", "no case has all"),
        ("a.c/plain", "the nearest is 'a.b'"),
    ],
)
def test_a_selector_that_names_nothing_is_explained(select, selector, words):
    with pytest.raises(UsageError, match=words):
        select(selector)
