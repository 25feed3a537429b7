from itertools import product

from cardlib.art import diagrams
from cardlib.art.diagrams import Branch


def test_each_end_has_a_row_and_each_fork_stands_midway():
    spots = diagrams.layout(product("ab", repeat=2), (0, 100, 200), 10)
    assert [spots[end] for end in product("ab", repeat=2)] == [(200, 5), (200, 15), (200, 25), (200, 35)]
    assert spots["a",] == (100, 10)
    assert spots[()] == (0, 20)


def test_a_fork_with_one_branch_runs_level():
    spots = diagrams.layout([("a", "b"), ("b", "a"), ("b", "b")], (0, 100, 200), 10)
    assert spots["a",][1] == spots["a", "b"][1]


def test_only_the_branches_that_lead_to_what_is_wanted_are_thick():
    wanted, other = Branch("A", "1/2", result="1/4", wanted=True), Branch("B", "1/2", result="1/4")
    drawn = diagrams.tree([Branch("A", "1/2", [wanted, other]), Branch("B", "1/2", [other, other])], 2, "")
    assert drawn.count('stroke-width="3"') == 2
    assert drawn.count("✓") == 1


def test_the_circles_of_a_venn_diagram_take_names():
    values = dict.fromkeys(product((True, False), repeat=2), "1")
    assert ">hearts<" in diagrams.venn(values, (), (), "", ("aces", "hearts"))
