"""Lesson 1, worked out again from the cards' text alone."""

from fractions import Fraction
from itertools import pairwise, permutations

from tests.course.word_cards import FOUR, shared
from tests.driving import press, show

from parts.lesson01.screens import Chain, FourWays, Sorter

OTHERS = [f"{word}/{ink}" for word in FOUR for ink in FOUR if (word, ink) != ("red", "blue")]


def chains(first, cards):
    return [list(order) for order in permutations(cards) if all(shared(*pair) for pair in pairwise([first, *order]))]


FIT = sum(bool(shared(card, "red/blue")) for card in OTHERS)


def check_word_or_ink(question, deck):
    return [card for card in question.options if card.endswith("/" + question.facts["colour"])]


def check_linking_colour(question, deck):
    [colour] = shared(question.facts["top"], question.facts["card"])
    return colour


def check_cards_that_fit(question, deck):
    assert set(question.options) <= set(deck)
    return [card for card in question.options if shared(card, question.facts["top"])]


def check_odd_one_out(question, deck):
    [card] = [card for card in question.options if not shared(card, question.facts["top"])]
    return card


def check_count_with_or(question, deck):
    facts = question.facts
    return sum(card.startswith(facts["word"]) or card.endswith(facts["ink"]) for card in facts["hand"])


def check_play_in_order(question, deck):
    [order] = chains(question.facts["top"], question.options)
    return order


def check_bridge(question, deck):
    top, last = question.facts["top"], question.facts["last"]
    [card] = [card for card in question.options if chains(top, [card, last])]
    return card


def check_prediction():
    return "most" if 2 / 3 < FIT / len(OTHERS) < 1 else "another"


def check_experiment():
    return Fraction(FIT, len(OTHERS))


def check_figures():
    straight = sum(card.startswith("red") or card.endswith("blue") for card in OTHERS)
    counts = {"deck": len(OTHERS) + 1, "others": len(OTHERS), "fit": FIT, "misfit": len(OTHERS) - FIT}
    return {"top": "red/blue", "straight": straight, **counts}


def prose_figures():
    return [len(OTHERS) + 1, FIT, len(OTHERS) - FIT]


def test_the_four_ways_are_found_and_two_wires_light_where_the_teachers_page_says():
    screen, doubles = show(FourWays()), set()
    for word in FOUR:
        for ink in FOUR:
            press(screen, "set", ["word", word])
            if press(screen, "set", ["ink", ink]).count("cl-live-wire") == 2:
                doubles.add(screen.card)
    assert doubles == {"blue/red", "red/red", "blue/blue", "red/blue"}
    assert "You found all four ways" in show(FourWays()).html


def test_a_card_goes_only_to_its_own_pile():
    screen = show(Sorter())
    for done, card in enumerate(screen.cards):
        fits = bool(shared(card, "red/blue"))
        assert "Look again" in press(screen, "sort", not fits) and screen.done == done
        press(screen, "sort", fits)
    assert f"{FIT} cards" in screen.html and "All sorted" in screen.html


def test_every_chain_can_be_finished():
    screen = show(Chain())
    for _ in range(8):
        first, hand = screen.deal()
        for card in hand:
            if not shared(card, first):
                assert "no colour in common" in press(screen, "lay", card) and not screen.laid
        for card in chains(first, hand)[0]:
            press(screen, "lay", card)
        assert "You used every card" in screen.html
        press(screen, "another")
