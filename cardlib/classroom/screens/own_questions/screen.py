"""The state and the actions of the page. The server opens its notebook only with the teacher's link."""

from dataclasses import asdict, replace
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import classes
from cardlib.classroom.lesson_numbers import highest_lesson
from cardlib.classroom.screens.own_questions import fields, shelf
from cardlib.classroom.screens.own_questions.preview import Preview
from cardlib.course.course import current
from cardlib.course.notebook import Notebook
from cardlib.errors import Refusal
from cardlib.lab import lessons
from cardlib.lab.common.uploads import uploaded
from cardlib.lab.own_questions import notebooks, pictures
from cardlib.lab.own_questions.cells import source_of
from cardlib.lab.own_questions.form import MOST_WRONG, Form, new_id
from cardlib.lab.own_questions.question import SORTS
from cardlib.locale import _
from cardlib.storage.database import database
from cardlib.widgets.controls import button, draft_fields, form_fields
from cardlib.widgets.course.part import among
from cardlib.widgets.screen import Screen

FORM, PICTURE = "own question", "own question's picture"  # apart, so that no picture is written at each key


class OwnQuestions(Screen):
    """A form for a question of the teacher's own, and those that they have saved."""

    styles = ("../../../widgets/course/part.css", "../../../lab/common/uploads.css")

    def __init__(self, **options: Any) -> None:
        self.form = Form()
        self.preview: Preview | None = None  # of the form as it now is
        self.overtaken = False  # the question in the form has been changed elsewhere
        self.news, self.latest = "", ""  # what was last done, and the name of its lesson
        self.deeds = 0  # each brings its news into sight
        super().__init__(**options)

    def opened(self) -> None:
        if kept := self.recall(FORM):
            id, picture = self.recall(PICTURE, [None, None])
            self.form = Form(**kept, picture=(*picture,) if picture and id == kept["id"] else None)
        if self.form.is_blank:
            self.form = Form(lesson=self.form.lesson)

    def _changed(self, picture_too: bool = False) -> None:
        self.preview, self.news = None, ""
        self.keep(FORM, {name: value for name, value in asdict(self.form).items() if name != "picture"})
        if picture_too:
            self.keep(PICTURE, [self.form.id, self.form.picture])

    def _begin(self, form: Form) -> None:
        self.form, self.overtaken = form, False
        self._changed(picture_too=True)

    def _tell(self, news: str, lesson: str = "") -> None:
        self.news, self.latest = news, lesson
        self.deeds += 1
        self.say(news)

    def _fill(self, typed: dict[str, Any]) -> None:
        before = dict(self.form.boxes)
        self.form.fill(typed)
        if self.form.boxes != before:
            self._changed()

    def do_draft(self, draft: object) -> None:
        self._fill(draft_fields(draft, fields.key(self.form)) or {})

    def do_sort(self, sort: object) -> None:
        self.form.sort, self.form.rounded = among(sort, SORTS), None
        self._changed()

    def do_row(self, _value: object) -> None:
        self.form.rows = min(self.form.rows + 1, MOST_WRONG)
        self._changed()

    def do_lesson(self, name: object) -> None:
        if not self.form.stamp:
            self.form.lesson = notebooks.lesson_named(current(), name).name if name else ""
            self._changed()

    def do_picture(self, file: object) -> None:
        self.form.picture = pictures.shrunk(uploaded(file))
        self._changed(picture_too=True)

    def do_no_picture(self, _value: object) -> None:
        self.form.picture = None
        self._changed(picture_too=True)

    def do_preview(self, typed: object) -> None:
        self._fill(form_fields(typed))
        self.preview = Preview(self.form)

    def do_rounded(self, rounded: object) -> None:
        """It stands only if the wrong answers can still be told from the right one."""
        form = replace(self.form, rounded=among(rounded, (False, True)))
        preview, self.form = Preview(form), form
        self._changed()
        self.preview = preview

    def do_type(self, typed: object) -> None:
        if self.preview:
            self.preview.answer(self.preview.asked.typed_entry(form_fields(typed)))

    def do_choose(self, place: object) -> None:
        if self.preview:
            self.preview.answer(self.preview.asked.tapped_entry(None, place))

    def do_save(self, id: object) -> None:
        """Only what the teacher has seen is saved. A second tap names a question that has left the form."""
        if id != self.form.id:
            return
        if not self.preview:
            self.preview = Preview(self.form)
            return
        if self.preview.undecided:
            raise Refusal(_("Say first whether the answer is exact or rounded."))
        form, course = self.form, current()
        lesson = form.lesson if form.stamp else fields.chosen_lesson(form, notebooks.made(course))
        title = " ".join(form.text("title").split())
        try:
            book = notebooks.save(course, self.preview.question, lesson, form.stamp, title, highest_lesson())
        except notebooks.Overtaken:
            self.overtaken = True
            raise
        self._begin(Form(lesson=book.name, sort=form.sort))
        self._tell(_("The question is saved in lesson {n}.", n=book.number), book.name)

    def do_save_as_new(self, id: object) -> None:
        if id == self.form.id and self.preview:
            self._begin(replace(self.form, id=new_id(), stamp=""))
            self.preview = Preview(self.form)
            self.do_save(self.form.id)

    def do_clear(self, _value: object) -> None:
        self._begin(Form(lesson=self.form.lesson))

    def _holds_unsaved_work(self) -> bool:
        try:
            saved = notebooks.find(current(), self.form.lesson, self.form.id, self.form.stamp)
            return source_of(self.form.question()) != saved.source.strip()
        except Refusal:
            return not self.form.is_blank

    def do_edit(self, which: object) -> None:
        saved = notebooks.find(current(), *_three(which))
        if self._holds_unsaved_work():
            raise Refusal(_("Save the question in the form first, or empty the form."))
        if question := notebooks.editable(current(), saved):
            self._begin(Form.of(question, saved.book.name, saved.stamp))

    def do_delete(self, which: object) -> None:
        lesson, id, stamp = _three(which)
        notebooks.delete(current(), lesson, id, stamp)
        self._tell(_("The question is deleted."), lesson)

    def do_retitle(self, typed: object) -> None:
        book = notebooks.lesson_named(current(), form_fields(typed).get("lesson"))
        lessons.reword(book, form_fields(typed).get("title"), form_fields(typed).get("words"))
        self._tell(_("Lesson {n} is saved. Pupils see the change when they next open it.", n=book.number), book.name)

    def _set_closed(self, name: object, closed: bool) -> Notebook:
        with database().transaction():  # whose lock keeps two windows from writing at once
            book = notebooks.lesson_named(current(), name)
            lessons.set_closed(current(), book, closed)
        return book

    def do_open_lesson(self, name: object) -> None:
        """The next question goes into it only if the teacher chooses it again."""
        book = self._set_closed(name, False)
        if self.form.lesson == book.name and not self.form.stamp:
            self.form.lesson = ""
            self._changed()
        self._tell(_("Lesson {n} is now open to pupils.", n=book.number), book.name)

    def do_close_lesson(self, name: object) -> None:
        book = self._set_closed(name, True)
        classes.close_lesson(book.number)
        self._tell(_("Lesson {n} is now closed to pupils.", n=book.number), book.name)

    def do_delete_lesson(self, name: object) -> None:
        book = notebooks.lesson_named(current(), name)
        if not notebooks.is_spent(book):
            raise Refusal(_("That lesson is not empty, so it was not deleted."))
        lessons.delete(current(), book)
        classes.close_lesson(book.number)
        self._tell(_("Lesson {n} is deleted.", n=book.number))

    def draw(self) -> Markup:
        if not self.owner:
            return Markup()
        course = current()
        books = notebooks.made(course)
        return tag(
            "div.cl-stack.cl-own",
            self.news and tag("p.cl-good", self.news, data_key=f"news-{self.deeds}", data_scroll="nearest"),
            fields.draw(self.form, books),
            self.preview and self.preview.draw(self._saving(self.preview)),
            shelf.draw(course, books, self.latest),
        )

    def _saving(self, preview: Preview) -> list[Any]:
        form = self.form
        return [
            bool(form.stamp) and shelf.homework_caution(form.lesson, form.id),
            tag(
                "div.cl-row",
                button(_("Save the question"), "save", form.id, main=True, disabled=preview.undecided),
                bool(form.stamp or self.overtaken)
                and button(_("Save as a new question"), "save_as_new", form.id, disabled=preview.undecided),
            ),
        ]


def _three(value: object) -> list[Any]:
    """The lesson's name, the id and the stamp that a saved question's buttons send."""
    return value if isinstance(value, list) and len(value) == 3 else [None] * 3
