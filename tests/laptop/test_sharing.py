"""Switching sharing while the server runs. A tablet is a connection that comes from 127.0.0.2."""

import http.client
import re
import socket
import sys
import threading
import webbrowser
from contextlib import closing, contextmanager
from functools import partial
from types import SimpleNamespace
from urllib.parse import urlencode

import psutil
import pytest
import wakepy.modes.keep
from tornado import netutil

from cardlib.classroom import network
from cardlib.classroom.screens.sharing import panel
from cardlib.locale import speaking
from cardlib.paths import notebooks_folder
from cardlib.server import awake, launch, sharing
from cardlib.server.teacher_key import teacher_key
from tests.browser.harness import Server, wait_until
from tests.classroom.clients import Device

pytestmark = pytest.mark.slow

needs_a_tablet = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sharing")) as server:
        wait_until(lambda: "is ready at" in server.output())
        yield server


@pytest.fixture
def server(running, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(running.data))
    monkeypatch.setenv(network.REPORT, str(running.data / f"server-{running.port}.json"))
    return running


def signed_in(server):
    device = Device(server)
    device.fetch(f"teacher/{teacher_key()}?home")
    return device


def secret(device):
    return re.search(r'name="_xsrf" value="([^"]+)"', device.fetch("sharing")[1])[1]


def switch(device, wish):
    xsrf = secret(device)
    for _tap in range(2):
        assert device.fetch("sharing", share=wish, _xsrf=xsrf)[0] == 200


def tablet(server):
    return http.client.HTTPConnection("127.0.0.1", server.port, timeout=30, source_address=("127.0.0.2", 0))


def ask(connection, path, body=None, cookies=""):
    headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST" if body else "GET", path, body, headers)
    reply = connection.getresponse()
    return reply.status, reply.read().decode()


def listening(server):
    family = [server.process, *server.process.children()]  # on Windows, a virtual environment's Python is a go-between
    links = [link for process in family for link in process.net_connections() if link.status == "LISTEN"]
    return [link.laddr.ip for link in links if link.laddr.port == server.port]


@needs_a_tablet
def test_the_teacher_lets_tablets_in_and_shuts_them_out(server, monkeypatch):
    interfaces(monkeypatch, {"Wi-Fi": "192.168.1.20"})
    teacher, visitor = signed_in(server), tablet(server)
    assert listening(server) == ["127.0.0.1"] and "Only this laptop" in panel()
    assert all(words in teacher.fetch("sharing")[1] for words in ("Anyone on it", "Nothing is encrypted"))
    assert teacher.fetch("sharing", share="on")[0] == 403  # as another site's form would send it
    assert teacher.fetch("sharing", share="maybe", _xsrf=secret(teacher))[0] == 400

    switch(teacher, "on")
    assert listening(server) == ["0.0.0.0"] and "No tablet has got through" in panel() and "firewall" in panel()
    assert network.addresses() == [f"http://192.168.1.20:{server.port}/"]
    assert server.output().count("private link") == 2
    assert Device(server).fetch("sharing")[0] == ask(visitor, "/voila/render/en/teacher.ipynb")[0] == 403
    assert ask(visitor, "/")[0] == 200
    wait_until(lambda: "1 device has got through" in panel())
    with speaking("fr"):
        assert "1 appareil" in panel()

    for body in (None, f"share=off&_xsrf={secret(teacher)}"):  # the teacher's own tablet, with the link
        status, text = ask(visitor, "/sharing", body, teacher.cookies())
        assert status == 403 and "only on the laptop" in text

    switch(teacher, "off")
    assert listening(server) == ["127.0.0.1"] and network.addresses() == [] and network.report().devices == 0
    with pytest.raises(ConnectionError):
        ask(visitor, "/voila/render/en/teacher.ipynb")
    assert teacher.fetch("sharing")[0] == 200


PLAN = "voila/render/en/teacher/01-does-it-fit.md"


@pytest.mark.parametrize("path", ["sharing", "new-link", "sign-out", "voila/render/en/teacher.ipynb", PLAN])
def test_unshared_another_account_on_the_computer_is_not_the_teacher(server, path):
    stranger = Device(server)
    status, text = stranger.fetch(path)
    assert status == 403
    assert teacher_key() not in text + stranger.cookies()


def test_a_stranger_can_play_and_is_told_how_the_teacher_gets_in(server):
    home = Device(server).fetch("")[1]
    assert "Color Addict" in home
    assert "For teachers" not in home
    assert "private link" in home


def test_signing_out_shuts_this_browser_alone(server):
    laptop, other = signed_in(server), signed_in(server)
    desk = laptop.open("teacher")
    laptop.fetch("sign-out", _xsrf=secret(laptop))
    desk.wait(lambda: desk.closed)
    assert laptop.fetch(PLAN)[0] == 403
    assert other.fetch(PLAN)[0] == 200


def test_a_new_link_shuts_out_every_other_browser_even_if_it_is_tapped_twice(server):
    laptop, other, before = signed_in(server), signed_in(server), teacher_key()
    desk = other.open("teacher")
    form = dict(re.findall(r'name="(_xsrf|key)" value="([^"]+)"', laptop.fetch("new-link")[1]))
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as first_tap:  # whose answer is thrown away
        assert ask(first_tap, "/new-link", urlencode(form), laptop.cookies())[0] == 303
    assert "You have a new link" in laptop.fetch("new-link", **form)[1]
    desk.wait(lambda: desk.closed)
    assert laptop.fetch(PLAN)[0] == 200
    assert other.fetch(PLAN)[0] == 403
    assert other.fetch(f"teacher/{before}")[0] == 403
    assert f"teacher/{teacher_key()}" in server.output()


def test_only_the_teacher_can_choose_a_key(server):
    stranger, before = Device(server), teacher_key()
    stranger.fetch("class")
    xsrf = re.search("_xsrf=([^;]+)", stranger.cookies())[1]
    assert stranger.fetch("new-link", key="0" * 32, _xsrf=xsrf)[0] == 403
    assert teacher_key() == before


@pytest.fixture
def second_start(server, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_arguments: None)
    return partial(launch.serve, notebooks_folder(), server.port, None)


def test_a_new_link_that_is_refused_leaves_the_old_one(second_start):
    before = teacher_key()
    with pytest.raises(sharing.PortTaken):
        second_start(open_browser=False, share=True, new_link=True)
    assert teacher_key() == before


def test_a_second_double_click_opens_the_running_server(server, second_start, monkeypatch, tmp_path):
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    second_start(open_browser=True)
    key = teacher_key()
    monkeypatch.setenv("CARDLIB_DATA", str(tmp_path / "other data"))
    with pytest.raises(sharing.PortTaken):
        second_start(open_browser=True)
    opener = server.data / f"open-{server.port}.html"
    assert wait_until(lambda: opened) == [opener.as_uri()], "a command line would show the key to other accounts"
    assert f"url={server.url}teacher/{key}?home" in opener.read_text(encoding="utf-8")
    assert sys.platform == "win32" or not opener.stat().st_mode & 0o077


def test_a_second_server_is_noticed_where_the_system_would_let_both_bind(monkeypatch):
    lenient = {"reuse_port": sys.platform == "linux"}  # which makes Linux do as Windows and macOS do
    monkeypatch.setattr(netutil, "bind_sockets", partial(netutil.bind_sockets, **lenient))
    with netutil.bind_sockets(0, "127.0.0.1")[0] as first:
        port = first.getsockname()[1]
        netutil.bind_sockets(port, "0.0.0.0")[0].close()
        with pytest.raises(sharing.PortTaken):
            sharing.bind(port, "0.0.0.0")


def interfaces(monkeypatch, given):
    """Each is an address, and then the start of a hardware address if that is not an ordinary one."""
    found = {}
    for name, text in given.items():
        host, maker = [*text.split(" "), "A4-C3-F0"][:2]
        found[name] = [SimpleNamespace(family=socket.AF_INET, address=host)]
        found[name] += [SimpleNamespace(family=psutil.AF_LINK, address=f"{maker}-00-00-07")] if maker else []
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True)))


@pytest.mark.parametrize(
    ("best", "other"),
    [
        ({"Wi-Fi": "192.168.88.20"}, {"Ethernet 2": "192.168.56.1 0A-00-27"}),
        ({"Ethernet": "192.168.1.20"}, {"Ethernet 3": "10.20.0.14 00-05-9A"}),
        ({"Ethernet": "192.168.1.20"}, {"Connexion au réseau local": "10.8.0.6 00-FF-3B"}),
        ({"Ethernet": "192.168.1.20"}, {"Work": "10.8.0.6 "}),
        ({"Wi-Fi": "192.168.1.20"}, {"vEthernet (WSL)": "172.20.16.1 00-15-5D", "NordLynx": "10.5.0.2"}),
        ({"vEthernet (External)": "192.168.1.20"}, {"vEthernet (Default Switch)": "172.20.16.1 00-15-5D"}),
        ({"Wi-Fi": "192.168.1.20"}, {"Ethernet": "10.1.2.3"}),
        ({"en0": "192.168.100.7"}, {"bridge100": "192.168.64.1", "utun4": "10.0.0.2 ", "en5": "169.254.1.1"}),
        ({"en0": "131.111.4.20"}, {"ipsec0": "10.0.0.2 "}),
        ({"Local Area Connection* 2": "192.168.137.1"}, {"Wi-Fi": "10.1.2.3"}),
        ({"bridge100": "192.168.2.1"}, {"en0": "10.1.2.3"}),
        ({"wlp3s0": "10.42.0.1"}, {"eth0": "10.1.2.3", "docker0": "172.17.0.1"}),
    ],
    ids=str,
)
def test_the_classrooms_address_comes_first(monkeypatch, best, other):
    interfaces(monkeypatch, other | best)
    assert network.hosts()[:1] == list(best.values())


def test_the_panel_doubts_a_vpn_until_a_tablet_has_come_by_it(monkeypatch, tmp_path):
    monkeypatch.setenv(network.REPORT, str(path := tmp_path / "report"))
    assert panel() is None
    network.Report("8866/", shared=True, sleepy=True).write(path)
    interfaces(monkeypatch, {})
    assert "on no network" in panel() and "cannot keep this computer awake" in panel()
    interfaces(monkeypatch, {"tun0": "10.8.0.6"})
    assert "10.8.0.6:8866 looks like a VPN" in panel()
    network.Report("8866/", shared=True, devices=2, reached=["10.8.0.6"]).write(path)
    interfaces(monkeypatch, {"tun0": "10.8.0.6", "Wi-Fi": "192.168.1.20"})
    assert network.hosts()[0] == "10.8.0.6" and "looks like" not in panel() and "2 devices" in panel()


@pytest.mark.parametrize("works", [True, False])
def test_the_laptop_stays_awake_until_the_class_has_been_gone_a_while(monkeypatch, works):
    events, clock = [], SimpleNamespace(monotonic=lambda: now)

    @contextmanager
    def presenting(on_fail):
        thread = threading.get_ident()
        events.append("held")
        yield SimpleNamespace(active=works)
        events.append("released" if thread == threading.get_ident() else "released by another thread")

    monkeypatch.setattr(wakepy.modes.keep, "presenting", presenting)
    monkeypatch.setattr(awake, "time", clock)
    keeper = awake.Awake()
    for now, present, count in [(1, False, 0), (2, True, 1), (600, False, 1), (1300, False, 2), (1400, True, 3)]:
        keeper.tend(present)
        keeper._thread.submit(int).result()
        assert len(events) == count, now
    keeper.close()
    assert events == ["held", "released"] * 2 and keeper.failed != works
