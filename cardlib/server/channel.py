"""The websocket between a page and its kernel, and what may pass through it. It speaks both of Jupyter's protocols."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.services.kernels.connection import base as jupyter
from tornado import web, websocket

from cardlib.classroom import pupils
from cardlib.server import wire
from cardlib.server.handlers import DEVICE, Page, is_teacher
from cardlib.server.kernels import Visit
from cardlib.storage import backups

PROTOCOL = "v1.kernel.websocket.jupyter.org"
MOST_PARTS = 1000
ALLOWED = ("comm_msg", "comm_close", "comm_info_request", "kernel_info_request")


async def _pass_on(visit: Visit) -> None:
    with suppress(EOFError):
        while True:
            parts = await visit.kernel.result().receive()
            kind = json.loads(parts[0])["msg_type"]
            if kind != "stream" or json.loads(parts[3])["name"] != "stderr":  # warnings stay on this side
                for page in list(visit.sockets):
                    page.tell(kind, parts)
            await asyncio.sleep(0)  # one talkative kernel must not keep the others waiting
    visit.end()


async def relay(visit: Visit) -> None:
    """Pass the kernel's messages to its page until the visit is over. They wait until the page has connected."""
    await visit.connected.wait()
    task = asyncio.create_task(_pass_on(visit))
    await visit.over.wait()
    task.cancel()
    for page in list(visit.sockets):
        page.close()
    await asyncio.wait([task])


class KernelSocket(WebSocketMixin, websocket.WebSocketHandler, Page):
    visit: Visit

    def set_default_headers(self) -> None:
        """Jupyter's are for pages."""

    def get_compression_options(self) -> dict[str, int]:
        """One screen's HTML is much like its last, so a move costs little on the network."""
        return {"compression_level": 3}

    @property
    def max_message_size(self) -> int:
        return backups.MOST_BYTES + 10**6 if self.visit.teacher else super().max_message_size

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None

    async def get(self, kernel_id: str) -> None:
        visit = self.settings["kernels"].find(kernel_id)
        if not (visit and visit.shown):
            raise web.HTTPError(404)
        if visit.teacher and not is_teacher(self):
            raise web.HTTPError(403)
        self.visit, self._screens_only = visit, "screens" in self.request.query_arguments
        await super().get()

    def open(self) -> None:
        super().open()
        self.set_nodelay(True)  # or a click waits 40 ms behind a bot's update
        self.visit.sockets.add(self)
        self.visit.connected.set()
        if self.visit.over.is_set():
            self.close()

    def on_close(self) -> None:
        """A page that has lost its connection has lost redraws too, so it reloads rather than comes back."""
        self.visit.sockets.discard(self)
        if not self.visit.sockets:
            self.visit.end()

    def _read(self, message: str | bytes) -> list[bytes]:
        if isinstance(message, bytes):  # Jupyter's readers trust its count of parts, however vast
            parts = int.from_bytes(message[:8], "little") if self.selected_subprotocol else int.from_bytes(message[:4])
            if parts > MOST_PARTS:
                raise ValueError("too many parts")
        if self.selected_subprotocol:
            return list(jupyter.deserialize_msg_from_ws_v1(message)[1])
        if isinstance(message, bytes):
            return wire.encode(jupyter.deserialize_binary_message(message))
        return wire.encode({**json.loads(message), "buffers": []})

    def _allowed(self, kind: str, content: Any) -> bool:
        """A browser may talk to the widgets that its notebook made. It may not make others, nor run code."""
        if kind == "comm_open":
            return bool(content["target_name"] == "jupyter.widget.control")
        said = kind == "comm_msg" and content["data"]["method"] == "custom" and content["data"].get("content")
        if isinstance(said, dict) and said.get("do") == "hello" and not is_teacher(self):
            pupil = pupils.with_token(str(said.get("token")))  # whose token works only in their present browser
            user = pupil and pupils.using(self.get_cookie(DEVICE) or "")
            return not pupil or bool(user and user.id == pupil.id)
        return kind in ALLOWED

    async def on_message(self, message: str | bytes) -> None:
        try:
            request = wire.decode(parts := self._read(message))
            allowed = self._allowed(request["msg_type"], request["content"])
        except Exception:  # whatever is wrong with it, it goes no further
            return
        if allowed and not self.visit.over.is_set():  # after which the kernel may be another page's
            (kernel := self.visit.kernel.result()).send(parts)
            await kernel.room()

    def tell(self, kind: str, parts: list[bytes]) -> None:
        if self._screens_only and kind not in ("comm_open", "comm_msg", "comm_close"):
            return
        if self.selected_subprotocol:
            message = jupyter.serialize_msg_to_ws_v1(parts, wire.channel(kind))
        else:
            whole = wire.decode(parts)
            whole |= {"channel": wire.channel(kind), "msg_id": whole["header"]["msg_id"]}
            message = jupyter.serialize_binary_message(whole) if whole["buffers"] else json.dumps(whole)
        with suppress(websocket.WebSocketClosedError):
            sent = self.write_message(message, binary=isinstance(message, bytes))
            sent.add_done_callback(lambda _sent: sent.cancelled() or sent.exception())  # `on_close` will hear of it


class KernelLife(Page):
    """A page asks whether its kernel lives, and says when it leaves."""

    def check_xsrf_cookie(self) -> None:
        pass

    @web.authenticated
    def get(self, kernel_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish({"alive": bool(self.settings["kernels"].find(kernel_id))})

    @web.authenticated
    def post(self, kernel_id: str = "") -> None:
        if visit := self.settings["kernels"].find(kernel_id):
            visit.end()
        self.set_status(204)


class KernelModel(Page):
    """What Voilà's front end asks before it connects."""

    @web.authenticated
    def get(self, kernel_id: str) -> None:
        if not (visit := self.settings["kernels"].find(kernel_id)):
            raise web.HTTPError(404)
        self.finish({"id": kernel_id, "name": "python3", "execution_state": "idle", "connections": len(visit.sockets)})
