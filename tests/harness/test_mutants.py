"""The mutants as data. Nothing here compiles."""

from collections import Counter

import pytest

from sycl_litmus.mutation.mutants import (
    ANCHORS_FILE,
    DoesNotApply,
    Mutant,
    load_anchors,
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
ANCHORS = '[anchor.the-x]\nfile = "a.cpp"\ntext = "x"\n'


def write(root, name, id="one", file="a.cpp", extra=""):
    path = root / "tests/mutants/runtime" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(ENTRY.format(id=id, file=file, extra=extra))


def write_edit(root, keys, anchors=ANCHORS):
    """On line 22, as the second edit of the second mutant: a miscounted line would show."""
    write(root, "a.toml")
    with (root / "tests/mutants/runtime/a.toml").open("a") as file:
        file.write(ENTRY.format(id="two", file="b.cpp", extra="") + f"\n[[mutant.edit]]\n{keys}\n")
    (root / ANCHORS_FILE).write_text(anchors)
    for name in ("a.cpp", "b.cpp"):
        (root / name).write_text("1 x 2")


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


def test_every_shipped_anchor_names_one_place():
    counts = {
        name: (SUITE / "impl" / anchor.file).read_text().count(anchor.text)
        for name, anchor in load_anchors(SUITE).items()
    }
    assert {name: count for name, count in counts.items() if count != 1} == {}


def test_every_shipped_anchor_is_used_by_two_mutants():
    users = Counter(name for each in load_mutants(SUITE) for name in {e.anchor for e in each.edit})
    assert [name for name in load_anchors(SUITE) if users[name] < 2] == []


def test_no_shipped_place_is_spelt_out_twice():
    anchors = [(anchor.file, anchor.text) for anchor in load_anchors(SUITE).values()]
    inline = [(e.file, e.old) for each in load_mutants(SUITE) for e in each.edit if not e.anchor]
    counts = Counter((file, text.strip()) for file, text in anchors + inline)
    assert [place for place, count in counts.items() if count > 1] == []


def test_shipped_mutants_name_testable_rules_and_known_personalities(testable_rules):
    mutants = load_mutants(SUITE)
    assert {each.rule for each in mutants} <= testable_rules
    named = {name for each in mutants for name in each.personalities}
    assert named <= set(load_profile("bundled").personalities)


def test_every_testable_must_rule_has_a_mutant(testable_rules):
    mutants = load_mutants(SUITE)
    assert testable_rules - {each.rule for each in mutants} == set()


def test_an_id_may_not_recur_in_another_file(tmp_path):
    write(tmp_path, "a.toml")
    write(tmp_path, "b.toml")
    with pytest.raises(SourceError, match=r"b\.toml:3: .*'one' is already used"):
        load_mutants(tmp_path)


def test_a_repeated_id_is_reported_on_its_own_line(tmp_path):
    write(tmp_path, "a.toml")
    path = tmp_path / "tests/mutants/runtime/a.toml"
    path.write_text(path.read_text() * 2)
    with pytest.raises(SourceError, match=r"a\.toml:13: .*'one' is already used"):
        load_mutants(tmp_path)


@pytest.mark.parametrize("place", ['at = "the-x"', 'file = "a.cpp"\nold = "x"'])
@pytest.mark.parametrize(
    ("change", "source"),
    [
        ('new = "y"', "1 y 2"),
        ('new = ""', "1  2"),
        ('before = "b"', "1 b\nx 2"),
        ('after = "a"', "1 x\na 2"),
        ('before = "b"\nafter = "a"', "1 b\nx\na 2"),
        ('new = "y"\ninclude = ["<map>", "a.hpp"]', '#include <map>\n#include "a.hpp"\n1 y 2'),
    ],
)
def test_an_edit_replaces_or_inserts_at_either_kind_of_place(tmp_path, place, change, source):
    write_edit(tmp_path, f"{place}\n{change}")
    assert mutated_sources(load_mutants(tmp_path)[1], tmp_path)["a.cpp"] == source


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ('at = "the-y"\nnew = "y"', "unknown anchor 'the-y'; the nearest is 'the-x'"),
        ('at = "the-x"\nfile = "a.cpp"\nnew = "y"', "cannot have 'file' or 'old'"),
        ('at = "the-x"\nold = "x"\nnew = "y"', "cannot have 'file' or 'old'"),
        ('file = "a.cpp"\nnew = "y"', "needs 'at', or both 'file' and 'old'"),
        ('old = "x"\nnew = "y"', "needs 'at', or both 'file' and 'old'"),
        ('at = "the-x"', "needs 'new', 'before' or 'after'"),
        ('at = "the-x"\nnew = ""\nbefore = "b"', "cannot have 'before' or 'after'"),
        ('at = "the-x"\nnew = "y"\nafter = "a"', "cannot have 'before' or 'after'"),
    ],
)
def test_a_faulty_edit_is_reported_with_its_line(tmp_path, keys, problem):
    write_edit(tmp_path, keys)
    with pytest.raises(SourceError, match=rf"a\.toml:22: two: .*{problem}"):
        load_mutants(tmp_path)


@pytest.mark.parametrize(("header", "where"), [("[[mutant]]\n{}", ":1"), ("mutant = [{{{}}}]", "")])
def test_a_faulty_inline_table_is_reported_with_its_mutant(tmp_path, header, where):
    keys = ['id = "one"', 'rule = "a.rule"', 'mistake = "M."', 'edit = [{at = "x", new = "y"}]']
    (tmp_path / "tests/mutants").mkdir(parents=True)
    (tmp_path / "tests/mutants/a.toml").write_text(
        header.format(("\n" if where else ",").join(keys))
    )
    with pytest.raises(SourceError, match=rf"a\.toml{where}: one: unknown anchor 'x'"):
        load_mutants(tmp_path)


def test_an_include_is_only_the_name_of_a_header(tmp_path):
    write_edit(tmp_path, 'at = "the-x"\nnew = "y"\ninclude = ["#include <map>"]')
    with pytest.raises(SourceError, match=r"a\.toml:25: .*must name a header"):
        load_mutants(tmp_path)


@pytest.mark.parametrize(
    ("anchors", "problem"),
    [
        (ANCHORS.replace("a.cpp", "../a.cpp"), "2: .*inside impl/"),
        (ANCHORS.replace("text", "txt"), "3: .*nearest is 'text'"),
        (ANCHORS * 2, "4: not valid TOML"),
    ],
)
def test_a_faulty_anchor_is_reported_with_its_line(tmp_path, anchors, problem):
    write_edit(tmp_path, 'at = "the-x"\nnew = "y"', anchors)
    with pytest.raises(SourceError, match=rf"anchors\.toml:{problem}"):
        load_mutants(tmp_path)


def test_a_stale_anchor_is_named(tmp_path):
    write_edit(tmp_path, 'at = "the-x"\nnew = "y"')
    (tmp_path / "a.cpp").write_text("refactored")
    with pytest.raises(DoesNotApply, match=r"a\.cpp has 'x' \(the anchor 'the-x'\) 0 times"):
        mutated_sources(load_mutants(tmp_path)[1], tmp_path)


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
