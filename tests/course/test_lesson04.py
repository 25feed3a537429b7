"""Lesson 4, worked out again with sets of cards and no addition rule."""

from fractions import Fraction

from cardlib.exercises.writing import plain
from tests.course.word_cards import DECK, TEN, cards, share, shared
from tests.driving import press, show

from parts.lesson04.screens import REGIONS, Stamps, Venn

OTHERS = [card for card in DECK if card != "orange/blue"]
WORDS, INKS = set(cards(["orange", "blue"], TEN)), set(cards(TEN, ["orange", "blue"]))
FIT = sum(bool(shared(card, "orange/blue")) for card in OTHERS)


def layouts(total, a, b):
    """(In both, in neither) as a run of b cards slides away from a run of a."""
    for start in range(total - b + 1):
        one, other = set(range(a)), set(range(start, start + b))
        yield len(one & other), total - len(one | other)


def check_counted_twice(question, deck):
    return [card for card in question.options if shared(card, question.facts["top"]) == set(card.split("/"))]


def check_safe_to_add(question, deck):
    def group(part, colour):
        return {card for card in DECK if card.split("/")[part == "ink"] == colour}

    [pair] = [(one, other) for one, other in question.options if not group(*one) & group(*other)]
    return pair


def check_read_the_diagram(question, deck):
    return 1 - Fraction(question.facts["counts"][-1], sum(question.facts["counts"]))


def check_find_the_overlap(question, deck):
    total, a, b, neither = question.facts.values()
    [both] = [both for both, outside in layouts(total, a, b) if outside == neither]
    return both


def check_suit_or_rank(question, deck):
    suit, ranks = question.facts.values()
    return Fraction(sum(s == suit or str(r) in ranks for s in "CDHS" for r in range(1, 14)), 52)


def check_another_deck(question, deck):
    n, jokers, top = question.facts.values()
    return share(top, [card for card in cards(TEN[:n], TEN[:n]) if card != top] + ["joker"] * jokers)


def check_smallest_overlap(question, deck):
    return min(layouts(**question.facts))[0]


def check_prediction():
    return "fewer" if len(WORDS) + len(INKS) - 1 > FIT else "another"


def check_experiment():
    return share("orange/blue", OTHERS)


def check_figures():
    counts = {"added": len(WORDS) + len(INKS), "twice": len(WORDS & INKS), "fit": FIT, "others": len(OTHERS)}
    return {**counts, "with_jokers": share("orange/blue", OTHERS + ["joker"] * 10)}


def prose_figures():
    figures, class_size = check_figures(), 30
    assert min(layouts(class_size, 20, 20))[0] == 10
    counts = [len(TEN), len(DECK), len(WORDS), len(WORDS | INKS), FIT, class_size]
    return [*counts, figures["added"], figures["twice"], figures["with_jokers"]]


def test_stamps_outnumber_cards_only_where_a_row_crosses_a_column():
    screen = show(Stamps())
    for way, lit, twice in [(0, 10, 0), (2, 20, 0), (1, 28, 2), (3, 36, 4), (0, 28, 2)]:
        page = press(screen, "stamp", way)
        assert page.count("data-lit") == lit and page.count("✓✓") == twice
        assert f'"cl-figure">{lit + twice}<' in page and f'"cl-figure">{lit}<' in page


def test_each_card_has_one_place_and_the_sums_are_those_on_the_teachers_page():
    screen = show(Venn())
    for hoops, total in [
        (lambda card: (card in WORDS, card in INKS), "6 + 6 - 4 = 8"),
        (lambda card: (card.startswith("orange"), card.startswith("blue")), "3 + 3 = 6"),
        (lambda card: ("orange" in card, "blue" in card), "5 + 5 - 2 = 8"),
    ]:
        for card in screen.cards:
            wrong, *_others, right = sorted(REGIONS, key=lambda region: REGIONS[region] == hoops(card))
            assert "Look again" in press(screen, "place", wrong)
            press(screen, "place", right)
        assert total in plain(screen._remark())
        press(screen, "another")
