"""A lesson of a teacher's own questions is kept from pupils, at each way in, until the teacher opens it."""

import shutil
from contextlib import closing
from html import unescape

import pytest
from click.testing import CliRunner

from cardlib import exercises
from cardlib.classroom import classes, versions
from cardlib.classroom.screens.sets.linking import homework_panel
from cardlib.cli import main
from cardlib.course.course import current
from cardlib.course.notebook import read
from cardlib.lab.own_questions import notebooks
from cardlib.play import openings
from cardlib.server import trust
from cardlib.site import pages
from cardlib.site.course import for_the_browser
from cardlib.widgets import Footer, Practice, Teacher
from tests.browser.harness import Server
from tests.classroom.clients import Device, teacher_link
from tests.classroom.own_questions import DICE, book, rehearsed_here, written  # noqa: F401
from tests.driving import press, show
from tests.sets.people import give

NAME = "51-mine"


def teacher_with_a_class():
    teacher = show(Teacher())
    press(teacher, "create", {"name": "5B"})
    return teacher


def test_the_shelf_opens_and_closes_it_in_both_languages():
    screen = written()
    assert book().for_teachers and "Closed to pupils" in screen.html and "close_lesson" not in screen.html
    assert "cardlib.lab" not in book().path.read_text("utf-8")
    french = current().folder / "fr" / book().path.name
    french.parent.mkdir(exist_ok=True)
    shutil.copy(book().path, french)
    for action, closed in (("open_lesson", False), ("open_lesson", False), ("close_lesson", True)):
        page = press(screen, action, NAME)
        assert book().for_teachers == read(french).for_teachers == closed == ("Open it to pupils" in page)
    assert trust.is_ours(book())


def test_a_question_goes_into_an_open_lesson_only_if_that_is_chosen():
    screen = written()
    press(screen, "open_lesson", NAME)
    written({**DICE, "words": "For the test"}, screen=screen)
    assert [(one.number, one.for_teachers) for one in notebooks.made(current())] == [(52, True), (51, False)]
    press(screen, "lesson", NAME)
    written({**DICE, "words": "For practice"}, screen=screen)
    assert len(exercises.lesson(51).kinds) == 2 and 51 in current().open_entries()


def test_it_is_offered_to_pupils_only_while_it_is_open(monkeypatch):
    screen = written()
    last = max(number for number in current().entries() if number < 51)
    monkeypatch.setattr(type(current()), "entries", lambda _course: {51: read(path)})
    path = current().folder / "en" / f"{NAME}.ipynb"
    for action, offered in (("close_lesson", False), ("open_lesson", True)):
        press(screen, action, NAME)
        assert (NAME in show(Footer(last), own_route={"lessons": [last, 51]}).html) == offered
        assert bool(openings.lesson_for(12, "books")) == offered
        assert ("5 or 6" in show(Practice(), lesson="51").html) == offered
        practice = show(Practice(), "cd" * 16)
        assert ("Mine" in practice.html) == offered
        assert ("5 or 6" in press(practice, "topic", 51)) == offered
    press(practice, "type", {"entry": "1/3"})
    press(screen, "close_lesson", NAME)
    assert "5 or 6" not in press(practice, "next") and not practice.notice
    assert "5 or 6" not in show(Practice()).html


def test_a_class_is_never_left_on_a_closed_lesson():
    screen, teacher = written(), teacher_with_a_class()
    assert "Closed to pupils" in press(teacher, "tab", "lessons")
    press(teacher, "open", NAME)
    assert "open it to them first" in teacher.notice and classes.find(teacher.group.id).activity == classes.WAIT
    press(screen, "open_lesson", NAME)
    press(teacher, "open", NAME)
    assert classes.find(teacher.group.id).activity == NAME
    press(screen, "close_lesson", NAME)
    assert classes.find(teacher.group.id).activity == classes.WAIT


def test_the_static_site_has_neither_its_page_nor_its_questions(monkeypatch):
    monkeypatch.setattr(pages, "_notebook_page", lambda *_arguments: "")
    screen = written()
    one = give(teacher_with_a_class(), [exercises.lesson(51).kinds[0].id])
    for action, there in (("close_lesson", False), ("open_lesson", True)):
        press(screen, action, NAME)
        site = dict(pages.language_pages(current().stock, None, {}))
        assert (f"{NAME}.ipynb" in site) == (NAME in site["index.html"]) == there
        assert any(b"Two faces." in content for content in for_the_browser(current()).values()) == there
        assert ("will not work there" in homework_panel(one)) != there


def test_a_pupils_copy_has_it_only_while_it_is_open(tmp_path):
    screen, theirs = written(), tmp_path / "theirs"

    def copy():
        return CliRunner().invoke(main, ["lessons", str(theirs), "--pupils", "--notebooks", str(current().folder)])

    assert copy().exit_code == 0 and not list(theirs.rglob("51-*"))
    press(screen, "open_lesson", NAME)
    assert copy().exit_code == 0 and list(theirs.rglob("51-*"))
    press(screen, "close_lesson", NAME)
    assert "is for teachers" in copy().output


@pytest.mark.slow
def test_a_shared_server_keeps_it_from_pupils_and_still_serves_its_homework(tmp_path, monkeypatch):
    with Server(tmp_path, "--share") as server:
        monkeypatch.setenv("CARDLIB_DATA", str(server.data))
        screen = written()
        one = give(teacher_with_a_class(), [exercises.lesson(51).kinds[0].id])
        versions.give_as_homework(one)
        pupil, teacher = Device(server), Device(server)
        teacher.as_teacher(teacher_link(server)).close()
        lesson = [f"voila/render/{code}/{NAME}.ipynb" for code in ("en", "fr")]
        private = [f"voila/render/en/teacher/{NAME}.md", "voila/render/en/print.ipynb?what=worksheet&lesson=51"]
        assert [pupil.fetch(path)[0] for path in [*lesson, *private]] == [403] * 4
        assert NAME not in pupil.fetch("")[1] and f"{NAME}.ipynb" in teacher.fetch("")[1]
        with closing(teacher.open(NAME)) as page:
            assert DICE["words"] in unescape(page.html)
        with closing(pupil.open("practice", lesson="51")) as page:
            assert "How old are you?" in page.html and "5 or 6" not in page.html
        with closing(pupil.open("homework", set=one.code)) as page:
            assert "5 or 6" in page.press("name", {"name": "Sam"})

        press(screen, "open_lesson", NAME)
        assert NAME in pupil.fetch("")[1] and [pupil.fetch(path)[0] for path in private] == [403] * 2
        with closing(pupil.open(NAME)) as page:
            assert "5 or 6" in page.html
        press(screen, "close_lesson", NAME)
        assert pupil.fetch(lesson[0])[0] == 403 and not server.take_faults()
