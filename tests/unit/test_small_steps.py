import re
from fractions import Fraction

import pytest

import cardlib
from cardlib import exercises
from cardlib.exercises import Number, maths, text
from cardlib.exercises.writing import plain
from cardlib.unit.small_steps import small_steps
from tests.course.lessons import both_languages


@pytest.mark.parametrize(
    ("step", "asked", "answer"),
    [
        (text("Both: {sum}", sum=maths("4/9 × 3/8 = 12/72")), "Both: 4/9 × 3/8 = ?", Fraction(1, 6)),
        (maths("1 - (5/6)^2 ≈ 30.6%"), "1 - (5/6)^2 ≈ ?", Fraction(11, 36)),
        (maths("C(5,2) = 10"), "C(5,2) = ?", 10),
        (maths("P(B|A) = 7/12"), "P(B|A) = ?", Fraction(7, 12)),
        (maths("2/4"), "Answer: ?", Fraction(1, 2)),
        ("Cards that fit: 6 out of 8.", "Cards that fit: ? out of 8.", 6),
        ("It can be: 0, 1, 2.", None, None),
        (maths("x + 3 = 10"), None, None),
        (maths("2 + 2 = 5"), None, None),
        ("a <b>: 3", "a <b>: ?", 3),
    ],
)
def test_what_a_step_asks_for(step, asked, answer):
    [found] = small_steps(Number(prompt="", answer=Fraction(1, 2), solution=[step]))
    assert (found.with_blank and plain(found.with_blank), found.check and found.check.answer) == (asked, answer)


@both_languages
def test_each_step_of_the_course_takes_the_number_that_its_solution_shows(language):
    cardlib.set_language(language)
    kinds, with_steps = [kind for lesson in exercises.lessons() for kind in lesson.kinds], 0
    for kind in kinds:
        checked = [step for step in small_steps(kind.draw(2)) if step.check]
        with_steps += bool(checked)
        for step in checked:
            before, _blank, after = plain(step.with_blank).rpartition("?")
            shown = re.sub(f"{re.escape(after)}$", "", plain(step.whole).removeprefix(before))
            assert step.check.judge(shown).right, (kind.id, shown)
            assert not step.check.judge(str(2 * abs(step.check.answer) + 1)).right, kind.id
    assert with_steps > 0.75 * len(kinds)
