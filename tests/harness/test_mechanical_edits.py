"""Which statements the sweep drops, and which conditions it negates."""

import pytest

from sycl_litmus_tools.mechanical import changes


def edited(body):
    head, tail = "void f() {\n  ", "\n}\n"
    source = head + body + tail
    return [c.applied_to(source).removeprefix(head).removesuffix(tail) for c in changes(source)]


@pytest.mark.parametrize(
    ("body", "results"),
    [
        ("call(a,\n       b);", [""]),
        ("*count += size{1};", [""]),
        ("throw error(1);", [""]),
        ("if (a && f(b)) return;", ["", "if (!(a && f(b))) return;"]),
        ("while (a) {\n    b();\n  }", ["while (!(a)) {\n    b();\n  }", "while (a) {\n    \n  }"]),
        ("if (int n = f(); n > 0) {\n  }", ["if (int n = f(); !(n > 0)) {\n  }"]),
        ('log("if (a) b;");  // if (c) d;', ["  // if (c) d;"]),
    ],
)
def test_edits(body, results):
    assert edited(body) == results


@pytest.mark.parametrize(
    "body",
    [
        "const auto held = lock();",
        "std::vector<int> ready;",
        "const auto [a, b] = pair();",
        "return f(a);",
        "if (const auto* found = find()) {\n  }",
    ],
)
def test_what_could_not_compile_is_left_alone(body):
    assert edited(body) == []
