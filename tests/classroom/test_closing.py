"""What a running test closes, and the ways in that stay open, on a real server."""

import http.client
import re
import socket
import sys
from contextlib import closing

import psutil
import pytest

from cardlib.classroom import classes, pupils, seating
from cardlib.paths import notebooks_folder
from cardlib.play.stored import StoredTable
from cardlib.server.closing import end_visits
from cardlib.server.kernels import Visit
from tests.browser.harness import Server, wait_until
from tests.classroom.clients import Device, teacher_link
from tests.classroom.people import deal, enrol, start_test

pytestmark = pytest.mark.slow

CLOSED = "closed while a test is running"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("closing"), "--share") as running:
        yield running


def answer(device, group, pupil, yes_or_no):
    xsrf = re.search(r'name="_xsrf" value="([^"]+)"', device.fetch(f"join/{group.code}?pupil={pupil.id}")[1])[1]
    return device.fetch(f"join/{group.code}", pupil=pupil.id, answer=yes_or_no, _xsrf=xsrf)[1]


def test_every_page_but_the_test_is_closed_to_all_but_the_teacher(server, group):
    visitor, teacher, folder = Device(server), Device(server), notebooks_folder()
    teacher.fetch(teacher_link(server) + "?home")
    files = [*folder.glob("en/*.ipynb"), *folder.glob("en/rules/*.md")]
    addresses = ["", *(f"voila/render/en/{file.relative_to(folder / 'en').as_posix()}" for file in files)]
    test = start_test(group)
    still_open = [address for address in addresses if CLOSED not in visitor.fetch(address)[1]]
    assert still_open == ["voila/render/en/test.ipynb"]
    home = visitor.fetch("")[1]
    assert 'name="code"' in home and not re.search(r'href="[^"]*\.ipynb', home)
    assert "Color Addict" in teacher.fetch("")[1] and CLOSED not in teacher.fetch("voila/render/en/rules/books.md")[1]
    test.become("closed")
    assert "Color Addict" in visitor.fetch("")[1] and "Retry-After" not in visitor.headers


def test_an_open_pages_kernel_answers_nothing_more(server, group):
    with closing(Device(server).open("books")) as page, closing(Device(server).open("arena")) as idle:
        start_test(group)
        with pytest.raises(Exception, match=r"cut off|received 100|sent 100"):
            page.press("coaching", True)
        idle.wait(lambda: idle.closed)


def test_another_classes_table_waits_and_goes_on_afterwards(group):
    people = enrol(group, "Sam", "Kim")
    table = StoredTable.open(deal(group, people, 3, game="books"))
    for pupil in people:
        seating.arrive(pupil)
    test, ended = start_test(classes.create("6A")), []
    visit = Visit("device of Sam", False, False, "/voila/render/en/class-books.ipynb", kernel=None)
    visit.end = lambda: ended.append(visit)
    end_visits([visit])
    table.catch_up()
    assert ended and table.paused and table.people == [0, 1]
    test.become("closed")
    seating.mind(table, classes.find(group.id), 0)
    assert not table.paused


def test_in_a_test_only_known_names_join_any_class(server, group):
    other = classes.create("6A")
    enrol(group, "Sam")
    late = pupils.add(group, "Ada Okafor")
    start_test(group)
    assert "no new nickname can join" in Device(server).join(other.code, "Newcomer")
    assert "no new nickname can join" in Device(server).fetch(f"join/{group.code}")[1]
    tablet = Device(server)
    answer(tablet, group, late, "yes")
    assert tablet.now()["go"].endswith("test.ipynb")
    assert f"pupil={late.id}" in tablet.fetch("voila/render/en/test.ipynb")[1]  # the way back from a wrong tap
    assert "Put your hand up" in answer(Device(server), group, pupils.named(group.id, "Sam"), "yes")


def test_a_class_can_be_called_to_the_waiting_room_but_not_to_a_closed_page(server, group):
    sam = Device(server)
    sam.join(group.code, "Sam")
    start_test(classes.create("6A"))
    group.open(classes.HOME)
    assert sam.now("books")["go"] is None
    group.open(classes.WAIT)
    assert "class?" in sam.now("books")["go"]


def test_names_are_picked_with_the_code_and_only_from_a_list(server, group):
    [sam], other, tablet = enrol(group, "Sam Nick"), classes.create("6A"), Device(server)
    assert (
        "Sam Nick" not in tablet.fetch(f"join/{group.code}")[1] + tablet.fetch(f"join/{group.code}?pupil={sam.id}")[1]
    )
    ada = pupils.add(group, "Ada <i>Okafor")
    pupils.add(other, "Bo")
    for address in ("", "join", f"join?pupil={ada.id}", f"join/{other.code}?pupil={ada.id}"):
        assert "Okafor" not in tablet.fetch(address)[1]
    free, folded_away = tablet.fetch(f"join/{group.code}")[1].split("<details")
    assert "Ada &lt;i&gt;Okafor" in free and "Sam Nick" in folded_away and 'id="cl-name"' in folded_away
    assert "Is this you?" in tablet.join(group.code, "Ada") and ada.free
    assert "Oops" in answer(tablet, group, ada, "yes") and not ada.free
    assert "Tap your name" in answer(tablet, group, ada, "no") and ada.free
    group.switch("joining", False)
    assert 'id="cl-name"' not in tablet.fetch(f"join/{group.code}")[1]


@pytest.mark.skipif(sys.platform == "win32", reason="a hub's server listens on a socket file")
@pytest.mark.parametrize("teacher", [True, False])
def test_on_a_hub_a_test_closes_its_own_server_unless_that_is_a_teachers(group, tmp_path_factory, monkeypatch, teacher):
    path = tmp_path_factory.mktemp("hub") / "s"
    monkeypatch.setenv("CARDLIB_TEACHER", str(int(teacher)))

    def fetch(address):
        with closing(http.client.HTTPConnection("localhost")) as connection:
            connection.sock = socket.socket(socket.AF_UNIX)
            connection.sock.connect(str(path))
            connection.request("GET", f"/user/kim/cardlib/{address}")
            return connection.getresponse().read().decode()

    process = psutil.Popen([sys.executable, "-m", "cardlib.server.hub", str(path), "/user/kim/cardlib/"])
    try:
        wait_until(path.exists, 90)
        assert "Color Addict" in fetch("")
        start_test(group)
        for address in ("", "voila/render/en/rules/books.md", "voila/render/en/books.ipynb"):
            assert (CLOSED in fetch(address)) != teacher
        assert 'name="code"' not in fetch("")
    finally:
        process.terminate()
        process.wait(30)
