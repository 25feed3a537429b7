"""Lesson 19's exam questions, worked out again by listing outcomes and visitors."""

from fractions import Fraction

from tests.course.second_ways import share, table_of


def check_total_of_two_dice(question, deck):
    totals = [throw // 6 + 1 + throw % 6 + 1 for throw in range(36)]
    facts = question.facts
    in_turn = [totals[throw % 36] for throw in range(facts["throws"])]
    return [
        share(total == facts["total"] for total in totals),
        share(total > facts["over"] for total in totals),
        sum(total > facts["over"] for total in in_turn),
    ]


def check_two_way_table(question, deck):
    """The visitors stand in a line, adults first, with the swimmers side by side across the join."""
    facts = question.facts
    start = facts["adults"] - facts["adults_in"]
    visitors = [(n < facts["adults"], start <= n < start + facts["swam"]) for n in range(facts["total"])]
    return [
        table_of(visitors),
        share(not adult and not swam for adult, swam in visitors),
        share(swam for adult, swam in visitors if not adult),
    ]


def check_two_spinners(question, deck):
    facts = question.facts
    wins = [one * other < facts["under"] for one in facts["first"] for other in facts["second"]]
    assert share(wins) != Fraction(1, 2)
    return [len(wins), share(wins), "win" if wins.count(True) > wins.count(False) else "lose"]
