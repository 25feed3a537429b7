"""The forms that exams use, and where the course meets each. The list is model-labelled, from memory of such papers."""

import re
from fractions import Fraction

import pytest

import cardlib
from cardlib import Unreadable, exercises
from cardlib.classroom import sets
from cardlib.exercises import Expression, Number, Tree, TwoWayTable, Venn, Written, mistake_label
from cardlib.exercises.writing import plain
from cardlib.widgets.course.records import as_asked
from tests.course.lessons import both_languages, each_part, entry_in_parts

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


@pytest.mark.parametrize("id", ["18-whole-test", "20-z-test-for-a-proportion"])
def test_the_wrong_number_of_tails_costs_one_mark(id):
    [kind] = sets.kinds_of([id])
    for question in map(kind.draw, range(12)):
        values = ["tails", *question.answer[1:]]
        place = next(n for n, part in enumerate(question.parts) if "p-value" in part.prompt)
        values[place] *= 0.5 if "changed" in question.prompt else 2
        values[place + 1 :] = ["reject" if values[place] <= question.facts["level"] else "keep"] * len(
            values[place + 1 :]
        )
        assert question.grade(entry_in_parts(question, values))[1] == 1 - Fraction(1, len(values))


def test_an_answer_may_have_the_unit_that_is_asked_for_and_no_other():
    question = Number(prompt="Find the mass, in grams.", answer=522)
    assert question.mark("522 g").right and question.mark("522g").right
    with pytest.raises(Unreadable):
        question.mark("522 kg")


def test_a_decimal_on_a_tree_is_not_taken_for_rounded_odds():
    answer = [Fraction(tenths, 10) for tenths in (7, 3, 4, 6, 1, 9)]
    tree = Tree(prompt="", first=["a", "b"], second=["c", "d"], answer=answer, given=[0], as_decimal=True)
    assert tree.mark(["0.4", "0.4", "0.6", "0.1", "0.9"]).mistake is None


def test_the_wrong_distribution_costs_one_mark():
    [kind] = sets.kinds_of(["15-spinner-count"])
    question = kind.draw(0)
    n, sectors, red = (question.facts[name] for name in ("n", "sectors", "red"))
    for option, spins, p in (("blue", n, 1 - red / sectors), ("half", n, 0.5), ("sectors", sectors, red / sectors)):
        values = [option, round(spins * p), (spins * p * (1 - p)) ** 0.5]
        assert question.grade(entry_in_parts(question, values))[1] == Fraction(2, 3), option


@pytest.mark.parametrize(
    ("id", "place", "nouns"),
    [
        ("03-counters-in-a-ratio", 1, {"en": "counters", "fr": "jetons"}),
        ("04-both-from-neither", 0, {"en": "customers", "fr": "clients"}),
        ("09-letter-codes", 1, {"en": "codes", "fr": "codes"}),
        ("10-committee", 1, {"en": "committees", "fr": "comités"}),
    ],
)
@both_languages
def test_a_count_may_name_what_it_counts(id, place, nouns, language):
    cardlib.set_language(language)
    [kind] = sets.kinds_of([id])
    part = kind.draw(0).parts[place]
    assert part.mark(f"{part.answer} {nouns[language]}").right


def test_a_slip_is_followed_through_the_complement_too():
    [kind] = sets.kinds_of(["04-venn-then-probability"])
    question = kind.draw(0)
    (*inside, outside), one_only, either = question.answer
    values = [[*inside, outside + 1], one_only, either - Fraction(1, question.facts["total"])]
    assert question.grade(entry_in_parts(question, values))[1] == Fraction(2, 3)
