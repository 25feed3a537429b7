"""Lesson 14, worked out again by laying out the cards and counting them."""

import re
from fractions import Fraction
from itertools import count, product

import pytest

import cardlib
from cardlib import exercises
from tests.driving import press, show

from parts.lesson14.screens import Designer, Glimpse

CORNERS = list(product([True, False], repeat=2))
DECK = [(word == 0, ink == 0) for word in range(10) for ink in range(10)] + [(False, False)] * 10


def pile(cells):
    return [corner for corner, cards in zip(CORNERS, cells, strict=True) for _card in range(cards)]


def share(event, cards):
    return Fraction(sum(event(*card) for card in cards), len(cards))


def given_b(cards):
    return share(lambda a, _b: a, [card for card in cards if card[1]])


def independent(cards):
    return given_b(cards) == share(lambda a, _b: a, cards)


def table(cards):
    return [
        sum(a in row and b in column for a, b in cards)
        for row in ([True], [False], [True, False])
        for column in ([True], [False], [True, False])
    ]


def check_sample_space(question, deck):
    facts = question.facts
    return share(lambda one, other: one + other == facts["total"], list(product(facts["hers"], facts["yours"])))


def check_pick_the_event(question, deck):
    facts, cards = question.facts, set(question.values)
    a = {card for card in cards if card.startswith(facts["word"])}
    b = {card for card in cards if card.endswith(facts["ink"])}
    sets, (one, sign, other) = {"A": a, "B": b, "A'": cards - a, "B'": cards - b}, facts["event"].split()
    return sets[one] & sets[other] if sign == "∩" else sets[one] | sets[other]


def check_fill_the_table(question, deck):
    said, inked, both = (question.facts[name] for name in ("said", "inked", "both"))
    return table([(n < said, said - both <= n < said - both + inked) for n in range(question.facts["total"])])


def check_frequency_tree(question, deck):
    def split(games, p):
        inside = [game for n, game in enumerate(games) if n % p.denominator < p.numerator]
        return inside, [game for game in games if game not in inside]

    facts = question.facts
    dealt, rest = split(range(facts["total"]), facts["share"])
    return list(map(len, [dealt, rest, *split(dealt, facts["first"]), *split(rest, facts["second"])]))


def check_given_from_a_table(question, deck):
    cards = pile(question.facts["cells"])
    return given_b(cards if question.facts["known"] == "B" else [card[::-1] for card in cards])


def check_independent_or_not(question, deck):
    cards = pile(question.facts["cells"])
    return "independent" if independent(cards) else "neither" if (True, True) in cards else "exclusive"


def check_both_or_either(question, deck):
    dice = ([n < p.numerator for n in range(p.denominator)] for p in (question.facts["a"], question.facts["b"]))
    return share(min if question.facts["sign"] == "∩" else max, list(product(*dice)))


def check_make_them_independent(question, deck):
    return next(jokers for jokers in count() if independent(pile([*question.facts["cells"], jokers])))


def check_prediction():
    return "more" if share(lambda a, _b: a, DECK) < given_b(DECK) < 0.5 else "another"


def check_experiment():
    return given_b(DECK)


def check_figures():
    return {
        "before": share(lambda a, _b: a, DECK),
        "both": share(min, DECK),
        "either": share(max, DECK),
        "product": share(lambda one, other: one[0] and other[1], list(product(DECK, repeat=2))),
        "no_jokers": given_b(DECK[:100]),
    }


def prose_figures():
    assert independent(DECK[:100]) and not independent(DECK)
    return [0, *table(DECK), check_figures()["before"], given_b(DECK)]


def test_each_event_shows_its_cards_over_those_still_possible():
    screen = show(Glimpse())
    for event, sum_ in {"A'": "100/110", "A ∩ B": "1/110", "A ∪ B": "19/110", "A|B": "1/10"}.items():
        assert f") = {sum_} " in press(screen, "event", event)
    press(screen, "jokers", False)
    assert "P(A) = 10/100 " in press(screen, "event", "A")


def test_the_designer_knows_independent_from_exclusive():
    screen = show(Designer())
    assert "Level!" in press(screen, "cell", ["A' ∩ B'", "1"]) and independent(pile(screen.cells))
    assert "Now B tells you" in press(screen, "cell", ["A ∩ B", "0"]) and screen.html.count("☑") == 2
    assert "Keep at least one" in press(screen, "cell", ["A' ∩ B", "0"])


@pytest.mark.parametrize(
    ("language", "claim", "condition"),
    [("en", r"cannot (also )?be exclusive", "independent"), ("fr", r"jamais incompatibles", "indépendants")],
)
def test_the_plan_denies_exclusion_only_of_independent_events(language, claim, condition):
    cardlib.set_language(language)
    [sentence] = [one for one in exercises.teacher_page(14).split(".") if re.search(claim, one)]
    assert condition in sentence


def test_possible_events_can_be_exclusive_unless_they_are_independent():
    possible = [cells for cells in product(range(4), repeat=4) if cells[0] + cells[1] and cells[0] + cells[2]]
    exclusive = [cells for cells in possible if not cells[0]]
    assert exclusive
    assert all(both * (both + a + b + rest) != (both + a) * (both + b) for both, a, b, rest in exclusive)


def test_taking_both_totals_from_the_whole_is_named():
    question = next(kind for kind in exercises.lesson(14).kinds if kind.id == "14-fill-the-table").draw(0)
    cells, facts = list(question.answer), question.facts
    cells[4] = facts["total"] - facts["said"] - facts["inked"]
    assert question.mark(question.typed(cells)).mistake == "overlap-twice"
