"""A teacher's own lesson, which they edit, break and delete."""

from cardlib.paths import data_folder
from tests.server.writing import write

SUM, ALWAYS, COLOUR = "51-a-sum", "51-always", "51-colour"
CODE = """
from cardlib.exercises import Choice, Lesson, Mistake, Number

lesson = Lesson("51-own")


@lesson.question
def a_sum(rng):
    a, b = rng.randint(10, 499), rng.randint(10, 499)
    return Number(prompt=f"{words} {{a}} and {{b}}.", answer=a + b + {slip}, mistakes=[Mistake(1, "No.")])


@lesson.question
def always(rng):
    return Number(prompt="How many aces are in a pack?", answer={aces}, mistakes=[Mistake(1, "No.")])


@lesson.question
def colour(rng):
    return Choice(prompt="Hearts are", options=rng.sample(["dark", "ruddy", "leafy"], 3), answer="dark")
{more}
"""


def save(words="Add", slip=0, aces=4, more=""):
    """With `slip` or other `aces`, its key is wrong. Its key for the colour always is."""
    code = CODE.format(words=words, slip=slip, aces=aces, more=more)
    write(data_folder() / "notebooks", "51-own", code, prose="# Own")


def spoil():
    save(more="SECRET_KEY = 1 / 0")


def delete():
    for path in (data_folder() / "notebooks").glob("*/51-own.ipynb"):
        path.unlink()


def true_sum(question):
    """From its words, whatever its key says."""
    return sum(int(word) for word in question.prompt.rstrip(".").split() if word.isdigit())
