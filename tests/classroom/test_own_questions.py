"""A teacher's own question goes from the form to a lesson, a set and paper, and stays text all the way."""

import base64
import io
import json
import random
from fractions import Fraction
from html import unescape

import nbformat
import openpyxl
import pytest
from PIL import Image

import cardlib
from cardlib import exercises, printing
from cardlib.classroom import classes, exports, versions
from cardlib.cli import _checking as checking
from cardlib.course.course import current
from cardlib.exercises.writing import plain
from cardlib.lab.own_questions import notebooks, pictures
from cardlib.lab.own_questions.cells import question_in
from cardlib.locale import speaking
from cardlib.printing.papers import ClassPapers
from cardlib.server import trust
from cardlib.widgets import OwnQuestions, Questions, Teacher
from tests.classroom.own_questions import DICE, book, fill, previewed, rehearsed_here, save, written  # noqa: F401
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.printing.reading import pages, raw, texts
from tests.sets.people import asked_of, drop, give, homework, score, sit, start

ODD = "It's \"a\" {x} **b** <b>c</b> $5 \\n ''' é ☺"


def which(place=0):
    saved = notebooks.saved_in(book())[place]
    return [saved.book.name, saved.id, saved.stamp]


def asked(place=0, seed=0):
    return exercises.lesson(51).kinds[place].draw(seed)


def file_of(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def decoded(picture):
    return Image.open(io.BytesIO(base64.b64decode(picture[2].partition(",")[2])))


def test_several_questions_make_one_lesson_that_passes_the_check():
    screen = written()
    written({"words": "How many sixes are expected in 60 rolls?", "answer": "ten"}, sort="number", screen=screen)
    written({"words": "Which?", "answer": "red/blue", "wrong-0": "No", "wrong-1": "7"}, sort="choice", screen=screen)
    written({"words": "Why?", "answer": "Because."}, sort="words", screen=show(OwnQuestions(), "cd" * 16))
    assert [type(asked(n)).__name__ for n in range(4)] == ["Probability", "Number", "Choice", "Written"]
    assert asked(0).mark("2/6").right and asked(0).mark("1/6").feedback == "Two faces." and asked(1).mark("10").right
    right = [[plain(label) for label in asked(2, seed).labels()].index("red/blue") for seed in range(30)]
    assert set(right) == {0, 1, 2} and all(asked(2, seed).judge([place]).right for seed, place in enumerate(right))
    assert [str(found) for found in checking.findings(book(), draws=2)] == [] and trust.is_ours(book())
    nbformat.validate(nbformat.read(book().path, 4))
    assert current().notebooks()["own-questions"].for_teachers


def test_a_decimal_is_not_saved_until_it_is_said_to_be_exact_or_rounded():
    screen = save(previewed({**DICE, "answer": "0.33"}))
    assert "exact or rounded" in screen.notice and notebooks.made(current()) == []
    assert 'data-formula="0.33 = 33/100"' in screen.html
    assert "is not marked right" in press(screen, "rounded", False) and 'data-formula="1/3"' in screen.html
    assert "Yes, that" in (press(screen, "rounded", True) and press(screen, "type", {"entry": "1/3"}))
    save(screen)
    assert [asked().mark(entry).right for entry in ("1/3", "0.333", "33%", "0.34", "1/6")] == [True] * 3 + [False] * 2
    press(screen, "edit", which())
    fill(screen, {"answer": "0.67"})
    assert "exact or rounded" in save(screen).notice


@pytest.mark.parametrize(
    ("language", "sort", "typed", "rounded", "right", "wrong"),
    [
        ("fr", "probability", "0,25", False, "1/4", "0.26"),
        ("en", "probability", "0,25", False, "25%", "0.252"),
        ("en", "probability", "12.5%", False, "1/8", "0.14"),
        ("fr", "probability", "17 %", True, "1/6", "0.18"),
        ("en", "probability", "0.333...", None, "1/3", "33/100"),
        ("en", "probability", "0.10", True, "0.104", "0.11"),
        ("en", "number", "1,250", None, "1250", "1251"),
        ("fr", "number", "1,250", False, "5/4", "1.27"),
        ("en", "number", "1234.5", False, "2469/2", "1234.6"),
        ("en", "number", "-1.58", True, "-1.5811", "1.58"),
    ],
)
def test_a_number_means_the_same_to_pupils_in_both_languages(language, sort, typed, rounded, right, wrong):
    cardlib.set_language(language)
    screen = previewed({"words": "?", "answer": typed}, sort)
    if rounded is not None:
        press(screen, "rounded", rounded)
    assert not save(screen).notice
    for code in ("en", "fr"):
        with speaking(code):
            assert asked().mark(right).right and not asked().mark(wrong).right
            assert question_in.__wrapped__(notebooks.saved_in(book())[0].source)


@pytest.mark.parametrize(
    ("sort", "change", "reason"),
    [
        ("probability", {"wrong-0": "2/6"}, "cannot tell the wrong answer"),
        ("probability", {"wrong-0": "0.33"}, "cannot tell the wrong answer"),
        ("probability", {"answer": "1/4", "wrong-0": "25"}, "cannot tell the wrong answer"),
        ("probability", {"wrong-1": "0.1667", "said-1": "Again."}, "another of the wrong answers"),
        ("probability", {"answer": "likely"}, "cannot be read as a number"),
        ("probability", {"wrong-0": "1/0"}, "cannot be read as a number"),
        ("probability", {"answer": "25"}, "between 0 and 1"),
        ("probability", {"said-0": " "}, "what to say"),
        ("probability", {"wrong-0": ""}, "goes with"),
        ("probability", {"words": ""}, "question first"),
        ("probability", {"hint": "x" * 1501}, "too long"),
        ("probability", {"title": " "}, "a title"),
        ("number", {"answer": "√2"}, "too many digits"),
        ("number", {"answer": "25%"}, "A probability"),
        ("choice", {"wrong-0": " 1/3"}, "the same"),
        ("choice", {"wrong-0": "", "said-0": ""}, "at least one"),
    ],
)
def test_a_refusal_gives_its_reason_and_loses_nothing(sort, change, reason):
    screen = save(previewed(DICE | change, sort))
    assert reason in screen.notice and notebooks.made(current()) == []
    for page in (screen, show(OwnQuestions())):
        assert all(text in unescape(page.html) for text in (DICE | change).values())


def test_a_photograph_is_turned_upright_shrunk_and_loses_its_notes():
    photo = Image.frombytes("RGB", (1500, 1000), random.Random(1).randbytes(4_500_000))
    photo.paste("red", (0, 0, 300, 1000))
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "Camera"  # its left side is the top
    kept = pictures.shrunk(file_of(photo, "JPEG", exif=notes))
    picture = decoded(kept)
    assert picture.size == kept[:2] and picture.width < picture.height <= 900 and len(kept[2]) < 81_000
    assert picture.getpixel((picture.width - 5, 5))[0] > 240 and not picture.getexif()


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("1", 0, 0), ("LA", (9, 255), 9)]
)
def test_any_kind_of_png_keeps_its_look(mode, colour, grey):
    assert decoded(pictures.shrunk(file_of(Image.new(mode, (4, 4), colour)))).getpixel((1, 1)) == (grey,) * 3


def test_a_bad_picture_is_refused_and_the_good_one_stays(monkeypatch):
    good = file_of(Image.effect_noise((60, 40), 50))
    screen = previewed(DICE, picture=good)
    assert "Describe the picture" in screen.notice
    kept = screen.form.picture
    monkeypatch.setattr(pictures, "MOST_PIXELS", 10_000)
    for content, reason in [
        (b"<svg/>", "cannot be read"),
        (b"", "cannot be read"),
        (good[:200], "cannot be read"),
        (bytes(pictures.MOST_BYTES + 1), "20 MB"),
        (file_of(Image.new("1", (200, 200))), "pixels"),
    ]:
        press(screen, "picture", {"name": "p.png"}, content)
        assert reason in screen.notice and screen.form.picture == kept
    assert show(OwnQuestions()).form == screen.form


def test_what_is_typed_stays_text_in_a_lesson_a_set_a_pdf_and_a_spreadsheet():
    boxes = dict.fromkeys(("title", "description", "said-0", "hint", "solution"), ODD)
    boxes |= {"words": f"={ODD}\n)\nlesson = 1/0", "answer": f"{ODD} yes", "wrong-0": f"{ODD} no"}
    screen = written(boxes, sort="choice", picture=file_of(Image.new("RGB", (30, 90), "blue")))
    press(screen, "edit", which())
    assert all(screen.form.text(name) == text for name, text in boxes.items() if name != "title")
    with speaking("fr"):
        pupil = show(Questions(51))
        page = press(pupil, "choose", pupil.question.values.index(1))
    assert "Pas encore" in page and unescape(page).count(ODD) >= 5 and "<b>c" not in page + screen.html
    sheets = printing.Worksheets(51)
    [sheet] = pages(content := sheets.sheets().pdf())
    assert any(thing.type == raw.FPDF_PAGEOBJ_IMAGE for thing in sheet.get_objects())
    assert f"={ODD} ) lesson = 1/0" in texts(content)[0] and f"{ODD} yes" in texts(sheets.key().pdf())[0]

    teacher = show(Teacher())
    press(teacher, "create", {"name": "5B"})
    [sam] = enrol(teacher.group, "Sam")
    start(teacher, give(teacher, [exercises.lesson(51).kinds[0].id]))
    sit(sam, wrong=[0], hand_in=True)
    workbook = openpyxl.load_workbook(io.BytesIO(exports.workbook(teacher.group.id)))
    cells = [cell for sheet in workbook for row in sheet for cell in row if str(cell.value).startswith(f"={ODD}")]
    assert cells and {cell.data_type for cell in cells} == {"s"}
    assert "<b>c" not in teacher.html + press(teacher, "tab", "progress")


def test_a_set_marks_it_and_keeps_it_when_it_is_changed_or_deleted():
    screen = written()
    teacher = show(Teacher())
    press(teacher, "create", {"name": "5B"})
    sam, zoe = enrol(teacher.group, "Sam", "Zoé")
    assert "own-questions.ipynb" in press(teacher, "tab", "lessons")
    press(teacher, "tab", "sets")
    assert "own-questions.ipynb" in press(teacher, "compose")
    assert "Find P(5 or 6)" in press(teacher, "draft_lesson", 51) and "the same for every pupil" in teacher.html
    one = give(teacher, [exercises.lesson(51).kinds[0].id])
    versions.give_as_homework(one)
    handed_in = homework(one, "Zoé", right=[0])
    press(screen, "edit", which())
    fill(screen, {"answer": "1/2"})
    assert "is in homework: Unit 1" in save(screen).html and asked().answer == Fraction(1, 2)
    press(screen, "delete", which())
    assert exercises.lesson(51).kinds == []
    drop(teacher, handed_in)
    assert asked_of(one, enrol(teacher.group, "Late")[0])[0].answer == Fraction(1, 3)
    key = " ".join(texts(ClassPapers(one, [sam]).key().pdf()))
    assert "Find P(5 or 6)" in key and "33.3%" in key and "Two faces." in key
    start(teacher, one)
    sit(sam, right=[0], hand_in=True)
    assert score(teacher, sam) == score(teacher, zoe) == (2, 2, 0)
    teacher.group.open(book().name)
    press(screen, "delete_lesson", book().name)
    assert notebooks.made(current()) == [] and classes.find(teacher.group.id).activity == classes.WAIT


def test_a_second_tap_or_tab_makes_no_duplicate_and_overwrites_nothing():
    first = previewed(DICE)
    second, third, id = show(OwnQuestions()), show(OwnQuestions()), first.form.id
    press(first, "save", id)
    press(first, "save", id)
    assert not save(second).notice and not first.notice and len(notebooks.saved_in(book())) == 1

    stale = which()
    for screen, hint in ((first, "Newer"), (second, "Older")):
        press(screen, "edit", stale)
        fill(screen, {"hint": hint})
    save(first)
    assert "another window" in save(second).notice and "another window" in press(first, "delete", stale)
    assert "in the form first" in press(second, "edit", which())
    press(second, "save_as_new", id)
    press(second, "save_as_new", id)
    assert [kind.draw(0).hint for kind in exercises.lesson(51).kinds] == ["Newer", "Older"]

    press(first, "delete", which())
    assert "another window" in save(third).notice and id not in [one.id for one in notebooks.saved_in(book())]


def test_the_preview_warns_of_what_paper_may_lack():
    assert "not be printed" not in previewed(DICE).html
    assert "🎲 may not be" in previewed(DICE | {"said-0": "Look at the 🎲."}).html


def test_only_what_has_been_previewed_is_saved():
    screen = previewed(DICE)
    fill(screen, {"answer": "2/3"})
    assert 'data-formula="2/3"' in press(screen, "save", screen.form.id) and notebooks.made(current()) == []


def test_what_was_edited_in_jupyterlab_stays_as_it_is():
    screen = written()
    written({**DICE, "words": "Second"}, screen=screen)
    before, path = which(), book().path
    edited = nbformat.read(path, 4)
    edited.cells[3].source += "  # from the 2019 paper"
    edited.cells.insert(1, nbformat.v4.new_markdown_cell("![](attachment:a)", attachments={"a": {"image/png": "AA"}}))
    edited.metadata["mine"] = 1
    nbformat.write(edited, path)
    theirs = json.loads(path.read_bytes())

    for action in ("edit", "delete"):
        assert press(screen, action, before) and screen.notice
        assert press(screen, action, which()) and screen.notice
    assert "in JupyterLab" in screen.html and "not empty" in press(screen, "delete_lesson", book().name)
    written({**DICE, "words": "Third"}, screen=screen)
    press(screen, "delete", which(1))
    now = json.loads(path.read_bytes())
    assert now["cells"][:5] + now["cells"][6:] == theirs["cells"][:5] + theirs["cells"][6:]
    assert plain(asked(1).prompt) == "Third" and now["metadata"]["mine"] == 1 and not trust.is_ours(book())


def test_a_cell_as_it_was_first_written_is_still_read():
    source = """question = OwnQuestion(
    id='own_0123456789ab',
    words='Find it.',
    sort='probability',
    answer='0.33',
    rounded=True,
    wrong=[('1/6', 'Two faces.')],
    hint='Count.',
    solution='2 of 6',
    description='A dice',
    picture=(3, 2, 'data:image/png;base64,AAAA'),
)
lesson.question(question.maker());"""
    assert question_in(source).asked(random.Random()).mark("1/3").right
    assert question_in(source.replace("'Count.'", "input()")) is None


def test_odd_values_change_nothing():
    screen = written()
    before = book().path.read_bytes()
    actions = [name[3:] for name in dir(screen) if name.startswith("do_")]
    for value in (None, 7, "x", {}, [[], 1], [[], {}, []], {"words": 3, "lesson": []}):
        for action in actions:
            press(previewed(DICE, screen=screen), action, value)
    assert book().path.read_bytes() == before
