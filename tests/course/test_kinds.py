"""Every kind of question in every lesson, over many seeds. CARDLIB_SEEDS=200 tries more."""

import math
import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import cardlib
from cardlib import Deck, Unreadable, exercises
from cardlib.exercises import (
    Expression,
    Fill,
    Function,
    Measure,
    Number,
    Parts,
    Pick,
    Probability,
    Written,
    mistake_label,
    rounded,
)
from cardlib.exercises.writing import plain
from tests.course.lessons import (
    SEEDS,
    both_languages,
    check_of,
    checks,
    each_part,
    entry_in_parts,
    every_lesson,
    places,
)
from tests.course.prose import check_formula, check_writing, texts

pytestmark = pytest.mark.slow

STANDARD = Deck.standard()
OWN_DECKS = [
    Deck([card for card in Deck.standard(7, jokers=3) if card.word != card.ink] + ["red/blue", "green/pink"] * 2),
    Deck(["red/red"] * 8),
]


def entries(question, value):
    if isinstance(question, Fill):
        return [question.typed(value)]
    if isinstance(question, Expression):
        return [value]
    if not isinstance(question, Number):
        return [question.entry(places(question, value))]
    forms = [str(Fraction(value))]
    if not question.counted and (0 < value < Fraction(99, 100) or not isinstance(question, Probability)):
        forms += [rounded(value, question.figures), rounded(value, question.figures + 1, percent=True)]
    return forms


def check_parts(question):
    """Each is marked as it would be alone, and a mistake in one is named."""
    assert question.mark(question.solved_entry()).right
    for place, part in enumerate(question.parts):
        assert part.prompt and (part.solution or isinstance(part, Written))
        if not isinstance(part, Written):
            check_marking(part)
        for mistake in part.mistakes[:1]:
            values = [*question.answer[:place], mistake.value, *question.answer[place + 1 :]]
            verdict, share = question.grade(entry_in_parts(question, values))
            assert not verdict.right and share != 1


def check_marking(question):
    if isinstance(question, Parts):
        check_parts(question)
        return
    shown = re.split("[=≈]", plain(question.shown_answer())) if isinstance(question, Number) else []
    for entry in entries(question, question.answer) + shown:
        assert question.mark(entry).right, entry
    for mistake in question.mistakes:
        assert mistake.feedback and mistake_label(mistake.id) != mistake_label("other")
        if (
            isinstance(question, Probability)
            and mistake.value > 1
            and abs(mistake.value - 100 * question.answer) <= 0.5
        ):
            try:
                assert question.mark(str(Fraction(mistake.value))).mistake == mistake.id
            except Unreadable as asked_again:  # it is the right percentage without its sign
                assert "%" in str(asked_again)
            continue
        for entry in entries(question, mistake.value):
            verdict = question.mark(entry)
            assert (verdict.right, verdict.mistake) == (False, mistake.id), entry
    if isinstance(question, Probability):
        assert 0 <= question.answer <= 1
        assert question.mark("0").right == (question.answer == 0)


def agrees(question, expected):
    if isinstance(question, Parts):
        return all(agrees(*each) for each in zip(question.parts, expected, strict=True))
    if isinstance(question, Written):
        return expected is None
    if isinstance(question, Expression):
        return all(question.at(question.answer, Fraction(n)) == expected(n) for n in (9, 12, 20))
    if isinstance(question, Function):
        return all(question.answer(*case) == pytest.approx(expected(*case)) for case in question.cases)
    if isinstance(question, Pick):
        return Counter(question.answer) == Counter(expected)
    return expected == question.answer


@every_lesson
@both_languages
def test_solutions_are_right_and_mistakes_are_wrong_and_named(number, language):
    cardlib.set_language(language)
    for kind in exercises.lesson(number).kinds:
        for seed in range(SEEDS):
            question = kind.draw(f"{language}{seed}")
            assert question.prompt and question.hint and question.solution, kind.id
            check_marking(question)
            check_writing(question)


@every_lesson
def test_each_answer_agrees_with_an_independent_check(number):
    for kind in exercises.lesson(number).kinds:
        check = check_of(kind)
        for seed, deck in [*enumerate([STANDARD] * (SEEDS // 2)), *enumerate([OWN_DECKS[0]] * 2), (0, OWN_DECKS[1])]:
            question = kind.draw(seed, deck)
            used = STANDARD if "standard deck" in question.note else deck
            assert agrees(question, check(question, used)), (kind.id, seed)
            check_marking(question)


def marked_answers(question):
    return [part.answer for part in each_part(question) if not part.needs_a_teacher]


@every_lesson
def test_a_seed_gives_one_question_in_both_languages_and_neighbours_get_others(number):
    varied = 0
    for kind in exercises.lesson(number).kinds:
        cardlib.set_language("en")
        english = [kind.draw(seed) for seed in range(6)]
        varied += len({"".join(map(str, texts(question))) for question in english}) > 2
        assert texts(kind.draw(0)) == texts(english[0])
        cardlib.set_language("fr")
        french = kind.draw(0)
        assert french.prompt != english[0].prompt and french.hint != english[0].hint, kind.id
        assert (marked_answers(french), french.facts) == (marked_answers(english[0]), english[0].facts), kind.id
    assert varied >= 5


def test_pupils_under_eleven_are_not_asked_to_round():
    young = [kind for lesson in exercises.lessons() if lesson.ages[0] < 11 for kind in lesson.kinds]
    asked = [(kind.id, part.instruction) for kind in young for part in each_part(kind.draw(0))]
    assert asked and not [id for id, instruction in asked if "significant" in instruction]


@every_lesson
@both_languages
def test_the_prediction_is_checked(number, language):
    cardlib.set_language(language)
    guess = exercises.lesson(number).prediction()
    assert guess.answer == checks(number).check_prediction()
    assert all(isinstance(value, str) for value in guess.values) and guess.solution and guess.is_clear()
    check_marking(guess)
    check_writing(guess)


@every_lesson
def test_the_experiment_settles_on_its_exact_value(number):
    trial = exercises.lesson(number).experiment()
    expected = checks(number).check_experiment()
    if isinstance(trial, Measure):
        assert expected and all(trial.chances[value] == p for value, p in expected.items())
        assert sum(expected.values()) > 0.999
        rng, goes = Random(1), 1000
        for _label, hits, p in trial.bars(Counter(trial.run(rng).number for _ in range(goes))):
            assert abs(hits / goes - p) <= 4 * math.sqrt(p * (1 - p) / goes) + 1 / goes
        return
    assert expected == trial.exact
    if trial.run and trial.exact is not None:
        rng, goes = Random(1), 20 * max(trial.batches)
        share = sum(trial.run(rng).success for _ in range(goes)) / goes
        assert abs(share - trial.exact) <= 4 * math.sqrt(trial.exact * (1 - trial.exact) / goes)


@pytest.mark.parametrize("formula", ["1 + 1 = 3", "45/109 ≈ 41.2%", "1/3 = 0.333", "P(A) = C(5,2) = 20"])
def test_a_false_formula_is_caught(formula):
    with pytest.raises(AssertionError):
        check_formula(formula)
