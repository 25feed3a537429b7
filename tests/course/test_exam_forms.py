"""The forms that exams use, and where the course meets each. The list is model-labelled, from memory of such papers."""

import re

import pytest

import cardlib
from cardlib import exercises
from cardlib.classroom import sets
from cardlib.exercises import Expression, Tree, TwoWayTable, Venn, Written, mistake_label
from cardlib.exercises.writing import plain
from cardlib.widgets.course.records import as_asked
from tests.course.lessons import both_languages, each_part

# Each form has its kind, and either a type that one of its parts must have, or words that it must use.
FORMS = {
    "a bag without replacement": ("07-two-from-a-bag", "without replacement"),
    "at least one": ("08-at-least-one", "at least one"),
    "binomial": ("15-binomial-model", "exactly"),
    "a committee": ("10-committee", "committee"),
    "expected frequency": ("05-expected-frequency", "expect"),
    "relative frequency": ("05-relative-frequency-estimate", "relative frequency"),
    "a two-way table or frequency tree": ("19-two-way-table", TwoWayTable),
    "E(X) and Var(X)": ("17-mean-and-variance", "Var(X)"),
    "the total of two dice": ("19-total-of-two-dice", "total"),
    "a biased spinner with a missing probability": ("03-missing-probability", "biased"),
    "a Venn diagram to fill in": ("04-venn-then-probability", Venn),
    "a tree with decimals": ("07-tree-with-decimals", Tree),
    "a medical test": ("11-medical-test", "positive"),
    "a whole hypothesis test": ("18-whole-test", "p-value"),
    "explain why this is wrong": ("05-explain-the-claim", Written),
    "an algebraic tree": ("08-algebraic-tree", Expression),
    "a ratio": ("03-counters-in-a-ratio", "ratio"),
    "the normal distribution": ("20-normal-probabilities", "normally distributed"),
    "a recurrence from a tree": ("11-recurrence-from-a-tree", Expression),
    "a z-test for a proportion": ("20-z-test-for-a-proportion", "standard error"),
}
GAMES = re.compile(r"(?i)\b(cards?|cartes?|jokers?|Addict|Books|deck|hands?|blocked|bloquée?s?)\b")


def every_kind():
    return [kind for lesson in exercises.lessons() for kind in lesson.kinds]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_met(form):
    id, mark = FORMS[form]
    [kind] = sets.kinds_of([id])
    question = kind.draw(0)
    assert kind.exam
    if isinstance(mark, str):
        assert mark in as_asked(question, "").text
    else:
        assert mark in map(type, each_part(question))


def test_each_lesson_from_the_third_ends_with_three_and_the_usual_test_takes_mostly_those():
    assert len(every_kind()) >= 200
    for lesson in exercises.lessons()[2:]:
        assert all(kind.exam for kind in lesson.kinds[-3:])
        usual = sets.kinds_of([id for id, _marks in sets.usual([lesson.number])])
        assert 2 * sum(kind.exam for kind in usual) > len(usual)
        assert not any(kind.draw(0).needs_a_teacher for kind in usual)


@both_languages
def test_no_exam_question_needs_the_games(language):
    cardlib.set_language(language)
    for kind in (kind for kind in every_kind() if kind.exam):
        question = kind.draw(0)
        wrong = [mistake for part in each_part(question) for mistake in (*part.mistakes, *part.slips)]
        said = [as_asked(question, "").text, *(f"{plain(one.feedback)} {mistake_label(one.id)}" for one in wrong)]
        assert not GAMES.search(" ".join(said)), kind.id
