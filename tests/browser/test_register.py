"""The register and a test's closing of the other pages, as pupils and their teacher meet them."""

from playwright.sync_api import expect

from cardlib.classroom import classes, pupils, seating
from cardlib.play.stored import StoredTable
from tests.browser.harness import Server, serious_findings, settle, wait_until
from tests.browser.sitting import join, tap
from tests.classroom.clients import teacher_link
from tests.classroom.people import LONG, deal, start_test


def test_a_pupil_picks_a_name_from_a_pasted_list_after_a_wrong_tap(visit, tmp_path):
    group = classes.create("5B")
    with Server(tmp_path, "--share") as server:
        teacher, phone = visit(on=server, size="phone"), visit(on=server, size="phone")
        teacher.goto(teacher_link(server))
        tap(teacher, "Pupils and class")
        box = teacher.get_by_label("Class list")
        box.fill(f"Ada\n{LONG}x")
        tap(teacher, "Add these pupils")
        expect(box).to_have_value(f"Ada\n{LONG}x")
        box.fill(f"Ada\nEmma\nEmma\n{LONG}")
        tap(teacher, "Add these pupils")
        expect(box).to_have_value("")
        assert not serious_findings(teacher)
        one = teacher.get_by_label("Or one pupil’s name")
        one.fill("Bo")
        one.press("Enter")
        expect(one).to_have_value("")
        expect(one).to_be_focused()

        phone.goto(f"{server.url}join/{group.code}")
        assert not serious_findings(phone)
        phone.get_by_role("link", name="Ada").click()
        phone.get_by_role("button", name="Yes, that is me").click()
        phone.get_by_role("button", name="Oops, that is not me").click()
        phone.get_by_role("link", name=LONG).press("Enter")
        assert not serious_findings(phone)
        phone.get_by_role("button", name="Yes, that is me").press("Enter")
        expect(phone.locator("#cl-me")).to_have_text(LONG)
        assert not serious_findings(phone)
        assert {pupil.name for pupil in pupils.with_free_names(group.id)} == {"Ada", "Bo", "Emma"}


def test_open_pages_close_for_a_test_and_come_back_as_they_were(visit, tmp_path):
    group, sitting = classes.create("5B"), classes.create("6A")
    group.use()
    with Server(tmp_path, "--share") as server:
        home, rules, learner = visit(on=server), visit(on=server), visit("04-overlap", on=server)
        home.goto(server.url)
        rules.goto(f"{server.url}voila/render/en/rules/books.md")
        learner.locator(".cl-gate [data-do]").first.click()
        settle(learner)
        box = learner.locator("[data-draft] textarea").first
        box.fill("I think tha")
        sam = join(visit(on=server), server, group, "Sam")
        table = StoredTable.open(deal(group, pupils.of(group.id), 3, game="books"))
        expect(sam.locator(".cl-baize")).to_be_visible()

        test, pages = start_test(sitting), (home, rules, learner, sam)
        for page in pages:
            expect(page.get_by_role("heading", name="closed while a test is running")).to_be_visible()
        assert not serious_findings(home)
        table.catch_up()
        assert table.paused

        test.become("closed")
        expect(home.get_by_role("link", name="Color Addict")).to_be_visible()
        expect(rules.get_by_role("link", name="Play Books")).to_be_visible()
        expect(box).to_have_value("I think tha")
        expect(sam.locator(".cl-baize")).to_be_visible()
        wait_until(lambda: not StoredTable.open(table.id).paused)
        assert seating.tables(group) == {1: table.id} and StoredTable.open(table.id).people == [0]
