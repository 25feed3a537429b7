"""Each sentence that the Lab can build has one reading, in both languages."""

import re
from itertools import product

import pytest

from cardlib import Deck
from cardlib.games.cards import PACK
from cardlib.lab.sentences import words
from cardlib.lab.sentences.model import Sentence
from cardlib.lab.settings import LabSettings
from cardlib.locale import LANGUAGES, speaking
from tests.lab.judging import judge, solve

AMOUNTS = ["none", "atleast 1", "atleast 2", "exactly 1", "atmost 1"]
JOINS = ("and", "or")
# Words that could reach past a joining word, to take in what follows it.
REACHING = {
    "en": r"(but|\bnot?\b|fits?\b)[^()]* or |(but|\bnot\b|\bno (three|pair|book)|fits?\b)[^()]* and ",
    "fr": r"(sauf|\bpas\b|aucun|\bsur\b)[^()]* ou |(sauf|\bpas\b|aucune paire|aucun carré|\bsur\b)[^()]* et ",
}


def read(**settings):
    return Sentence.read(LabSettings({name: str(value) for name, value in settings.items()}, Deck.standard()))


def both_ways(conditions):
    return [*conditions, *(f"not {it}" for it in conditions)]


def about(kind):
    return both_ways([f"{amount} {kind}" for amount in AMOUNTS])


def event(language, **settings):
    sentence = read(**settings)
    with speaking(language):
        return words.said(sentence, sentence.event).replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("deal", "asked", "english", "french"),
    [
        (
            1,
            "not atleast 1 rank:K or atleast 1 suit:H",
            "(anything but a king) or a heart",
            "(tout sauf un roi) ou un cœur",
        ),
        (1, "none rank:K and atleast 1 suit:H", "(anything but a king) and a heart", "(tout sauf un roi) et un cœur"),
        (1, "atleast 1 suit:H or none rank:K", "a heart or anything but a king", "un cœur ou tout sauf un roi"),
        (
            1,
            "none rank:K or atleast 1 suit:H and atleast 1 face",
            "(anything but a king) or (a heart and a picture card)",
            "(tout sauf un roi) ou (un cœur et une figure)",
        ),
        (
            5,
            "not pair or three",
            "(no pair) or three cards of one rank",
            "(aucune paire) ou trois cartes de même valeur",
        ),
        (
            5,
            "exactly 2 rank:K and three",
            "(exactly two kings) and three cards of one rank",
            "(exactement deux rois) et trois cartes de même valeur",
        ),
        (
            5,
            "pair and not exactly 2 rank:K",
            "a pair and (more or fewer than two kings)",
            "une paire et (pas exactement deux rois)",
        ),
        (5, "none rank:A and exactly 2 rank:K", "no ace and exactly two kings", "aucun as et exactement deux rois"),
    ],
)
def test_brackets_show_how_far_a_word_reaches(deal, asked, english, french):
    assert event("en", pile="pack", deal=deal, event=asked) == english
    assert event("fr", pile="pack", deal=deal, event=asked) == french


def test_a_card_to_fit_does_not_run_into_the_next_condition():
    asked = "atleast 1 fits:red/blue or atleast 1 joker"
    assert event("en", pile="addict", event=asked) == "(a card that fits RED in blue ink) or a joker"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("pile", "conditions"),
    [
        ("pack", about("rank:K") + both_ways(["pair", "three", "book", "same suit", "different suit"])),
        ("addict", [*about("fits:red/blue"), "atleast 1 joker", "pair word"]),
    ],
)
def test_no_negation_and_no_card_to_fit_is_left_open_before_a_joining_word(language, pile, conditions):
    deck = {"colours": 2} if pile == "addict" else {}
    asked = [f"{a} {join} {b}" for a, join, b in product(conditions, JOINS, conditions)]
    said = {event(language, pile=pile, deal=deal, event=it, **deck) for it in asked for deal in (1, 3)}
    assert [text for text in said if re.search(REACHING[language], text.replace("more or fewer", "not"))] == []


def test_questions_that_share_their_words_agree_on_every_hand():
    few = ["atleast 1 rank:K", "not atleast 1 rank:K", "none suit:H", "not pair rank"]
    clauses = [" ".join(parts) for parts in product(about("rank:K"), JOINS, about("suit:H"))]
    clauses += [" ".join(parts) for parts in product(few, JOINS, few, JOINS, few)]
    clauses += [" ".join(parts) for parts in product(few[:2], JOINS, few[2:], JOINS, few[:2], JOINS, few[2:])]
    meanings = {}
    for clause, first, deal in product(clauses, JOINS, (1, 2)):
        sentence = read(pile="pack", deal=deal, event=clause, first=first)
        truths = tuple(judge(clause, hand, first) for hand in product(["KH", "KS", "7H", "7S"], repeat=deal))
        for language in LANGUAGES:
            with speaking(language):
                meanings.setdefault(words.text(sentence), set()).add(truths)
    assert [text for text, found in meanings.items() if len(found) > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_show_where_what_is_given_starts(language):
    king, heart, red = "none rank:K", "atleast 1 suit:H", "atleast 1 colour:red"
    splits = [(king, f"{heart} {join} {red}") for join in JOINS] + [(f"{king} {join} {heart}", red) for join in JOINS]
    asked = [{"event": a, "given": b, "ask": ask} for a, b in splits for ask in ("chance", "independent")]
    with speaking(language):
        assert len({words.text(read(pile="pack", **settings)) for settings in asked}) == len(asked)


def test_two_long_lists_of_chosen_cards_are_told_apart():
    first, overlapping, apart = (",".join(PACK[start : start + 9]) for start in (0, 5, 20))
    one, other = (
        solve(pile="pack", event=f"atleast 1 cards:{first} or atleast 1 cards:{b}") for b in (overlapping, apart)
    )
    assert one.answer != other.answer
    assert one.text != other.text


def test_a_hand_to_fit_is_named_when_another_card_lies_on_the_table():
    hand = "red/red,red/blue,pink/pink,grey/red"
    assert "one of 4 cards" in solve(pile="addict", event=f"atleast 1 fits:{hand}").text
    assert "GREY in red ink" in solve(pile="addict", event=f"atleast 1 fits:{hand}", given="none fits:blue/blue").text


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"pile": "pack", "deal": 3, "event": "pair"}, "Three or more alike hold a pair too."),
        ({"pile": "pack", "deal": 4, "event": "three"}, "Four or more alike hold three alike too."),
        ({"pile": "pack", "until": "book"}, "Aces make none."),
        ({"pile": "pack", "deal": 9, "count": "books"}, "Aces make none."),
    ],
)
def test_the_working_says_what_a_pattern_means(asked, told):
    assert told in repr(solve(**asked).working())
