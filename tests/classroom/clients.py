"""Stand-ins for browsers, which speak to a real server on loopback as the pages do."""

import copy
import html
import json
import re
import secrets
import threading
import urllib.error
import urllib.request
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from urllib.parse import urlencode, urljoin

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.browser.harness import wait_until


def teacher_link(server):
    return wait_until(lambda: re.findall(rf"{server.url}teacher/\w+(?=.*is ready at)", server.output(), re.DOTALL))[-1]


def presses(page_html):
    """Each (action, value) that a screen's buttons send."""
    found = re.findall(r'data-do="(\w+)"(?: data-value="([^"]*)")?', page_html)
    return [(action, json.loads(html.unescape(value) or "null")) for action, value in found]


def _within(seconds, work):
    """After a handshake that was cut off, the websockets library can wait for ever for a thread of its own."""
    outcome = Future()

    def run():
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)


class Device:
    """A browser's cookies."""

    def __init__(self, server):
        self.url, self._cookies = server.url, urllib.request.HTTPCookieProcessor()
        self._tls, secure = server.tls, urllib.request.HTTPSHandler(context=server.tls)
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), self._cookies, secure)

    def fetch(self, path, **form):
        """The status and the text."""
        try:
            reply = self._opener.open(urljoin(self.url, path), urlencode(form).encode() if form else None, 120)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            self.headers, self.address = reply.headers, reply.url
            return reply.status, reply.read().decode()

    def cookies(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._cookies.cookiejar)

    def take_cookies(self, other):
        """For every path, which no browser would do."""
        for cookie in map(copy.copy, other._cookies.cookiejar):
            if not cookie.path.startswith("/hub/"):
                cookie.path = "/"
                self._cookies.cookiejar.set_cookie(cookie)

    def join(self, code, name, **more):
        xsrf = re.search(r'name="_xsrf" value="([^"]+)"', self.fetch(f"join/{code}")[1])[1]
        return self.fetch(f"join/{code}", name=name, _xsrf=xsrf, **more)[1]

    def show_pass(self, words):
        """The status and the text."""
        xsrf = re.search(r'name="_xsrf" value="([^"]+)"', self.fetch("pass")[1])[1]
        return self.fetch("pass", **{"pass": words, "_xsrf": xsrf})

    def tap(self, page, label):
        """Post the form of a button on a page that was fetched earlier."""
        form = next(form for form in re.findall(r"<form.*?</form>", page, re.DOTALL) if label in form)
        controls = [*re.findall(r"<input[^>]*>", form), re.search(rf"<button[^>]*>(?={label})", form)[0]]
        fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', "".join(controls)))
        return self.fetch(re.search(r'action="([^"]+)"', form)[1], **fields)[1]

    def as_teacher(self, link):
        """Follow the teacher's link, to the teacher's screen."""
        return LivePage(self, self.fetch(link)[1], {})

    def now(self, page="wait"):
        return json.loads(self.fetch(f"class/now?page={page}")[1])

    def open(self, name, language="en", **query):
        status, text = self.fetch(f"voila/render/{language}/{name}.ipynb")
        assert status == 200 and "cl-cell cl-fault" not in text, text[-600:]
        return LivePage(self, text, query)

    def socket(self, kernel_id, protocols=("v1.kernel.websocket.jupyter.org",), query="screens"):
        address = f"ws{self.url[4:]}api/kernels/{kernel_id}/channels?{query}"
        headers = {"Cookie": self.cookies()}
        options = {"proxy": None, "max_size": None, "open_timeout": 90, "ssl": self._tls}
        opening = partial(connect, address, subprotocols=protocols, additional_headers=headers, **options)
        return _within(100, opening).__enter__()


class LivePage:
    """A notebook's page, which asks of the server just what our script does.

    `screens` holds the HTML of each, by class name, and `heard` all that came down the websocket.
    """

    def __init__(self, device, text, query):
        self.device, self.kernel_id = device, re.search(r'data-kernel="([\w-]+)"', text)[1]
        token = re.search(r"token&#34;: &#34;(\w+)", text)
        self.token, self.query = token[1] if token else secrets.token_hex(16), query
        self.screens, self.heard, self.on_draw = {}, [], lambda _html: None
        self._names, self._answered, self._news, self.closed = {}, set(), threading.Condition(), False
        self._coming = False  # a gate has opened, and the cells under it have yet to arrive
        self.socket = device.socket(self.kernel_id)
        self._greet(text)
        threading.Thread(target=self._listen, daemon=True).start()
        self.wait(self._settled)

    def _greet(self, cells):
        for comm, name in re.findall(r'data-model="(\w+)" data-screen="[\w.]*\.(\w+)"', cells):
            self._names[comm] = name
            hello = {"id": comm, "do": "hello", "token": self.token, "query": self.query}
            self.send("comm_msg", {"comm_id": comm, "data": {"method": "custom", "content": hello}})

    def _settled(self):
        return not self._coming and self._answered >= self._names.keys()

    @property
    def html(self):
        return "".join(self.screens.values())

    def comm(self, screen=None):
        return next(comm for comm, name in self._names.items() if screen in (None, name))

    def send(self, kind, content, metadata=None):
        header = {"msg_id": secrets.token_hex(16), "msg_type": kind, "session": "s", "username": "", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata or {}, content)]
        self.socket.send(serialize_msg_to_ws_v1(parts, "shell"))

    def press(self, action, value=None, screen=None, id=None, **more):
        """Send an action, and wait until it is acknowledged."""
        message = {"id": id or secrets.token_hex(8), "do": action, "value": value, **more}
        self._answered.discard(message["id"])
        self.send("comm_msg", {"comm_id": self.comm(screen), "data": {"method": "custom", "content": message}})
        self.wait(lambda: message["id"] in self._answered and self._settled())
        return self.screens[screen] if screen else self.html

    def wait(self, condition, seconds=60):
        with self._news:
            self._news.wait_for(lambda: condition() or self.closed, seconds)
            assert condition(), "the page was cut off" if self.closed else f"still false after {seconds} s"

    def _listen(self):
        with suppress(ConnectionClosed):
            for message in self.socket:
                header, _parent, _metadata, content = map(json.loads, deserialize_msg_from_ws_v1(message)[1][:4])
                with self._news:
                    self._take(header["msg_type"], content)
                    self._news.notify_all()
        with self._news:
            self.closed = True
            self._news.notify_all()

    def _take(self, kind, content):
        data = content.get("data", {}) if kind == "comm_msg" else {}
        self.heard.append((kind, content))
        if kind in ("gate_open", "stretch"):
            self._coming = kind == "gate_open"
            self._greet(content.get("html", ""))
        if "html" in data.get("state", {}) and content["comm_id"] in self._names:
            self.screens[self._names[content["comm_id"]]] = data["state"]["html"]
            self.on_draw(data["state"]["html"])
        self._answered.add(data.get("content", {}).get("done"))

    def close(self):
        self.socket.close()
        with suppress(OSError):
            self.device.fetch(f"cardlib/kernel/{self.kernel_id}", bye="")
