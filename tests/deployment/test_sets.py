"""One set on screen, on paper and from the static site gives the same marks for the same answers."""

import re
import zipfile
from dataclasses import replace

from playwright.sync_api import expect

from cardlib import exercises
from cardlib.classroom import assignments, classes, files, gradebook, handins, pupils, results
from cardlib.exercises import Parts
from cardlib.exercises.writing import plain
from cardlib.printing.worksheets import letters
from tests.browser.answering import solve
from tests.browser.harness import Server, new_page, serious_findings, settle
from tests.browser.sitting import enter, join, tap
from tests.classroom.clients import teacher_link
from tests.classroom.people import enrol
from tests.deployment.hosting import up
from tests.deployment.jupyterlab import run_in_jupyterlab
from tests.printing.reading import texts
from tests.sets.people import asked_of

WRONG = (1,)


def download(page, name):
    with page.expect_download() as saved:
        page.get_by_role("button", name=name, exact=True).last.click()
    return saved.value


def sit(page, questions):
    for place, question in enumerate(questions):
        enter(page, place, question, question.mistakes[0].value if place in WRONG else None)
    tap(page, "Finish")


def squeezed(text):
    return re.sub(r"\W", "", text)


def marked_with(key, questions):
    """The marks that a teacher would give by the key for the answers of `sit`."""
    marks = []
    for place, question in enumerate(questions):
        key = key.partition(squeezed(plain(question.prompt)))[2]
        if isinstance(question, Parts):  # a mark for each part that is as the key has it
            marks.append(sum(squeezed(plain(part.shown_answer())) in key for part in question.parts))
            continue
        printed, most = re.match(r"(.*?)marks(\d)", key).groups()
        own = question.mistakes[0].value if place in WRONG else question.answer
        written = (
            "".join(letters(replace(question, answer=own))) if hasattr(question, "options") else squeezed(str(own))
        )
        marks.append(int(most) * printed.startswith(written))
    return marks


def test_screen_paper_and_homework_agree(browser, host, tmp_path):
    group = classes.create("5B")
    with Server(tmp_path, "--share") as server:
        teacher, zoe, home = new_page(browser), new_page(browser), new_page(browser, "phone")
        teacher.goto(teacher_link(server))
        join(zoe, server, group, "Zoé")
        for name in ("Tests and homework", "A new set"):
            tap(teacher, name)
        teacher.click("[data-do=draft_lesson][data-value='4']")
        tap(teacher, "Save the set")
        [given] = assignments.of(group.id)
        questions = asked_of(given, pupils.named(group.id, "Zoé"))

        with teacher.expect_popup() as popup:
            teacher.get_by_role("link", name="Print it").click()
        paper, key = (
            " ".join(texts(download(popup.value, name).path())) for name in ("Download the PDF", "Download the key")
        )
        paper = re.sub(r" / \d+", "", paper)  # each question's marks stand beside its first line
        assert "Zoé" in paper and all(squeezed(plain(one.prompt)) in squeezed(paper) for one in questions)
        popup.value.close()
        tap(teacher, "Zoé")
        for place, marks in enumerate(marked_with(squeezed(key), questions)):
            teacher.get_by_label("Marks", exact=True).nth(place).select_option(str(marks))
            settle(teacher)
        tap(teacher, "Back")

        tap(teacher, "Start the test on screen")
        zoe.wait_for_url("**/test.ipynb")
        sit(zoe, questions)
        tap(zoe, "Hand in")
        tap(teacher, "Close the test")

        teacher.get_by_text("Give it as homework").click()
        teacher.get_by_label("Its address").fill(host.url)
        tap(teacher, "Make the link")
        home.goto(teacher.locator("[data-link]").input_value())
        up(home)
        home.get_by_label("Your name").fill("zoé")
        tap(home, "Start")
        sit(home, given.set.questions("zoé"))
        assert not serious_findings(home)
        file = download(home, "Hand in")
        with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
            archive.write(file.path(), file.suggested_filename)
        (tmp_path / "photo.json").write_bytes(b"\xff\xd8\xff")

        tap(teacher, "Progress")
        teacher.get_by_label("Drop homework").set_input_files(
            [tmp_path / "photo.json", tmp_path / "all.zip", file.path()]
        )
        expect(teacher.get_by_text("1 file was marked. 1 was here already.")).to_be_visible()
        expect(teacher.get_by_text("photo.json: It is not a file saved")).to_be_visible()
        assert not serious_findings(teacher) and not server.take_faults()
        assert not teacher.problems + zoe.problems + home.problems

    [result] = results.of(given).values()
    marks = {one.attempt.source: [mark.earned for mark in one.marks] for one in result.attempts}
    assert marks["paper"] == marks["screen"] == marks["file"] == [1, 0, 3, 2]


def test_a_lesson_is_handed_in_from_jupyterlab(browser, tmp_path):
    lesson = exercises.lesson(1)
    with run_in_jupyterlab(browser, tmp_path, f"en/{lesson.name}.ipynb") as page:
        page.locator(".cl-ready [data-do=predict]").first.click()
        page.locator(".cl-ready [data-do=reveal]").click()
        solve(page.locator("[data-part=questions]").first, lesson)
        page.locator("summary", has_text="Hand in").click()
        page.get_by_label("Your name").fill("Zoé")
        work = handins.read(download(page, "Hand in").path().read_bytes())
    [zoe] = enrol(group := classes.create("5B"), "Zoé")
    assert files.receive(group.id, "Zoé.json", work).other_questions == 0
    assert gradebook.columns(group.id)[0].scores == {zoe.owner: gradebook.Score(1, 1)}
