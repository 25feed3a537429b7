"""Children who share a browser each have their own lessons, and hand in only those."""

import json
import secrets
import time

import pytest

from cardlib import exercises
from cardlib.classroom import classes, visitors
from cardlib.exercises import Exercise
from cardlib.storage import hand_in, pieces, progress, saves, siblings
from cardlib.storage.database import database
from cardlib.widgets import Checker, Footer, Header, Homework, Practice, Prediction, Questions
from tests.classroom.people import enrol
from tests.course.coding import run
from tests.driving import press, show


class Page:
    """A lesson in a browser. Closing it is leaving for another page."""

    def __init__(self, browser, number=4):
        self.number, self.files = number, []
        self.parts = [show(part(number), browser) for part in (Header, Prediction, Questions, Footer)]
        self.header, self.guess, self.questions, self.footer = self.parts
        self.footer.download = lambda _name, content, _mime: self.files.append(json.loads(content))

    def work(self, sentence):
        press(self.guess, "predict", 0)
        press(self.questions, "hint")
        pieces.keep(self.guess.owner, self.number, "sentence", "why", sentence)
        return self

    def hand_in(self, name):
        return press(self.footer, "hand_in", {"name": name})

    def sent(self):
        return [(file["name"], [piece[2] for piece in file["pieces"]]) for file in self.files]

    def close(self):
        for part in self.parts:
            part.close()


@pytest.fixture
def browser():
    return secrets.token_hex(16)


@pytest.fixture
def toms(browser):
    page = Page(browser).work("Tom thinks")
    assert "somebody else" not in page.header.html
    page.hand_in("Tom")
    return page


def test_the_top_says_whose_work_it_is(toms, browser):
    for screen in (toms.header, show(Header(7), browser), show(Practice(), browser), show(Checker([]), browser)):
        assert "This is Tom’s work." in screen.html and "I am somebody else" in screen.html


def test_another_name_is_asked_about_and_gets_its_own_work(toms):
    asked = toms.hand_in("<i>Ann")
    assert "This is Tom’s work, and you typed &lt;i&gt;Ann" in asked and len(toms.files) == 1
    assert "I did this lesson" not in asked and "not one of" in press(toms.footer, "explain_name", "mine")
    press(toms.footer, "explain_name", "other")
    assert "This is &lt;i&gt;Ann’s work." in toms.header.html and "cl-gate" in toms.guess.html
    assert "Tom" not in toms.footer.html
    toms.work("Ann thinks").hand_in("<i>Ann")
    assert toms.sent() == [("Tom", ["Tom thinks"]), ("<i>Ann", ["Ann thinks"])]
    assert toms.files[0]["origin"] != toms.files[1]["origin"]


def test_a_mistyped_name_is_mended(toms):
    toms.hand_in("TOM")
    toms.hand_in("Thomas")
    press(toms.footer, "explain_name", "same")
    assert toms.sent() == [(name, ["Tom thinks"]) for name in ("Tom", "TOM", "Thomas")]
    assert len({file["origin"] for file in toms.files}) == 1 and "Thomas’s work" in toms.header.html


def test_each_child_comes_back_to_their_own_work(toms, browser):
    press(toms.header, "somebody_else", {"name": "Ann"})
    toms.work("Ann thinks").close()
    later = Page(browser)
    assert "Ann’s work" in later.header.html and "I am Tom" in later.header.html
    later.hand_in("Ann")
    assert "are both me" not in later.hand_in("tom")
    press(later.header, "somebody_else", {"name": "tom"})
    later.hand_in("Tom")
    assert later.sent() == [("Ann", ["Ann thinks"]), ("Tom", ["Tom thinks"])] and later.files[1] == toms.files[0]


def test_a_lesson_done_under_the_other_name_goes_to_the_child_who_did_it(toms, browser):
    toms.close()
    page = Page(browser, 7).work("Ann thinks")
    done, question = hand_in.work_in(browser, 7), page.questions.question.prompt
    page.hand_in("Ann")
    press(page.footer, "explain_name", "mine")
    assert page.files[0] | done == page.files[0] and page.files[0]["origin"] != toms.files[0]["origin"]
    assert "Ann’s work" in page.header.html and page.questions.question.prompt == question
    assert not progress.prediction(browser, 7) and not pieces.of(browser, 7) and pieces.of(browser, 4)


def test_a_lesson_is_not_moved_over_a_childs_own(toms, browser):
    toms.close()
    pieces.keep(siblings.find_or_add(browser, "Ann"), 7, "sentence", "why", "Ann thinks")
    assert "I did this lesson" not in Page(browser, 7).work("Tom thinks").hand_in("Ann")


def test_a_page_stays_with_its_child_when_another_tab_turns(toms, browser):
    saves.keep(browser, "at work", siblings.find_or_add(browser, "Ann"))
    assert show(Questions(4), browser).owner == browser and "This is Tom’s work, and you" in toms.hand_in("Ann")


def test_homework_stays_with_the_browser(toms, browser):
    press(toms.header, "somebody_else", {"name": "Ann"})
    assert show(Homework(), browser).owner == browser


def test_a_pupil_of_a_class_cannot_be_somebody_else():
    [sam] = enrol(classes.create("5B"), "Sam")
    saves.keep(sam.owner, "name", "Sam")
    header = show(Header(4), sam.owner)
    assert "somebody else" not in press(header, "somebody_else", {"name": "Ann"}) and header.owner == sam.owner


def test_a_visitor_who_is_long_gone_is_erased_with_their_siblings(toms, browser, monkeypatch):
    press(toms.header, "somebody_else", {"name": "Ann"})
    toms.work("Ann thinks")
    visitors.note_visit(browser, as_teacher=False)
    later = time.time() + (visitors.KEPT_DAYS + 1) * visitors.DAY
    monkeypatch.setattr(time, "time", lambda: later)
    visitors.erase_long_gone()
    assert not database().rows("SELECT 1 FROM pieces UNION SELECT 1 FROM saves WHERE name = 'name'")


def test_code_that_one_child_left_in_a_cell_is_never_kept_as_the_others(toms, browser):
    def run_all(body):
        """As in JupyterLab, the cells run before the browser says who it is."""
        names = {"check": Checker([Exercise("double(n)", [(2,), (3,)], [4, 6])], exercises.lesson(4))}
        run(f"def double(n):\n    return {body}\n\n\ncheck(double)", names)
        return show(names["check"], browser)

    def kept(check):
        return [one.text.split()[-1] for one in pieces.of(check.owner, 4) if one.sort == "code"], check.solved

    assert kept(run_all("2*n")) == (["2*n"], 1)
    press(toms.header, "somebody_else", {"name": "Ann"})
    assert kept(check := run_all("2*n")) == ([], 0)
    assert "Somebody else wrote" in check.html
    assert kept(run_all("n*n")) == (["n*n"], 0)

    press(toms.header, "somebody_else", {"name": "Tom"})
    assert kept(check := run_all("n*n")) == (["2*n"], 1)
    assert "return 2*n" in check.html
    assert "Somebody else wrote" not in run_all("2*n").html

    press(toms.header, "somebody_else", {"name": "Ann"})
    run_all("...")
    assert kept(run_all("2*n")) == (["2*n"], 1)
