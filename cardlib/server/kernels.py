"""Lending kernels to pages: starting them before they are needed, using them again, and keeping their number down."""

import asyncio
import os
import sys
import time
import uuid
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any

import psutil

from cardlib.classroom import public
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.server.accounts import Account
from cardlib.server.process import Kernel
from cardlib.server.starting import KernelFailure

MOST_PAGES = 80  # live at once, unless --max-pages says otherwise
MOST_EACH = 6  # for one browser; the teacher's are not counted against the rest
LEAST_MEMORY = 200_000_000  # bytes left free, below which no kernel is started for a pupil
# In seconds:
FIRST_CONNECTION = 120  # for a page to load over poor Wi-Fi
HANDOVER = 3  # that a page waits for the kernel of the one before it, rather than have another started
LONGEST_WIPE = 10
UNWANTED = 60  # that a kernel which nobody is expected to need is kept
REST = 30  # without starting spare kernels, after they have failed to start


class Busy(Refusal):
    """There is no room for another page just now."""


def crowded() -> Busy:
    return Busy(_("Lots of people are here just now. This page will open by itself when there is room."))


@dataclass(eq=False)
class Visit:
    """One live page. Only that page knows its id, which is of no use once it is over."""

    device: str
    teacher: bool
    private: bool  # a page for teachers only
    path: str
    pupil: int | None = None  # at a public address, the id of the pupil for whom it was opened
    account: Account | None = None  # on a hub, the teacher's
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    began: float = field(default_factory=time.monotonic)
    kernel: asyncio.Future[Kernel] = field(default_factory=asyncio.Future)
    over: asyncio.Event = field(default_factory=asyncio.Event)
    shown: float | None = None  # when its cells had all run
    sockets: set[Any] = field(default_factory=set)
    connected: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self) -> None:
        self.over.set()
        self.connected.set()  # nothing is to wait for that any longer
        self.kernel.cancel()
        for page in list(self.sockets):
            page.close()


class Kernels:
    """A kernel suits any notebook, but one that has worked for a teacher never works for a pupil, nor the reverse."""

    def __init__(self, most_pages: int = MOST_PAGES, most_kernels: int = sys.maxsize) -> None:
        self.most_pages, self.most_kernels = most_pages, most_kernels
        self.pupils: int | None = None  # how many are present, if the server is shared
        self.languages: set[str] = set()  # in which pages have been shown, and so will be asked for
        self._visits: list[Visit] = []
        self._last_for_teacher = True  # whose the latest page was
        self._kernels: list[Kernel] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: list[float] = []  # since a kernel last started

    @property
    def visits(self) -> list[Visit]:
        return [visit for visit in self._visits if not visit.over.is_set()]

    def find(self, name: str) -> Visit | None:
        return next((visit for visit in self.visits if visit.id == name), None)

    def admit(self, visit: Visit, coming_from: str = "") -> None:
        """Let a page wait for its kernel, or raise `Busy`. `coming_from` is the path that its browser is leaving."""
        own = [other for other in self.visits if other.device == visit.device]
        if len(own) >= MOST_EACH * (1 + visit.teacher):
            # Reloading on poor Wi-Fi leaves pages that never connected.
            idle = next((other for other in own if other.shown and not other.sockets), None)
            if idle is None:
                raise Busy(_("You have many pages open. Close one, and this page will open by itself."))
            idle.end()
        if not any(other.path == coming_from for other in own) and self._full(visit):
            raise crowded()
        self._visits.append(visit)
        self._last_for_teacher = visit.teacher
        self._arrange()

    def _follows(self, visit: Visit) -> bool:
        """Whether its browser has another page, which it may be about to leave."""
        return any(other.device == visit.device and other.shown for other in self._visits)

    def _full(self, visit: Visit) -> bool:
        others = [other for other in self.visits if other is not visit and not other.private]
        live = sum(other.kernel.done() or not self._follows(other) for other in others)
        return not visit.private and live >= self.most_pages

    def release(self, visit: Visit) -> None:
        visit.end()
        self._visits.remove(visit)
        if not visit.kernel.cancelled() and not visit.kernel.exception():
            visit.kernel.result().become("wiping")
            self._background(self._wipe(visit.kernel.result()))

    def _background(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _wipe(self, kernel: Kernel) -> None:
        try:
            if not kernel.must_end:
                await kernel.call("finish", LONGEST_WIPE)
                kernel.become("free")
        except KernelFailure:
            pass
        if kernel.state != "free":
            self._end(kernel)
        self._arrange()

    async def _start(self, kernel: Kernel) -> None:
        try:
            await kernel.start(sorted(self.languages))
        except KernelFailure as failure:
            self._end(kernel)
            self._failures.append(time.monotonic())
            for visit in self._waiting() if len(self._failures) > 1 else []:  # once may be bad luck
                visit.kernel.set_exception(failure)
        else:
            self._failures.clear()
            kernel.become("free")
        self._arrange()

    def _end(self, kernel: Kernel) -> None:
        if kernel in self._kernels:
            self._kernels.remove(kernel)
            self._background(kernel.end())

    def _waiting(self) -> list[Visit]:
        return [visit for visit in self._visits if not visit.kernel.done()]

    def _launch(self, reserve: float) -> bool:
        """Start a kernel, now or when a processor is free. False if there is no room for one."""
        if len(self._kernels) >= self.most_kernels or psutil.virtual_memory().available < reserve:
            return False
        if sum(kernel.state == "starting" for kernel in self._kernels) < (os.cpu_count() or 1):
            self._kernels.append(kernel := Kernel())
            self._background(self._start(kernel))
        return True

    def _arrange(self) -> None:
        """Give out the free kernels, start those that are lacking, and end those that are left over."""
        now = time.monotonic()
        unclaimed = [kernel for kernel in self._kernels if kernel.state != "lent"]
        # Among equals the last to be used comes first, so that the others can be seen to be left over.
        unclaimed.sort(key=lambda kernel: (kernel.state != "free", kernel.teacher is None, -kernel.since))

        def claim(teacher: bool) -> Kernel | None:
            if kernel := next((kernel for kernel in unclaimed if kernel.teacher in (None, teacher)), None):
                unclaimed.remove(kernel)
            return kernel

        for visit in self._waiting():
            follows = self._follows(visit)
            if follows and self._full(visit):
                if now > visit.began + HANDOVER:  # it was opened beside the other page, not in its place
                    visit.kernel.set_exception(crowded())
            elif kernel := claim(visit.teacher):
                if kernel.state == "free":
                    kernel.teacher = visit.teacher
                    kernel.become("lent")
                    visit.kernel.set_result(kernel)
            elif not follows or now > visit.began + HANDOVER:
                other = next((kernel for kernel in unclaimed if kernel.state == "free"), None)
                if other and len(self._kernels) >= self.most_kernels:  # it is of no use to this kind of page
                    unclaimed.remove(other)
                    self._end(other)
                if not self._launch(0 if visit.private else LEAST_MEMORY):
                    visit.kernel.set_exception(crowded())

        # A spare that starts while a page is loading would slow that page down.
        loading = any(not visit.connected.is_set() and now < visit.began + 5 for visit in self._visits)
        resting = len(self._failures) > 1 and now < self._failures[-1] + REST
        for teacher in self._expected():
            if not claim(teacher) and not loading and not resting:
                self._launch(2 * LEAST_MEMORY)
        for kernel in unclaimed:
            if kernel.state == "free" and now > kernel.since + UNWANTED:
                self._end(kernel)

    def _expected(self) -> list[bool]:
        """For each page that may soon be asked for, whether it is a teacher's."""
        if self.pupils is None:
            return [self._last_for_teacher]
        if public.address() and not self.pupils:  # it runs all year, beside other teachers' servers
            return []
        live = sum(not visit.teacher for visit in self._visits)  # one that has just ended still has its kernel
        return [False] * max(1, min(self.pupils, self.most_pages) - live)

    def tend(self) -> None:
        """Notice dead kernels and pages that never connected. Called every second."""
        for kernel in list(self._kernels):
            if kernel.state == "free" and not kernel.alive():
                self._end(kernel)
        for visit in self.visits:
            if visit.shown:
                lost = not visit.sockets and time.monotonic() > visit.shown + FIRST_CONNECTION
                if lost or not visit.kernel.result().alive():
                    visit.end()
        self._arrange()

    async def close(self) -> None:
        self.most_kernels = 0
        for visit in self.visits:
            visit.end()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(kernel.end() for kernel in self._kernels))
