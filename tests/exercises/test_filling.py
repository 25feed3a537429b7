"""Tables and trees to fill in, and each country's notation."""

from dataclasses import replace
from fractions import Fraction

import pytest

import cardlib
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import Mistake, Tree, TwoWayTable, maths, mistakes, with_totals
from cardlib.printing.content import node
from cardlib.printing.worksheets import asked
from cardlib.widgets import Ask
from tests.course.lessons import answer
from tests.driving import press, show


def fractions(text):
    return list(map(Fraction, text.split()))


def tree(_rng=None):
    return Tree(
        prompt="Two draws.",
        first=["red", "blue"],
        second=["red", "blue"],
        answer=fractions("5/8 3/8 4/7 3/7 5/7 2/7"),
        given=[0],
        mistakes=[mistakes.with_replacement(fractions("5/8 3/8 5/8 3/8 5/8 3/8"))],
    )


def table(**more):
    cells = {"answer": with_totals([3, 4], [5, 6]), "given": [0, 2, 6, 8], **more}
    return TwoWayTable(prompt="Fill it in.", rows=["A", "not A"], columns=("B", "not B"), **cells)


def test_each_box_takes_any_form_of_its_number():
    assert tree().mark(["6/16", "0.571", "3 in 7", "5/7", "28.6%"]).right
    assert table().answer == [3, 4, 7, 5, 6, 11, 8, 10, 18] and table().mark(["4", "5", "6", "5+6", "ten"]).right


def test_a_mistake_is_named_even_beside_a_slip_and_the_wrong_boxes_are_listed():
    verdict = tree().mark(["1/8", "5/8", "3/8", "5/8", "3/8"])
    assert (verdict.mistake, verdict.read) == ("with-replacement", "Look again at boxes a, b, c, d and e.")
    verdict = tree().mark(["3/8", "5/8", "3/7", "5/7", "2/7"])
    assert (verdict.right, verdict.mistake, verdict.read) == (False, None, "Look again at box b.")


def bare_tree(answer, **more):
    """A teacher's, with no mistakes of its own."""
    return Tree(prompt="", **{"first": ["Rain", "Dry"], "second": ["Late", "On time"], "answer": answer, **more})


def bare_table(*rows, **more):
    names = [f"Year {n}" for n in range(len(rows))]
    return TwoWayTable(prompt="", rows=names, columns=("Bus", "Bike"), answer=with_totals(*rows), **more)


BUS = bare_tree(fractions("3/10 7/10 2/5 3/5 1/10 9/10"))
DRAWS = replace(tree(), mistakes=[], given=[])
THREE_WAYS = bare_tree(fractions("1/2 1/3 1/6 1/4 3/4 1/5 4/5 1/2 1/2"), first=["Walk", "Bus", "Bike"])
DAYS = bare_tree([20, 60, 8, 12, 6, 54], total=80)
PUPILS = bare_table([3, 9], [15, 13], given=[8])
SHARES = bare_table(fractions("1/10 3/10"), fractions("2/5 1/5"), given=[8])
YEARS = bare_table([2, 6], [10, 4], [6, 8], given=[2, 5, 8, 9, 10, 11])


@pytest.mark.parametrize(
    ("question", "entry", "named"),
    [
        (BUS, "0.3 0.7 0.12 0.18 0.07 0.63", "path-on-branch"),
        (DRAWS, "5/8 3/8 20/56 15/56 15/56 6/56", "path-on-branch"),
        (DRAWS, "62.5% 37.5% 36% 27% 27% 11%", "path-on-branch"),
        (DRAWS, "5/8 3/8 25/64 15/64 15/64 9/64", "path-on-branch"),
        (tree(), "3/8 5/14 15/56 15/56 3/28", "path-on-branch"),
        (THREE_WAYS, "1/2 1/3 1/6 1/8 3/8 1/15 4/15 1/12 1/12", "path-on-branch"),
        (BUS, "1/2 1/2 1/2 1/2 1/2 1/2", "fifty-fifty"),
        (BUS, "0.3 0.7 0.5 0.5 50% 50%", "fifty-fifty"),
        (DRAWS, "1/2 1/2 1/4 1/4 1/4 1/4", "fifty-fifty"),
        (THREE_WAYS, "1/3 1/3 1/3 1/2 1/2 1/2 1/2 1/2 1/2", "taken-as-equal"),
        (DRAWS, "5 3 4 3 5 2", "count-for-proportion"),
        (tree(), "3 4 3 5 2", "count-for-proportion"),
        (BUS, "6 14 4 6 1 9", "count-for-proportion"),
        (DRAWS, "5/8 3/8 4 3 5 2", "count-for-proportion"),
        (DRAWS, "5/8 3/8 5/8 3/8 5/8 3/8", "taken-as-independent"),
        (BUS, "0.3 0.7 0.4 0.6 0.4 0.6", "taken-as-independent"),
        (BUS, "0.3 0.7 0.1 0.9 0.4 0.6", "misplaced"),
        (BUS, "0.7 0.3 0.4 0.6 0.1 0.9", "misplaced"),
        (DRAWS, "5/3 3/5 4/3 3/4 5/2 2/5", "odds-for-probability"),
        (DRAWS, "8/5 8/3 7/4 7/3 7/5 7/2", "upside-down"),
        (DAYS, "1/4 3/4 2/5 3/5 1/10 9/10", "chance-for-count"),
        (DAYS, "20 60 8/80 12/80 6/80 54/80", "chance-for-count"),
        (DAYS, "40 40 20 20 20 20", "fifty-fifty"),
        (DAYS, "20 60 10 10 30 30", "fifty-fifty"),
        (DAYS, "20 60 32 12 8 52", "wrong-total"),
        (DAYS, "20 60 8 12 8 52", "wrong-total"),
        (DAYS, "20 60 8 12 24 36", "taken-as-independent"),
        (PUPILS, "3/40 9/40 12/40 15/40 13/40 28/40 18/40 22/40", "chance-for-count"),
        (PUPILS, "6 6 12 14 14 28 20 20", "fifty-fifty"),
        (PUPILS, "10 10 20 10 10 20 20 20", "taken-as-equal"),
        (PUPILS, "3 15 18 9 13 22 12 28", "misplaced"),
        (PUPILS, "3 12 15 15 10 25 18 22", "stopped-short"),
        (replace(PUPILS, given=[0]), "9 12 15 13 28 18 22 80", "wrong-operation"),
        (YEARS, "6 6 6 6 6 6", "taken-as-equal"),
        (SHARES, "2 6 8 8 4 12 10 10", "count-for-proportion"),
        (SHARES, "1/4 3/4 0.4 2/3 1/3 0.6 0.5 0.5", "wrong-total"),
    ],
)
def test_any_tree_or_table_names_the_usual_slips(question, entry, named):
    assert question.mark(entry.split()).mistake == named


@pytest.mark.parametrize(
    ("question", "entry", "words"),
    [
        (BUS, "0.3 0.7 0.4 0.8 0.1 0.9", "The branches of each fork must add up to 1."),
        (DRAWS, "5/8 3/8 0.33 0.666 5/7 2/7", ""),
        (DAYS, "20 60 8 11 6 54", "The branches of each fork must add up to the number before it."),
        (DAYS, "20 60 9 11 6 54", ""),
        (PUPILS, "3 8 12 15 13 28 18 22", "Each row and each column must add up to its total."),
        (bare_tree(fractions("1/4 1/3 1/5 1/2 0 0")), "1/4 1/3 1/5 1/7 0 0", ""),
        (bare_table([0, 0], [0, 0]), "0 0 0 0 0 0 0 0 1", "Each row and each column must add up to its total."),
    ],
)
def test_an_entry_with_no_name_hears_of_a_sum_only_if_it_breaks_one_that_the_answer_keeps(question, entry, words):
    assert question.mark(entry.split()).feedback == words


def test_a_usual_slip_that_is_right_here_is_right_and_draws_nothing_again():
    coins = bare_tree([Fraction(1, 2)] * 6)
    assert coins.is_clear()
    assert coins.mark(["1/2"] * 6).right


@pytest.mark.parametrize(("entry", "words"), [(["4", "5", " ", "11", "10"], "every box"), ([*"45?78"], "Box c")])
def test_an_empty_or_unreadable_box_is_not_marked(entry, words):
    with pytest.raises(Unreadable, match=words):
        table().mark(entry)


def test_the_picture_holds_only_what_is_given():
    assert "5/8" in tree().picture() and "/7" not in tree().picture() + str(asked(tree()))
    assert "not A, Total = d" in table().picture()


@pytest.mark.parametrize("more", [{"answer": [1, 2, 3, 4]}, {"given": range(9)}])
def test_a_table_that_cannot_be_asked_is_refused(more):
    with pytest.raises(Refusal):
        table(**more)


def test_each_language_has_the_notation_of_its_schools():
    formula = "C(8,2) × P(A'|B) × Var(X)"
    english = maths(formula)
    assert "<mo>,</mo>" in english and "<mo>|</mo>" in english and "′" in english and ">Var<" in english
    cardlib.set_language("fr")
    french = str(node(maths(formula)))
    assert "['choose', ['mrow', ['mn', '8']], ['mrow', ['mn', '2']]]" in french
    assert "['msub', ['mi', 'P'], ['mrow', ['mi', 'B']]]" in french and "['not', ['mi', 'A']" in french
    assert "['mi', 'V']" in french and "<mo>;</mo>" in maths("B(10, 0.2)")


def test_the_boxes_keep_what_was_typed_and_show_the_solution_last():
    screen = show(Ask(tree))
    assert "did not count" in press(screen, "type", {"a": "<b>x", "b": 4}) and "<b>x" not in screen.html
    assert "each card were put back" in answer(screen, screen.question.mistakes[0].value)
    screen = show(Ask(tree))
    assert screen.html.count('value="5/8"') == 2 and "4/7" not in screen.html
    press(screen, "hint")
    assert 'value="4/7"' in press(screen, "solution")


def test_a_teachers_own_mistake_is_named_when_it_puts_fractions_in_boxes_for_counts():
    cells = with_totals([3, 1], [2, 4])
    halved = Mistake([Fraction(cell, 2) for cell in cells], "You halved them.", name="halved")
    table = TwoWayTable(prompt="", answer=cells, rows=["a", "b"], columns=("c", "d"), mistakes=[halved])
    assert table.mark(table.typed(halved.value)).mistake == halved.id
