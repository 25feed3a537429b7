"""The Lab on the teacher's own screen. The server opens its notebook only with the teacher's link."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import classes
from cardlib.classroom.classes import Class
from cardlib.classroom.lesson_numbers import highest_lesson
from cardlib.classroom.screens.forms import field, submit
from cardlib.course.course import current
from cardlib.course.notebook import Notebook
from cardlib.errors import Refusal
from cardlib.lab import lessons
from cardlib.lab.new_notebook import LONGEST_TITLE
from cardlib.lab.screens.lab import Lab
from cardlib.locale import _, language, listed, ngettext
from cardlib.storage import saves
from cardlib.widgets.controls import address, button, draft_fields, drafts, fold, form_fields


def _draft_key(book: Notebook) -> str:
    return f"rewording:{language()}:{book.name}"


class TeachingLab(Lab):
    """A Lab whose question can become a lesson. It takes the Lab's arguments."""

    latest = ""  # the name of the lesson that was last made or changed here
    news = ""

    def opened(self) -> None:
        self.keep(saves.TEACHES, True)
        super().opened()
        self.latest = next((book.name for book in lessons.made(current()) if self.recall(_draft_key(book))), "")

    def _pose(self, link: Mapping[str, str]) -> None:
        super()._pose(link)
        self.latest = self.news = ""

    def _lesson(self, name: Any) -> Notebook:
        if book := next((book for book in lessons.made(current()) if book.name == name), None):
            return book
        raise Refusal(_("That lesson is no longer there."))

    def _tell(self, book: Notebook | None, news: str) -> None:
        self.latest, self.news = book.name if book else "", news
        self.say(news)

    def _open_for_class(self, book: Notebook, class_id: Any) -> None:
        """Only for the class that the button named, should another have been chosen since."""
        group = classes.find(class_id) if type(class_id) is int and 0 < class_id < 2**31 else None
        if group is None:
            self._tell(book, _("Lesson {n} is saved. Make or choose a class, and open it there.", n=book.number))
            return
        if broken := current().problem(book.path):
            raise broken
        group.open(book.name)
        group.use()
        self._tell(book, _("Lesson {n} is open for {name}.", n=book.number, name=group.name))

    def do_teach(self, class_id: Any) -> None:
        """A question that is a lesson already is opened again, and no copy is made."""
        course, sentence = current(), self.sentence
        book = lessons.existing(course, sentence) or lessons.write(course, sentence, highest_lesson())
        self._open_for_class(book, class_id)

    def do_reopen(self, value: Any) -> None:
        name, class_id = value if isinstance(value, list) and len(value) == 2 else (None, None)
        self._open_for_class(self._lesson(name), class_id)

    def do_draft(self, draft: object) -> None:
        for book in lessons.made(current()):
            if fields := draft_fields(draft, key := _draft_key(book)):
                typed = {
                    name: str(fields[name])[: lessons.LONGEST_WORDS] for name in ("title", "words") & fields.keys()
                }
                self.keep(key, self.recall(key, {}) | typed)

    def do_reword(self, form: Any) -> None:
        book = self._lesson(form_fields(form).get("lesson"))
        lessons.reword(book, form.get("title"), form.get("words"))
        self.keep(_draft_key(book), {})
        self._tell(book, _("Lesson {n} is saved. Pupils see the change when they next open it.", n=book.number))

    def do_delete(self, name: Any) -> None:
        book = self._lesson(name)
        lessons.delete(current(), book)
        self.keep(_draft_key(book), {})
        classes.close_lesson(book.number)
        self._tell(None, _("Lesson {n} is deleted.", n=book.number))

    def teaching(self) -> Markup | None:
        if not self.owner:
            return None
        group, books = classes.in_use(), lessons.made(current())
        if not self.bench.can_teach:
            told = _("A position in Books cannot be made into a lesson. Build a question to teach.")
        elif group:
            told = _("It becomes a lesson, and opens at once for {name}.", name=group.name)
        else:
            told = _("It becomes a lesson. No class is chosen yet, so it will only be saved.")
        ready = self.bench.can_teach and self.question.answer is not None
        latest = [self._card(book, group) for book in books if book.name == self.latest]
        others = [
            fold(f"{b.number}. {b.title}", self._card(b, group), data_key=b.name)
            for b in books
            if b.name != self.latest
        ]
        return tag(
            "section.cl-panel.cl-stack.cl-lab-teach",
            tag(
                "div.cl-row",
                button(_("Teach this"), "teach", group and group.id, main=True, disabled=not ready),
                tag("p", told),
            ),
            (self.news and tag("p.cl-good", self.news, data_key="news")) or None,
            latest,
            others
            and fold(
                _("Your lessons from the Lab ({n})", n=len(others)),
                tag("div.cl-lab-lessons", others),
                data_key="lessons",
            ),
            data_key="teach",
        )

    def _card(self, book: Notebook, group: Class | None) -> Markup:
        def link(label: str, href: str, **more: Any) -> Markup:
            return tag("a.cl-button", label, href=href, **more)

        running = group is not None and group.activity == book.name
        saved = {"title": book.title, "words": book.summary}
        typed = saved | self.recall(_draft_key(book), {})
        box = tag("textarea", typed["words"], name="words", rows=2, maxlength=lessons.LONGEST_WORDS)
        form = tag(
            "form.cl-lab-reword",
            tag("input", type="hidden", name="lesson", value=book.name),
            field(_("Title"), "title", typed["title"], maxlength=LONGEST_TITLE, required=True),
            tag("label.cl-field", tag("span", _("A few words for the pupils")), box),
            submit(_("Save")),
            data_submit="reword",
        )
        files = lessons.files(current(), book)
        deletes = ngettext(
            "This deletes the file {path}. A class that has it open goes to the waiting room.",
            "This deletes the files {path}. A class that has it open goes to the waiting room.",
            len(files),
            path=listed(map(str, files)),
        )
        twin = _("The other language has its own title and words. Switch to it to change them.")
        return tag(
            "div.cl-stack",
            tag(
                "div.cl-row",
                group
                and not running
                and button(_("Open for {name}", name=group.name), "reopen", [book.name, group.id]),
                running
                and group
                and link(
                    _("Open the projector"), address("projector", **{"class": group.id}), target="cardlib-projector"
                ),
                link(_("Go to your class"), address("teacher")),
                link(_("Print the worksheet and its key"), address("print", what="worksheet", lesson=book.number)),
                link(_("See it as a pupil"), address(book.name), target="_blank"),
            ),
            tag("div", form, **drafts(_draft_key(book))),
            tag("p.cl-soft", _("This change is not saved yet.") if typed != saved else "\u00a0"),
            len(files) > 1 and tag("p.cl-soft", twin),
            fold(
                _("Delete this lesson"),
                tag("p", deletes),
                button(_("Delete lesson {n} for good", n=book.number), "delete", book.name, class_="cl-danger"),
            ),
            data_key=f"card-{book.name}",
        )
