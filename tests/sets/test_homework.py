"""Files that come back, and the gradebook."""

import io
import json
import shutil
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest

from cardlib import exercises
from cardlib.classroom import assignments, attempts, erasure, gradebook, pupils
from cardlib.classroom.screens.sets.linking import homework_link
from cardlib.exercises import Number
from cardlib.locale import speaking
from cardlib.storage import pieces, progress
from cardlib.storage.database import database
from cardlib.widgets import Footer, Homework, Prediction, Questions, Teacher
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.sets.people import IDS, drop, entry_for, give, homework, saved, say_whose, table, words

HOME = "ef" * 16
CODE = "import os\nos.remove('<everything>')"


def scores(teacher):
    names = {pupil.owner: pupil.name for pupil in pupils.of(teacher.group.id)}
    return {names[owner]: score[:2] for owner, score in gradebook.columns(teacher.group.id)[-1].scores.items()}


def edited(file, **changes):
    return file[0], json.dumps(json.loads(file[1]) | changes).encode()


def zipped(*files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, inside in files:
            archive.writestr(name, inside)
    return "all.zip", content.getvalue()


@pytest.mark.parametrize(
    ("where", "typed", "start"),
    [
        ("site", "school.example/cards", "https://school.example/cards/en/homework.html"),
        ("site", " http://a.example/cards/fr/index.html?x=1 ", "http://a.example/cards/en/homework.html"),
        ("site", "https://a.example/garden/", "https://a.example/garden/en/homework.html"),
        ("hub", "https://hub.example/j/user/kim/lab", "https://hub.example/j/hub/user-redirect/cardlib/voila/"),
    ],
)
def test_the_link(teacher, where, typed, start):
    one = give(teacher)
    assert "Type a web address" in press(teacher, "homework", {"where": where, "address": "javascript:alert(1)"})
    html = press(teacher, "homework", {"where": where, "address": typed})
    link = homework_link(assignments.find(one.id))
    assert link.startswith(start) and link in html and "not proof against cheating" in html
    assert show(Homework(link)).set == one.set


def test_homework_is_kept_for_each_name_and_marked_on_its_return(teacher, people, monkeypatch):
    one = give(teacher)
    with speaking("fr"):
        zoe = homework(one, "ZOÉ", right=[0, 2], wrong=[3])
    sam = homework(one, "Sam", right=[1])
    assert sam == homework(one, "Sam") and sam[0] == "Sam-Unit-1.json" and len(zoe[1]) < 3000
    said = drop(teacher, sam, zipped(("a/" + zoe[0], zoe[1]), ("__MACOSX/._a", "x"), ("copy.json", sam[1])))
    assert "2 files were marked. 1 was here already." in said and "MACOSX" not in said
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    drop(teacher, homework(one, "Sam", right=[2, 4]), sam)
    assert scores(teacher) == {"Sam": (1, 5), "Zoé": (4, 4)}
    assert table(saved(teacher, "export", "marks")[1]) == [
        ["Name", "Unit 1: first attempt, out of 8", "Unit 1: in the end, out of 8"],
        ["Sam", "1", "5"],
        ["Zoé", "4", "4"],
    ]


def test_a_file_is_believed_only_for_what_was_entered(teacher, people):
    one = give(teacher)
    boasting = json.loads((file := homework(one, "Sam", wrong=[2, 3]))[1])
    asked = [question | {"right": True, "marks": 9, "seed": "other"} for question in boasting["questions"]]
    copied = edited(homework(one, "Kim", right=[2], token=HOME), name="Zoé")
    assert "ask something else: 1 of" in drop(teacher, edited(file, questions=asked, total=8), copied)
    assert scores(teacher) == {"Sam": (0, 0), "Zoé": (0, 0)}


def test_an_unknown_name_is_asked_about(teacher, people):
    one = give(teacher)
    teacher.group.switch("joining", False)
    files = [homework(one, name, right=[2]) for name in ("Zoe", "<i>Kim", "Nobody")]
    assert "Who is “Zoe”?" in drop(teacher, *files, files[0]) and "<i>Kim" not in teacher.html and not scores(teacher)
    for name, who in (("Zoe", people[1]), ("<i>Kim", "new"), ("Nobody", "nobody")):
        say_whose(teacher, name, who)
    assert "Who is “" not in drop(teacher, files[0])
    assert scores(teacher) == {"Zoé": (2, 2), "<i>Kim": (2, 2)} and len(attempts.of(one.id)) == 2
    assert not pupils.has_list(teacher.group.id)


def test_a_file_that_cannot_be_marked_is_named_and_leaves_nothing(teacher, people):
    good = homework(give(teacher), "Sam", right=[0, 2])
    first, *others = json.loads(good[1])["questions"]
    bad = [
        ("damaged", edited(good, questions=others)),
        ("damaged", edited(good, questions=[first | {"steps": [["answer", [99], "en", 10**9]]}, *others])),
        ("was not given", edited(good, set="another")),
        ("no lesson 77", edited(good, set="", lesson=77)),
    ]
    for why, file in bad:
        assert why in drop(teacher, file)
        press(teacher, "clear_tray")
    assert not database().rows("SELECT 1 FROM files UNION SELECT 1 FROM scripts")


def lesson_file(right, wrong=()):
    screen = show(Questions(4), HOME)
    for place, value in [*((place, "=1+1") for place in wrong), *((place, None) for place in right)]:
        press(screen, "open", place)
        entry = value or entry_for(screen.question)
        if isinstance(screen.question, Number):
            press(screen, "type", {"entry": entry})
        else:
            press(screen, "choose", entry[0])
    return saved(show(Footer(4), HOME), "hand_in", {"name": "Zoé"})


def test_a_lesson_is_handed_in_again_as_it_grows(teacher, people):
    press(show(Prediction(4), HOME), "predict", 1)
    pieces.keep(HOME, 4, "code", "fits", CODE)
    pieces.keep(HOME, 4, "sentence", "guess", "=cmd()\x07 <b>both</b>")
    early, late = lesson_file(right=[1], wrong=[2]), lesson_file(right=[2, 3])
    assert b'"right"' not in late[1]
    drop(teacher, early)
    assert scores(teacher) == {"Zoé": (1, 1)}
    drop(teacher, late, early)
    zoe = people[1].owner
    assert scores(teacher) == {"Zoé": (2, 3)} and progress.work(zoe, 4) == progress.work(HOME, 4)
    assert progress.prediction(zoe, 4) == progress.prediction(HOME, 4)
    html = press(teacher, "cell", [people[1].id, "lesson 4"])
    assert "os.remove(&#39;&lt;everything&gt;" in html and "&lt;b&gt;both" in html and "Answer given: =1+1" in html
    assert "Hand in" not in show(Footer(4), zoe).html
    press(teacher, "cell")
    assert press(teacher, "watch", "4").count("Read the code") == 1

    marks, answers, written = openpyxl.load_workbook(io.BytesIO(saved(teacher, "export", "workbook")[1]))
    assert list(marks.values)[1:] == [("Sam", None, None), ("Zoé", 2, 3)]
    assert [row[3] for row in written.values][1:] == [CODE, "=cmd()\ufffd <b>both</b>"]
    assert answers["F2"].value == "=1+1"
    assert not [cell for sheet in (answers, written) for row in sheet for cell in row if cell.data_type == "f"]
    erasure.erase_pupil(people[1])
    assert not pieces.of(zoe, 4)


def test_every_answer_is_exported_as_it_was_asked(teacher, people):
    one = give(teacher)
    drop(teacher, lesson_file(right=[1]), homework(one, "Sam", right=[1], wrong=[3]))
    head, lesson, *script = table(saved(teacher, "export", "answers")[1])
    assert head[:7] == ["Name", "Lesson number", "Question", "Time", "Result", "Typed", "Mistake"]
    assert lesson[2] == IDS[1] and "adding the two groups" in lesson[7] and lesson[8] == lesson[9] != ""
    question = one.set.questions("sam")[3]
    wrong = question.mistakes[0]
    assert [row[4] for row in script] == ["not answered", "right", "not answered", "wrong", "not answered"]
    assert script[3][6:] == [
        *(exercises.mistake_label(wrong.id), words(str(question.prompt)), str(wrong.value), str(question.answer)),
        *("0", "1", "Unit 1", "1", "Homework", "counts", ""),
    ]


def test_another_class_has_its_own_gradebook_and_tray(teacher, people):
    file = homework(give(teacher), "Sam", right=[2])
    drop(teacher, file)
    press(teacher, "create", {"name": "6A"})
    enrol(teacher.group, "Sam")
    assert "It answers a set of 5B" in drop(teacher, file) and gradebook.columns(teacher.group.id) == []


def test_a_format_1_file_has_a_gradebook(data_folder):
    data_folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "storage" / "format-1.sqlite", data_folder / "cardlib.sqlite")
    teacher = show(Teacher())
    sql = "SELECT DISTINCT owner, kind FROM steps JOIN pupils USING (owner) WHERE class_id = ? AND action = 'right'"
    eventual = [one.eventual for column in gradebook.columns(teacher.group.id) for one in column.scores.values()]
    assert sum(eventual) == len(database().rows(sql, teacher.group.id)) > 0
    rows = table(saved(teacher, "export", "answers")[1])[1:]
    assert rows and all(row[7] and row[9] for row in rows)
