"""What every lesson must have: its notebook, its screens and its teacher's page."""

import json
import re
from pathlib import Path

import pytest

import cardlib
from cardlib import exercises, locale
from cardlib.course.course import current
from cardlib.exercises.mistakes import NAMED
from cardlib.paths import notebooks_folder
from cardlib.widgets import ExamQuestions, Experiment, Footer, Prediction, Questions, Reveal, Stretch
from tests.course.lessons import answer, both_languages, checks, every_lesson, notebook, typed
from tests.course.pressing import interactives, press_every_control
from tests.driving import press, show

pytestmark = pytest.mark.slow

PARTS = ["Header", "Prediction", "Experiment", "Reveal", "Questions", "Stretch", "ExamQuestions", "Footer"]


def numerals(words, language):
    """The numbers written in digits, in one form for both languages. Code and addresses do not count."""
    words = re.sub(r"`[^`]*`|\]\([^)]*\)|^\s*\d+\. ", "", words, flags=re.MULTILINE).replace("{,}", ",")
    words = re.sub(
        r"(?<=\d),(?=\d{3}\b)" if language == "en" else r"(?<=\d)(?:[ \u00a0\u202f]|\\,)(?=\d{3}\b)", "", words
    )
    return set(re.findall(r"\d+(?:\.\d+)?", words if language == "en" else re.sub(r"(?<=\d),(?=\d)", ".", words)))


def test_every_numbered_notebook_is_a_lesson_that_runs():
    names = sorted(path.stem for path in (notebooks_folder() / "en").glob("[0-9][0-9]-*.ipynb"))
    assert names == [lesson.name for lesson in exercises.lessons()]


def test_the_manual_lists_every_lesson():
    manual = (Path(__file__).parents[2] / "docs" / "course.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| (\d+) \| (.+) \| (.+) \| (.+) \|$", manual, re.MULTILINE) == [
        (str(lesson.number), "{}–{}".format(*lesson.ages), lesson.title(), lesson.topic())
        for lesson in exercises.lessons()
    ]


@both_languages
def test_no_two_lessons_name_the_same_mistake(language):
    """A teacher's counts go by id, so a mistake that lessons share belongs in `exercises.mistakes`."""
    cardlib.set_language(language)
    exercises.lessons()
    assert len({re.sub(r"^\d\d-", "", id) for id in NAMED}) == len(NAMED)
    assert len({mistake.label for mistake in NAMED.values()}) == len(NAMED)


@every_lesson
@both_languages
def test_the_notebook_has_every_part_in_order(number, language):
    cardlib.set_language(language)
    lesson, book = exercises.lesson(number), notebook(number, language)
    entry = current().entries()[number]
    assert entry.ages == lesson.ages and entry.settings["tested"] == entry.seal, "run tests/refresh_notebooks.py"
    assert book.cells[0].source.splitlines()[0] == f"# {lesson.title()}"
    code = "\n".join(cell.source for cell in book.cells if cell.cell_type == "code")
    expected = [part for part in PARTS if part != "ExamQuestions" or number >= 3]
    assert re.findall(rf"\b({'|'.join(PARTS)})\(lesson\)", code) == expected
    assert re.findall(r'Explain\(\s*lesson,\s*"(\w+)"', code) == ["guess", "answer"]
    assert code.count("reasons=") == 2 or lesson.ages[0] > 10
    assert sum(f"{kind.__name__}(" in code for kind in interactives(number)) >= 2
    assert len(lesson.kinds) >= 6 and len({kind.id for kind in lesson.kinds}) == len(lesson.kinds)


@every_lesson
@both_languages
def test_the_figures_in_the_prose_are_those_that_the_checks_compute(number, language):
    prose = "\n".join(cell.source for cell in notebook(number, language).cells if cell.cell_type == "markdown")
    assert numerals(prose, language) == numerals(" ; ".join(map(str, checks(number).prose_figures())), "en")


@every_lesson
@both_languages
def test_the_teachers_page_is_complete_and_its_answers_are_computed(number, language):
    cardlib.set_language(language)
    lesson, page = exercises.lesson(number), exercises.teacher_page(number)
    source = (notebooks_folder() / language / "teacher" / f"{lesson.name}.md").read_text(encoding="utf-8")
    assert re.findall("^#+ .*", page, re.MULTILINE)[1:] == re.findall("^## .*", exercises.teacher_page(1), re.MULTILINE)
    assert page.startswith(f"# {lesson.title()}\n") and not re.search(r"[{}$]|\bNone\b", page)
    assert sum(map(int, re.findall(r"^\| (\d+) \|", page, re.MULTILINE))) == 45
    assert len([word for word in page.split() if word != ";"]) <= 650, "it must fit on one sheet"
    answers_and_errors = re.sub(r"\{.*?\}", "", "".join(source.split("\n## ")[5:7]))
    assert not re.search(r"\d\d|\d[.,/]\d|\d ?%", answers_and_errors), "compute figures in the lesson's figures()"


@every_lesson
def test_the_teachers_figures_are_checked(number):
    assert checks(number).check_figures() == exercises.lesson(number).figures()


@every_lesson
@both_languages
def test_a_pupil_can_work_through_and_finds_it_all_after_a_reload(number, language):
    cardlib.set_language(language)
    lesson, footer = exercises.lesson(number), show(Footer(number))
    assert "cl-gate" not in press(show(Prediction(number)), "predict", 0)
    if lesson.experiment().run:
        assert "cl-notice" not in press(show(Experiment(number)), "run", 1)
    assert "cl-gate" not in press(show(Reveal(number)), "reveal")
    for screen in (show(Questions(number)), show(Stretch(number)), show(ExamQuestions(number))):
        for place in range(len(screen.kinds)):
            assert "data-solution" not in press(screen, "open", place)
            question = screen.question
            value = typed(question) if isinstance(question, exercises.Number) else question.answer
            assert 'data-verdict="true"' in answer(screen, value)
    all_done = locale._("Questions: {solved} of {all}", solved=len(lesson.kinds), all=len(lesson.kinds))
    assert all_done in footer.html and all_done in show(Footer(number)).html
    assert "cl-gate" not in show(Prediction(number)).html + show(Reveal(number)).html
    for following in re.findall(r'href="(\d+)[^"]*" rel="next"', footer.html):
        assert exercises.lesson(int(following)).ages[0] == lesson.ages[0]


@every_lesson
def test_its_own_screens_take_any_press_and_any_nonsense(number):
    """The `data_folder` fixture fails the test if a screen logs a fault."""
    for kind in interactives(number):
        screen = show(kind())
        first, seen = screen.html, set(press_every_control(screen))
        assert seen - {first}, f"{kind.__name__} never changes"
        for action in [name[3:] for name in dir(kind) if name.startswith("do_")]:
            for nonsense in (None, -1, 10**9, "<b>x", [], ["x", "y"], {"x": 1}):
                assert "<b>x" not in press(screen, action, nonsense)
        kept = {name: json.dumps(getattr(screen, name)) for name in kind.kept}
        again = show(kind())
        assert kept == {name: json.dumps(getattr(again, name)) for name in kind.kept}
