"""Lesson 4's exam questions, with sets of tickets and of people."""

from fractions import Fraction


def check_multiple_of_either(question, _deck):
    facts = question.facts
    tickets = range(1, facts["tickets"] + 1)
    return Fraction(sum(n % facts["one"] == 0 or n % facts["other"] == 0 for n in tickets), len(tickets))


def arrangements(total, first, second):
    """Two groups among so many people, with every overlap that they can have."""
    for start in range(total - second + 1):
        yield set(range(first)), set(range(start, start + second))


def check_venn_then_probability(question, _deck):
    facts = question.facts
    total = facts["total"]
    a, b = next((a, b) for a, b in arrangements(total, facts["football"], facts["swim"]) if len(a & b) == facts["both"])
    regions = [a - b, a & b, b - a, set(range(total)) - a - b]
    return [list(map(len, regions)), Fraction(len(a - b), total), Fraction(len(a | b), total)]


def check_both_from_neither(question, _deck):
    facts = question.facts
    everyone = set(range(facts["total"]))
    [(coffee, cake)] = [
        (coffee, cake)
        for coffee, cake in arrangements(facts["total"], facts["coffee"], facts["cake"])
        if len(everyone - coffee - cake) == facts["neither"]
    ]
    return [len(coffee & cake), Fraction(len(cake - coffee), len(everyone))]
