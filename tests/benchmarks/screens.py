"""A stand-in for a page that has only screens, which asks of the server just what live.js does."""

import re
import secrets
import threading

from websockets.sync.client import connect

from tests.classroom.clients import LivePage


class ScreensPage(LivePage):
    def __init__(self, device, name, language="en"):
        status, text = device.fetch(f"voila/render/{language}/{name}.ipynb")
        assert status == 200 and "cl-cell cl-fault" not in text, text[-600:]
        self.device, self.kernel_id = device, re.search(r'"kernelId": "([\w-]+)"', text)[1]
        self._names = dict(re.findall(r'data-model="(\w+)" data-screen="[\w.]*\.(\w+)"', text))
        self.screens, self.heard, self.on_draw = dict.fromkeys(self._names.values(), ""), _Unkept(), lambda _html: None
        self._answered, self._news, self.closed = set(), threading.Condition(), False
        self.socket = connect(
            f"ws{device.url[4:]}api/kernels/{self.kernel_id}/channels?screens",
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            additional_headers={"Cookie": device.cookies()},
            proxy=None,
            max_size=None,
            open_timeout=90,
        ).__enter__()
        threading.Thread(target=self._listen, daemon=True).start()
        token = re.search(r"token&#34;: &#34;(\w+)", text)
        hello = {"do": "hello", "token": token[1] if token else secrets.token_hex(16), "query": {}}
        for comm in self._names:
            self.send("comm_msg", {"comm_id": comm, "data": {"method": "custom", "content": {**hello, "id": comm}}})
        self.wait(lambda: self._answered >= self._names.keys())


class _Unkept:
    def append(self, _message):
        pass
