"""The word cards as plain text: a second method for the first lessons' answers."""

from fractions import Fraction

FOUR = ["red", "blue", "yellow", "green"]


def shared(one, other):
    return set(one.split("/")) & set(other.split("/"))


def cards(words, inks):
    return [f"{word}/{ink}" for word in words for ink in inks]


TEN = [*FOUR, "orange", "purple", "pink", "brown", "grey", "black"]


def share(top, pile):
    return Fraction(sum(card == "joker" or bool(shared(card, top)) for card in pile), len(pile))


DECK = cards(TEN, TEN)
