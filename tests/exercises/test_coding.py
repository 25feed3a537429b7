"""What `check` says to a beginner, and what it keeps."""

import json
import random
import shutil
import sys
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner

import cardlib
from cardlib import Refusal, exercises, odds
from cardlib.cli import main
from cardlib.course.course import lesson_numbers
from cardlib.exercises import Exercise, Lesson, Mistake, OneOf, Simulation
from cardlib.exercises.code import calls, simulated
from cardlib.paths import notebooks_folder
from cardlib.storage import hand_in, pieces, progress
from cardlib.widgets import Checker
from tests.course.coding import false_alarms, run
from tests.driving import TOKEN, show

SHARE = Exercise("share(part, n)", [(0, 3), (1, 3), (5, 7)], Fraction, [Mistake(lambda a, n: a / (n - a), "Odds!")])
CHOOSE = Exercise("pairs(n)", [(2,), (5,)], [1, 10], without=["comb"])
SPREAD = Exercise("spread(row)", [([3, 1, 1, 2],)], [2], read_only=True)
HEADS = Simulation("heads(coins, rng)", [(2,), (5,)], lambda coins: odds.binomial(coins, 0.5))
MANY = Simulation("heads(coins, goes, rng)", HEADS.cases, HEADS.chances)


def written(task, body, before=""):
    names = {"np": np, "Fraction": Fraction, "random": random}
    run(f"{before}\ndef {task.head}:\n" + "".join(f"    {line}\n" for line in body.split("\n")), names)
    return names[task.name]


@pytest.mark.parametrize(
    ("task", "body"),
    [
        *((SHARE, f"return {kind}(part / n)") for kind in ("float", "np.float64", "np.float32", "np.array")),
        (SHARE, "print('thinking')\nreturn Fraction(part, n)"),
        (SHARE, "return np.array([[part / n]])[..., 0].sum()"),
        (Exercise("f(n)", [(2,)], [[0, 1]]), "return np.arange(n)"),
        (Exercise("f(n)", [(2,)], [[0, 1]]), "return (k for k in range(n))"),
        (Exercise("f(n)", [(2,)], [[0, 1]], any_order=True), "return {1, np.int8(0)}"),
        (Exercise("f(n)", [(2,)], [{2: True}]), "return {np.int64(n): np.bool_(1)}"),
        (Exercise("f(n)", [(2,)], [OneOf(["a", None])]), "return None"),
        (Exercise("f(row)", [([1, 2],), ([1, 2],)], len), "row.append(0)\nreturn len(row) - 1"),
        (SPREAD, "row.sort()\nreturn row[-1] - row[0]"),
        (SPREAD, "row = row.copy()\nrow.remove(3)\nreturn 3 - min(row)"),
        (CHOOSE, "comb = n * (n - 1) // 2  # not comb(n, 2)\nreturn comb"),
        (HEADS, "return sum(rng.random() < 0.5 for _ in range(coins))"),
        (HEADS, "return np.float64(rng.getrandbits(coins).bit_count())"),
        (MANY, "return rng.integers(2, size=(goes, coins), dtype=np.int8).sum(axis=1)"),
        (MANY, "return list(rng.binomial(coins, 0.5, goes))"),
    ],
)
def test_any_right_way_passes(task, body):
    assert task.mark(written(task, body))


@pytest.mark.parametrize(
    ("task", "body", "state", "words"),
    [
        (SHARE, "return ...", "unwritten", "share(0, 3) should give 0"),
        (SHARE, "while ...:\n    pass", "unwritten", "Replace each ..."),
        (SHARE, "pass", "unwritten", "returns nothing yet"),
        (SHARE, "print(part / n)", "wrong", "print only shows"),
        (SHARE, "return part / (n - part)", "wrong", "share(1, 3) gives 0.5, but should give 1/3.\nOdds!"),
        (SHARE, "return n / part", "wrong", "this line: return n / part\nSomething is divided by zero"),
        (SHARE, "return prat / n", "wrong", "Check its spelling"),
        (SHARE, "raise SystemExit", "wrong", "SystemExit"),
        (SHARE, "return share(part, n)", "wrong", "RecursionError"),
        (SHARE, "return 100 * part / n", "wrong", "percentage"),
        (SHARE, "return 1 - part / n", "wrong", "opposite"),
        (SHARE, "return round(part / n, 2)", "wrong", "Do not round"),
        (SHARE, "return str(part / n)", "wrong", "You return text"),
        (SHARE, "return np.array([part, n])", "wrong", "several values"),
        (SHARE, "return np.array(part).mean", "wrong", "brackets"),
        (SHARE, "return part * n ^ -1", "wrong", "not ^"),
        (SHARE, "return 10**5000", "wrong", "gives …"),
        (SHARE, "return float('nan')", "wrong", "gives nan"),
        (SHARE, "for k in range(n):\n    return k / n", "wrong", "first go round"),
        (SHARE, "if part:\n    return part / n", "wrong", "without reaching a return"),
        (Exercise("f(n)", [(9,)], [10**10]), "return 1e10 + 1", "wrong", "should give 10000000000"),
        (Exercise("f(n)", [(1,), (3,)], [True, False]), "return n == 1 or 2", "wrong", "whole comparison"),
        (Exercise("f(n)", [(1,), (3,)], [True, False]), "return n.real or n == 1", "wrong", "whole comparison"),
        (Exercise("f(n)", [(1,), (3,)], ["all", 3]), "return str(n)", "wrong", "You return text"),
        (Exercise("f(n)", [(1,)], [[1]]), "row = []\nrow = row.append(n)\nreturn row or []", "wrong", "no = in front"),
        (CHOOSE, "import math\nreturn math.comb(n, 2)", "wrong", "comb does the work"),
        (SPREAD, "row.remove(3)\nreturn 3 - min(row)", "wrong", "changes row to [1, 1, 2]. Work on a copy"),
        (SPREAD, "for n in row:\n    if n < 3:\n        row.remove(n)\nreturn row", "wrong", "the loop skips items"),
        (SHARE, "return part / 9 - n", "wrong", "are negative"),
        (SHARE, "return [][0]", "wrong", "An empty list"),
        (SHARE, "return {}[n]", "wrong", "under that key"),
        (SHARE, "return None.word", "wrong", "test for None first"),
        (SHARE, "return n.Real", "wrong", "after the dot"),
        (SHARE, "for k in n:\n    pass", "wrong", "range(n)"),
        (SHARE, "return part(1 / n)", "wrong", "every product"),
        (HEADS, "return rng.random < 0.5", "wrong", "without calling it"),
        (MANY, "return rng.random(goes, coins)", "wrong", "(rows, columns)"),
        (MANY, "if rng.random(goes) < 1:\n    return 1", "wrong", "An if cannot"),
        (MANY, "return rng.integers(2, size=(coins, goes)).sum(axis=1)", "wrong", "a row for each go"),
        (MANY, "row = np.ones(goes)\nrng.permuted(row)\nreturn row", "wrong", "Give its result a name"),
        (HEADS, "print(1)", "wrong", "print only shows"),
        (HEADS, "return rng.randint(0, coins)", "wrong", "It should be about 50%"),
        (HEADS, "return rng.randint(1, coins + 1)", "wrong", "gave 3, which cannot happen"),
        (HEADS, "return [0]", "wrong", "cannot happen"),
        (HEADS, "rng.seed(1)\nreturn rng.randint(0, 2)", "wrong", "Every go gave the same"),
        (MANY, "return rng.binomial(coins, 0.52, goes)", "wrong", "luck is not the cause"),
        (MANY, "return rng.binomial(coins, 0.5, goes).mean()", "wrong", "a row of 7 results"),
        (MANY, "return rng.binomial(1, 0.5, (goes, coins))", "wrong", "axis=1"),
        (MANY, "return rng.random(goes) < 1 and True", "wrong", "write & for"),
    ],
)
def test_it_says_what_is_wrong(task, body, state, words):
    report = task.mark(written(task, body))
    assert not report and report.state == state and words in repr(report)


def test_a_loop_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(calls, "SECONDS", 0.05)
    tracer = sys.gettrace()
    report = SHARE.mark(written(SHARE, "while True:\n    try:\n        print(n)\n    except Exception:\n        pass"))
    assert "never ends" in repr(report) and len(repr(report)) < 400 and sys.gettrace() is tracer


def test_what_a_pupil_returns_or_prints_stays_text():
    assert "<i>" not in SHARE.mark(written(SHARE, "print('<i>')\nreturn '<i>'"))._repr_html_()


def test_the_computed_rate_of_false_alarms_bounds_the_one_that_is_seen(monkeypatch):
    """At the real rate none would be seen, so the test is made far more jumpy."""
    monkeypatch.setattr(simulated, "FALSE_ALARM", 0.9)
    monkeypatch.setattr(simulated, "GOES_AT_ONCE", 200)
    task = Simulation("six(goes, rng)", [()], lambda: Fraction(1, 6))
    six, failed = written(task, "return rng.integers(6, size=goes) == 0"), 0
    for seed in range(300):
        monkeypatch.setattr(simulated, "SEED", seed)
        failed += not task.mark(six)
    assert failed / 300 == pytest.approx(false_alarms(task) / 2, abs=0.05)  # True and False fail together
    assert failed > 10


def test_a_teachers_slip_in_an_exercise_is_named():
    for arguments in [("f", [(1,)], [1]), ("f(n)", [1], [1]), ("f(n)", [(1, 2)], [1]), ("f(n)", [(1,)], [])]:
        with pytest.raises(Refusal):
            Exercise(*arguments)


def test_check_explains_a_wrong_name_a_wrong_first_line_and_an_unfinished_helper():
    check = Checker([SHARE])
    assert "check(share)" in repr(check(0.5)) and "They are share" in repr(check(len))
    assert "def share(part, n):" in repr(check(written(Exercise("share(n)", [(1,)], [1]), "return n")))
    assert "It uses over" in repr(check(written(SHARE, "return over(part, n)", "def over(a, b): ...")))


def test_code_reaches_the_hand_in_even_if_checked_before_the_browser_answers():
    lesson = Lesson("51-mine")
    check, right = (
        Checker([SHARE, HEADS], lesson),
        written(SHARE, "return over(part, n)", "def over(a, b): return a / b"),
    )
    assert check(right) and check.passed(right) and not check.passed(written(SHARE, "return 0"))
    assert "Your code: 1 of 2" in show(check).html
    [(sort, name, text, _at)] = hand_in.work_in(TOKEN, 51)["pieces"]
    assert (sort, name) == ("code", "share") and text.startswith("def over(a, b)") and "return over(part, n)" in text

    again = show(Checker([SHARE, HEADS], lesson))
    again(written(SHARE, "return ..."))  # a fresh copy of the notebook loses nothing
    assert again.solved == 1 and pieces.of(TOKEN, 51)[0].text == text
    assert show(Checker([SHARE], lesson), "cd" * 16).solved == 0
    assert "was not kept" in repr(again(written(SHARE, f"return part / n  # {'x' * 5000}")))
    progress.start_again(TOKEN, 51)
    assert show(Checker([SHARE], lesson)).solved == 0


def test_code_of_no_lesson_is_kept_and_promises_no_hand_in():
    cardlib.set_language("fr")
    assert "donne 2 au lieu de 0" in repr(show(Checker([SHARE]))(written(SHARE, "return 2")))
    assert pieces.of(TOKEN, progress.OWN)
    cardlib.set_language("en")
    assert "hand-in" not in Checker([SHARE]).html and "hand-in" in Checker([SHARE], Lesson("51-mine")).html


@pytest.mark.parametrize("language, title", [("en", "Python workshop"), ("fr", "Atelier Python")])
def test_the_workshops_notebooks_say_where_their_code_is_filed(tmp_path, language, title):
    cardlib.set_language(language)
    books = [book for name, book in exercises.Course().notebooks().items() if name.startswith("workshop")]
    assert [book.settings["filed_under"] for book in books] == [{"number": 50, "title": title}] * 3
    assert all('Checker(exercises(), Lesson("50-workshop"))' in "".join(book.code.values()) for book in books)
    assert exercises.lesson(50).title() == title and 50 not in lesson_numbers()

    (tmp_path / "en").mkdir()  # a copy from which the workshop was deleted still opens its old work
    shutil.copy(notebooks_folder() / "en" / "books.ipynb", tmp_path / "en")
    for name, filed in [("club", {"number": 700, "title": "Club"}), ("slip", 701)]:
        book = {"cells": [], "metadata": {"cardlib": {"filed_under": filed}}}
        (tmp_path / "en" / f"{name}.ipynb").write_text(json.dumps(book), encoding="utf-8")
    course = exercises.Course(tmp_path)
    assert books[0].name not in course.notebooks()
    assert [course.lesson(number).title() for number in (50, 700)] == [title, "Club"]
    with pytest.raises(Refusal):
        course.lesson(701)


def lessons(*arguments):
    return CliRunner().invoke(main, ["lessons", *map(str, arguments)])


def test_a_pupils_copy_has_no_solution_or_plan_and_still_works(tmp_path):
    mine, theirs = tmp_path / "mine", tmp_path / "élèves"
    shutil.copytree(notebooks_folder(), mine)
    assert lessons(mine, "--new", "Two reds").exit_code == 0 and exercises.Course(mine).entries()[51].has_plan
    assert lessons(theirs, "--pupils", "--notebooks", mine).exit_code == 0
    assert "left alone" not in lessons(theirs, "--pupils", "--notebooks", mine).output
    assert not [*theirs.rglob("teacher*"), *theirs.rglob("solutions*"), *theirs.rglob("print.ipynb")]
    assert not any(b'"plan"' in file.read_bytes() for file in theirs.rglob("*.ipynb"))
    course = exercises.Course(theirs)
    assert list(course.entries()) == list(exercises.Course(mine).entries()) and course.lesson(8).kinds
    assert course.entries()[8].code == exercises.Course(mine).entries()[8].code

    assert "is for teachers" in lessons(mine, "--pupils").output
    assert "outside" in lessons(mine / "copy", "--pupils", "--notebooks", mine).output
    book = json.loads((notebooks_folder() / "en" / "workshop-1-bot.ipynb").read_bytes())
    next(cell for cell in book["cells"] if cell["id"] == "write-linked")["source"][1] = "    return True\n"
    (mine / "en" / "workshop-1-bot.ipynb").write_text(json.dumps(book), encoding="utf-8")
    assert "the answer to linked" in lessons(tmp_path / "new", "--pupils", "--notebooks", mine).output
    assert not (tmp_path / "new").exists()
