"""Two pupils and a teacher on a real JupyterHub."""

import stat
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from cardlib import exercises
from cardlib.classroom import sets
from cardlib.classroom.screens.sets.linking import PATHS
from cardlib.exercises.writing import plain
from tests.browser.answering import solve
from tests.browser.harness import new_page, settle, wait_until
from tests.browser.playing import deal, hand, make_move, next_press, play_to_the_end
from tests.deployment.hubs import Hub

PLAN = "cardlib/voila/render/en/teacher/01-does-it-fit.md"


@pytest.fixture(scope="module")
def hub(tmp_path_factory, browser):
    with Hub(tmp_path_factory.mktemp("hub")) as running:
        yield running


@pytest.fixture
def log_in(hub, browser):
    pages = []

    def as_user(name):
        pages.append(hub.log_in(browser, name))
        return pages[-1]

    yield as_user
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert not problems
    assert not [log.read_text(encoding="utf-8") for log in hub.homes.rglob("faults.log")]


def open_game(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def test_two_pupils_play_at_once_and_each_finds_their_own_game_on_another_device(hub, log_in):
    first, second = log_in("pupil1"), log_in("pupil2")
    sockets = []
    first.on("websocket", lambda socket: sockets.append(socket.url))
    for page in (first, second):
        open_game(page, "Color Addict")
        deal(page, players=2, pace="quick")
        make_move(page)
        settle(page)
        next_press(page)
    assert sockets and all(f":{hub.port}/school/user/pupil1/cardlib/api/kernels/" in url for url in sockets)
    cards = hand(first)
    assert cards != hand(second)
    play_to_the_end(second)

    elsewhere = log_in("pupil1")
    open_game(elsewhere, "Color Addict")
    assert hand(elsewhere) == cards
    assert {path.relative_to(hub.homes).parts[0] for path in hub.homes.rglob("cardlib.sqlite")} >= {"pupil1", "pupil2"}


def test_the_launcher_tile_leads_to_a_question(hub, log_in):
    page = log_in("pupil1")
    page.goto(f"{hub.url}user/pupil1/lab")
    tile = page.locator(".jp-LauncherCard", has_text="cardlib")
    expect(tile).to_be_visible()
    assert page.request.get(f"{hub.url}user/pupil1/server-proxy/icon/cardlib").text().startswith("<svg")
    with page.expect_popup() as popup:
        tile.click()
    page = popup.value
    page.get_by_role("link", name="Practice").click()
    page.wait_for_url("**/practice.ipynb")
    page.goto(f"{page.url}?lesson=1")
    settle(page)
    solve(page.locator(".cl-part"), exercises.lesson(1))
    page.get_by_role("link", name="cardlib: home").click()
    expect(page.get_by_text("Questions solved: 1")).to_be_visible()


def test_a_homework_link_leads_each_pupil_to_their_own_server(hub, log_in):
    made, page = sets.QuestionSet("Week 1", sets.usual([4])), log_in("pupil1")
    page.goto(PATHS["hub"].format(hub.url.rstrip("/"), "en") + f"?set={made.code()}")
    page.get_by_label("Your name").fill("Sam")
    page.keyboard.press("Enter")
    expect(page.get_by_text(plain(made.questions("sam")[0].prompt))).to_be_visible()


def test_it_answers_under_the_schools_own_host_name(hub, log_in):
    reply = log_in("pupil1").request.get(f"{hub.url}user/pupil1/cardlib/", headers={"Host": "hub.school.test"})
    assert reply.ok and "Color Addict" in reply.text()


def test_only_its_user_gets_into_a_server(hub, browser, log_in):
    log_in("pupil1")
    address = f"{hub.url}user/pupil1/cardlib/"
    assert log_in("pupil2").goto(address).status in (403, 404)
    stranger = new_page(browser)
    stranger.goto(address)
    assert "/hub/login" in stranger.url
    stranger.context.close()

    [server] = [process for process in hub.processes("pupil1") if "cardlib.server.hub" in process.cmdline()]
    wait_until(lambda: all(link.status == "ESTABLISHED" for link in server.net_connections("inet")))  # to its kernels
    socket = Path(server.cmdline()[-2])
    assert (stat.S_IMODE(socket.stat().st_mode), stat.S_IMODE(socket.parent.stat().st_mode)) == (0o600, 0o700)


def test_only_a_teacher_is_shown_the_lesson_plans(hub, log_in):
    for user, links, status in [("pupil1", 0, 403), ("teacher1", 1, 200)]:
        page = log_in(user)
        expect(page.get_by_role("link", name="Color Addict")).to_be_visible()
        assert page.locator(f"a[href$='{PLAN}']").count() == links
        assert page.goto(f"{hub.url}user/{user}/{PLAN}").status == status


def test_stopping_a_users_server_leaves_no_process(hub, log_in):
    page = log_in("pupil2")
    open_game(page, "Books")
    family = hub.processes("pupil2")
    assert len(family) >= 3  # Jupyter's server, ours and a kernel
    page.goto(f"{hub.url}hub/home")
    page.click("#stop")

    def alive(process):
        with suppress(psutil.Error):
            return process.status() != psutil.STATUS_ZOMBIE

    wait_until(lambda: not any(map(alive, family)), 60)
