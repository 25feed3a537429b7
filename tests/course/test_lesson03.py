"""Lesson 3, worked out again from the cards' text alone."""

import re
from fractions import Fraction
from random import Random

import pytest

from cardlib import Deck
from tests.course.word_cards import FOUR, TEN, share, shared
from tests.driving import press, show

from parts.lesson03.questions import MINE, count_on_the_grid
from parts.lesson03.screens import FINISH, ChanceLine, Map, Race

BEGINNER = [f"{word}/{ink}" for word in FOUR for ink in TEN]


def fit(top, deck=BEGINNER):
    return sum(bool(shared(card, top)) for card in deck if card.split("/")[0] in FOUR) - 1


def check_chance_in_words(question, deck):
    p = share(**question.facts)
    return ["impossible", "unlikely", "even", "likely", "certain"][(p > 0) + (p >= 0.5) + (p > 0.5) + (p == 1)]


def check_chance_as_fraction(question, deck):
    return share(**question.facts)


def check_count_on_the_grid(question, deck):
    return fit(question.facts["top"], deck)


def check_hardest_first(question, deck):
    assert len({fit(top, deck) for top in question.options}) == 3
    return sorted(question.options, key=lambda top: fit(top, deck))


def check_chance_of_not(question, deck):
    return 1 - Fraction(question.facts["fit"], question.facts["size"])


def check_better_pile(question, deck):
    shares = {name: share(question.facts["top"], pile) for name, pile in question.facts["piles"].items()}
    return "same" if shares["small"] == shares["big"] else max(shares, key=shares.get)


def check_stack_the_pile(question, deck):
    top, pile, goal = question.facts.values()
    [jokers] = [n for n in range(1, 30) if share(top, pile + ["joker"] * n) == goal]
    return jokers


def check_prediction():
    return min(["red/blue", "red/orange", "red/red"], key=fit)


def check_experiment():
    return share("red/red", [card for card in BEGINNER if card != "red/red"])


def check_figures():
    counts = {"easy": fit("red/blue"), "middling": fit("red/orange"), "hard": fit("red/red")}
    return {"deck": len(BEGINNER), "others": len(BEGINNER) - 1, **counts}


def prose_figures():
    return [*check_figures().values(), len(TEN), len(FOUR), check_experiment(), 0, 1]


def test_a_runner_steps_only_on_a_card_that_fits_and_the_easiest_wins_most():
    screen, steps = show(Race()), [0, 0, 0]
    while FINISH not in steps:
        press(screen, "turn")
        steps = [n + bool(shared(card, top)) for n, card, top in zip(steps, screen.turned, MINE, strict=True)]
        assert screen.steps == steps
    assert screen.wins == [n == FINISH for n in steps]
    for _ in range(20):
        assert "First past the post" in press(screen, "finish")
    assert MINE[screen.wins.index(max(screen.wins))] == "red/blue"


def test_the_map_has_three_numbers_where_the_teachers_page_says():
    screen, figures = show(Map()), check_figures()
    for card in BEGINNER:
        word, ink = card.split("/")
        assert fit(card) == figures["hard" if word == ink else "easy" if ink in FOUR else "middling"]
    for card in ("green/pink", "blue/blue", "yellow/red"):
        assert "There are no others" not in screen.html
        assert press(screen, "top", card).count("data-lit") == fit(card)
    assert "You found 12, 15 and 23" in screen.html


def test_the_cards_line_up_to_each_chance():
    screen = show(ChanceLine())
    for count, word in [(20, "An even chance"), (4, "Unlikely"), (30, "Likely"), (0, "Impossible"), (36, "Likely")]:
        assert "cl-on" not in press(screen, "slide", str(count))
        page = press(screen, "go")
        assert page.count('"cl-on"') == count and f"{word}:</b> {count} out of 40" in page and "Well judged" in page
        press(screen, "go")
    press(screen, "slide", "39")
    assert "Certain:" in press(screen, "go") and "Well judged" not in screen.html


@pytest.mark.parametrize("copies", [2, 3])
def test_a_top_card_out_of_a_deck_with_repeats_is_shown_and_said_to_be_out(copies):
    question = count_on_the_grid(Random(1), Deck(BEGINNER * copies))
    [grid] = question.pictures[""]
    cells = dict(re.findall(r'data-cell="([^"]+)"(.*?)</text>', grid))
    top = question.facts["top"]
    assert [card for card, drawn in cells.items() if "dasharray" in drawn] == [top]
    assert cells[top].endswith(f"×{copies - 1}")
    assert f"The deck had {copies} cards like the top card" in question.note


def test_a_deck_with_no_repeats_needs_no_note():
    assert count_on_the_grid(Random(1), Deck(BEGINNER)).note == ""
