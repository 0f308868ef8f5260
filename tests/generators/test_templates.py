import pytest

from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.catalogue import load_catalogue
from sycl_litmus_gen.render import case_body, translation_unit
from toy_suite import PROBES, rule_text, write_files, write_templates

VOCABULARY = """[parameters]
name = "x"
[axis.n]
one = { code = "1", half = { thin = "a", wide = "b" } }
two = { code = "2", half = { thin = "c", wide = "d" }, needs = ["absent"] }
[axis.width]
thin = "int {{ name }}{{{ n }}};\\nuse({{ name }});"
wide = ""
[[combination]]
when = { n = "two", width = "wide" }
needs = ["other.rule/m=right"]
"""
OTHER = {"other.rule": ('axes = ["m"]\n[axis]\nm = ["left", "right"]', "{{ m }};")}


def load(root, text, probes=PROBES):
    write_templates(root, OTHER, probes)
    files = {"toy/rule.cpp.j2": text, "vocabulary/all.toml": VOCABULARY}
    write_files(root / "tests/conformance", files)
    return load_catalogue(root)


def cases(root, metadata, body):
    return load(root, rule_text("a.b", metadata, body)).rules["a.b"].cases


def bodies(root, metadata, body):
    return {case.id: case_body(case) for case in cases(root, metadata, body)}


def test_a_value_is_indented_and_sees_the_other_axes_at_their_defaults(tmp_path):
    assert bodies(tmp_path, 'axes = ["width"]', "{\n  {{ width }}\n\n}") == {
        "a.b/plain": "{\n  int x{1};\n  use(x);\n\n}",
        "a.b/width=wide": "{\n\n}",
    }


def test_a_call_changes_parameters_and_values_and_a_table_goes_by_another_axis(tmp_path):
    metadata = 'pick = { k = "two" }\n[axis]\nk = "n"'
    body = '{{ width(name="y", n=k) }} {{ n.half[width] }} {{ k.half["wide"] }}'
    assert bodies(tmp_path, metadata, body) == {"a.b/plain": "int y{2};\nuse(y); a d"}


def test_each_scene_has_its_own_axes_and_keeps_its_template_lines(tmp_path):
    body = 'first();\n\n{#\nscene = "next"\naxes = ["n"]\n#}\n{{ width }}\nlast();'
    found = cases(tmp_path, "", body)
    assert [case.id for case in found] == ["a.b/plain", "a.b/next", "a.b/next,n=two"]
    assert "#line 15\nint x{2};\n#line 15\nuse(x);\nlast();" in translation_unit(found[2:])


def test_a_control_is_the_same_body_with_other_values_and_no_part_of_the_case(tmp_path):
    [case] = cases(tmp_path, 'pick = { n = "two" }\ncontrol = { n = "one" }', "f({{ n }});")
    code = [line for line in translation_unit([case]).splitlines() if line[:1] not in "#/"]
    assert code[2:6] == ["litmus::control([] {", "f(1);", "});", "f(2);"]
    assert case_body(case) == "f(2);"


def test_a_case_gets_the_headers_of_the_names_in_it(tmp_path):
    write_files(
        tmp_path, {"tests/support/litmus/mine.hpp": "", "tests/support/litmus/unused.hpp": ""}
    )
    unit = translation_unit(cases(tmp_path, "", "litmus::mine(std::list<int>{}, litmus::grace());"))
    assert [line[9:] for line in unit.splitlines() if line.startswith("#include")][1:] == [
        "<litmus/sycl.hpp>",
        "<list>",
        "<litmus/mine.hpp>",
    ]


def test_needs_come_from_values_and_combinations_and_are_inherited(tmp_path):
    probes = PROBES | {"deep": ('needs = ["extension"]', "CHECK(true);")}
    text = rule_text("a.b", 'axes = ["n", "width"]\nneeds = ["deep"]', "{{ width }};")
    catalogue = load(tmp_path, text, probes)
    plain, both = catalogue.case("a.b"), catalogue.case("a.b/width=wide,n=two")
    assert (plain.needs, plain.macros) == (
        ("probe.device", "probe.extension", "probe.deep"),
        ("TOY_EXTENSION",),
    )
    assert set(both.needs) - set(plain.needs) == {"probe.absent", "other.rule/m=right"}


def test_what_is_needed_is_in_the_default_set_even_if_it_is_costly(tmp_path):
    costly = 'axes = ["n"]\n[[combination]]\nwhen = { n = "two" }\ncostly = "C."'
    assert len(cases(tmp_path, costly, "{{ n }};")) == 1
    write_templates(tmp_path, {"a.c": ('needs = ["a.b/n=two"]', "x;")})
    assert len(cases(tmp_path, costly, "{{ n }};")) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("CHECK(true);", ":1: a template starts with its metadata"),
        (rule_text("a.b", "axis_ = 1", "x;"), ":7: unknown key 'axis_'"),
        (rule_text("a.b", "", "x;").replace("statement", "#"), "'statement' is missing"),
        (rule_text("a.b", "", "x;").replace("must", "mast"), ":3: .*the nearest is 'must'"),
        (rule_text("a.b", "", "x;").replace("must", "undefined"), "is never run"),
        (rule_text("a.b", "", ""), "either a body or"),
        (rule_text("a.b", 'axes = ["widht"]', "x;"), ":7: .*the nearest is 'width'"),
        (rule_text("a.b", 'needs = ["absnet"]', "x;"), ":7: .*the nearest is 'probe.absent'"),
        (rule_text("a.b", 'needs = ["a.b"]', "x;"), ":7: these need each other"),
        (rule_text("a.b", 'pick = { n = "tow" }', "x;"), ":7: .*nearest is 'two'"),
        (rule_text("a.b", 'pick = { n = ["one", "two"] }', "x;"), ":7: .*not in 'axes'"),
        (rule_text("a.b", '[axis]\nn = ["mine"]', "x;"), ":8: 'n' is defined already"),
        (rule_text("a.b", '[[combination]]\nwhen = { n = "one" }', "x;"), ":7: .*has one of"),
        (rule_text("a.b", "axes = [", "x;"), "not valid TOML"),
        (rule_text("a.b", "", "x;\n{#\naxes = []\n#}\ny;"), ":10: each scene needs a name"),
        (rule_text("a.b", "", "x;\n{{ n.nothing }}"), ":10: .*nothing for 'nothing'"),
        (rule_text("a.b", "", "x;\n{{ widht }}"), ":10: .*the nearest is 'width'"),
        (rule_text("a.b", "", "x;\n{% iff %}"), ":10: .*unknown tag"),
    ],
    ids=range(18),
)
def test_a_mistake_is_an_error_with_file_and_line(tmp_path, text, words):
    with pytest.raises(UsageError, match=rf"rule\.cpp\.j2.*{words}"):
        translation_unit(load(tmp_path, text).cases)


def test_a_duplicate_id_names_both_templates(tmp_path):
    write_files(tmp_path, {"tests/conformance/toy/other.cpp.j2": rule_text("a.b", "", "x;")})
    with pytest.raises(UsageError, match=r"rule\.cpp\.j2:2: .*other\.cpp\.j2"):
        load(tmp_path, rule_text("a.b", "", "x;"))
