"""A school's address, as a teacher and a pupil meet it. `tests/deployment` has the same behind real proxies."""

from datetime import date

import pytest
from playwright.sync_api import expect

from cardlib.classroom import attempts, classes, homework, merging, passes, public, pupils, sets, versions
from tests.browser.harness import SchoolServer, serious_findings, settle, wait_until
from tests.classroom.clients import teacher_link


@pytest.fixture
def school(tmp_path):
    with SchoolServer(tmp_path, "lee") as running:
        yield running
    assert "Traceback" not in running.output()


def test_from_a_printed_pass_to_homework_in_the_gradebook(visit, school):
    teacher, pupil = visit(on=school), visit(on=school, size="phone", locale="fr-FR")
    teacher.goto(teacher_link(school))
    teacher.get_by_label("Its name").fill("9B")
    teacher.keyboard.press("Enter")
    teacher.get_by_role("button", name="Close joining").click()
    teacher.get_by_role("button", name="Pupils and class").click()
    teacher.get_by_label("Or one pupil’s name").fill("Zoé")
    teacher.keyboard.press("Enter")
    expect(teacher.get_by_text("Here: 0 of 1")).to_be_visible()
    with teacher.expect_popup() as popup:
        teacher.get_by_role("link", name="Print the passes").click()
    words = popup.value.locator(".cl-pass-words").inner_text()
    teacher.get_by_role("button", name="Tests and homework").click()
    teacher.get_by_role("button", name="A new set").click()
    teacher.locator("[data-do=draft_lesson][data-value='7']").click()
    teacher.get_by_role("button", name="Save").click()
    teacher.get_by_text("Give it as homework").click()
    teacher.get_by_role("button", name="Set it as homework").click()
    expect(teacher.get_by_text("It is set.")).to_be_visible()

    pupil.goto(school.url)
    assert not serious_findings(pupil)
    pupil.get_by_label("Les mots de ta carte").fill(words)
    pupil.keyboard.press("Enter")
    pupil.get_by_role("link", name="1 devoir à faire").click()
    settle(pupil)
    pupil.locator(".cl-part input:visible").first.press_sequentially("1/977")
    expect(teacher.get_by_text("Homework · not handed in")).to_be_visible()
    teacher.reload()
    expect(teacher.get_by_text("Homework · not handed in")).to_be_visible()
    for page in (teacher, popup.value, pupil):
        assert not serious_findings(page)


def test_homework_arrives_on_a_waiting_page_which_reloads_for_nothing_else(visit, school, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(school.data))
    ben, page, loads = pupils.add(classes.create("9B"), "Ben"), visit(on=school), []
    page.goto(f"{school.url}pass/{passes.of(ben).replace(' ', '-')}")
    page.get_by_role("button", name="Go in").click()
    expect(page.get_by_role("heading", name="You’re in, Ben!")).to_be_visible()
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    versions.give(ben.class_id, sets.QuestionSet("Week 1", [("04-read-the-diagram", 2)])).set_due(date.today())
    expect(page.get_by_role("link", name="Homework: 1 to do")).to_be_visible()
    answer = page.wait_for_event("response", lambda reply: "homework=1" in reply.url)
    assert answer.json()["go"] is None and len(loads) == 1


def test_a_brothers_tab_does_not_turn_into_his_sisters_homework(visit, school, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(school.data))
    group = classes.create("9B")
    ben, ann = (pupils.add(group, name) for name in ("Ben", "Ann"))
    versions.give(group.id, sets.QuestionSet("Week 1", [("04-read-the-diagram", 2)])).set_due(date.today())
    first = visit(on=school)
    for tab, pupil in ((first, ben), (first.context.new_page(), ann)):
        tab.goto(f"{school.url}pass/{passes.of(pupil).replace(' ', '-')}")
        tab.get_by_role("button", name="Go in").click()
        tab.get_by_role("link", name="Homework: 1 to do").click()
        settle(tab)
    expect(first.get_by_role("heading", name="You’re in, Ann!")).to_be_visible()
    tab.get_by_role("button", name="Finish").click()
    tab.get_by_role("button", name="Hand in").click()
    expect(tab.get_by_text("Handed in.")).to_be_visible()
    first.reload()
    first.get_by_role("link", name="All my homework").click()
    expect(first.get_by_role("button", name="Change my answers")).to_be_visible()


def test_a_merge_takes_neither_the_focus_nor_a_key_from_a_pupil_who_is_typing(visit, school, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(school.data))
    monkeypatch.setenv(public.URL, school.url)
    group = classes.create("9B")
    ben, benny = (pupils.add(group, name) for name in ("Ben", "Benny"))
    given = versions.give(group.id, sets.QuestionSet("Week 1", [("04-read-the-diagram", 2)] * 2))
    given.set_due(date.today())
    homework.answer(given, benny.owner, homework.version_of(given, benny), 1, "1/2")
    page = visit(on=school)
    page.goto(f"{school.url}pass/{passes.of(ben).replace(' ', '-')}")
    page.get_by_role("button", name="Go in").click()
    page.get_by_role("link", name="Homework: 1 to do").click()
    page.locator("[name=entry]").press_sequentially("1/")
    wait_until(lambda: attempts.latest_from_home(given.id, ben.owner))
    merging.merge(benny, ben)
    page.keyboard.type("9")
    expect(page.get_by_role("button", name="Question 2, answered")).to_be_visible()
    page.keyboard.type("7")
    wait_until(lambda: attempts.latest_from_home(given.id, ben.owner).answers()[0].entry == "1/97")
