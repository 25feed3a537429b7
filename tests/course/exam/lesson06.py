"""Lesson 6's exam questions, by following every roll, spin and throw. No remainder is assumed."""

from collections import Counter
from fractions import Fraction


def totals(scores, goes, start=0):
    """In how many ways each total comes about."""
    ways = Counter([start])
    for _go in range(goes):
        before, ways = ways, Counter()
        for total, count in before.items():
            for score in scores:
                ways[total + score] += count
    return ways


def check_impossible_total(question, _deck):
    [impossible] = set(question.values) - set(totals(question.facts["faces"], question.facts["rolls"]))
    return impossible


def check_odd_or_even_total(question, _deck):
    facts = question.facts
    ways = totals(facts["numbers"], facts["spins"])
    wanted = sum(count for total, count in ways.items() if total % 2 == facts["wants_odd"])
    return [Fraction(wanted, ways.total()), None]


def check_counter_on_a_line(question, _deck):
    facts = question.facts
    moves = [facts["forward"], -facts["back"]]
    [remainder] = {place % facts["forward"] for place in totals(moves, 2, facts["start"])}
    reached = {facts["start"]}
    for _throw in range(100):
        reached |= {place + move for place in reached for move in moves}
    first_beyond = min(place for place in reached if place > facts["bound"])
    return [remainder, first_beyond, "possible" if facts["target"] in reached else "impossible"]
