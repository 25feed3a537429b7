"""A second method for the Lab's sentences, and questions to try it on."""

import re
from fractions import Fraction
from math import comb

from cardlib import Deck
from cardlib.lab.sentences.model import Sentence
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.settings import LabSettings
from cardlib.locale import speaking

CARDS = {
    "pack": [rank + suit for rank in "7KA" for suit in "CHS"],
    "addict": [*Deck.standard(3, jokers=1)],
    "colours": ["red", "blue", "green"],
}
KINDS = {
    "pack": ["rank:7", "rank:A", "suit:H", "colour:black", "face", "cards:7C,KH,AS"],
    "addict": ["word:red", "ink:red", "joker", "fits:red/blue", "fits:joker-yellow,blue/blue", "cards:red/red,joker"],
    "colours": ["colour:red", "colour:blue", "cards:red,green"],
}


def solve(**settings):
    return Solved(Sentence.read(LabSettings({name: str(value) for name, value in settings.items()}, Deck.standard())))


def run(code):
    *body, last = code.split("\n")
    exec("\n".join(body), names := {})
    return eval(last, names)


def is_of(kind, card):
    what, _, value = kind.partition(":")
    if what == "fits":
        colours = set(re.split("[-,/]", value)) - {"joker"}
        return card == "joker" or bool(colours & set(card.split("/")))
    if what == "colour" and card[0] in "7KA":
        return card[-1] in "CS"
    if what in ("cards", "colour"):
        return card in value.split(",")
    return {"joker": card == "joker", "face": card[0] == "K"}.get(what, value == part(what, card))


def part(by, card):
    word, _, ink = card.partition("/")
    return None if card == "joker" else {"rank": card[:-1], "suit": card[-1], "word": word, "ink": ink}.get(by, card)


def meets(text, hand):
    if text.startswith("not "):
        return not meets(text[4:], hand)
    how, *rest = text.split()
    if how in ("none", "exactly", "atleast", "atmost"):
        n, k = sum(is_of(rest[-1], card) for card in hand), 0 if how == "none" else int(rest[0])
        return {"atleast": n >= k, "atmost": n <= k}.get(how, n == k)
    values = [part(rest[0], card) for card in hand]
    most = max([values.count(x) for x in values if x and (how, x) != ("book", "A")], default=0)
    return {"pair": most > 1, "three": most > 2, "book": most > 3, "same": most == len(hand)}.get(how, most < 2)


def judge(text, hand, first):
    inner, outer, second = (all, any, " or ") if first == "and" else (any, all, " and ")
    return not text or outer(inner(meets(c, hand) for c in group.split(f" {first} ")) for group in text.split(second))


def check_the_working(solved):
    """Every sum in it is true, and the last count that it reaches is the one that it divides."""
    steps, reached = solved.working(), None
    for step in steps:
        left, sign, right = re.sub(r"(?<=\d),(?=\d{3})", "", step.sum).partition(" = ")
        if isinstance(solved.answer, Fraction) and step.text.startswith(("Divide by all", "Divide by the number")):
            assert reached == int(re.match(r"\d+", left)[0]) or "/" not in left, steps
        if sign and not re.search("[√→%]", left) and not right.split()[0].endswith("%"):
            sum_ = re.sub(r"([\d.]+)", r"F('\1')", re.sub(r"([\d/.]+) ÷ ([\d/.]+)", r"\1 / (\2)", left))
            sum_ = sum_.translate({215: "*", 8722: "-", 247: "/", 94: "**"})
            value = eval(sum_, {"F": Fraction, "C": lambda n, k: Fraction(comb(int(n), int(k)))})
            assert value == Fraction(right.split()[0]), step
        if re.fullmatch(r"\d+", right or left):
            reached = int(right or left)
    if isinstance(solved.answer, Fraction):
        assert f"{solved.answer} " in steps[-1].sum
    with speaking("fr"):
        assert len(solved.working()) == len(steps) and solved.text.endswith("\u00a0?")
        assert "C(" not in repr(solved.working())


LARGE = [
    {"pile": "addict", "deal": 6, "event": "pair word and not pair ink", "given": "atleast 2 fits:red/blue"},
    {"pile": "pack", "deal": 13, "back": 1, "count": "face", "given": "three or atmost 2 suit:H", "seen": "7H,KS,2C"},
    {"pile": "pack", "packs": 2, "until": "book"},
    {"pile": "addict", "level": "beginner", "until": "pair ink", "back": 1},
    {"pile": "addict", "until": "pair word", "back": 1},
    {"pile": "colours", "deal": 4, "event": "different"},
    {"pile": "pack", "deal": 9, "event": "three"},
    {"pile": "pack", "deal": 13, "back": 1, "event": "book"},
    {"pile": "addict", "deal": 4, "event": "pair word"},
]
