import pytest

from sycl_litmus.building.diagnostics import cases_named_in, line_errors
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.render import line_tag, translation_unit
from toy_suite import write_templates


@pytest.fixture
def cases(tmp_path):
    write_templates(tmp_path, {"a.b-c": ("", "x;"), "a.d": ("", "x;")})
    return load_catalogue(tmp_path).cases


def test_the_case_that_only_included_a_header_is_the_last_suspect(cases):
    first, second = cases
    included = f"In file included from {line_tag(first)}:1:\nh.hpp:3: error: no\n"
    assert cases_named_in(included, cases) == {first.id}
    required = f"{included}{line_tag(second)}:9: required from here"
    assert cases_named_in(required, cases) == {second.id}


def test_a_linker_error_names_its_case(cases):
    function = translation_unit(cases).partition("static void ")[2].partition(" ")[0]
    assert cases_named_in(f"ld: x.o: in function `{function}':", cases) == {cases[0].id}


def test_only_an_error_in_the_text_of_a_case_is_its_own(cases):
    first, second = cases
    said = f"{line_tag(first)}:9:3: error: no x\n{line_tag(second)}:9:3:   required from here"
    [(case, error)] = line_errors(said, cases).items()
    assert (case, error.line) == (first, f"{first.template.name}:9")
    assert error.text == f"{first.template.name}:9:3: error: no x"
