"""The guards of `serve --share`, tried on a real server through 127.0.0.1."""

import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from cardlib import exercises
from cardlib.classroom import classes, erasure, merging, pupils, seating
from cardlib.paths import notebooks_folder
from cardlib.play.stored import StoredTable
from cardlib.server import guessing, kernels
from cardlib.storage import progress
from cardlib.storage.database import database
from tests.browser.harness import Server, free_port, wait_until
from tests.classroom.clients import Device, presses, teacher_link
from tests.classroom.people import deal

pytestmark = pytest.mark.slow

MOST_PAGES = 8


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared"), "--share", "--max-pages", MOST_PAGES) as running:
        yield running


@pytest.fixture
def opened():
    """Closes the pages that are passed through it."""
    with ExitStack() as stack:
        yield lambda page: stack.enter_context(closing(page))


def join(server, group, *names):
    devices = [Device(server) for _name in names]
    for device, name in zip(devices, names, strict=True):
        assert "You’re in" in device.join(group.code, name)
    return devices


def hand(page):
    return re.findall(r'data-card="([^"]+)"', page.html)


def test_sharing_says_what_it_exposes(server):
    assert teacher_link(server)
    assert all(words in server.output() for words in ("Anyone on it", "Nothing is encrypted", "private link"))


def test_what_is_the_teachers_needs_the_teachers_link(server, opened):
    pupil, teacher = Device(server), Device(server)
    desk = opened(teacher.as_teacher(teacher_link(server)))
    marked = [path for path in notebooks_folder().glob("*/*.ipynb") if '"teacher": true' in path.read_text("utf-8")]
    private = [f"voila/render/{path.parent.name}/{path.name}" for path in marked]
    names = (exercises.lesson(1).name, "map")
    plans = [f"voila/render/{code}/teacher/{name}.md" for name in names for code in ("en", "fr")]
    assert {"teacher.ipynb", "projector.ipynb"} <= {path.name for path in marked}
    for path in [*private, *plans, "teacher/" + "0" * 32]:
        status, text = pupil.fetch(path)
        assert status == 403 and "kernelId" not in text and re.search("for the teacher|au professeur", text), path
    for path in ("voila/render/en/rules/01-does-it-fit.md", "voila/files/en/teacher.ipynb", "api/kernels"):
        assert pupil.fetch(path)[0] == 404
    with pytest.raises(InvalidStatus, match="403"):
        pupil.socket(desk.kernel_id)

    status, plan = teacher.fetch(plans[0])
    assert status == 200 and exercises.lesson(1).prediction().shown_answer() in plan
    assert "<h1>Carte de la séquence" in teacher.fetch(plans[-1])[1]
    for name in ("nothing", "49-no-lesson", ".map"):
        assert teacher.fetch(f"voila/render/en/teacher/{name}.md")[0] == 404
    theirs, ours = pupil.fetch("")[1], teacher.fetch("")[1]
    for path in [*private, *plans]:
        assert path not in theirs and (path in ours or "/fr/" in path)
    assert "Class code" in theirs and "For teachers" not in theirs


def test_a_pupil_cannot_run_code_make_widgets_or_see_a_traceback(server, opened, tmp_path):
    page, proof = opened(Device(server).open("books")), tmp_path / "ran"
    code = {"code": f"open({str(proof)!r}, 'w')", "silent": False}
    before, page.heard = page.html, []
    page.send("execute_request", code)
    page.send("inspect_request", {"code": "cardlib", "cursor_pos": 7, "detail_level": 1})
    page.send("shutdown_request", {"restart": False})
    page.send("finish_request", {})
    page.send("comm_open", {"comm_id": "é", "target_name": "jupyter.widget.control"})
    page.send("comm_open", {"comm_id": "mine", "target_name": "jupyter.widget", "data": {}}, {"version": "2.1.0"})
    page.socket.send(b"not a message")
    page.send("comm_msg", {"comm_id": page.comm(), "data": {}})
    page.send("comm_msg", {"comm_id": page.comm(), "data": {"method": "update", "state": {"html": "mine"}}})
    assert page.press("create", {"name": "Mine"}) == before
    with Device(server).socket(page.kernel_id, protocols=None, query="session_id=older") as older:
        older.send(b"not a message")
        for kind, content in (("execute_request", code), ("kernel_info_request", {})):
            header = {"msg_id": kind, "msg_type": kind, "session": "t", "username": "", "version": "5.3"}
            older.send(json.dumps({"header": header, "parent_header": {}, "metadata": {}, "content": content}))
        while json.loads(older.recv(30))["parent_header"].get("msg_id") != "kernel_info_request":
            pass
    assert not proof.exists() and not classes.every()
    assert {kind for kind, _content in page.heard} == {"comm_msg"}
    assert "Traceback" not in str(page.heard)


def test_a_pupil_sees_one_hand_and_moves_for_one_seat(server, opened, group):
    devices = join(server, group, "Sam", "<img src=x>{0}")
    people = pupils.of(group.id)
    table = StoredTable.open(deal(group, people, 2, level="beginner"))
    first, second = (opened(device.open("class-color-addict", player=0, seat=0)) for device in devices)
    assert [sorted(hand(page)) for page in (first, second)] == [sorted(table.game.view(n).hand) for n in (0, 1)]
    heard = str(second.heard)
    assert people[0].owner not in heard and str(table.setup.seed) not in heard
    for card in table.game.view(0).hand:
        assert card not in heard and card.name not in heard
    assert "&lt;img src=x&gt;{0}" in first.html and "<img" not in first.html + devices[1].fetch("class")[1]

    move = str(table.game.moves()[0])
    for action, value in [("move", [move, 0]), ("try", [move, 0]), ("deal", None), ("again", None), ("review", None)]:
        second.press(action, value)
    second.press("hello", token=second.token, query={})
    table.catch_up()
    assert table.step == 0 and seating.tables(group) == {1: table.id}

    borrower = opened(Device(server).open("class-color-addict"))
    for page in (borrower, second):
        hello = {"id": "h", "do": "hello", "token": people[0].owner}
        page.send("comm_msg", {"comm_id": page.comm(), "data": {"method": "custom", "content": hello}})
        page.press("coaching", False)
        assert {"done": "h"} not in [content.get("data", {}).get("content") for _kind, content in page.heard]

    for _twice in range(2):
        first.press("move", [move, 0], id="once")
    second.wait(lambda: 'data-step="1"' in second.html)
    assert database().rows("SELECT count(*) FROM entries WHERE table_id = ?", table.id) == [(1,)]


def test_two_plays_at_the_same_instant_are_both_judged_in_one_order(server, opened, group):
    devices = join(server, group, "Sam", "Kim")
    while True:
        table = StoredTable.open(deal(group, pupils.of(group.id), 2, level="experienced"))
        moves = [str(table.game.moves(seat)[0]) for seat in (0, 1)]
        if all(move.startswith("play") for move in moves):
            break
    pages = [opened(devices[0].open("class-color-addict"))]
    assert "Wait a moment for Kim" in pages[0].press("pause", False)
    pages.append(opened(devices[1].open("class-color-addict")))
    pages[0].press("pause", False)
    pages[1].wait(lambda: hand(pages[1]))
    together = threading.Barrier(2)

    def play(seat):
        together.wait()
        pages[seat].press("try", [moves[seat], 0])

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(play, (0, 1)))
    verdicts = list(table.catch_up().values())[1:]
    assert verdicts in (["stands", "stands"], ["stands", "late"])
    for seat, page in enumerate(pages):
        page.wait(lambda page=page: f'data-step="{table.step}"' in page.html)
        assert f'data-top="{table.game.to_match}"' in page.html
        assert sorted(hand(page)) == sorted(table.game.view(seat).hand)


def test_past_the_limits_the_answer_is_a_polite_page(server, opened):
    one, other, address = Device(server), Device(server), "voila/render/en/class-books.ipynb"
    pages = [opened(one.open("class-books")) for _page in range(kernels.MOST_EACH)]
    status, text = one.fetch(address)
    assert status == 503 and "many pages open" in text
    pages += [opened(other.open("class-books")) for _page in range(MOST_PAGES - len(pages))]
    with ThreadPoolExecutor(5) as threads:
        assert {status for status, _text in threads.map(lambda _n: Device(server).fetch(address), range(5))} == {503}
    status, text = other.fetch("voila/render/fr/books.ipynb")
    assert status == 503 and "beaucoup de monde" in text and other.headers["Refresh"]
    assert "Make a class" in opened(Device(server).as_teacher(teacher_link(server))).html
    pages[0].close()
    assert "Join a class" in opened(other.open("class-books")).html


def test_a_pupil_is_called_once_to_each_activity_and_is_told_of_a_pause(server, group):
    [device] = join(server, group, "Sam")
    assert device.now()["go"] is None
    group.open("lab")
    assert device.now()["go"] == device.now("rules")["go"] == "/voila/render/en/lab.ipynb"
    assert device.now("lab")["go"] is device.now("rules")["go"] is None
    group.switch("paused", True)
    assert device.now("rules")["paused"] and pupils.of(group.id)[0].page == "rules"

    with closing(sqlite3.connect(database().path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert device.now("books")["paused"]
    assert pupils.of(group.id)[0].page == "rules"
    erasure.erase_pupil(pupils.of(group.id)[0])
    assert "not in a class" in device.fetch(device.now()["go"])[1]


def test_joining_explains_what_is_wrong(server, group):
    device = join(server, group, "Sam")[0]
    assert "I am Sam" in device.fetch(f"join?code={group.code[:3]}+{group.code[3:]}")[1]
    assert "24 characters" in Device(server).join(group.code, "x" * 25)
    twin = Device(server)
    text = twin.join(group.code, "sam")
    assert "teacher will let you in" in text and pupils.of(group.id)[0].owner not in text + twin.fetch("")[1]
    assert Device(server).fetch(f"join/{group.code}", name="From another site")[0] == 403
    assert [pupil.name for pupil in pupils.of(group.id)] == ["Sam"]


def test_a_used_tablet_has_a_code_box_and_works_for_nobody_until_it_is_told_who_is_there(server, group):
    [tablet], other = join(server, group, "Sam"), classes.create("6A")
    [sam] = pupils.of(group.id)
    group.open("lab")
    home = tablet.fetch("")[1]
    assert "Class code" in home and "Not Sam?" in home
    assert tablet.now("home&" + re.search(r"since=\d+", home)[0])["go"] is None
    group.open("practice")
    assert tablet.now("home&" + re.search(r"since=\d+", home)[0])["go"]

    database().rows("UPDATE pupils SET seen = seen - 7 * 86400")
    asked = tablet.fetch(tablet.now("lab")["go"])[1]
    assert "Class code" in asked and "I am Sam, in 5B" in asked
    assert sam.owner not in asked + tablet.fetch("")[1] + tablet.fetch("voila/render/en/rules/books.md")[1]
    assert sam.owner in tablet.join(group.code, "Sam")

    tablet.fetch(f"join?code={other.code}")
    assert sam.owner not in tablet.fetch("")[1]
    assert "You’re in, Kim" in tablet.join(other.code, "Kim") and pupils.of(other.id)[0].owner in tablet.fetch("")[1]


def test_a_name_that_resembles_another_is_asked_about_and_a_refusal_is_explained(server, group):
    [first], second = join(server, group, "Zoé"), Device(server)
    asked = second.join(group.code, "Zoe")
    assert "I am Zoé" in asked and "somebody else: Zoe" in asked and len(pupils.of(group.id)) == 1
    assert "Put your hand up" in second.tap(asked, "I am Zoé")
    pupils.of(group.id)[0].admit(False)
    assert "has not let this device in as Zoé. If that is your name, tell your teacher" in second.fetch("class")[1]
    second.join(group.code, "Zoé")
    pupils.of(group.id)[0].admit(True)
    assert "Zoé has gone on with another device" in first.fetch(first.now()["go"])[1]
    assert "You’re in, Zoe" in first.tap(first.join(group.code, "Zoe"), "No, I am somebody else")


@pytest.mark.parametrize("change", ["moved", "renamed", "merged", "removed"])
def test_an_old_i_am_button_never_makes_a_second_pupil(server, group, change):
    (tablet, _kims), other = join(server, group, "Sam", "Kim"), classes.create("6A")
    sam, kim = pupils.of(group.id)
    database().rows("UPDATE pupils SET seen = seen - 7 * 86400")
    asked = tablet.fetch("class")[1]
    changes = {
        "moved": lambda: sam.move_to(other),
        "renamed": lambda: sam.rename("Lou"),
        "merged": lambda: merging.merge(sam, kim),
        "removed": lambda: erasure.erase_pupil(sam),
    }
    changes[change]()
    everyone = pupils.of(group.id) + pupils.of(other.id)
    answer = tablet.tap(asked, "I am Sam, in 5B")
    assert [one.id for one in pupils.of(group.id) + pupils.of(other.id)] == [one.id for one in everyone]
    assert (sam.owner if change in ("moved", "renamed") else "Say who you are again") in answer


def test_an_i_am_button_works_only_for_a_name_that_was_offered(server, group):
    [tablet], _kims = join(server, group, "Sam"), join(server, group, "Kim")
    sam, kim = pupils.of(group.id)
    page = tablet.fetch(f"join/{group.code}")[1].replace(f'"i_am" value="{sam.id}"', f'"i_am" value="{kim.id}"')
    assert "Kim" not in tablet.tap(page, "I am Sam")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C would reach the tests too")
def test_after_ctrl_c_the_named_file_alone_holds_everything(tmp_path):
    heeded = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"  # a background job ignores it
    with Server(tmp_path / "server", "--share", first=heeded) as server:
        desk = Device(server).as_teacher(teacher_link(server))
        desk.press("create", {"name": "5B"})
        server.process.send_signal(signal.SIGINT)
        server.process.wait(60)
        desk.close()
    copy = shutil.copy(server.data / "cardlib.sqlite", tmp_path)
    with closing(sqlite3.connect(copy)) as copied:
        assert copied.execute("SELECT name FROM classes").fetchall() == [("5B",)]


def test_killing_everything_loses_nothing_that_was_acknowledged(tmp_path, group):
    """Also the limit on guessing codes."""
    with Server(tmp_path, "--share") as server:
        teacher, [device] = Device(server), join(server, group, "Sam")
        teacher.as_teacher(link := teacher_link(server)).close()
        deal(group, [sam := pupils.of(group.id)[0], pupils.join(group, "Kim", "elsewhere")], 2, game="books")
        table, lesson = device.open("class-books"), device.open("01-does-it-fit")
        table.press(*next(press for press in presses(table.html) if press[1] == ["take", 0]))
        lesson.press("predict", 1, "Prediction")
        lesson.press("run", 10, "Experiment")
        held, family = hand(table), server.kernels()
        server.process.kill()
        wait_until(lambda: not any(map(running, family)))  # no kernel outlives its server

    with Server(tmp_path, "--share", port=server.port) as server:
        assert len(held) == 11 and hand(device.open("class-books")) == held
        assert progress.prediction(sam.owner, 1) and len(progress.trials(sam.owner, exercises.lesson(1))) == 10
        assert teacher.fetch("voila/render/en/teacher/01-does-it-fit.md")[0] == 200
        statuses = [device.fetch(f"join/{n}")[0] for n in range(guessing.EACH_ADDRESS.most + 1)]
        assert set(statuses[:-1]) == {404} and statuses[-1] == 429
    with Server(tmp_path, "--share", "--new-link", port=server.port):
        assert teacher.fetch("voila/render/en/teacher.ipynb")[0] == teacher.fetch(link)[0] == 403


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_server_does_not_start_on_a_damaged_file(tmp_path):
    path = tmp_path / "cardlib.sqlite"
    path.write_bytes(b"not a database" * 100)
    command = [sys.executable, "-m", "cardlib", "serve", "--no-browser", "--port", str(free_port()), "--data", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1 and "is damaged" in result.stderr and "Traceback" not in result.stderr
    assert path.read_bytes() == b"not a database" * 100
