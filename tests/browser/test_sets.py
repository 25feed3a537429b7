"""A test on screen, on a shared server, through a reload and a killed server."""

from playwright.sync_api import expect

from cardlib.classroom import attempts, classes, erasure, pupils, sets, versions
from cardlib.storage import hand_in
from tests.browser.harness import Server, serious_findings, settle, wait_until
from tests.browser.sitting import enter, join, tap, turn_to
from tests.classroom.clients import teacher_link
from tests.sets.people import IDS, asked_of


def test_a_test_closes_the_lab_and_loses_nothing(visit, tmp_path):
    group = classes.create("5B")
    group.open("04-overlap")
    given = versions.give(group.id, sets.QuestionSet("Unit 1", list(map(sets.item, sets.kinds_of(IDS)))))
    with Server(tmp_path, "--share") as server:
        teacher, visitor = visit(on=server), visit("lab", on=server)
        teacher.goto(teacher_link(server))
        sam = visit(on=server, size="phone")
        heard = []
        sam.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
        join(sam, server, group, "Sam")
        tap(teacher, "Tests and homework")
        teacher.click("[data-do=view]")
        tap(teacher, "Start the test on screen")
        expect(visitor.get_by_text("closed while a test is running")).to_be_visible()
        sam.wait_for_url("**/test.ipynb")
        settle(sam)
        heard.clear()
        questions = asked_of(given, pupils.named(group.id, "Sam"))
        enter(sam, 0, questions[0])
        turn_to(sam, 2)
        sam.get_by_role("textbox").press_sequentially("three-ish 1//2\n")
        expect(sam.locator("[data-draft] .cl-note")).to_be_visible()
        assert not serious_findings(sam)
        enter(sam, 2, questions[2], questions[2].mistakes[0].value)
        sam.reload()
        turn_to(sam, 2)
        expect(sam.get_by_role("textbox")).to_have_value(str(questions[2].mistakes[0].value))
        turn_to(sam, 3)
        server.process.kill()
        wait_until(lambda: server.process.poll() is not None)
        sam.get_by_role("textbox").fill(str(questions[3].answer))  # which reaches nobody

    with Server(tmp_path, "--share", port=server.port) as server:
        wait_until(lambda: 3 in attempts.of(given.id)[0].answers(), 60)
        expect(sam.get_by_role("textbox")).to_have_value(str(questions[3].answer))
        tap(sam, "Finish")
        tap(sam, "Hand in")
        expect(sam.get_by_text("Your answers are handed in")).to_be_visible()
        hint = given.set.questions("sam")[2].hint
        secrets = [given.set.seed, "data-solution", questions[2].mistakes[0].feedback[:25], hint[:25]]
        assert heard and not [text for text in secrets for frame in heard if text.encode() in frame]
        teacher.goto(teacher_link(server))
        for name in ("Close the test", "Tests and homework"):
            tap(teacher, name)
        teacher.click("[data-do=view]")
        tap(teacher, "Release marks and solutions")
        expect(sam.locator("[data-total]")).to_have_text("3 / 8")
        tap(teacher, "Sam")
        teacher.get_by_label("Marks", exact=True).nth(2).select_option("1")
        expect(sam.locator("[data-total]")).to_have_text("4 / 8")
        assert not serious_findings(sam) and not serious_findings(teacher)
        expect(visitor.locator(".cl-ready").first).to_be_visible()


def test_a_choice_in_a_menu_stays_when_a_name_is_added_above_it(visit, tmp_path):
    group = classes.create("5B")
    files = [
        hand_in.write(name, "work", lesson=4, pieces=[["sentence", "guess", name, 10**9]]) for name in ("Amy", "Zoe")
    ]
    with Server(tmp_path) as server:
        teacher = visit(on=server)
        teacher.goto(teacher_link(server))
        tap(teacher, "Progress")
        dropped = [{"name": name, "buffer": content, "mimeType": mime} for name, content, mime in files]
        teacher.get_by_label("Drop homework").set_input_files(dropped)
        for name in ("Amy", "Zoe"):
            teacher.get_by_label(f"Who is “{name}”?").select_option(label="A new pupil")
        teacher.get_by_role("button", name="Save").first.click()
        expect(teacher.get_by_label("Who is “Amy”?")).to_have_count(0)
        expect(teacher.get_by_label("Who is “Zoe”?")).to_have_value("new")

        teacher.get_by_label("Who is “Zoe”?").select_option(label="Amy")
        erasure.erase_pupil(pupils.named(group.id, "Amy"))
        expect(teacher.get_by_label("Who is “Zoe”?")).to_have_value("")
