"""A pupil's way in, by code and name, and how their pages follow the class. None of it needs a kernel."""

import math
import re
from contextlib import suppress

from tornado import web

from cardlib.classroom import assignments, classes, homework, public, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.locale import _, speaking
from cardlib.server import class_pages, closing, guessing, name_pages
from cardlib.server.door import Door
from cardlib.server.handlers import JOINED, Page
from cardlib.storage.database import StorageError, database
from cardlib.storage.names import read_name


class Join(Door):
    def _class(self, code: str) -> Class:
        if public.address():
            return self._public_class(classes.digits_of(code))
        self.allow_a_try()
        if group := classes.with_code(code):
            return group
        raise self.wrong_try(_("No class has that code. Look at the board, and try again."))

    def _public_class(self, digits: str) -> Class:
        """A closed class's code is answered as a wrong one is, except in a browser that its pupils have used."""
        group, is_short = classes.with_code(digits[: classes.CODE_DIGITS]), len(digits) == classes.CODE_DIGITS
        if group and pupils.known_to(self.device, group.id):
            return group
        self.allow_a_try()
        if is_short and guessing.SHORT_CODES.is_spent():
            self.set_status(429)
            raise Refusal(_("Scan the square on the board, use your pass, or ask your teacher for the long code."))
        if group and group.joining and (is_short or digits == group.long_code):
            return group
        if is_short:
            guessing.SHORT_CODES.spend()
        raise self.wrong_try(_("No class is open with that code. Look at the board, or use your pass."))

    def _may_go_on(self, group: Class) -> bool:
        """While joining is closed, a browser can only come back as one of its own pupils, or give a name back."""
        return group.takes_code or self.get_body_argument("answer", "") == "no"

    def _ask(self, code: str) -> None:
        """Go as far as the code and the name allow, and ask for what is missing."""
        group, problem = None, ""
        self.set_header("Cache-Control", "no-store")
        with speaking(self.language):
            try:
                group = self._class(code) if code else None
                if group and (last := pupils.using(self.device)) and last.class_id != group.id:
                    pupils.leave(self.device)  # whoever has another class's code is not that pupil
                if group and self._may_go_on(group) and self.get_argument("pupil", ""):
                    return self._picked(group)
                if group and self.get_body_argument("i_am", ""):
                    return self._came_back(group)
                if group and group.takes_code and self.request.method == "POST":
                    return self._typed(group, self.get_body_argument("name", ""))
            except Refusal as refusal:
                problem = str(refusal)
            if group:
                known, typed = pupils.known_to(self.device, group.id), self.get_body_argument("name", None)
                self.finish(name_pages.name_page(self.site, group, known, self.xsrf_token.decode(), typed, problem))
            else:
                self.finish(class_pages.code_page(self.site, code, problem, self.xsrf_token.decode()))

    def _typed(self, group: Class, name: str) -> None:
        if not self.get_body_argument("new", "") and (alike := pupils.resembling(group.id, name)):
            self.finish(name_pages.alike_page(self.site, group, alike, self.xsrf_token.decode(), read_name(name)))
        else:
            pupils.join(group, name, self.device)
            self.go_in()

    def _came_back(self, group: Class) -> None:
        """An "I am…" button never makes a pupil. Since it was drawn they may have been renamed, moved or removed."""
        offered = [pupil for each in classes.current() for pupil in pupils.known_to(self.device, each.id)]
        if group.takes_code and (typed := self.get_body_argument("name", "")):
            offered += pupils.resembling(group.id, typed)
        pupil = next((one for one in offered if str(one.id) == self.get_body_argument("i_am")), None)
        if pupil is None:
            raise Refusal(_("Something has changed in this class. Say who you are again."))
        pupils.pick(pupil, self.device)
        self.go_in()

    def _picked(self, group: Class) -> None:
        """A tap on a name only asks whether it is theirs. The answer is posted."""
        pupil = self._pupil(group)
        if self.request.method != "POST":
            self.finish(name_pages.confirm_page(self.site, group, pupil, self.xsrf_token.decode()))
        elif self.get_body_argument("answer", "") == "yes":
            pupils.pick(pupil, self.device)
            self.go_in()
        else:
            pupils.give_back(pupil, self.device)
            self.redirect(class_pages.join_address(self.site, group), status=303)

    def _pupil(self, group: Class) -> Pupil:
        """A class with no list shows no names."""
        for pupil in pupils.of(group.id) if pupils.has_list(group.id) else ():
            if str(pupil.id) == self.get_argument("pupil"):
                return pupil
        raise Refusal(_("That name is no longer in this class. Choose again."))

    @web.authenticated
    def get(self, code: str | None) -> None:
        self._ask(code or self.get_query_argument("code", ""))

    @web.authenticated
    def post(self, code: str | None) -> None:
        self._ask(code or "")


def _not_in_a_class() -> str:
    if public.address():
        return _("You are signed out. If your pass no longer works, ask your teacher for a new one.")
    return _("You are not in a class now. You can join one here.")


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
            problem = _not_in_a_class() if gone else ""
            return self.following(class_pages.JOIN, class_pages.code_page(self.site, "", problem, xsrf, way_out=gone))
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
        self.forget(JOINED)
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
        called = pupil.call != group.call and page != group.activity and group.is_with_teacher
        called &= self.get_query_argument("since", "") != str(group.call)
        with speaking(self.language):
            go = class_pages.activity_address(self.site, group) if called else None
            if assignments.due(pupil):
                go = self.site.page(f"{assignments.PAGE}.ipynb") if page != assignments.PAGE else None
            elif go and group.activity != classes.WAIT and closing.closes(group.activity, self.device):
                go = None
        shown = self.get_query_argument("homework", "")  # how many pieces a waiting page says are to do
        if shown and not go and shown != str(len(homework.to_do(pupil))):
            go = f"{self.site.base}class?lang={self.language}"
        section = group.section if group.lesson and page == group.activity else None
        self.finish({"go": go, "paused": group.paused, "section": section, "name": pupil.name, "id": pupil.id})
