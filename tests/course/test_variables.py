"""A stock lesson's variables drive its screens and its answers, and its text is then marked as written for others."""

import re
from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

from cardlib.cli._checking import findings
from cardlib.course import checking
from cardlib.exercises import BrokenLesson, Course
from cardlib.widgets import Header, Interactive
from tests.course.pressing import press_every_control
from tests.driving import show

pytestmark = pytest.mark.slow

CHANGES = [
    (1, 'top = ColourCard("red/blue")', 'top = ColourCard("green/green")', Fraction(6, 15), "half"),
    (2, '"green", "orange", "purple"]\nbig', '"green"]\nbig', Fraction(9, 16), "counted"),
    (3, '"red/red", "red/blue"])', '"blue/pink", "red/blue"][1:])', Fraction(23, 39), "blue/pink"),
    (4, 'top = ColourCard("orange/blue")', 'top = ColourCard("red/red")', Fraction(18, 99), "fewer"),
    (5, "hand_size = 3", "hand_size = 1", None, "many"),
    (7, "copies = 8", "copies = 2", Fraction(1, 11), "less"),
    (8, 'top = ColourCard("red/blue")', 'top = ColourCard("red/red")', Fraction(comb(81, 3), comb(109, 3)), "often"),
    (9, "copies = 8", "copies = 3", Fraction(27, 27 + 6), "alike"),
    (10, "hand_size = 10", "hand_size = 7", Fraction(12 * comb(48, 3), comb(52, 7)), "640"),
    (11, "her_cards = 10", "her_cards = 3", Fraction(1 + 3 * 38, comb(41, 3) - comb(38, 3)), "same"),
    (13, "pairs_in_a_round = 12", "pairs_in_a_round = 6", None, "much"),
    (19, "her_totals = [5, 6, 7, 8, 9]", "her_totals = [3, 5, 7, 9, 11]", None, "same"),
    (20, "hands, seen = 1000, 550", "hands, seen = 20, 11", Fraction(10), "often"),
]


@pytest.mark.parametrize("number, old, new, exact, right", CHANGES, ids=[f"lesson{row[0]:02}" for row in CHANGES])
def test_a_change_reaches_the_screens_and_the_answers(monkeypatch, number, old, new, exact, right):
    def screens(book):
        made, first = [], Interactive.__init__
        with monkeypatch.context() as patch:
            patch.setattr(Interactive, "__init__", lambda self, *a, **k: first(self, *a, **k) or made.append(self))
            return book.run(everything=True), list(map(show, made))

    book = Course().entries()[number]
    assert sum(old in source for source in book.code.values()) == 1
    changed = replace(book, code={place: source.replace(old, new) for place, source in book.code.items()})
    (usual, before), (lesson, after) = screens(book), screens(changed)
    assert not usual.changed and "cl-changed" not in Header(usual).html
    assert "The text was written for" in Header(lesson).html
    assert exact in (None, lesson.experiment().exact) and lesson.prediction().answer == right
    assert lesson.prediction().is_clear() and lesson.figures() != usual.figures()
    pages = [[{screen.html, *press_every_control(screen)} for screen in each[:2]] for each in (before, after)]
    assert pages[0] != pages[1] or [screen.html for screen in before] != [screen.html for screen in after]
    assert not list(checking.findings(changed))


def edited(number, old, new):
    book = Course().entries()[number]
    return replace(book, code={place: source.replace(old, new, 1) for place, source in book.code.items()})


def test_lesson_2_names_its_colours_once_and_refuses_a_repeated_one():
    assert sum('\ncolours = ["red"' in f"\n{source}" for source in Course().entries()[2].code.values()) == 1
    with pytest.raises(BrokenLesson, match="named twice"):
        edited(2, 'colours = ["red"', 'colours = ["green", "red"').run(everything=True)


def test_lesson_11s_right_guess_is_the_percentage_of_its_solution():
    lesson = edited(11, "her_cards = 10", "her_cards = 20").run()
    assert lesson.prediction().shown_answer() == f"About {round(100 * lesson.experiment().exact)}%"


@pytest.mark.parametrize("number, usual", [(1, "red/blue"), (4, "orange/blue"), (8, "red/blue")])
@pytest.mark.parametrize(
    "top, said",
    [
        ('ColourCard("joker")', "cannot be a joker|jokers later"),
        ('"green/blue"', r'Write ColourCard\("green/blue"\)\. Line \d is: top = "green/blue"'),
        ('"hello"', "is not a card|names no card"),
    ],
)
def test_a_top_card_that_will_not_do_is_explained_in_a_sentence(number, usual, top, said):
    book = edited(number, f'top = ColourCard("{usual}")', f"top = {top}")
    taught, checked = list(map(str, checking.findings(book))), list(map(str, findings(book, 1)))
    assert re.search(said, taught[0]) and re.search(said, checked[0])
    assert not re.search("Error|None", " ".join(taught + checked))
