"""Lesson 19, worked out again by listing pairs of cards, and games one by one."""

import re
from fractions import Fraction

from tests.course.second_ways import share, table_of
from tests.driving import press, show

from parts.lesson19.screens import Sorter, Totals

PAIRS = [(hers, yours) for hers in range(1, 7) for yours in range(1, 7)]


def she_starts(pair):
    return 5 <= sum(pair) <= 9


def totals(facts):
    return [hers + yours for hers in facts["hers"] for yours in facts["yours"]]


def games_of(question):
    """For each game, whether she went first, and whether she won."""
    rows = question.facts["games"]
    return [(not row, not column) for row in (0, 1) for column in (0, 1) for _game in range(rows[row][column])]


def check_count_the_outcomes(question, deck):
    return len(totals(question.facts))


def check_list_the_event(question, deck):
    total, highest = question.facts["total"], question.facts["highest"]
    return [f"{hers}-{total - hers}" for hers in range(1, highest + 1) if 1 <= total - hers <= highest]


def check_chance_from_a_grid(question, deck):
    return 1 - share(total < question.facts["least"] for total in totals(question.facts))


def check_complete_the_table(question, deck):
    facts = question.facts
    start = facts["first"] - facts["first_won"]
    return table_of([(n < facts["first"], start <= n < start + facts["won"]) for n in range(facts["total"])])


def check_read_the_table(question, deck):
    games = games_of(question)
    return {
        "and": share(map(all, games)),
        "or": share(map(any, games)),
        "among": share(won for first, won in games if first),
    }[question.facts["asked"]]


def check_table_to_tree(question, deck):
    cells = table_of(games_of(question))
    return [cells[place] for place in (2, 5, 0, 1, 3, 4)]


def check_make_it_fair(question, deck):
    [limit] = [n for n in range(30) if share(total <= n for total in totals(question.facts)) == Fraction(1, 2)]
    return limit


def check_prediction():
    return "her" if share(map(she_starts, PAIRS)) > Fraction(1, 2) else "another"


def check_experiment():
    return {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}


def check_figures():
    doubles = [(n, n) for n in range(1, 7)]
    return {
        "outcomes": len(PAIRS),
        "her_squares": sum(6 - abs(total - 7) for total in range(5, 10)),
        "hers": sum(check_experiment()[total] for total in range(5, 10)),
        "odd": sum(check_experiment()[total] for total in range(3, 13, 2)),
        "both": share(pair in doubles and she_starts(pair) for pair in PAIRS),
        "either": share(pair in doubles or she_starts(pair) for pair in PAIRS),
        "among": share(map(she_starts, doubles)),
        "spinner": share(sum(pair) == 4 for pair in PAIRS if max(pair) <= 3),
    }


def prose_figures():
    ways = [36 * check_experiment()[total] for total in (*range(5, 10), 12)]
    cells = table_of([(pair[0] == pair[1], she_starts(pair)) for pair in PAIRS])
    three_boxes = [cells[0], cells[1], cells[3]]
    return [*range(5, 10), 12, *ways, *three_boxes, sum(three_boxes), cells[6], cells[8], check_figures()["hers"]]


def lit(html):
    """The totals in the lit squares."""
    return sorted(map(int, re.findall(r'cl-l19-lit"><rect[^>]*>(?:</rect>)?<text[^>]*>(\d+)', html)))


def test_her_totals_light_their_squares_and_the_odd_ones_are_fair():
    screen = show(Totals())
    for total in range(5, 10):
        press(screen, "total", total)
    assert lit(screen.html) == sorted(sum(pair) for pair in PAIRS if she_starts(pair))
    assert 'data-formula="24/36"' in screen.html
    assert "Fair!" not in screen.html
    for total in (6, 8, 3, 11):
        press(screen, "total", total)
    assert "Fair!" in screen.html


def test_each_number_of_the_table_lights_as_many_squares():
    screen = show(Sorter())
    rows = {
        "double": lambda pair: len(set(pair)) == 1,
        "ace": lambda pair: min(pair) == 1,
        "even": lambda pair: pair[0] % 2 == pair[1] % 2,
    }
    for name, in_row in rows.items():
        cells = table_of([(in_row(pair), she_starts(pair)) for pair in PAIRS])
        assert re.findall(r">(\d+)</button>", press(screen, "ask", name)) == list(map(str, cells))
        on_the_tree = re.findall(r"<circle[^>]*>(?:</circle>)?<text[^>]*>(\d+)", screen.html)
        assert on_the_tree == [str(cells[place]) for place in (8, 2, 0, 1, 5, 3, 4)]
        assert [len(lit(press(screen, "box", place))) for place in range(9)] == cells
