"""A single slip is named, whatever form it is typed in, and never at the cost of a right answer."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import permutations

import pytest

import cardlib
from cardlib import Unreadable, exercises
from cardlib.exercises import Choice, Fill, Mistake, Number, Order, mistake_label, rounded
from cardlib.exercises.questions import Verdict
from cardlib.exercises.writing import plain
from tests.course.lessons import each_part, every_lesson
from tests.course.prose import check_writing

# A kind, the answer or the facts of one of its questions, and entries that were worked out apart from the kind's code.
WORKED = [
    ("02-one-more-colour", {"n": 4}, {"8": "case-left-out", "16": "02-whole-grid"}),
    ("02-how-many-inks", {"cards": 12, "words": 3}, {"36": "wrong-operation", "15": "wrong-operation"}),
    ("03-chance-of-not", {"fit": 3, "size": 10}, {"1/2": "fifty-fifty", "10/7": "upside-down"}),
    ("04-another-deck", "34/83", {"39/83": "overlap-twice", "35/83": "forgot-turned-card", "47%": "overlap-twice"}),
    ("04-suit-or-rank", "25/52", {"56%": "overlap-twice", "0,56": "overlap-twice", "16/52": "one-group-only"}),
    ("05-relative-frequency", "1/4", {"50%": "fifty-fifty", "33%": "odds-for-probability"}),
    ("06-ace-next", "3/47", {"3/52": "wrong-total", "4/47": "forgot-turned-card", "1/2": "fifty-fifty"}),
    ("06-ace-detective", {"cards": 6, "made": 2}, {"14": "stopped-short", "8": "stopped-short"}),
    ("06-ace-detective", {"cards": 1, "made": 3}, {"9": "06-books-miscounted", "2": "case-left-out"}),
    ("07-two-of-a-colour", "3/10", {"3/5 × 3/4": "07-colour-kept", "3/5 + 3/5": "07-added-along"}),
    ("08-over-an-evening", {"one_in": 5, "games": 3}, {"48/125": "exactly-for-at-least", "0.992": "wrong-opposite"}),
    ("09-fill-the-seats", "60", {"15": "wrong-operation", "3!": "case-left-out", "5 × 4": "miscounted"}),
    ("10-count-hands", {"n": 10, "k": 3}, {"720/3": "wrong-operation", "10!/3!": "order-counted"}),
    ("11-within-reach", {"unseen": 30, "n": 6}, {"6/30": "one-group-only", "6/30 × 5/29": "all-for-one"}),
    ("12-games-needed", "2500", {"50": "stopped-short"}),
    ("13-all-one-way", {"pairs": 5}, {"1/10": "wrong-operation", "1/16": "other-question", "5/2": "added-for-and"}),
]


def kinds():
    return {kind.id: kind for lesson in exercises.lessons() for kind in lesson.kinds}


@pytest.mark.parametrize(("kind", "wanted", "named"), WORKED, ids=[row[0] for row in WORKED])
def test_classic_slips_are_named(kind, wanted, named):
    drawn = map(kinds()[kind].draw, range(2000))
    question = next(one for one in drawn if wanted in (one.facts, str(one.answer)))
    assert {entry: question.mark(entry).mistake for entry in named} == named


def parts_drawn(kind, seeds):
    return [(seed, part) for seed in range(seeds) for part in each_part(kind.draw(seed))]


def is_told(slip, verdict, question):
    """The pupil reads this slip's feedback, unless three others that lead to the same entry have filled the room."""
    said = plain(verdict.feedback)
    known = {plain(one.feedback) for one in (*question.mistakes, *question.slips)}
    return plain(slip.feedback) in said or sum(feedback in said for feedback in known) >= 3


def test_other_words_do_not_pass_for_a_slips_feedback():
    slip = Mistake(7, "You added.")
    question = Number(prompt="3 × 4?", answer=12, slips=[slip])
    assert is_told(slip, question.mark("7"), question)
    assert not is_told(slip, Verdict(False, "Look: it is wrong: try again."), question)


@pytest.mark.slow
@every_lesson
@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_slip_is_told_and_takes_no_right_answer(number, language):
    cardlib.set_language(language)
    for kind in exercises.lesson(number).kinds:
        for seed, question in parts_drawn(kind, 3):
            check_writing(replace(question, mistakes=question.slips[:20]))
            for slip in question.slips[:20]:
                assert mistake_label(slip.id) != mistake_label("other")
                entry = question.typed(slip.value) if isinstance(question, Fill) else slip.value
                if isinstance(question, Number):
                    entry = rounded(entry, 6) if isinstance(entry, float) else str(Fraction(entry))
                with suppress(Unreadable):  # nothing is chosen, or it is the answer rounded too much
                    verdict = question.mark(entry)
                    assert verdict.right == replace(question, slips=()).mark(entry).right
                    assert verdict.right or is_told(slip, verdict, question), (kind.id, seed, slip)


@every_lesson
def test_no_wrong_choice_or_order_gets_a_bare_not_yet(number):
    for kind in exercises.lesson(number).kinds:
        for _seed, question in parts_drawn(kind, 4):
            if isinstance(question, Choice | Order):
                entries = question.values if isinstance(question, Choice) else permutations(question.values)
                assert all(verdict.right or verdict.feedback for verdict in map(question.mark, entries)), kind.id
            elif isinstance(question, Number):
                assert question.mistakes or question.slips, kind.id


@every_lesson
def test_prompts_are_short_and_the_young_hear_nothing_of_significant_figures(number):
    lesson = exercises.lesson(number)
    for kind in lesson.kinds:
        question = kind.draw(0)
        assert len(plain(question.prompt).split()) <= (60 if kind.exam else 45), kind.id
        for part in each_part(question):
            assert part is question or len(plain(part.prompt).split()) <= 35, kind.id
            assert lesson.ages[0] >= 14 or "significant" not in part.instruction


def test_a_question_states_the_ruling_that_it_needs():
    for kind in exercises.lesson(6).kinds:
        prompt = plain(kind.draw(0).prompt)
        assert "ace turn" not in prompt or re.search("ace turn (adds|makes your hand grow)", prompt), kind.id
    assert "ace is that discard" in kinds()["06-last-turn"].draw(0).prompt
    assert "aces never make a book" in kinds()["11-find-the-outs"].draw(0).prompt


@every_lesson
def test_a_pupil_who_rounds_as_told_is_right(number):
    for kind in exercises.lesson(number).kinds:
        for _seed, question in parts_drawn(kind, 6):
            if isinstance(question, Number) and question.places:
                entry = Decimal(rounded(question.answer, 20)).quantize(Decimal(10) ** -question.places, ROUND_HALF_UP)
                assert question.mark(str(entry)).right, (kind.id, entry)
