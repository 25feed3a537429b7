"""Lesson 9's exam questions, by listing."""

from fractions import Fraction
from itertools import permutations, product
from statistics import mean


def check_letter_codes(question, deck):
    codes = list(product(question.facts["letters"], repeat=question.facts["length"]))
    repeating = [code for code in codes if len(set(code)) < len(code)]
    return [len(codes), len(codes) - len(repeating), Fraction(len(repeating), len(codes))]


def check_queue(question, deck):
    people = "a" * question.facts["adults"] + "c" * question.facts["children"]
    orders = ["".join(order) for order in permutations(people)]
    wanted = sum("ac" not in order for order in orders)
    return [len(orders), wanted, Fraction(wanted, len(orders))]


def check_fairground_game(question, deck):
    """Over goes in which every sector comes up equally often."""
    sectors, stake, goes = (question.facts[name] for name in ("sectors", "stake", "goes"))
    prizes = [Fraction(prize) for prize in sectors] * (goes // len(sectors))
    profits = [stake - prize for prize in prizes]
    return [mean(prizes), mean(profits), sum(profits)]
