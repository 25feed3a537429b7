"""The form in which a question is typed."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom.screens.forms import field, submit
from cardlib.classroom.screens.own_questions.shelf import heading
from cardlib.course.notebook import Notebook
from cardlib.lab.common.uploads import upload
from cardlib.lab.new_notebook import LONGEST_TITLE
from cardlib.lab.own_questions import pictures
from cardlib.lab.own_questions.form import MOST_WRONG, WRONG_BOXES, Form
from cardlib.locale import _
from cardlib.widgets.controls import button, choices, drafts, fold, menu


def key(form: Form) -> str:
    return form.id + form.stamp


def chosen_lesson(form: Form, books: Sequence[Notebook]) -> str:
    """None, so a new one, if the form's lesson has gone."""
    return form.lesson if any(book.name == form.lesson for book in books) else ""


def _line(form: Form, label: str, name: str, **more: Any) -> Markup:
    return field(label, name, form.boxes.get(name, ""), **more)


def _lines(form: Form, label: str, name: str, rows: int = 2) -> Markup:
    """A browser drops the first line break of a box, so one is put there for it."""
    box = tag("textarea", "\n", form.boxes.get(name, ""), name=name, rows=rows)
    return tag("label.cl-field", tag("span", label), box)


def _picture(form: Form) -> Markup:
    """The chooser is in no form, whose boxes are all kept as text."""
    label = _("Another picture") if form.picture else _("Add a picture")
    accepted = ",".join(f"image/{name.lower()}" for name in pictures.FORMATS)
    buttons = [
        upload(label, "picture", accepted, pictures.MOST_BYTES),
        form.picture and button(_("Remove the picture"), "no_picture"),
    ]
    described = _lines(form, _("Describe it, for those who cannot see it"), "description")
    return tag(
        "div.cl-stack",
        tag("div.cl-row", buttons),
        form.picture and tag("div.cl-own-picture", pictures.drawn(form.picture, form.text("description") or label)),
        form.picture and tag("form", described, data_submit="preview"),
    )


def _answers(form: Form) -> Markup:
    if form.sort == "words":
        return tag("div", _lines(form, _("A model answer, by which you mark"), "answer", 3))
    is_choice = form.sort == "choice"
    rows = [
        tag(
            "div.cl-own-wrong",
            _line(form, _("Wrong option {n}", n=n) if is_choice else _("Wrong answer {n}", n=n), wrong),
            _line(form, _("What to say to it"), said, aria_label=f"{_('What to say to it')} ({n})"),
        )
        for n, (wrong, said) in enumerate(WRONG_BOXES[: form.rows], 1)
    ]
    how = (
        _("Each pupil gets the options in an order of their own.")
        if is_choice
        else _("Type it as a pupil would, and exactly if you can: 1/3 is better than 0.33. Wrong answers are optional.")
    )
    return tag(
        "div.cl-stack",
        _line(form, _("The right option") if is_choice else _("The right answer"), "answer"),
        tag("p.cl-soft", how),
        rows,
        form.rows < MOST_WRONG and tag("div", button(_("One more wrong answer"), "row")),
    )


def _lesson(form: Form, books: Sequence[Notebook]) -> Markup | None:
    if form.stamp:
        return None
    chosen = chosen_lesson(form, books)
    offered = {book.name: heading(book) for book in books} | {"": _("A new lesson")}
    return tag(
        "div.cl-columns",
        bool(books)
        and tag("label.cl-field", tag("span", _("Save it in")), menu(offered, chosen, data_change="lesson")),
        not chosen
        and _line(form, _("The new lesson’s title"), "title", maxlength=LONGEST_TITLE, required=True, data_key="title"),
    )


def draw(form: Form, books: Sequence[Notebook]) -> Markup:
    sorts = {
        "probability": _("A probability"),
        "number": _("A number"),
        "choice": _("A choice"),
        "words": _("In words"),
    }
    return tag(
        "section.cl-panel.cl-stack",
        tag("h2", _("Change a question") if form.stamp else _("A new question")),
        tag("form", _lines(form, _("The question’s words"), "words", 3), data_submit="preview"),
        _picture(form),
        choices(_("The answer is"), "sort", sorts, form.sort),
        tag(
            "form.cl-stack",
            _answers(form),
            tag(
                "div.cl-columns",
                _lines(form, _("A hint (optional)"), "hint"),
                _lines(form, _("A solution, a line for each step (optional)"), "solution"),
            ),
            _lesson(form, books),
            tag("div", submit(_("Check and preview"), main=True)),
            data_submit="preview",
        ),
        not form.is_blank and fold(_("Start again"), button(_("Empty the form"), "clear", class_="cl-danger")),
        data_scroll="start" if form.stamp else None,
        **drafts(key(form)),
    )
