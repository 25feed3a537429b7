"""Lesson 2, worked out again by writing every card down."""

from collections import Counter
from fractions import Fraction

from tests.course.word_cards import cards
from tests.driving import press, show

from parts.lesson02.screens import ORDERS, Detective, Factory

SIX = ["red", "blue", "yellow", "green", "orange", "purple"]


def square(n):
    return cards(range(n), range(n))


def rarest(heap):
    """The word and the ink that are seen least."""
    return [Counter(card.split("/")[part] for card in heap).most_common()[-1][0] for part in (0, 1)]


def check_missing_card(question, deck):
    return "/".join(rarest(question.facts["heap"]))


def check_how_many_cards(question, deck):
    return len(set(cards(**question.facts)))


def check_finish_the_list(question, deck):
    start = question.facts["start"]
    inks = [card.ink for card in start[:3]]
    return sorted(question.options, key=lambda card: (card.word != start[-1].word, inks.index(card.ink)))


def check_new_ink(question, deck):
    words = {card.word for card in question.facts["have"]}
    return [card for card in question.options if card.word in words and card.ink == question.facts["ink"]]


def check_how_many_inks(question, deck):
    facts = question.facts
    [inks] = [n for n in range(20) if len(cards(range(facts["words"]), range(n))) == facts["cards"]]
    return inks


def check_tricky_cards(question, deck):
    return sum(word != ink for word in question.facts["colours"] for ink in question.facts["colours"])


def check_one_more_colour(question, deck):
    n = question.facts["n"]
    return sum(str(n) in card for card in square(n + 1))


def check_three_choices(question, deck):
    words, inks, backs = map(range, question.facts["sizes"])
    return len(set(cards(cards(words, inks), backs)))


def check_prediction():
    return {2: "twice", 3: "three times", 4: "four times"}[len(square(6)) / len(square(3))]


def check_experiment():
    return Fraction(sum(card in square(3) for card in square(6)), len(square(6)))


def check_figures():
    old, big = set(square(3)), set(square(6))
    return {"old": len(old), "big": len(big), "new": len(big - old), "doubled": len(cards(range(3), range(6)))}


def prose_figures():
    return [len(square(3)), len(square(3)) - 1, 6, len(square(6)), 10, len(square(10))]


def test_only_the_lost_card_solves_a_case():
    screen = show(Detective())
    for size in (3, 4):
        heap = screen.deal()[2]
        assert len(heap) == size * size - 1
        press(screen, "name", ["word", heap[0].word])
        assert "is not missing" in press(screen, "name", ["ink", heap[0].ink])
        for card in heap[1:]:
            press(screen, "tidy", card)
        assert screen.html.count("cl-card-gap") == 1 and "One gap is left" in screen.html
        word, ink = rarest(heap)
        press(screen, "name", ["ink", ink])
        assert "Case solved" in press(screen, "name", ["word", word])
        press(screen, "another")


def test_the_factory_takes_the_answers_on_the_teachers_page_and_no_others():
    screen = show(Factory())
    for done, shape in enumerate([(2, 3), (3, 5), (4, 4), None, (6, 6)]):
        press(screen, "send", True)
        assert screen.done == done
        press(screen, "send", False)
        if shape:
            assert screen.done == done
            for part, size in zip(("word", "ink"), shape, strict=True):
                for colour in set(screen.on[part]) ^ set(SIX[:size]):
                    press(screen, "switch", [part, colour])
            assert screen.html.count("cl-printed") == ORDERS[done]
            press(screen, "send", True)
    assert "Every order is done" in screen.html
