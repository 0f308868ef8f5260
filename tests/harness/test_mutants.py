"""The mutants as data. Nothing here compiles."""

import pytest

from sycl_litmus.mutation.mutants import (
    DoesNotApply,
    Mutant,
    load_mutants,
    mistakes_by_rule,
    mutated_sources,
    sample,
    select_mutants,
)
from sycl_litmus.profiles.loading import load_profile
from sycl_litmus.system.paths import SUITE
from sycl_litmus_common.errors import SourceError, UsageError
from sycl_litmus_gen.catalogue import load_catalogue

ENTRY = """
[[mutant]]
id = "{id}"
rule = "a.rule"
mistake = "It forgets."
{extra}
[[mutant.edit]]
file = "{file}"
old = "x"
new = "y"
"""


def write(root, name, id="one", file="a.cpp", extra=""):
    path = root / "tests/mutants/runtime" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(ENTRY.format(id=id, file=file, extra=extra))


def mutant(id="one", rule="a.rule", edits=(("x", "y"),), file="a.cpp"):
    edit = [{"file": file, "old": old, "new": new} for old, new in edits]
    return Mutant(id=id, rule=rule, mistake="It forgets.", edit=edit)


@pytest.fixture(scope="module")
def testable_rules():
    rules = load_catalogue(SUITE).rules.values()
    return {rule.id for rule in rules if rule.metadata.strength == "must" and rule.cases}


def test_every_shipped_mutant_still_applies():
    stale = {}
    for each in load_mutants(SUITE):
        try:
            mutated_sources(each, SUITE / "impl")
        except DoesNotApply as error:
            stale[each.id] = str(error)
    assert stale == {}


def test_shipped_mutants_name_testable_rules_and_known_personalities(testable_rules):
    mutants = load_mutants(SUITE)
    assert {each.rule for each in mutants} <= testable_rules
    named = {name for each in mutants for name in each.personalities}
    assert named <= set(load_profile("bundled").personalities)


def test_every_testable_must_rule_has_a_mutant(testable_rules):
    mutants = load_mutants(SUITE)
    assert testable_rules - {each.rule for each in mutants} == set()
    assert len(mutants) >= 170


def test_an_id_may_not_recur_in_another_file(tmp_path):
    write(tmp_path, "a.toml")
    write(tmp_path, "b.toml")
    with pytest.raises(SourceError, match=r"b\.toml:3: .*'one' is already used"):
        load_mutants(tmp_path)


@pytest.mark.parametrize("file", ["../README.md", "/a.cpp", "runtime/../../a.cpp"])
def test_an_edit_cannot_leave_the_implementation(tmp_path, file):
    write(tmp_path, "a.toml", file=file)
    with pytest.raises(SourceError, match="inside impl/"):
        load_mutants(tmp_path)


def test_a_misspelt_key_is_named(tmp_path):
    write(tmp_path, "a.toml", extra='also_unde = ["lazy"]')
    with pytest.raises(SourceError, match="nearest is 'also_under'"):
        load_mutants(tmp_path)


def test_mistakes_are_listed_once_and_synthetic_ones_say_so(tmp_path):
    write(tmp_path, "a.toml")
    write(tmp_path, "b.toml", id="two")
    write(tmp_path, "c.toml", id="three", extra="synthetic = true")
    assert mistakes_by_rule(tmp_path) == {"a.rule": ("It forgets.", "It forgets. (synthetic)")}


def test_edits_of_one_file_apply_in_order(tmp_path):
    (tmp_path / "a.cpp").write_text("1 x 2")
    assert mutated_sources(mutant(edits=[("x", "y"), ("y 2", "z")]), tmp_path) == {"a.cpp": "1 z"}


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        (mutant(edits=[("z", "y")]), "0 times"),
        (mutant(edits=[("x", "y")]), "2 times"),
        (mutant(edits=[("x x", "x x")]), "changes nothing"),
        (mutant(file="b.cpp"), r"there is no b\.cpp"),
    ],
)
def test_an_edit_must_have_one_place_and_an_effect(tmp_path, faulty, cause):
    (tmp_path / "a.cpp").write_text("x x")
    with pytest.raises(DoesNotApply, match=cause):
        mutated_sources(faulty, tmp_path)


def test_a_glob_matches_a_rule_or_an_id():
    mutants = [mutant("one", "a.x"), mutant("two", "b.x"), mutant("three", "b.y")]
    assert [each.id for each in select_mutants(mutants, ["a.*", "th*"])] == ["one", "three"]
    with pytest.raises(UsageError, match="nearest is 'two'"):
        select_mutants(mutants, ["one", "twoo"])


def test_a_sample_ignores_order_and_barely_changes_as_mutants_are_added():
    mutants = [mutant(f"m{number}") for number in range(50)]
    chosen = sample(mutants, 5)
    assert len(chosen) == 5
    assert sample(mutants[::-1], 5) == chosen
    assert len(set(chosen) & set(sample([mutant("new"), *mutants], 5))) >= 4
