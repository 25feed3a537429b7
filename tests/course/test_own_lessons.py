"""One notebook is enough, and a teacher's mistakes are explained."""

import json
import re
import shutil
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

import cardlib
from cardlib import Refusal, exercises, widgets
from cardlib.classroom import classes
from cardlib.course import rehearsal
from cardlib.course.notebook import read
from cardlib.exercises import BrokenLesson, Course, Lesson, Trial, mistake_label, teacher_page
from cardlib.exercises.measures import Measure
from cardlib.games.cards import PACK
from cardlib.paths import notebooks_folder
from cardlib.server.home import home_page
from cardlib.server.pages import Site
from cardlib.storage import progress
from tests.course.writing import command, edit, keep_cells, new_lesson
from tests.driving import TOKEN, press, show
from tests.printing.reading import texts

pytestmark = pytest.mark.slow

CHECK_ONCE = ["cardlib.cli._checking", "1"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLIB_NOTEBOOKS", str(tmp_path / "Hélène’s lessons"))
    return tmp_path / "Hélène’s lessons"


def printed(folder, *words):
    result = command("print", *words, "--notebooks", folder, "--out", folder / "out.pdf")
    assert result.exit_code == 0, result.output
    return " ".join(texts((folder / "out.pdf").read_bytes()))


def test_a_new_lesson_is_one_short_file_that_gets_everything(folder):
    path = new_lesson(folder, "Deux rouges, ça gagne ?")
    assert [file.name for file in folder.rglob("*") if file.is_file()] == ["51-deux-rouges-ca-gagne.ipynb"]
    assert 25 <= sum(bool(line.strip()) for code in read(path).code.values() for line in code.splitlines()) <= 40
    for language in ("en", "fr"):
        cardlib.set_language(language)
        lesson = exercises.lesson(51)
        assert (lesson.title(), lesson.ages) == ("Deux rouges, ça gagne ?", (11, 14))
        assert lesson.experiment().exact == Fraction(3, 5) * Fraction(2, 4)
        home = home_page(Site(folder, "/", "/"), teacher=True)
        assert f'"/{language}/{path.name}"' in home and f"teacher/{path.stem}.md" in home and "teacher.ipynb" in home
    cardlib.set_language("en")

    practice = show(widgets.Practice(), lesson="51")
    assert "not put back" in press(practice, "type", {"entry": str(practice.question.mistakes[0].value)})
    assert mistake_label(practice.question.mistakes[0].id) == "put the card back"
    assert "3/10, or 30%" in printed(folder, "plan") and "put the card back" in teacher_page(51)
    assert "How likely are two reds?" in printed(folder, "worksheet", "--lesson", 51)
    assert "put the card back" in " ".join(texts((folder / "out-key.pdf").read_bytes()))

    edit(path, '["blue"] * 2', '["blue"] * 1')
    assert exercises.lesson(51).experiment().exact == Fraction(1, 2)
    assert exercises.lesson(51).prediction().answer == "Half the time or more"
    assert command("lessons", folder, "--check", "--draws", 20).output == f"✓ en/{path.name}\n"


def test_a_lesson_can_use_the_files_beside_it(folder):
    path = new_lesson(folder)
    (path.parent / "our_pile.py").write_text("BLUE = ['blue']", encoding="utf-8")
    (path.parent / "reds.txt").write_text("red red red", encoding="utf-8")
    edit(path, '["red"] * 3 + ["blue"] * 2', 'open("reds.txt").read().split() + __import__("our_pile").BLUE')
    assert exercises.lesson(51).experiment().exact == Fraction(1, 2)


def test_numbers_stay_clear_of_ours_and_of_work_that_is_on_record(folder):
    assert max(Course().entries()) < 51
    assert [new_lesson(folder).name[:3], new_lesson(folder, "x", "--language", "fr").name[:3]] == ["51-", "52-"]
    progress.visit(TOKEN, 99)
    assert new_lesson(folder, "名").name == "100-lesson.ipynb"
    assert exercises.lesson(100).kinds[0].id == "100-both-red" and cardlib.locale.language() == "en"
    assert exercises.lesson(52).experiment().event == "Deux rouges" and cardlib.locale.language() == "en"


@pytest.mark.parametrize("kept", ["nothing", "experiment", "prediction", "question"])
def test_every_part_is_optional(folder, kept):
    path = new_lesson(folder)
    keep_cells(path, lambda text: ("@lesson" not in text or kept == "question") and "## Plan" not in text)
    edit(path, "p = lesson.experiment().exact", "p = 0")
    dropped = "".join(f"lesson.{part} = None\n" for part in ("experiment", "prediction") if part != kept)
    edit(path, '"Half the time or more",\n)', f'"Half the time or more",\n)\n{dropped}')
    group = classes.create("5B")
    teacher, projector = show(widgets.Teacher()), show(widgets.Projector())
    assert "cl-notice" not in press(teacher, "open", path.stem)
    for stage in range(4):
        assert "cl-notice" not in press(teacher, "stage", stage) + press(projector, "go")
    assert classes.find(group.id).lesson == 51
    parts = {name: show(getattr(widgets, name)(51)) for name in ("Header", "Prediction", "Experiment", "Reveal")}
    for name in ("Questions", "Stretch", "Footer"):
        show(getattr(widgets, name)(51))
    assert ("data-part" in parts["Prediction"].html) == (kept == "prediction")
    press(parts["Prediction"], "predict", 0), press(parts["Experiment"], "run", 10)
    assert "cl-gate" not in press(parts["Reveal"], "reveal")
    press(teacher, "tab", "progress"), press(teacher, "export", "summary"), show(widgets.Practice(), lesson="51")
    assert ("3/10" in teacher_page(51)) == (kept == "experiment")
    sheet = command("print", "worksheet", "--lesson", 51, "--out", folder / "out.pdf")
    assert ("has no questions" in sheet.output) == (kept != "question")


@pytest.mark.parametrize(
    "old, new, said",
    [
        ('["blue"] * 2', '["blue"] * 2 // 0', r"cell 7: TypeError: .* Line 1 is: pile ="),
        ("def two_reds(hand):", "def two_reds(hand)", r"cell 7: SyntaxError: expected ':'\. Line 4"),
        ("pile = [", "while True: pass\npile = [", r"cell 7: It had not finished after \d+ seconds\. Line 1"),
        ("pile = [", "import os\nos._exit(1)\npile = [", r"ipynb: It stopped Python"),
        ("pile = [", "input()\npile = [", r"cell 7: EOFError"),
        ("return hand.count", "hand.count", r"cell 7: The test gives neither True nor False"),
        ("return Probability", "Probability", r"cell 14: both_red: It must return a question"),
        ("def both_red(rng)", "def both_red()", r"cell 14: TypeError: both_red"),
        ("answer=first * second", "answer='3/10'", r"cell 14: both_red: Its answer is text"),
        ("    red, blue =", "    import random as rng\n    red, blue =", r"cell 14: both_red: Take .* from rng"),
        ("answer=first * second", "answer=first * third", r"cell 14: NameError: name 'third'"),
        ("answer=first * second", "answer=first + 1", r"cell 14: both_red: Its answer, .* is not between 0 and 1"),
        ("Mistake(first * first", "Mistake(first * second", r"cell 14: both_red: No numbers were found"),
        ('answer="Under half the time" if', 'answer="under" if', r"cell 7: The prediction’s answer is not one of"),
        ('Lesson("52', 'Lesson("51', r"cell 3: Lesson\(“51-broken”\) must have the file’s name, “52-broken”"),
        ("pile = [", "Header\npile = [", r"cell 7: NameError.* give that cell the tag “lesson”"),
    ],
)
def test_a_broken_lesson_is_explained_and_takes_nothing_else_down(folder, monkeypatch, old, new, said):
    new_lesson(folder), edit(new_lesson(folder, "Broken"), old, new)
    monkeypatch.setattr(rehearsal, "vet", only(52, rehearsal.vet))
    if "while" in new:
        monkeypatch.setattr(rehearsal, "SECONDS", 2)
    [problem] = Course(folder).problems()
    assert str(problem).startswith("en/52-broken.ipynb") and re.search(said, str(problem)), problem
    assert [lesson.number for lesson in exercises.lessons()] == [51]
    classes.create("5B").open("52-broken")
    assert "52-broken.ipynb" in show(widgets.Teacher()).html
    assert "broken.ipynb" not in show(widgets.Projector()).html + show(widgets.Practice(), lesson="52").html
    with pytest.raises(Refusal, match=r"^This lesson is not working just now"):
        widgets.Header(52)


def only(number, vet):
    """To save a process, the sound lesson is not rehearsed."""
    return lambda book, *more: book.number == number and vet(book, *more)


def test_a_file_that_is_no_notebook_and_a_repeated_number_are_named(folder):
    path = new_lesson(folder)
    shutil.copy(path, path.with_name("51-two-reds-Copy1.ipynb"))
    (folder / "en" / "53-half-saved.ipynb").write_bytes(path.read_bytes()[:500])
    repeated, unreadable = map(str, Course(folder).problems())
    assert (
        repeated.startswith("en/51-two-reds-Copy1.ipynb: 51-two-reds.ipynb has the number 51 too") and "54" in repeated
    )
    assert unreadable.startswith("en/53-half-saved.ipynb: It cannot be read as a notebook")
    assert [lesson.name for lesson in exercises.lessons()] == ["51-two-reds"]
    assert "Copy1" not in home_page(Site(folder, "/", "/"))
    with pytest.raises(BrokenLesson):
        exercises.lesson(53)
    assert command("lessons", folder, "--check", "--draws", 2).output.endswith("2 notebooks need mending.\n")


@pytest.mark.parametrize("name", ["51 two reds", "51-deux-dés", "51-lesson#2"])
def test_a_name_that_cannot_be_an_address_is_explained(folder, name):
    path = new_lesson(folder)
    path.rename(path.with_stem(name))
    assert ["Rename the file" in str(problem) for problem in Course(folder).problems()] == [True]


def test_the_check_finds_what_still_runs_but_is_wrong(folder):
    path = new_lesson(folder)
    edit(path, "two_reds, event", "two_reds, exact=Fraction(9, 25), event")
    edit(path, "near {exact}", r"near {exatc} or $\frac{3}{10}$ {{braces}} }")
    edit(path, "lesson.prediction =", "lesson.predicton =")
    edit(path, "**{prediction}**", "none")
    edit(path, "after the first red card?", "when $p < 1$?")
    result = command("lessons", folder, "--check", "--draws", 5)
    assert "both_red: A question shows TeX as it was typed: $p < 1$" in result.output
    assert "cell 7: A lesson has no part called “predicton”" in result.output
    assert result.exit_code == 1 and re.search(r"gave (29|30)[.\d]*% in .* said to be 36%", result.output)
    assert re.findall("the plan has “(.*?)”", result.output) == ["{exatc}", "}"]
    assert r"near {exatc} or $\frac{3}{10}$ {braces} }" in teacher_page(51) and "is no figure" in teacher_page(51)
    edit(path, "Footer(lesson)", "Footer(leson)")
    assert "cell 16: NameError" in command("lessons", folder, "--check").output


def test_a_copys_edits_reach_the_paper(folder):
    assert command("lessons", folder).exit_code == 0
    (folder / "en" / "rules" / "books.md").write_bytes("# Books\r\n\r\nCafé rules.".encode("cp1252"))
    (folder / "en" / "teacher" / "01-does-it-fit.md").write_text("# {title}\n\nMy plan: {fit} fit.", encoding="utf-8")
    assert "Café rules" in printed(folder, "rules") and "My plan: 11 fit" in printed(folder, "plan", "--lesson", 1)

    edit(folder / "en" / "04-overlap.ipynb", 'top = ColourCard("orange/blue")', 'top = ColourCard("red/red")')
    plan = printed(folder, "plan", "--lesson", 4)
    assert "written for top = orange/blue, and the lesson now has top = red/red" in plan
    assert "18 of 99 cards fit" in plan and "2/11" in plan
    assert (
        "differ from those of fr/04-overlap"
        in rehearsal.rehearse(Course(folder).entries()[4], folder, 0, CHECK_ONCE)[0][0]
    )

    part = folder / "parts" / "lesson01" / "questions.py"
    part.write_text(part.read_text(encoding="utf-8").replace("do you call out", "do you shout"), encoding="utf-8")
    assert "do you shout" in exercises.lesson(1).kinds[1].draw(0).prompt


def test_a_page_deleted_from_a_whole_copy_stays_out_unless_the_server_needs_it(folder):
    shutil.copytree(notebooks_folder() / "en", folder / "en")
    for name in ("arena", "test", "homework", "teach"):
        (folder / "en" / f"{name}.ipynb").unlink()
    course = Course(folder)
    assert "arena" not in course.notebooks()
    assert course.find("fr/arena.ipynb") is None
    assert {"test", "homework", "teach"} <= set(course.notebooks())


def test_one_of_our_lessons_that_has_lost_its_cells_is_named_as_broken(folder):
    (folder / "en").mkdir(parents=True)
    cell = {"cell_type": "code", "source": "Header(4)", "metadata": {}}
    for name in ("04-overlap", "60-my-notes"):
        (folder / "en" / f"{name}.ipynb").write_text(json.dumps({"cells": [cell], "metadata": {}}), encoding="utf-8")
    [problem] = Course(folder).problems()
    assert str(problem).startswith("en/04-overlap.ipynb: Its cells make no Lesson")


@pytest.mark.parametrize("name", ["en/../../README.md", "en/.hidden", "de/books.ipynb", "parts/fr.po", "en/a\\b", "en"])
def test_a_course_finds_only_its_own_pages(name):
    assert Course().find(name) is None and Course().find("fr/books.ipynb") == notebooks_folder() / "fr" / "books.ipynb"


@pytest.mark.parametrize("replace", [False, True])
def test_one_line_counts_its_own_exact_value(replace):
    pile = ["red", "red", "red", "blue", "blue", "green"]
    deals = list(product(pile, repeat=3) if replace else permutations(pile, 3))
    for test in (lambda hand: hand[0] == "red" and hand[2] != "blue", lambda hand: len(set(hand)) == 3):
        for given in (None, lambda hand: "blue" in hand):
            trial, rng = Trial.of(pile, 3, test, replace=replace, given=given), Random(1)
            counted = [test(deal) for deal in deals if not given or given(deal)]
            assert trial.exact == Fraction(sum(counted), len(counted))
            assert abs(sum(trial.run(rng).success for _ in range(2000)) / 2000 - trial.exact) < 0.05


def test_a_pile_may_be_chances_counts_or_cards_as_text():
    spinner, rng = {"red": 0.25, "blue": Fraction(3, 4)}, Random(1)
    trial = Trial.of(spinner, 2, lambda hand: hand == ("blue", "blue"), replace=True)
    assert trial.exact == Fraction(9, 16) and abs(sum(trial.run(rng).success for _ in range(1600)) - 900) < 80
    assert Trial.of(cardlib.odds.binomial(2, Fraction(1, 3)), 1, any).exact == Fraction(5, 9)
    assert Measure.of({0: 0.25, 4: 0.75}, 2, sum, replace=True).exact == 6
    assert Measure.until(spinner, lambda card: card == "red", replace=True).exact == 4
    with pytest.raises(Refusal, match="whole counts"):
        Trial.of(spinner, 2, any)
    assert Trial.of(["7H", "7S", "AS"], 2, lambda hand: hand[0].rank == hand[1].rank).exact == Fraction(1, 3)
    assert Trial.of(["as", "1/2"], 2, lambda hand: hand == ("as", "1/2")).exact == Fraction(1, 2)
    assert len(exercises.Number(prompt="?", answer=1, pictures={"": {"red": 3, "blue": 2}}).pictures[""]) == 5


def test_a_slip_in_a_test_is_not_taken_for_an_impossible_event():
    pile = ["red", "red", "blue"]
    with pytest.raises(Refusal, match="tuple"):
        Trial.of(pile, 2, lambda hand: hand == ["red", "red"])
    assert Trial.of(pile, 2, lambda hand: hand in {("blue", "blue")}).exact == 0
    assert Trial.of(pile, 2, lambda hand: "blue" in hand or None).exact == Fraction(2, 3)


def test_a_large_pile_is_counted_by_hands_or_refused_with_the_way_out():
    pile = list(range(24))
    assert Trial.of(pile, 4, lambda hand: 0 in hand).exact == Fraction(4, 24)
    assert Trial.of(PACK, 5, lambda hand: len(set(hand)) == 1, by=lambda card: card.suit).exact == Fraction(33, 16660)
    for cards, size, test in [(pile, 4, lambda hand: hand[0] == 0), (PACK, 10, any)]:
        with pytest.raises(Refusal, match="by="):
            Trial.of(cards, size, test)


def test_a_cell_that_is_run_again_replaces_its_question():
    lesson = Lesson("51-again")
    for answer in (1, 2):

        @lesson.question
        def count(rng, answer=answer, /):
            return exercises.Number(prompt="?", answer=answer)

    assert [kind.id for kind in lesson.kinds] == ["51-count"] and lesson.kinds[0].draw(0).answer == 2


def test_a_header_shows_the_parts_that_later_cells_define():
    lesson = Lesson("51-later")
    header = show(widgets.Header(lesson))
    assert "Experiment" not in header.html
    lesson.experiment = Trial.of(["red"], 1, any)
    widgets.Experiment(lesson)
    assert "Experiment" in header.html


def test_a_class_follows_a_lesson_with_underscores_in_its_name(folder):
    path = new_lesson(folder)
    path.rename(path.with_name("51_two_reds.ipynb"))
    teacher = show(widgets.Teacher())
    press(teacher, "create", {"name": "5B"})
    assert "Now: Lesson 51" in press(teacher, "open", "51_two_reds") and teacher.group.held == 51
    assert "0 guesses are in" in show(widgets.Projector()).html


def test_the_print_room_opens_on_a_lesson_that_the_folder_has(folder):
    new_lesson(folder)
    room = show(widgets.PrintRoom())
    assert "The first page of: Worksheet · Lesson 51" in room.html and room.tested == [51]
