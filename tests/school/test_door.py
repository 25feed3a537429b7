"""Who gets into a real server at a public address."""

import math
import re
import time

import pytest
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus

from cardlib.classroom import classes, passes, pupils, scratch
from cardlib.cli import main
from cardlib.locale import LANGUAGES
from cardlib.server import guessing
from cardlib.storage.database import database
from tests.browser.harness import SchoolServer, wait_until
from tests.classroom.clients import Device, teacher_link
from tests.classroom.people import start_test

pytestmark = pytest.mark.slow
LESSON = "voila/render/en/01-does-it-fit.ipynb"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with SchoolServer(tmp_path_factory.mktemp("school"), "m.lee", "--max-pages", 3) as server:
        yield server


@pytest.fixture
def zoe(server):
    return pupils.add(classes.create("9B"), "Zoé")


def signed_in(server, pupil):
    device = Device(server)
    assert f"You’re in, {pupil.name}!" in device.show_pass(passes.of(pupil))[1]
    return device


def long_ago(column):
    database().rows(f"UPDATE classes SET {column} = ?", time.time() - classes.PERIOD - 1)


def test_a_stranger_on_loopback_gets_the_door_and_the_rules_and_starts_no_kernel(server):
    stranger = Device(server)
    for path in ("", server.url.rstrip("/"), LESSON, "voila/render/en/lab.ipynb", "voila/render/en/test.ipynb"):
        status, page = stranger.fetch(path)
        assert status == 200 and "The words on your pass" in page and "data-kernel=" not in page
    assert "Snelson" in stranger.fetch("voila/render/en/rules/books.md")[1]
    for path in ("voila/render/en/teacher.ipynb", "voila/render/en/teacher/map.md", "passes/1", "new-link"):
        assert stranger.fetch(path)[0] == 403
    assert [stranger.fetch(path)[0] for path in ("sharing", "/", "/join", "/mxlee/")] == [404] * 4
    time.sleep(1.5)  # in which a spare one would have been started
    assert not server.kernels()


def test_links_codes_and_cookies_follow_the_address(server, zoe):
    teacher = Device(server)
    screen = teacher.as_teacher(teacher_link(server))
    assert f"QR code for {server.url}join/{zoe.group().long_code}" in screen.html
    sheet = teacher.fetch(f"passes/{zoe.class_id}")[1]
    assert f"QR code for {server.url}pass/{passes.of(zoe).replace(' ', '-')}" in sheet
    pupil = signed_in(server, zoe)
    for page in (screen.html, sheet, pupil.fetch("")[1], pupil.fetch("class")[1], Device(server).fetch("")[1]):
        assert {link.split("/")[1] for link in re.findall(r'(?:href|action)="(/[^"]*)', page)} == {"m.lee"}
    assert {cookie.path for one in (teacher, pupil) for cookie in one._cookies.cookiejar} == {"/m.lee/"}
    screen.close()


def test_a_pass_is_the_same_pupil_in_any_browser_until_it_is_replaced(server, zoe):
    words, at_school, at_home = passes.of(zoe), signed_in(server, zoe), Device(server)
    assert "Zoé" not in at_home.fetch(f"pass/{words.replace(' ', '-')}")[1] and at_school.now()["name"] == "Zoé"
    assert "You’re in, Zoé!" in at_home.show_pass(f" {words.upper().replace(' ', ', ')}.")[1]
    zoe.group().switch("joining", False)
    assert "You’re in, Zoé!" in at_school.tap(at_school.fetch("")[1], "I am Zoé")
    page = at_school.open("01-does-it-fit")
    assert page.token == zoe.owner
    with pytest.raises(InvalidStatus):
        at_home.socket(page.kernel_id)
    passes.replace(zoe, words)
    new = passes.of(zoe)
    passes.replace(zoe, words)  # a second tap
    page.wait(lambda: page.closed, 10)
    assert passes.of(zoe) == new != words and at_home.show_pass(words)[0] == 404
    for device in (at_home, at_school):
        assert "Zoé" not in device.fetch(LESSON)[1] + device.fetch(f"join/{zoe.group().code}")[1]
    assert "“poket” is on no pass" in at_home.show_pass("cat poket dog")[1]
    zoe.group().archive()
    assert at_home.show_pass(new)[0] == 404


def test_a_shared_browser_forgets_a_pupil_who_has_left_or_been_followed_by_another(server, zoe):
    tablet, ben = signed_in(server, zoe), pupils.add(zoe.group(), "Ben")
    old_page = tablet.fetch(f"join/{zoe.group().code}")[1]
    tablet.show_pass(passes.of(ben))
    assert "You’re in, Zoé" not in tablet.tap(old_page, "I am Zoé") and tablet.now()["name"] == "Ben"
    tablet.tap(tablet.fetch("class")[1], "Leave the class")
    assert "I am Ben" not in tablet.fetch(f"join/{zoe.group().code}")[1]


def test_a_pass_takes_a_name_back_from_whoever_picked_it(server, zoe):
    prankster = Device(server)
    assert "Tap your name" in prankster.show_pass(zoe.group().spaced_code)[1]
    assert "You’re in, Zoé!" in prankster.join(zoe.group().code, "Zoé")
    assert "not me" not in signed_in(server, zoe).fetch("class")[1]
    assert "I am Zoé" not in prankster.fetch("class")[1] + prankster.fetch(f"join/{zoe.group().code}")[1]


def test_the_code_works_only_while_joining_is_open_and_that_ends_by_itself(server, zoe):
    group, classmate = zoe.group(), Device(server)
    pupils.add(group, "Ben")
    assert "You’re in, Sam!" in classmate.join(group.code, "Sam")
    long_ago("invited")
    wait_until(lambda: not zoe.group().joining)
    for code in (group.code, group.long_code, "000000"):
        status, page = Device(server).fetch(f"join/{code}")
        assert status == 404 and "No class is open with that code" in page and "9B" not in page
    for form in ({"name": "Zoé"}, {"name": "Zoe", "i_am": zoe.id}, {"name": "", "pupil": zoe.id, "answer": "yes"}):
        page = classmate.join(group.code, **form)
        assert "Ben" not in page and "I am Sam" in page and zoe.free and not pupils.knocking(group.id)
    group.switch("joining", True)
    assert "Ben" in Device(server).fetch(f"join/{group.code}")[1]


def test_a_pupil_at_home_is_neither_called_nor_paused_by_this_mornings_lesson(server, zoe):
    group, device = zoe.group(), signed_in(server, zoe)
    group.open("01-does-it-fit")
    group.switch("paused", True)
    assert device.now()["paused"] and device.now()["go"].endswith(LESSON)
    long_ago("led")
    wait_until(lambda: not device.now()["paused"])
    assert device.now()["go"] is None and "Games, lessons and practice" in device.fetch("class")[1]


def test_a_test_closes_pages_for_its_own_class_alone(server, zoe):
    sam = pupils.add(classes.create("7A"), "Sam")
    sitting, other = signed_in(server, zoe), signed_in(server, sam)
    pages = sitting.open("my-homework"), other.open("my-homework")
    start_test(zoe.group())
    pages[0].wait(lambda: pages[0].closed, 10)
    assert "closed while a test" in sitting.fetch(LESSON)[1] and "closed while" not in other.fetch("")[1]
    assert "no homework" in pages[1].press("piece")
    pages[1].close()


def test_past_its_limit_it_says_so_and_serves_those_that_it_has(server, zoe):
    device, late = signed_in(server, zoe), signed_in(server, pupils.add(zoe.group(), "Sam"))
    pages = [device.open("my-homework") for _page in range(3)]
    status, page = late.fetch(LESSON)
    assert status == 503 and "when there is room" in page and "no homework" in pages[0].press("piece")
    for page in pages:
        page.close()


def test_a_guesser_locks_nobody_else_out(server, zoe):
    group, guesser = zoe.group(), Device(server)
    statuses = [guesser.show_pass("cat dog")[0] for _try in range(guessing.EACH_BROWSER.most + 1)]
    assert statuses[-2:] == [404, 429] and guesser.show_pass(passes.of(zoe))[0] == 429
    assert [Device(server).fetch("join/000000")[0] for _pupil in range(100)] == [404] * 100
    assert Device(server).fetch(f"join/{group.code}")[0] == 200
    for _try in range(guessing.SHORT_CODES.most - 100):
        Device(server).fetch("join/000000")
    assert [Device(server).fetch(f"join/{code}")[0] for code in (group.code, "000000")] == [429, 429]
    late = Device(server)
    assert "You’re in, Sam!" in late.join(group.long_code, "Sam")
    assert late.fetch(f"join/{group.code}")[0] == 200 and signed_in(server, zoe)


def test_it_backs_itself_up_when_it_starts(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(tmp_path / "kim" / "data"))
    classes.create("9B")
    with SchoolServer(tmp_path, "kim"):
        assert len(wait_until(scratch.dailies)) == 1


@pytest.mark.parametrize(
    "typed", ["", "maths.example.org", "http://maths.example.org/", "https://a.org/x?y", "https://a.org/../x/"]
)
def test_an_address_that_is_not_plain_https_is_refused(typed):
    result = CliRunner().invoke(main, ["serve", "--url", typed])
    assert result.exit_code and "must be HTTPS" in result.output


@pytest.mark.parametrize("code", LANGUAGES)
def test_there_are_as_many_passes_as_the_manual_says(code):
    words = passes.words(code)
    assert len(set(words)) == len(words) and all(re.fullmatch("[a-z]{3,10}", word) for word in words)
    assert math.perm(len(words), passes.LENGTH) > 1e14
