"""A pupil's way in, by code and name, and how their pages follow the class. None of it needs a kernel."""

import math
import re
import time
from collections import deque
from contextlib import suppress

from tornado import web

from cardlib.classroom import assignments, classes, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.locale import _, speaking
from cardlib.server import class_pages, closing, name_pages
from cardlib.server.handlers import JOINED, Page
from cardlib.storage.database import StorageError, database
from cardlib.storage.names import read_name

MOST_GUESSES = 30  # wrong codes in a minute from one address
_wrong: deque[tuple[float, str | None]] = deque(maxlen=5000)


class Join(Page):
    def _class(self, code: str) -> Class:
        now, address = time.monotonic(), self.request.remote_ip
        if sum(who == address and now - when < 60 for when, who in _wrong) >= MOST_GUESSES:
            self.set_status(429)
            raise Refusal(_("That was a lot of tries. Wait a minute, then try again."))
        if group := classes.with_code(code):
            return group
        _wrong.append((now, address))
        self.set_status(404)
        raise Refusal(_("No class has that code. Look at the board, and try again."))

    def _ask(self, code: str) -> None:
        """Go as far as the code and the name allow, and ask for what is missing."""
        group, problem = None, ""
        self.set_header("Cache-Control", "no-store")
        with speaking(self.language):
            try:
                group = self._class(code) if code else None
                if group and (last := pupils.using(self.device)) and last.class_id != group.id:
                    pupils.leave(self.device)  # whoever has another class's code is not that pupil
                if group and self.get_argument("pupil", ""):
                    return self._picked(group)
                if group and self.get_body_argument("i_am", ""):
                    return self._came_back(group)
                if group and self.request.method == "POST":
                    return self._typed(group, self.get_body_argument("name", ""))
            except Refusal as refusal:
                problem = str(refusal)
            if group:
                known, typed = pupils.known_to(self.device, group.id), self.get_body_argument("name", None)
                self.finish(name_pages.name_page(self.site, group, known, self.xsrf_token.decode(), typed, problem))
            else:
                self.finish(class_pages.code_page(self.site, code, problem))

    def _typed(self, group: Class, name: str) -> None:
        if not self.get_body_argument("new", "") and (alike := pupils.resembling(group.id, name)):
            self.finish(name_pages.alike_page(self.site, group, alike, self.xsrf_token.decode(), read_name(name)))
        else:
            pupils.join(group, name, self.device)
            self._go_in()

    def _came_back(self, group: Class) -> None:
        """An "I am…" button never makes a pupil. Since it was drawn they may have been renamed, moved or removed."""
        offered = [pupil for each in classes.current() for pupil in pupils.known_to(self.device, each.id)]
        if typed := self.get_body_argument("name", ""):
            offered += pupils.resembling(group.id, typed)
        pupil = next((one for one in offered if str(one.id) == self.get_body_argument("i_am")), None)
        if pupil is None:
            raise Refusal(_("Something has changed in this class. Say who you are again."))
        pupils.pick(pupil, self.device)
        self._go_in()

    def _picked(self, group: Class) -> None:
        """A tap on a name only asks whether it is theirs. The answer is posted."""
        pupil = self._pupil(group)
        if self.request.method != "POST":
            self.finish(name_pages.confirm_page(self.site, group, pupil, self.xsrf_token.decode()))
        elif self.get_body_argument("answer", "") == "yes":
            pupils.pick(pupil, self.device)
            self._go_in()
        else:
            pupils.give_back(pupil, self.device)
            self.redirect(class_pages.join_address(self.site, group), status=303)

    def _pupil(self, group: Class) -> Pupil:
        """A class with no list shows no names."""
        for pupil in pupils.of(group.id) if pupils.has_list(group.id) else ():
            if str(pupil.id) == self.get_argument("pupil"):
                return pupil
        raise Refusal(_("That name is no longer in this class. Choose again."))

    def _go_in(self) -> None:
        self.remember(JOINED, "1")
        self.redirect(f"{self.site.base}class?lang={self.language}", status=303)

    @web.authenticated
    def get(self, code: str | None) -> None:
        self._ask(code or self.get_query_argument("code", ""))

    @web.authenticated
    def post(self, code: str | None) -> None:
        self._ask(code or "")


class WaitingRoom(Page):
    def _still_asking(self) -> None:
        with suppress(StorageError), database().impatient():
            pupils.keep_asking(self.device)

    @web.authenticated
    def head(self) -> None:
        self.set_header("Cache-Control", "no-store")
        if pupils.using(self.device, admitted=False):
            self._still_asking()
            self.set_header("Retry-After", 3)

    @web.authenticated
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        with speaking(self.language):
            self.finish(self._page(self.xsrf_token.decode()))

    def _page(self, xsrf: str) -> str:
        asking, lost = pupils.using(self.device, admitted=False), pupils.turned_away(self.device)
        pupil = lost[0] if lost else asking or pupils.using(self.device)
        group = pupil.group() if pupil else None
        if not (pupil and group):
            gone = bool(self.get_query_argument("gone", "")) or self.had_pupil()
            problem = _("You are not in a class now. You can join one here.") if gone else ""
            return self.following(class_pages.JOIN, class_pages.code_page(self.site, "", problem, xsrf if gone else ""))
        if lost:
            known, problem = pupils.known_to(self.device, group.id), name_pages.why_turned_away(*lost)
            page = name_pages.name_page(self.site, group, known, xsrf, None, problem, way_out=True)
            return self.following(class_pages.JOIN, page)
        if asking:
            self._still_asking()
            return name_pages.knocking_page(self.site, group, pupil, xsrf)
        if pupil.lapsed:
            return class_pages.who_page(self.site, group, pupil, xsrf)
        return self.following(classes.WAIT, class_pages.waiting_page(self.site, group, pupil, xsrf))

    @web.authenticated
    def post(self) -> None:
        with speaking(self.language):
            pupils.leave(self.device)
        self.clear_cookie(JOINED, path=self.site.base)
        self.redirect(self.site.home(self.language), status=303)


class Now(Page):
    """A pupil's page says where it is, and learns whether to pause or to go elsewhere."""

    def _seconds(self, name: str, usual: float) -> float:
        sent = self.get_query_argument(name, "")
        return int(sent) if re.fullmatch("[0-9]{1,12}", sent) else usual

    @web.authenticated
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        page, pupil = self.get_query_argument("page", ""), pupils.using(self.device)
        group = pupil.group() if pupil else None
        if not (pupil and group) or pupil.lapses(self._seconds("untouched", 0), self._seconds("picked_up", math.inf)):
            self.finish({"go": f"{self.site.base}class?lang={self.language}&gone=1"})
            return
        if re.fullmatch(r"[\w-]{1,80}", page):
            with suppress(StorageError), database().impatient():  # the whole server would wait with it
                pupil.see(page, group)
        called = pupil.call != group.call and page != group.activity
        called &= self.get_query_argument("since", "") != str(group.call)
        with speaking(self.language):
            go = class_pages.activity_address(self.site, group) if called else None
            if assignments.due(pupil):
                go = self.site.page(f"{assignments.PAGE}.ipynb") if page != assignments.PAGE else None
            elif go and group.activity != classes.WAIT and closing.closes(group.activity):
                go = None
        section = group.section if group.lesson and page == group.activity else None
        self.finish({"go": go, "paused": group.paused, "section": section, "name": pupil.name, "id": pupil.id})
