"""Short ways to set a class up."""

from cardlib import exercises
from cardlib.classroom import classes, pupils, seating, sets, versions
from cardlib.play.table import Setup

LONG = "Maximilienne-Joséphine de La Rochefoucauld-Montmorency Featherstonehaugh Okonkwo"


def enrol(group, *names):
    """Each joins from a device of their own, which bears their name."""
    return [pupils.join(classes.find(group.id), name, f"device of {name}") for name in names]


def start_test(group):
    test = versions.give(group.id, sets.QuestionSet("Unit 1", [sets.item(exercises.lesson(4).kinds[0])]))
    test.become("running")
    return test


def deal(group, people, size, game="color-addict", **options):
    """One table, with these pupils in its first seats."""
    bot = "collector" if game == "books" else "any_card"
    seating.deal(group, Setup(game, options, [None, *[bot] * (size - 1)], pace="quick"), [[one.id for one in people]])
    return seating.tables(group)[1]
