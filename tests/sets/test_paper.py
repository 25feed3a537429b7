import re

import pytest
from click.testing import CliRunner

from cardlib import exercises, printing
from cardlib.classroom import erasure, pupils, sets
from cardlib.classroom.sets import QuestionSet
from cardlib.cli import main
from cardlib.exercises import Parts
from cardlib.locale import speaking
from cardlib.printing.papers import TREE, ClassPapers
from cardlib.widgets import PrintRoom
from tests.driving import press, show
from tests.printing.reading import checked, texts
from tests.sets.people import asked_of, give, saved, sit, start


def test_the_command(tmp_path):
    (names := tmp_path / "names.csv").write_text("Name\nSam\nZoé\n", encoding="utf-8")
    line = ["print", "test", "--lesson", "7", "--lesson", "10", "--names", names, "--out", tmp_path / "t.pdf"]
    for more, python in (([], False), (["--python"], True)):
        assert CliRunner().invoke(main, list(map(str, line + more))).exit_code == 0
        sheets, key = (" ".join(texts(tmp_path / name)) for name in ("t.pdf", "t-key.pdf"))
        total = sum(marks for _id, marks in sets.usual([7, 10], python))
        assert ("def " in sheets) == python and sheets.count(f"Total / {total}") == key.count(f"Total {total}") == 2
        assert all(name in sheets and name in key for name in ("Sam", "Zoé")) and "Look out" not in sheets


@pytest.mark.slow
@pytest.mark.parametrize(("language", "paper"), [("en", "a4"), ("fr", "letter")])
def test_each_question_has_its_marks_and_none_is_alone_on_a_page(language, paper):
    with speaking(language):
        kinds = [kind for lesson in exercises.lessons() for kind in lesson.kinds if not isinstance(kind.draw(0), Parts)]
        shares = [kinds[start::12][: 3 + start] for start in range(12)]
        made = [QuestionSet("Unit", [(kind.id, 9) for kind in share], seed="1") for share in shares]
        pages = checked(printing.joined([printing.Papers(one).sheets() for one in made]), paper)
    counts = [len(re.findall(r"/ 9\b", page)) for page in pages]
    assert min(counts) >= 2 and sum(counts) == sum(map(len, shares)), counts


@pytest.mark.slow
def test_each_exam_question_fits_on_a_page():
    """In the longer language, on the shorter paper."""
    with speaking("fr"):
        exams = [[(kind.id, 9) for kind in lesson.kinds if kind.exam] for lesson in exercises.lessons()[2:]]
        made = [printing.Papers(QuestionSet("Unit", items, seed="1")).sheets() for items in exams]
        counts = [len(re.findall(r"/ 9\b", page)) for page in checked(printing.joined(made), "letter")]
    assert min(counts) >= 1 and sum(counts) == sum(map(len, exams)), counts


def test_a_question_in_two_stages_has_room_for_a_tree():
    made = QuestionSet("Unit", [("07-two-of-a-colour", 2), ("04-safe-to-add", 1)], seed="1")
    assert printing.Papers(made).sheets().parts[0]["work"] == [TREE, 0]


def test_namesakes_have_different_numbers():
    one, other = printing.Papers.on([4], ["Sam", "Sam"]).versions
    assert one != other


def test_with_no_class_a_papers_numbers_follow_from_its_name():
    papers = printing.Papers.on([4], "Zoé")
    assert papers.versions == [papers.set.questions("zoé")]


def test_the_print_page_has_the_usual_test_and_a_classs_own(teacher, people):
    room = show(PrintRoom(), what="test", lesson="4")
    press(room, "tested", 7)
    assert "Lessons 4, 7" in texts(saved(room, "pdf")[1])[0]
    for number in (4, 7):
        press(room, "tested", number)
    assert "Choose a lesson first" in press(room, "pdf")
    one = give(teacher)
    room = show(PrintRoom(), what="test", set=str(one.id))
    assert room._worksheets(first_only=False).versions == [asked_of(one, pupil) for pupil in people]
    assert "Zoé" in texts(saved(room, "key")[1])[0]
    press(room, "set", ["what", "worksheet"])
    assert "Worksheet" in texts(saved(room, "pdf")[1])[0]


def test_each_paper_and_its_code_outlast_changes_to_the_class(teacher, people):
    one = give(teacher)

    def printed():
        everyone = one.chosen()
        papers = ClassPapers(one, everyone)
        return {pupil.id: (papers.code(place), papers.versions[place]) for place, pupil in enumerate(everyone)}

    before = printed()
    people[1].rename("Aaron")
    amy = pupils.add(teacher.group, "Amy")
    after = printed()
    assert after.pop(amy.id)[0].endswith("-03") and after == before
    erasure.erase_pupil(amy)
    ben = pupils.add(teacher.group, "Ben")
    assert printed()[ben.id][0].endswith("-04")
    start(teacher, one)
    assert sit(people[1]).questions == before[people[1].id][1]
