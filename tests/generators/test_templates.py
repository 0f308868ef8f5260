import pytest

from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.render import case_body, translation_unit
from toy_suite import PROBES, rule_text, write_files, write_templates

AXIS = 'axes = ["n"]\n[axis.n]\none = "1"\ntwo = { code = "{{ twice(1) }}", even = true }'


def load(root, text, probes=PROBES):
    write_templates(root, {}, probes)
    macros = "{% macro twice(n) %}2 * {{ n }}{% endmacro %}"
    write_files(root / "tests/conformance/toy", {"rule.cpp.j2": text, "macros.j2": macros})
    return load_catalogue(root)


def test_a_value_prints_as_its_code_and_compares_as_its_name(tmp_path):
    body = '{{ n }}; {{ n.name }}; {{ n == "two" }}; {{ n.even is defined }}'
    cases = load(tmp_path, rule_text("a.b", AXIS, body)).cases
    assert {case.id: case_body(case) for case in cases} == {
        "a.b/one": "1; one; False; False",
        "a.b/two": "2 * 1; two; True; True",
    }


def test_each_line_keeps_its_template_line(tmp_path):
    body = '{% if n == "one" %}\nfirst();\n{% else %}\n{{ n }};\n{% endif %}\nlast();'
    second = load(tmp_path, rule_text("a.b", AXIS, body)).cases[1]
    assert "#line 15\n2 * 1;\n#line 17\nlast();" in translation_unit([second])


def test_a_case_inherits_what_its_probes_need(tmp_path):
    probes = PROBES | {"deep": ('needs = ["extension"]\ninclude = ["deep.hpp"]', "CHECK(true);")}
    [case] = load(tmp_path, rule_text("a.b", 'needs = ["deep"]', "x;"), probes).cases
    assert case.needs == ("probe.device", "probe.extension", "probe.deep")
    assert (case.include[-1], case.macros) == ("deep.hpp", ("TOY_EXTENSION",))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("CHECK(true);", ":1: a template starts with its metadata"),
        (rule_text("a.b", "axis_ = 1", "x;"), ":7: unknown key 'axis_'"),
        (rule_text("a.b", "", "x;").replace("statement", "#"), "'statement' is missing"),
        (rule_text("a.b", "", "x;").replace("must", "mast"), ":3: .*the nearest is 'must'"),
        (rule_text("a.b", "", "x;").replace("must", "undefined"), "is never run"),
        (rule_text("a.b", "", ""), "either a body or"),
        (rule_text("a.b", 'axes = ["dimension"]', "x;"), ":7: .*the nearest is 'dimensions'"),
        (rule_text("a.b", 'needs = ["absnet"]', "x;"), ":7: .*the nearest is 'absent'"),
        (rule_text("a.b", f'exclude = [{{ n = "tow" }}]\n{AXIS}', "x;"), ":7: .*nearest is 'two'"),
        (rule_text("a.b", "axes = [", "x;"), "not valid TOML"),
        (rule_text("a.b", "", "x;\n{{ nothing }}"), ":10: 'nothing' is undefined"),
        (rule_text("a.b", "", "x;\n{% iff %}"), ":10: .*unknown tag"),
    ],
    ids=range(12),
)
def test_a_mistake_is_an_error_with_file_and_line(tmp_path, text, words):
    with pytest.raises(UsageError, match=rf"rule\.cpp\.j2.*{words}"):
        translation_unit(load(tmp_path, text).cases)


def test_a_duplicate_id_names_both_templates(tmp_path):
    write_files(tmp_path, {"tests/conformance/toy/other.cpp.j2": rule_text("a.b", "", "x;")})
    with pytest.raises(UsageError, match=r"rule\.cpp\.j2:2: .*other\.cpp\.j2"):
        load(tmp_path, rule_text("a.b", "", "x;"))


def test_no_released_case_id_is_gone():
    """Users keep ids in their files. Where new axis values displace one, list it under `also`."""
    released = (SUITE / "tests/conformance/released-ids.txt").read_text().split()
    assert released
    assert not set(released) - {case.id for case in load_catalogue(SUITE).cases}
