"""The websocket between a page and its kernel, and what may pass through it. It speaks both of Jupyter's protocols."""

import asyncio
import json
import re
from contextlib import suppress
from typing import Any

from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.services.kernels.connection import base as jupyter
from tornado import web, websocket

from cardlib.classroom import backups, public, pupils, visitors
from cardlib.server import closing, messages
from cardlib.server.handlers import DEVICE, Page, is_teacher
from cardlib.server.kernels import Visit
from cardlib.server.stretches import Stretches
from cardlib.storage.database import StorageError, database

PROTOCOL = "v1.kernel.websocket.jupyter.org"
MOST_PARTS = 1000
COMMS = ("comm_open", "comm_msg", "comm_close")
ALLOWED = ("comm_msg", "comm_close", "comm_info_request", "kernel_info_request")


def pass_on(visit: Visit, stretches: Stretches, parts: list[bytes], running: bool = False) -> None:
    """Give the page a message from its kernel. While cells are `running`, what they show comes with their stretch."""
    if not visit.shown:  # the page has yet to be written
        return
    kind = json.loads(parts[0])["msg_type"]
    if not stretches.finished:
        stretches.note(messages.decode(parts))
    if kind == "stream" and json.loads(parts[3])["name"] == "stderr":  # warnings stay on this side
        return
    from_cell = running and json.loads(parts[1]).get("msg_type") == "execute_request"
    if from_cell and kind not in COMMS:
        return
    for page in list(visit.sockets):
        if not page.screens_only or (kind in COMMS and not (from_cell and kind == "comm_open")):
            page.tell(kind, parts)


def announce(visit: Visit, kind: str, **content: object) -> None:
    """Tell our own script something. Voilà's front end does not hear it."""
    parts = messages.encode(messages.SESSION.msg(kind, content))
    for page in list(visit.sockets):
        if page.screens_only:
            page.tell(kind, parts)


async def _listen(visit: Visit, stretches: Stretches) -> None:
    while not stretches.can_go_on:
        pass_on(visit, stretches, await visit.kernel.result().receive())
        await asyncio.sleep(0)  # one talkative kernel must not keep the others waiting


async def relay(visit: Visit, stretches: Stretches) -> bool:
    """Pass the kernel's messages to its page, once that has connected. True when a gate opens; False at the end."""
    await visit.connected.wait()
    tasks = [asyncio.create_task(_listen(visit, stretches)), asyncio.create_task(visit.over.wait())]
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in pending:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)  # a server that is stopping has closed the kernel
    if visit.over.is_set():
        return False
    for task in done:
        task.result()
    return True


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
        if (visit.teacher and not is_teacher(self)) or (public.address() and visit.device != self.device):
            raise web.HTTPError(403)
        self.visit, self.screens_only = visit, "screens" in self.request.query_arguments
        await super().get()

    def open(self) -> None:
        super().open()
        self.set_nodelay(True)  # or a click waits 40 ms behind a bot's update
        self.visit.sockets.add(self)
        self.visit.connected.set()
        if self.visit.over.is_set():
            self.close()

    def on_close(self) -> None:
        """A page that has lost its connection has lost redraws too, so it asks for a new kernel."""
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
            return messages.encode(jupyter.deserialize_binary_message(message))
        return messages.encode({**json.loads(message), "buffers": []})

    def _allowed(self, kind: str, content: Any) -> bool:
        """A browser may talk to the widgets that its notebook made. It may not make others, nor run code."""
        if kind == "comm_open":
            return bool(content["target_name"] == "jupyter.widget.control")
        said = kind == "comm_msg" and content["data"]["method"] == "custom" and content["data"].get("content")
        if isinstance(said, dict) and said.get("do") == "hello":
            return self._may_greet(str(said.get("token")))
        return kind in ALLOWED

    def _may_greet(self, token: str) -> bool:
        """A pupil's token works only in their present browser."""
        if pupil := pupils.with_token(token):
            user = pupils.using(self.get_cookie(DEVICE) or "")
            return is_teacher(self) or bool(user and user.id == pupil.id)
        if public.address():  # which has no visitors
            return is_teacher(self)
        if re.fullmatch("[0-9a-f]{32}", token) and "sharing" in self.settings:  # on a hub, everyone has signed in
            with suppress(StorageError), database().impatient():  # the whole server would wait with it
                visitors.note_visit(token, as_teacher=is_teacher(self))
        return True

    async def on_message(self, message: str | bytes) -> None:
        try:
            request = messages.decode(parts := self._read(message))
            allowed = self._allowed(request["msg_type"], request["content"])
        except Exception:  # whatever is wrong with it, it goes no further
            return
        with suppress(StorageError):  # which the screen reports
            closing.end_visits([self.visit])
        if allowed and not self.visit.over.is_set():  # after which the kernel may be another page's
            (kernel := self.visit.kernel.result()).send(parts)
            await kernel.room()

    def tell(self, kind: str, parts: list[bytes]) -> None:
        if self.selected_subprotocol:
            message = jupyter.serialize_msg_to_ws_v1(parts, messages.channel(kind))
        else:
            whole = messages.decode(parts)
            whole |= {"channel": messages.channel(kind), "msg_id": whole["header"]["msg_id"]}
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
