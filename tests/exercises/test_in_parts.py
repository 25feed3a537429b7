"""Questions with parts, formulas, words and Venn diagrams."""

import re
from dataclasses import replace
from fractions import Fraction as F

import pytest

import cardlib
from cardlib import Refusal, Unreadable, odds
from cardlib.classroom import classes, gradebook, marking
from cardlib.classroom.fixed import _as_data, _from_data
from cardlib.exercises import Expression, Lesson, Number, Parts, Probability, mistakes
from cardlib.exercises.writing import plain
from cardlib.printing.worksheets import answered
from cardlib.widgets import ExamQuestions
from cardlib.widgets.course.drafts import as_meant
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.exercises.examples_in_parts import late_bus, pets, red_counters, why_not

TREE = ["0.7", "0.4", "0.6", "0.1", "0.9"]


@pytest.mark.parametrize(
    ("entry", "outcomes"),
    [
        ([*TREE, "0.19", "38", "0"], "right right right right"),
        (["0.7", "0.4", "0.6", "0.2", "0.8", "0.26", "52", "0"], "wrong follows follows right"),
        (["0.7", "0.4", "0.6", "0.2", "0.8", "0.19", "38", "0"], "wrong right right right"),
        ([*TREE, "0.12", "24", "1"], "right wrong follows follows"),
        ([*TREE, "0.12", "24", "0"], "right wrong follows wrong"),
        ([*TREE, "0.12", "25", "1"], "right wrong wrong follows"),
        ([*TREE, "1/3", "67", "0"], "right wrong follows right"),
        ([*TREE, "1/3", "66.7", "0"], "right wrong follows right"),
        ([*TREE, "0", "0", "1"], "right wrong wrong wrong"),
        ([*TREE, "1", "200", "0"], "right wrong wrong right"),
        ([*TREE, "", "38", ""], "right blank right blank"),
        ([*TREE, "lots", "24", "0"], "right unread unread right"),
    ],
)
def test_a_later_part_is_marked_on_the_pupils_own_answers(entry, outcomes):
    for question in (late_bus(), _from_data(_as_data(late_bus()))):
        assert [one.outcome for one in question.marked_parts(entry).values()] == outcomes.split()
        answer, earned = marking.marked(question, entry, 4), len(re.findall("right|follows", outcomes))
        assert (answer.result == "doubt") == ("unread" in outcomes)
        assert answer.marks == (0 if "unread" in outcomes else earned)


def test_a_rounded_right_answer_may_be_carried_on_or_not():
    parts = [Probability(prompt="p?", answer=F(1, 3)), Number(prompt="In 3000?", answer=1000)]
    question = Parts(prompt="", parts=parts, follows={"ii": "3000 × i"})
    assert [question.mark(["0.333", count]).right for count in ("1000", "999", "998")] == [True, True, False]


def test_a_normal_chance_follows_from_the_pupils_own_z():
    parts = [Number(prompt="z?", answer=F(2)), Probability(prompt="p?", answer=odds.normal().at_least(2))]
    question = Parts(prompt="", parts=parts, follows={"ii": "1 - Φ(i)"})
    assert question.grade(["1", "0.159"])[1] == F(1, 2) and question.grade(["1", "0.841"])[1] == 0


@pytest.mark.parametrize("follows", [{"iii": "100 × ii"}, {"ii": "iii"}, {"iv": "iii"}, {"iv": "iii < 30"}, {"v": "i"}])
def test_a_rule_that_does_not_give_the_key_is_refused(follows):
    with pytest.raises(Refusal, match="does not give"):
        replace(late_bus(), follows=follows)


def test_words_wait_for_the_teacher_in_a_set_unless_there_are_none():
    entry = ["3/(n+3)", "3/8", "It just is not."]
    waiting = marking.marked(red_counters(), entry, 3)
    assert (waiting.result, waiting.given) == ("doubt", "(i) 3/(n+3) (ii) 3/8 (iii) It just is not.")
    assert "follows from" in waiting.feedback and "not equally likely" in waiting.asked.solution
    assert marking.marked(red_counters(), [*entry[:2], " "], 3)[1:3] == ("wrong", 1)
    assert marking.marked(why_not(), "Because.", 2).result == "doubt"


def test_a_change_of_language_leaves_words_as_they_were():
    cardlib.set_language("fr")
    assert as_meant(red_counters(), ["n", "1,250", "1,250 is a lot"], "en") == ["n", "1250", "1,250 is a lot"]


@pytest.mark.parametrize(
    "entry", ["n(n-1)/((n+3)(n+2))", "(n² − n)/(n² + 5n + 6)", "P = n/(n+3) x (N-1)/(n+2)", "1-(6n+6)/((n+2)*(n+3))"]
)
def test_any_form_of_a_formula_is_right(entry):
    assert Expression(prompt="", answer="(n(n-1))/((n+3)(n+2))").mark(entry).right


def test_a_wrong_formula_is_named_and_an_unclear_one_costs_no_try():
    question = Expression(prompt="", answer="n/(n+3)", mistakes=[mistakes.odds_for_probability("n/3")])
    assert question.mark("2n/6").mistake == "odds-for-probability" and not question.mark("5/8").right
    for entry in ("n/n+3", "m/(m+3)", "n/(n+3", "", "n^n^n^n", "1/(n-n)", "__import__('os')", "é"):
        with pytest.raises(Unreadable):
            question.mark(entry)
    with cardlib.locale.speaking("fr"):
        assert Expression(prompt="", answer="0.125p + 0.1", letter="p").mark("0,1(1-p) + 0,225p").right


def test_a_venn_diagram_names_the_overlap_and_checks_its_sum():
    assert pets().mark(["7", "5", "10", "8"]).right
    assert pets().mark(["12", "5", "15", "8"]).mistake == "overlap-twice"
    assert "add up to 30" in pets().mark(["7", "5", "10", "9"]).feedback


def test_decimals_are_shown_as_the_reader_writes_them():
    assert "a\u00a0=\u00a00.7, b" in plain(late_bus().shown_answer()) and "(ii) 0.19 " in plain(
        late_bus().shown_answer()
    )
    cardlib.set_language("fr")
    assert ">0,3<" in late_bus().parts[0].picture() and late_bus().mark(late_bus().solved_entry()).right


def test_a_key_gives_method_marks_and_leads_with_two_mistakes():
    late = answered(late_bus().parts[1], 3)
    assert (late["method"], late["earns"]) == (["M2"], "A1")
    assert [entry.split()[0] for entry in (*late["likeliest"], *late["wrong"])] == ["0.12", "0.5", "0.81"]
    assert len(late["likeliest"]) == 2 and answered(pets(), 2)["method"] == ["", "M1"]
    parts = [(part["earns"], part["follows"]) for _name, part in answered(late_bus(), 4)["parts"]]
    assert parts == [("A1", False), ("A1", True), ("A1", True), ("A1", True)]


def exam(*kinds):
    lesson = Lesson("51-buses", ages=(14, 16))
    for kind in kinds:
        lesson.exam(kind)
    return lesson


def test_half_done_parts_survive_a_reload_and_a_blank_one_costs_no_try():
    lesson = exam(late_bus)
    screen = show(ExamQuestions(lesson))
    press(screen, "draft", [screen.attempt.key, {"a": "0.7", "ii": "<b>0.12"}])
    press(screen, "choose", ["iv", 1])
    screen = show(ExamQuestions(lesson))
    assert screen.entry == ["0.7", "", "", "", "", "<b>0.12", "", "1"] and "<b>0.12" not in screen.html
    fields = dict(zip(screen.question.fields, [*TREE, "0.12", "", "1"], strict=True))
    assert "Part (iii) has no answer yet" in press(screen, "type", fields) and not screen.work.actions
    assert "follows from your own" in press(screen, "type", fields | {"iii": "24"})
    assert 'data-verdict="true"' in press(screen, "type", fields | {"ii": "19%", "iii": "38", "iv": "0"})


def test_words_in_a_lesson_earn_the_model_answer_and_no_mark():
    lesson, group = exam(why_not, pets), classes.create("5B")
    [sam] = enrol(group, "Sam")
    screen = show(ExamQuestions(lesson), sam.owner)
    assert "not equally likely" not in press(screen, "type", {"entry": " "})
    assert "not equally likely" in press(screen, "type", {"entry": "More are red."})
    again = press(show(ExamQuestions(lesson), sam.owner), "open", 0)
    assert "More are red.</textarea>" in again and "data-verdict" not in again
    press(screen, "open", 1)
    press(screen, "type", dict(zip("abcd", ["7", "5", "10", "8"], strict=True)))
    [column] = gradebook.columns(group.id)
    assert (column.most, column.scores[sam.owner].eventual) == (1, 1)
