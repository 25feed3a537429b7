"""A school's address through real Caddy with TLS: two teachers by themselves, and three on a hub."""

import os
import time
from datetime import date

import pytest
from playwright.sync_api import expect

from cardlib.classroom import classes, gradebook, passes, pupils, sets, versions
from tests.browser.harness import SchoolServer, free_port, new_page, settle
from tests.classroom.clients import Device, teacher_link
from tests.deployment.schools import CULLER, Caddy, School, give_cover


@pytest.fixture(scope="module")
def school(tmp_path_factory, browser):
    with School(tmp_path_factory.mktemp("school"), CULLER) as running:
        yield running
        assert not list(running.hub.homes.rglob("faults.log"))


def homework_for_zoe(data, name="9B"):
    os.environ["CARDLIB_DATA"] = str(data)
    zoe = pupils.add(classes.create(name), "Zoé")
    given = versions.give(zoe.class_id, sets.QuestionSet("Week 1", [("04-read-the-diagram", 2)]))
    given.set_due(date.today())
    return zoe


def go_in(browser, url, pupil):
    page = new_page(browser, "phone", ignore_https_errors=True)
    page.set_default_timeout(90_000)
    page.goto(f"{url}pass/{passes.of(pupil).replace(' ', '-')}")
    page.get_by_role("button", name="Go in").click()
    page.get_by_role("link", name="Homework: 1 to do").click()
    settle(page)
    return page


def test_two_teachers_share_an_address_and_nothing_else_and_restarts_lose_nothing(browser, tmp_path):
    ports = {8871: free_port(), 8872: free_port()}
    with Caddy(tmp_path, 0, ports) as caddy, SchoolServer(tmp_path, "kim", port=ports[8872], proxy=caddy) as kim:
        with SchoolServer(tmp_path, "lee", port=ports[8871], proxy=caddy) as lee:
            zoe = homework_for_zoe(lee.data)
            page = go_in(browser, lee.url, zoe)
            page.locator("[name=entry]").press_sequentially("1/")
            assert {(one["path"], one["secure"]) for one in page.context.cookies()} == {("/lee/", True)}
            assert Device(kim).show_pass(passes.of(zoe))[0] == 404
            assert Device(kim).fetch(teacher_link(lee).replace("/lee/", "/kim/"))[0] == 403
            assert "Zoé" not in page.request.get(kim.url).text()
            page.evaluate("window.neverReloaded = true")
            caddy.restart()
            page.keyboard.type("9")
        page.keyboard.type("7")
        with SchoolServer(tmp_path, "lee", port=ports[8871], proxy=caddy):
            page.wait_for_timeout(3000)
            expect(page.locator("#cl-lost")).to_be_empty()
            settle(page)
            assert page.evaluate("window.neverReloaded") and not page.problems
            page.reload()
            expect(page.locator("[name=entry]")).to_have_value("1/97")
            assert zoe.owner in gradebook.columns(zoe.class_id)[-1].scores
    page.context.close()


def test_a_teacher_signs_in_with_an_account_and_a_pupil_needs_none(school, browser):
    zoe, url = homework_for_zoe(school.data("lee")), school.server("lee").url
    teacher = new_page(browser, ignore_https_errors=True)
    teacher.goto(url)
    teacher.get_by_role("link", name="I am the teacher").click()
    teacher.fill("[name=username]", "lee")
    teacher.fill("[name=password]", school.hub.password)
    teacher.click("#login_submit")
    expect(teacher.get_by_text("Here: 0 of 1")).to_be_visible()
    pupil = go_in(browser, url, zoe)
    expect(teacher.get_by_text("Here: 1 of 1")).to_be_visible()
    for path in ("lab", "tree", "api/contents", "api/kernels", "terminals/1"):
        assert pupil.request.get(url + path).status == 404
    assert pupil.request.get(f"{url}cover").status == 403
    with teacher.expect_popup() as popup:
        teacher.get_by_role("link", name="Open the projector").click()
    settle(projector := popup.value)
    for page in (teacher, projector):
        page.evaluate("window.beforeTheKill = true")
    school.kill("lee")  # after which the hub has each tab sign in again
    for page, screen in ((teacher, ".cl-teacher"), (projector, ".cl-projector")):
        page.wait_for_function("!window.beforeTheKill", timeout=120_000)
        expect(page.locator(screen)).to_be_visible()
    teacher.get_by_role("link", name="Sign out").click()
    teacher.get_by_role("button", name="Sign out").click()
    teacher.goto(f"{url}teacher")
    expect(teacher.locator("#login_submit")).to_be_visible()
    for page in (teacher, pupil):
        assert not page.problems
        page.context.close()


def test_a_colleague_is_given_cover_and_loses_it_again(school):
    homework_for_zoe(school.data("kim"), "Kim’s own")
    assert "Kim’s own" not in school.sign_in("ali", at="kim")[1]
    kim = school.desk("kim")
    assert "Nobody has that user name" in give_cover(kim.device, give="nobody")
    assert "End cover for ali" in give_cover(kim.device, give=" Ali")
    ali = school.desk("ali", at="kim")
    assert "Kim’s own" in ali.html and "Backups are for" in ali.press("tab", "class")
    assert "own teacher" in ali.device.fetch("cover")[1] and "Download a backup" in kim.press("tab", "class")
    assert "Nobody has cover" in give_cover(kim.device, end="ali")
    ali.wait(lambda: ali.closed, 20)
    assert "Kim’s own" not in ali.device.fetch("voila/render/en/teacher.ipynb")[1] and not kim.closed
    kim.close()


def test_another_user_of_the_hub_still_has_jupyterlab_and_the_tile(school):
    device, _page = school.sign_in("pupil1", at="lee")
    device.fetch("/hub/spawn")
    deadline = time.monotonic() + 90
    while "Color Addict" not in device.fetch("/user/pupil1/cardlib/")[1]:
        assert time.monotonic() < deadline
        time.sleep(1)
    assert "JupyterLab" in device.fetch("/user/pupil1/lab")[1]


def test_an_idle_server_is_not_culled_and_a_dead_one_is_started_again(school, browser):
    zoe, before = homework_for_zoe(school.data("ali")), school.process("ali").pid
    time.sleep(45)
    assert school.process("ali").pid == before
    page = go_in(browser, school.server("ali").url, zoe)
    school.kill("ali")
    arriving = Device(school.server("ali"))
    arriving.fetch("")
    assert arriving.headers["Refresh"] == "20" or "/hub/login" in arriving.address  # if the hub has noticed already
    page.locator("[name=entry]").press_sequentially("1/97")
    expect(page.locator("#cl-lost")).not_to_be_empty()
    expect(page.locator("#cl-lost")).to_be_empty(timeout=120_000)
    settle(page)
    page.reload()
    expect(page.locator("[name=entry]")).to_have_value("1/97")
    page.context.close()
