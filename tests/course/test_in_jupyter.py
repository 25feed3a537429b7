"""The lessons as notebooks: their first screen, what is folded away, their mathematics and the pupil's pictures."""

import ast
import re
from fractions import Fraction
from functools import cache
from math import comb, sqrt

import pytest
from ipywidgets import Widget

from cardlib import exercises
from cardlib.classroom import classes, pool, pupils
from cardlib.course.notebook import read
from cardlib.paths import notebooks_folder
from cardlib.simulation.tally import Tally
from cardlib.storage import progress
from cardlib.widgets import Experiment
from tests.course.coding import run, solutions
from tests.course.lessons import both_languages, checks, every_lesson, notebook
from tests.driving import TOKEN, press, show

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def close_the_screens():
    yield
    Widget.close_all()


def place(book, words):
    return next(n for n, cell in enumerate(book.cells) if words in cell.source)


def stored(cell):
    return "".join(output["data"]["text/plain"] for output in cell.outputs)


@every_lesson
@both_languages
def test_the_story_follows_a_word_on_running_and_one_short_cell(number, language):
    _title, how, set_up, story = [cell for cell in notebook(number, language).cells if cell.id != "opening"][:4]
    assert re.search("Shift|Maj", how.source)
    assert len(set_up.source.splitlines()) <= 7
    assert story.source.startswith("## ")


@every_lesson
@both_languages
def test_an_unrun_screen_says_to_run_it(number, language):
    screens = [cell for cell in notebook(number, language).cells if "widgets." in cell.source and cell.outputs]
    assert {stored(cell)[0] for cell in screens} == {"▶"}


@every_lesson
@both_languages
def test_the_guess_and_a_question_are_defined_in_folded_cells_and_the_rest_waits(number, language):
    book = notebook(number, language)
    for words in ("lesson.experiment =", "return Choice(", "@lesson.question"):
        assert book.cells[place(book, words)].metadata.jupyter.source_hidden
    [fold] = [n for n, cell in enumerate(book.cells) if n and cell.cell_type == "markdown" and cell.source[:2] == "# "]
    assert book.cells[fold].metadata["jp-MarkdownHeadingCollapsed"]
    assert place(book, "Prediction(lesson)") < fold < place(book, "Experiment(lesson)")


@every_lesson
def test_no_later_cell_takes_a_name_that_the_lesson_needs(number):
    def bound(source):
        steps = ast.parse(source).body
        assigned = (node for step in steps if isinstance(step, ast.Assign) for node in ast.walk(step))
        defined = {step.name for step in steps if isinstance(step, ast.FunctionDef)}
        return defined | {node.id for node in assigned if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}

    book = read(notebooks_folder() / "en" / f"{exercises.lesson(number).name}.ipynb")
    own, others = {}, set()
    for where, source in book.code.items():
        if where in book.defining:
            run(source, own)
        else:
            others |= bound(source)
    assert not others & own.keys()


@pytest.mark.parametrize("path", sorted(notebooks_folder().glob("en/*.ipynb")), ids=lambda path: path.stem)
def test_no_cell_needs_the_name_that_a_pupils_loop_throws_away(path):
    """As in `for _ in range(3)`."""
    nodes = [node for source in read(path).code.values() for node in ast.walk(ast.parse(source))]
    assert "_" not in {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}


def at_least(k, n, p):
    return 1 - sum(comb(n, fewer) * p**fewer * (1 - p) ** (n - fewer) for fewer in range(k))


def relabelled_gaps():
    """Lesson 13's chance, with each bit of a number standing for a swap."""
    times = [620, 700, 560, 810, 650, 590, 740, 670, 540], [790, 760, 850, 730, 940, 680, 880, 820, 710]
    gaps = []
    for swaps in range(2**9):
        agree, clash = (sorted(times[side ^ (swaps >> n & 1)][n] for n in range(9)) for side in (0, 1))
        gaps.append(clash[4] - agree[4])
    return Fraction(sum(gap >= gaps[0] for gap in gaps), len(gaps))


@cache
def expected(number):
    """The exact values that a lesson simulates and counts, and the goes behind each simulated one."""
    blocked = Fraction(64 * 63 * 62, 109 * 108 * 107)
    special = {
        9: ([Fraction(6 * 8**3, 48 * 47 * 46), Fraction(6 * 8 * 7 * 6, 48 * 47 * 46)], 50_000),
        12: ([at_least(5, 12, Fraction(1, 4))], 20_000),
        13: ([relabelled_gaps()], 10_000),
        14: ([Fraction(10, 110), Fraction(1, 10)], 18_000),
        15: ([at_least(2, 10, blocked) - at_least(3, 10, blocked)], 5000),
        16: ([Fraction(4, 52), Fraction(48**12 * 4, 52**13)], 20_000),
        18: ([at_least(18, 40, Fraction(1, 4))], 50_000),
        19: ([Fraction(4 + 5 + 6 + 5 + 4, 6 * 6)], 10_000),
        20: ([Fraction(sum(comb(1000, red) for red in range(485, 516)), 2**1000)], 2000),
    }
    return special.get(number) or ([checks(number).check_experiment()], 1000 if number < 4 else 10_000)


def numbers_in(cell):
    """Those of a stored result: a chance, or else one number or several."""
    first = stored(cell).split(" ≈")[0].split(" =")[0]
    value = eval(first, {"Fraction": Fraction})
    return list(map(float, value)) if isinstance(value, tuple) else [float(value)]


@every_lesson
def test_the_mathematics_is_tried_on_a_tiny_case_then_simulated_then_counted(number):
    """nbval holds the stored results to those that the cells give."""
    cells = {cell.id: cell for cell in notebook(number).cells}
    assert [id for id in cells if id in ("tiny", "simulated", "counted")] == ["tiny", "simulated", "counted"]
    simulated = numbers_in(cells["simulated"])
    if number == 6:  # it counts remainders
        assert (simulated, stored(cells["counted"])) == ([0], "[(10, 2), (6, 2), (2, 2)]")
        return
    counted = numbers_in(cells["counted"]) + (numbers_in(cells["counted-too"]) if "counted-too" in cells else [])
    if number == 17:  # a mean and a variance
        assert counted == pytest.approx([46 / 45, 142 / 45 - (46 / 45) ** 2])
        assert simulated == pytest.approx(counted, rel=0.03)
        return
    exact, goes = expected(number)
    assert counted == pytest.approx(list(map(float, exact)))
    for share, p in zip(simulated, exact, strict=True):
        assert abs(share - p) < 3 * sqrt(p * (1 - p) / goes)


TINY = {
    5: (3 * 4 + 6 * 1, 9 * 8),  # four cards miss a top card of one colour, and one misses a top card of two
    7: (3 * 2 + 2 * 1, 5 * 4),
    8: (comb(3, 2), comb(5, 2)),
    9: (6 * 3**3, 6 * 3 * 2),
    10: (2 * 4, comb(8, 5)),
    11: (1, comb(5, 2) - comb(3, 2)),
    12: (3 * 3 + 1, 4**3),
    18: (4 * 3 + 1, 4**4),
    19: (3, 3 * 3),
    20: (4 + 6 + 4, 2**4),
}


@pytest.mark.parametrize("number", TINY, ids="lesson{:02}".format)
def test_a_tiny_cases_list_agrees_with_a_formula(number):
    assert [stored(cell) for cell in notebook(number).cells if cell.id == "tiny"] == [str(TINY[number])]


class Pupil:
    """At work in a lesson's notebook, all of whose cells have been run."""

    def __init__(self, number):
        self.cells = {cell.id: cell for cell in notebook(number).cells if cell.cell_type == "code"}
        self.names, self.solutions = {}, solutions(f"{exercises.lesson(number).name}.ipynb")
        for cell in self.cells.values():
            if "not-served" not in cell.metadata.get("tags", []):
                run(cell.source, self.names)
        show(self.names["check"])

    def draws(self, name, body=None):
        head = self.solutions[name].partition("\n")[0]
        written = f"{head}\n    {body}\n\n\ncheck({name})" if body else self.solutions[name].replace("assert ", "")
        run(written, self.names)
        self.drawing = run(self.cells[f"show-{name.replace('_', '-')}"].source, self.names)
        return self.drawing.report


def test_a_pupils_rule_lights_the_grid_whether_it_is_right_or_wrong():
    pupil = Pupil(4)
    assert pupil.draws("fits", "return ...").state == "unwritten"
    wrong = pupil.draws("fits", "return card.word == top.word")
    assert "has not passed it yet" in repr(wrong)
    assert wrong.picture.count("data-lit") == 9
    right = pupil.draws("fits")
    assert right.state == "right"
    assert right.picture.count("data-lit") == 45


@pytest.mark.parametrize("body", ["return None", "return 'half'", "return 1 / 0", "return nothing", "return [1]"])
def test_code_that_cannot_be_drawn_gets_a_sentence(body):
    drawn = Pupil(7).draws("match_chance", body)
    assert "This cannot be drawn" in repr(drawn)
    assert drawn.picture is None


def test_right_code_is_not_blamed_when_another_cell_has_taken_a_name_that_its_picture_needs():
    pupil = Pupil(7)
    run("colours = 2", pupil.names)
    assert "Your function is right" in repr(pupil.draws("match_chance"))


def test_a_formula_is_drawn_over_the_class_or_else_over_the_pupils_own_goes():
    pupil = Pupil(7)
    assert "no goes yet" in pupil.draws("match_chance").picture
    progress.add_trials(TOKEN, exercises.lesson(7), [1, 0, 0, 0])
    assert "you: 4 goes (25%). Same colour: 25%. your code (14.9%)" in pupil.draws("match_chance").picture

    in_use, own = classes.create("7A"), classes.create("7B")
    pool.add_tally(in_use.id, 7, "Table 1", Tally.of_yeses(30, 200))
    in_use.use()
    die = pupil.draws("match_chance", "return 1 / colours").picture
    assert "your class: 200 goes (15%). Same colour: 15%. your code (16.7%). Same colour: 16.7%" in die

    pupil.names["check"].owner = pupils.join(own, "Ada", "her tablet").owner
    pool.add_tally(own.id, 7, "Table 1", Tally.of_yeses(1, 6))
    assert "your class: 6 goes" in pupil.draws("match_chance").picture


def test_a_formula_for_a_wait_has_a_diamond_for_each_draw():
    pupil = Pupil(16)
    progress.add_trials(TOKEN, exercises.lesson(16), [1, 1, 2, 40])
    picture = pupil.draws("ace_within").picture
    assert "4 goes. 1: 50%; 2: 25%; 3: 0%" in picture
    assert "your code. 1: 7.69%; 2: 7.1%" in picture


def test_a_picture_follows_the_code_and_the_goes_even_after_run_all():
    """The cells have then all run before any screen is told whose work it shows."""
    pupil, lesson = Pupil(7), exercises.lesson(7)
    pupil.names["check"].owner = None
    progress.add_trials(TOKEN, lesson, [1, 0])
    pupil.draws("match_chance", "return 1 / colours")
    assert "you: 2 goes" in show(pupil.drawing).html
    run(pupil.solutions["match_chance"], pupil.names)
    assert "your code (14.9%)" in pupil.drawing.html
    press(show(Experiment(lesson)), "run", 100)
    assert "you: 102 goes" in pupil.drawing.html


@every_lesson
def test_running_the_questions_cell_again_drops_a_deleted_question(number):
    book, names = read(notebooks_folder() / "en" / f"{exercises.lesson(number).name}.ipynb"), {}
    for where in book.defining:
        run(source := book.code[where], names)
    before = len(names["lesson"].kinds)
    run(re.sub(r"lesson\.harder\(.*\n", "", source, count=1), names)
    assert len(names["lesson"].kinds) == before - 1
