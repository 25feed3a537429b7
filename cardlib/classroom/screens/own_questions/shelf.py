"""The teacher's saved questions, lesson by lesson."""

from collections.abc import Sequence

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import assignments, classes
from cardlib.classroom.screens.forms import field, submit
from cardlib.course.course import Course
from cardlib.course.notebook import Notebook
from cardlib.exercises.definition import number_of
from cardlib.lab.new_notebook import LONGEST_TITLE
from cardlib.lab.own_questions import notebooks
from cardlib.lab.own_questions.notebooks import Saved
from cardlib.lab.own_questions.question import as_typed
from cardlib.locale import _, listed, ngettext
from cardlib.widgets.controls import address, button, fold


def _in_homework() -> dict[str, list[str]]:
    """The titles of the sets with a homework link, by the id of each kind that they ask."""
    found: dict[str, list[str]] = {}
    for given in (one.set for group in classes.every() for one in assignments.of(group.id) if one.homework):
        for kind_id, _marks in given.items:
            found.setdefault(kind_id, []).append(given.title)
    return found


def homework_caution(lesson: str, id: str, homework: dict[str, list[str]] | None = None) -> Markup | None:
    """A set keeps its own copy of a question, but its homework link holds only the question's id."""
    homework = _in_homework() if homework is None else homework
    if not (titles := homework.get(f"{number_of(lesson)}-{id.replace('_', '-')}")):
        return None
    message = _(
        "This question is in homework: {titles}. The link needs it from this lesson, so wait until the work is in "
        "before you reword or delete it. Marks and tests are not affected."
    )
    return tag("p.cl-note", message.format(titles=listed(dict.fromkeys(titles))))


def _question(course: Course, saved: Saved, homework: dict[str, list[str]]) -> Markup:
    question = notebooks.editable(course, saved)
    if question is None:
        return tag("li", _("This question has been edited or copied in JupyterLab. Change it there: {id}", id=saved.id))
    which = [saved.book.name, saved.id, saved.stamp]
    deleting = tag(
        "div.cl-stack",
        homework_caution(saved.book.name, saved.id, homework),
        tag("div", button(_("Delete the question for good"), "delete", which, class_="cl-danger")),
    )
    return tag(
        "li",
        tag("p", as_typed(question.words), id=saved.id),
        tag(
            "div.cl-own-actions",
            button(_("Change this question"), "edit", which, aria_describedby=saved.id),
            fold(_("Delete this question"), deleting),
        ),
        data_key=saved.id,
    )


def heading(book: Notebook) -> str:
    return f"{book.number}. {book.title} · " + (_("Closed to pupils") if book.for_teachers else _("Open to pupils"))


def _open_or_close(book: Notebook) -> Markup:
    """Opening and closing are two actions, so a tap in a window that is out of date cannot do the opposite."""
    if book.for_teachers:
        state = _("Pupils meet these questions only in a test or on paper. Opening shows them the answers.")
        control = button(_("Open it to pupils"), "open_lesson", book.name)
    else:
        state = _("Any pupil can do this lesson, and so see its answers.")
        control = button(_("Close it to pupils"), "close_lesson", book.name)
    return tag("div.cl-stack", tag("p", state), tag("div", control))


def _lesson(course: Course, book: Notebook, homework: dict[str, list[str]], is_latest: bool) -> Markup:
    saved = notebooks.saved_in(book)
    links = {
        _("See it as a pupil"): address(book.name),
        _("Print the worksheet and its key"): address("print", what="worksheet", lesson=book.number),
        _("Go to your class"): address("teacher"),
    }
    retitling = tag(
        "form.cl-own-wrong",
        tag("input", type="hidden", name="lesson", value=book.name),
        field(_("Title"), "title", book.title, maxlength=LONGEST_TITLE, required=True),
        field(_("A few words for the pupils"), "words", book.summary),
        submit(_("Save")),
        data_submit="retitle",
    )
    content = tag(
        "div.cl-stack",
        _open_or_close(book),
        bool(saved) and tag("div.cl-row", (tag("a.cl-button", label, href=href) for label, href in links.items())),
        bool(saved) and tag("ol.cl-own-saved", (_question(course, one, homework) for one in saved)),
        retitling,
        notebooks.is_spent(book)
        and tag("div", button(_("Delete this lesson"), "delete_lesson", book.name, class_="cl-danger")),
    )
    count = ngettext("{n} question", "{n} questions", len(saved))
    return fold(f"{heading(book)} · {count}", content, open=is_latest, data_key=book.name)


def draw(course: Course, books: Sequence[Notebook], latest: str) -> Markup | None:
    if not books:
        return None
    homework = _in_homework()
    return tag(
        "section.cl-panel.cl-stack",
        tag("h2", _("Your saved questions")),
        (_lesson(course, book, homework, book.name == latest) for book in books),
        data_key="shelf",
    )
