"""Built questions agree with judging every deal of a small pile, and with their own printed Python."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, factorial, prod, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import Deck, Refusal, odds
from cardlib.games.cards import PACK
from cardlib.lab.sentences.examples import examples
from cardlib.lab.sentences.model import PATTERNS
from cardlib.lab.trials import Trials
from cardlib.locale import speaking
from tests.lab.judging import CARDS, KINDS, LARGE, check_the_working, is_of, judge, meets, run, solve
from tests.odds.listing import shares


def printed_answer(solved):
    found = solved.answer
    return (found.mean(), found.standard_deviation()) if isinstance(found, dict) else found


# The judge below reads the settings' text by itself, and shares no code with the sentences.


def conditions(pile):
    amounts = st.sampled_from(["none", *(f"{how} {k}" for how in ("exactly", "atleast", "atmost") for k in (1, 2, 3))])
    counts = st.builds("{} {}".format, amounts, st.sampled_from(KINDS[pile]))
    patterns = st.sampled_from([f"{how} {by}" for how, bys in PATTERNS[pile].items() for by in bys])
    return st.builds(str.__add__, st.sampled_from(["", "", "not "]), counts | patterns)


@st.composite
def questions(draw):
    pile, ask = draw(st.sampled_from(list(CARDS))), draw(st.sampled_from(["chance", "chance", "many", "independent"]))
    cards = draw(st.lists(st.sampled_from(CARDS[pile]), min_size=5, max_size=9))
    back = draw(st.integers(0, 1))
    size = draw(st.integers(1, (4 if len(cards) < 7 else 3) if back else len(cards) - 1))

    def clause(n):
        parts = [draw(conditions(pile)) for _ in range(n)]
        return "".join(f" {draw(st.sampled_from(['and', 'or']))} " * bool(k) + it for k, it in enumerate(parts))

    events = 0 if ask == "many" else draw(st.integers(1, 3 if ask == "independent" else 4))
    givens = draw(st.integers(ask == "independent", 4 - max(events, 1)))
    count = draw(st.sampled_from(KINDS[pile] + ["books"] * (pile == "pack"))) if ask == "many" else ""
    first = draw(st.sampled_from(["and", "or"]))
    found = {"pile": pile, "own": ",".join(cards), "seen": cards[0], "deal": size, "back": back, "ask": ask}
    return cards[1:], found | {"event": clause(events), "given": clause(givens), "count": count, "first": first}


@settings(max_examples=150)
@given(questions())
def test_a_question_agrees_with_every_deal_and_with_its_python(question):
    cards, asked = question
    solved, n = solve(**asked), asked["deal"]
    hands = list(product(cards, repeat=n) if asked["back"] else combinations(cards, n))
    a = [judge(asked["event"], hand, asked["first"]) for hand in hands]
    b = [judge(asked["given"], hand, asked["first"]) for hand in hands]
    both = sum(map(min, a, b))
    assert solve(**solved.sentence.settings).sentence == solved.sentence
    if asked["ask"] == "independent":
        assert solved.answer is (both * len(hands) == sum(a) * sum(b))
    elif not any(b):
        assert solved.answer is None and "can never happen" in solved.problem and not solved.can_deal
        return
    elif asked["ask"] == "many":
        kept = [hand for hand, allowed in zip(hands, b, strict=True) if allowed]
        if asked["count"] == "books":
            assert solved.answer == shares(sum(sum(c[0] == r for c in hand) // 4 for r in "7K") for hand in kept)
        else:
            assert solved.answer == shares(sum(is_of(asked["count"], card) for card in hand) for hand in kept)
    else:
        assert solved.answer == Fraction(both, sum(b))
    assert run(solved.python) == printed_answer(solved)
    real = {card: card for card in solved.pool}
    assert Counter(solved.measure([real[card] for card in hand]) for hand in hands) == solved.cases
    check_the_working(solved)


@settings(max_examples=60)
@given(st.data())
def test_a_wait_agrees_with_every_shuffle_and_with_its_python(data):
    pile = data.draw(st.sampled_from(list(CARDS)))
    cards = data.draw(st.lists(st.sampled_from(CARDS[pile][-5:]), min_size=2, max_size=5))
    untils = [f"atleast {k} {kind}" for kind in KINDS[pile] for k in (1, 2)]
    patterns = [f"{how} {by}" for how in ("pair", "three") for by in PATTERNS[pile].get(how, ())]
    until = data.draw(st.sampled_from(untils) | st.sampled_from(patterns))
    how, k = data.draw(st.sampled_from(["exactly", "atleast", "atmost"])), data.draw(st.integers(1, 4))
    for back in (0, 1):
        asked = {"pile": pile, "own": ",".join(cards), "until": until, "back": back}
        many, chance = solve(**asked), solve(**asked, takes=f"{how} {k}")
        orders = list(product(cards, repeat=4) if back else permutations(cards))
        waits = [next((n for n in range(1, 6) if meets(until, order[:n])), 99) for order in orders]
        if set(waits) == {99}:
            assert many.answer is None and "never end" in many.problem
            continue
        met = [{"exactly": n == k, "atleast": n >= k, "atmost": n <= k}[how] for n in waits]
        assert chance.answer == Fraction(sum(met), len(met))
        if back:
            assert sum(n * p for n, p in many.answer.items()) == pytest.approx(many.answer.mean(), rel=0.01)
            assert sum(n * n * p for n, p in many.answer.items()) == pytest.approx(
                many.answer.variance() + many.answer.mean() ** 2, rel=0.02
            )
        else:
            assert many.answer == shares(waits)
        for solved in (many, chance):
            assert run(solved.python) == printed_answer(solved)
            check_the_working(solved)


def test_the_questions_that_pupils_asked():
    assert solve(pile="pack", deal=10, event="exactly 2 rank:7 and none rank:A").answer == Fraction(86469, 1286390)
    assert solve(pile="pack", until="atleast 1 rank:A").answer.mean() == Fraction(53, 5)
    assert solve(pile="pack", until="atleast 1 rank:A", back=1).answer.mean() == 13
    jokers = solve(pile="addict", deal=3, event="atleast 2 joker", given="atleast 1 fits:red/blue")
    assert jokers.answer == Fraction(305, 11218)
    assert solve(pile="pack", deal=5, event="same suit").answer == Fraction(33, 16660)
    red = {"pile": "addict", "ask": "independent", "event": "atleast 1 word:red", "given": "atleast 1 ink:red"}
    assert solve(**red, jokers=0).answer is True and solve(**red).answer is False


def test_whole_decks_agree_with_formulas():
    rooks = solve(pile="addict", jokers=0, deal=7, event="different word and different ink")
    assert rooks.answer == Fraction(comb(10, 7) ** 2 * factorial(7), comb(100, 7))
    assert solve(pile="pack", deal=10, event="book").answer == Fraction(77799, 8361535)
    assert solve(pile="pack", packs=3, deal=26, count="books").answer == odds.books_dealt(26, 3)
    suits = "exactly 4 suit:S and exactly 4 suit:H and exactly 3 suit:D and atleast 2 suit:C"
    assert solve(pile="pack", deal=13, event=suits).answer == odds.counts([13] * 4, 13)[4, 4, 3, 2]
    birthday = solve(pile="pack", back=1, until="pair", takes="atleast 7")
    assert birthday.answer == prod(Fraction(13 - k, 13) for k in range(6))
    for solved in (rooks, birthday):
        assert run(solved.python) == solved.answer


@pytest.mark.parametrize("asked", [*(found for _, found in examples(Deck.standard()).values()), *LARGE])
def test_dealing_real_cards_closes_in_on_the_answer(asked):
    solved = solve(**asked)
    trials = Trials(solved, seed=1)
    trials.deal(3000)
    for place, gauge in enumerate(solved.gauges):
        found = trials.estimate(place)
        variance = gauge.exact * (1 - gauge.exact) if gauge.is_share else solved.answer.variance()
        assert abs(found - gauge.exact) < 4 * sqrt(variance / found.estimate.trials)
    assert run(solved.python) == printed_answer(solved)
    check_the_working(solved)


@pytest.mark.parametrize(
    ("asked", "english", "french"),
    [
        (
            {"pile": "pack", "deal": 10, "event": "exactly 2 rank:7 and none rank:Q"},
            "Deal ten cards from the playing cards, without putting any back. "
            "What is the chance of exactly two sevens and no queen?",
            "Tire dix cartes dans le jeu de 52 cartes, sans remise. "
            "Quelle est la probabilité de l’événement « exactement deux sept et aucune dame » ?",
        ),
        (
            {"pile": "pack", "deal": 2, "count": "rank:A", "given": "not atmost 1 colour:red"},
            "How many aces do you get, given more than one red card?",
            "Combien d’as obtiens-tu, sachant « plus d’une carte rouge » ?",
        ),
        (
            {"pile": "pack", "deal": 3, "event": "pair or same suit and not book", "first": "or"},
            "What is the chance of (a pair or cards all of one suit) and no book?",
            "« (une paire ou des cartes toutes de même enseigne) et aucun carré » ?",
        ),
        (
            {"pile": "colours", "own": "green*1,blue*2", "until": "atleast 2 colour:green", "back": 1},
            "from a pile of one green card and two blue cards, putting each one back, until you get two green cards. "
            "How many draws does it take?",
            "dans un paquet d’une carte verte et deux cartes bleues, avec remise, jusqu’à obtenir deux cartes vertes. "
            "Combien de tirages faut-il ?",
        ),
    ],
)
def test_a_sentence_reads_well(asked, english, french):
    solved = solve(**asked)
    assert solved.text.endswith(english)
    with speaking("fr"):
        assert solved.text.replace("\u00a0", " ").endswith(french)


def test_past_the_limit_it_says_so_and_can_still_be_dealt():
    event = " or ".join(f"atleast 12 fits:{top}" for top in ("red/blue", "green/pink", "grey/black", "brown/orange"))
    solved = solve(pile="addict", deal=26, event=event)
    assert solved.answer is None and "too many cases" in solved.problem and solved.can_deal
    trials = Trials(solved, seed=1)
    trials.deal(200)
    assert repr(trials.estimate()).startswith("about")


@pytest.mark.parametrize(
    "asked",
    [
        {"event": "exactly 2 rank:1"},
        {"event": "exactly 99 rank:7"},
        {"event": "pair suit"},
        {"event": "atleast 1 word:red"},
        {"event": "atleast 1 cards:__import__('os')"},
        {"event": "pair and"},
        {"event": " or ".join(["pair"] * 3), "given": "pair and book"},
        {"event": "pair", "seen": "7H,7H"},
        {"event": "pair", "ask": "independent"},
        {"event": "pair", "own": "7H*2001"},
        {"until": "none rank:A"},
        {"until": "pair", "event": "pair"},
        {},
    ],
)
def test_settings_that_make_no_sentence(asked):
    with pytest.raises(Refusal):
        solve(pile="pack", **asked)


def test_cases_by_hand():
    aces = odds.Count(lambda card: card.rank == "A")
    space = odds.cases(PACK, 5, pair=odds.Alike(2, "rank"), aces=aces)
    assert sum(space.values()) == comb(52, 5) and space[False, 0] == comb(12, 5) * 4**5
    for features in ({"a": aces, "b": aces}, {"a": bool}, {"a": odds.Same("ink")}):
        with pytest.raises(Refusal):
            odds.cases(PACK, 5, **features)
