"""A tablet works under a pupil's name only while there is reason to think that they are holding it."""

import pytest
from playwright.sync_api import expect

from cardlib.classroom import classes, erasure, merging, pupils
from cardlib.storage.database import database
from tests.browser.harness import Server, serious_findings, settle
from tests.browser.sitting import join
from tests.classroom.people import enrol

MINUTE = 60_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tablets"), "--share") as running:
        yield running


@pytest.fixture
def group(server, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(server.data))
    made = classes.create("5B")
    made.use()
    made.open("07-colour-match")
    yield made
    for each in classes.every():
        erasure.erase_class(each)


@pytest.fixture
def tablet(visit, server, group):
    page = visit()
    page.clock.install()
    join(page, server, group, "Sam")
    page.wait_for_url("**/07-colour-match.ipynb")
    settle(page)
    return page


def stays(page):
    """Whether the page is told to stay, when it next asks."""
    for _question in range(2):  # the first may have been on its way already
        with page.expect_response("**/class/now?*") as asked:
            pass
    return asked.value.json()["go"] is None


def asks_who(page):
    expect(page.get_by_role("heading", name="Who is here?")).to_be_visible(timeout=10_000)


def test_left_awake_it_asks_once_the_teacher_has_turned_to_another_class(tablet, server):
    tablet.clock.fast_forward(10 * MINUTE)
    assert stays(tablet)
    classes.create("6A").use()
    asks_who(tablet)
    tablet.goto(server.notebook("07-colour-match"), wait_until="commit")
    asks_who(tablet)

    tablet.get_by_role("button", name="I am Sam").click()
    tablet.wait_for_url("**/07-colour-match.ipynb")
    tablet.clock.fast_forward(10 * MINUTE)
    assert stays(tablet), "Sam has said who is there, and may now read in peace"


def test_left_awake_for_an_hour_it_asks_anyway(tablet):
    tablet.clock.fast_forward(61 * MINUTE)
    asks_who(tablet)


def test_picked_up_before_the_teacher_turns_it_asks_when_the_next_class_is_there(tablet):
    tablet.clock.fast_forward(5 * MINUTE)
    tablet.locator("[data-do=predict]").first.click()
    (following := classes.create("6A")).use()
    assert stays(tablet), "the teacher may only be looking at their marks"
    enrol(following, "Kim")
    asks_who(tablet)


@pytest.mark.parametrize("loss", ["merged", "let in elsewhere", "removed"])
def test_a_tablet_that_lost_its_pupil_while_it_was_off_says_so(tablet, server, group, loss):
    tablet.goto("about:blank")
    [sam] = pupils.of(group.id)
    if loss == "removed":
        erasure.erase_pupil(sam)
    elif loss == "let in elsewhere":
        pupils.join(group, "Sam", "another device")
        sam.admit(True)
    else:
        database().rows("UPDATE pupils SET seen = seen - 60")  # it has been off for a minute
        merging.merge(enrol(group, "Sammy")[0], pupils.with_token(sam.owner))
    tablet.goto(server.notebook("07-colour-match"), wait_until="commit")
    expect(tablet.locator("#cl-problem")).to_be_visible(timeout=10_000)
    assert not serious_findings(tablet)
    tablet.get_by_role("button", name="Go on without a class").click()
    tablet.get_by_role("link", name="Will my colour card").click()
    settle(tablet)
    expect(tablet.locator("#cl-me")).to_have_count(0)


def test_a_pupil_who_has_strayed_to_a_missing_page_is_still_called(tablet, server, group):
    tablet.goto(server.notebook("no-such-page"))
    expect(tablet.get_by_role("heading", name="There is no such page here.")).to_be_visible()
    group.open("lab")
    tablet.wait_for_url("**/lab.ipynb")
