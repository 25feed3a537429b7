"""What a lesson's page needs to be read a section at a time: marks on its cells, and the controls of sections.js."""

import re

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import sections
from cardlib.classroom.sections import Outline
from cardlib.course.notebook import Notebook
from cardlib.locale import _
from cardlib.server.pages import HERE


def of_page(book: Notebook) -> Outline | None:
    """None for a page that is no lesson, or has only one section."""
    found = sections.outline(book.path) if book.number and book.declared is not None else None
    return found if found and len(found.titles) > 1 else None


def in_section(html: Markup, outline: Outline | None, place: int) -> Markup:
    """A piece of the cell at this place. The lesson's `Header` is in no section, so that it is always there."""
    cell = outline and next((cell for cell in outline.cells if cell.place == place), None)
    if not (outline and cell) or re.match(r"(\w+\.)*Header\(", cell.call):
        return html
    marks = Markup('<div data-section="{}" data-title="{}"').format(cell.section, outline.titles[cell.section - 1])
    return Markup(str(html).replace("<div", str(marks), 1))


def above(outline: Outline | None) -> Markup:
    """Titles are filled in as their sections are reached, since one may give the answer away."""
    if not outline:
        return Markup()
    count = len(outline.titles)
    places = [_("{n} of {all}", n=n + 1, all=count) for n in range(count)]
    options = [tag("option", words, value=n, data_text=words) for n, words in enumerate(places, 1)]
    options.append(tag("option", _("The whole lesson on one page"), value="whole"))
    bar = tag("div", (tag("i") for _section in places), aria_hidden=True)
    menu = tag("select", options, aria_label=_("Where you are"))
    return tag("nav", menu, bar, id="cl-where", data_count=count, aria_label=_("Where you are"))


def below(outline: Outline | None) -> Markup:
    if not outline:
        return Markup()
    controls = tag(
        "div",
        tag("button.cl-button", "← ", _("Back"), type="button", hidden=True),
        tag("p.cl-note", _("Wait here. Your teacher will say when to go on."), role="status", hidden=True),
        tag("button.cl-button.cl-main", _("Go on"), " →", type="button", hidden=True),
        id="cl-onward",
    )
    return join(controls, tag("script", Markup((HERE / "sections.js").read_text(encoding="utf-8"))))
