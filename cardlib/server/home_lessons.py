"""The lessons on the home page. Each is sent once, and home.js puts those of the pupil's route in order."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import tag
from cardlib.course.notebook import Notebook
from cardlib.locale import _
from cardlib.server.pages import HERE, Site
from cardlib.unit.declared import FOLDER, Unit, unit_of
from cardlib.widgets.controls import fold

ENOUGH = 3  # kinds of question solved in a lesson, after which the next step is the lesson that follows


def done(solved: object) -> str:
    return "✓ " + (_("Questions solved: {n}", n=solved) if solved else _("Begun"))


def bare_title(page: Notebook) -> str:
    return re.sub(r"^(\w+\s)?\d+\s?[.:·]\s*", "", page.title)


def _picture(site: Site, page: Notebook) -> Markup:
    for folder in (site.course.folder, site.course.stock):
        if (file := folder / FOLDER / "pictures" / f"{page.number:02}.svg").is_file():
            return tag("img", src=f"data:image/svg+xml;base64,{base64.b64encode(file.read_bytes()).decode()}", alt="")
    return faces.back()


def _tile(site: Site, unit: Unit, page: Notebook, begun: Mapping[int, int]) -> Markup:
    topic = " · ".join(skill.name for skill in unit.skills.values() if skill.lesson == page.number)
    return tag(
        "li.cl-panel.cl-tile.cl-lesson-tile",
        tag("div.cl-picture", _picture(site, page), aria_hidden=True),
        tag(
            "div",
            tag("h3", tag("a.cl-cover", bare_title(page), href=site.page(quote(page.path.name)))),
            tag("p.cl-soft", topic or page.summary),
            tag("p.cl-tile-done", page.number in begun and done(begun[page.number])),
        ),
        data_lesson=page.number,
        data_solved=begun.get(page.number),
    )


def next_step() -> Markup:
    """Empty, until the script finds a route."""
    words = tag("div", tag("p"), tag("h2", tag("a.cl-cover")))
    go = tag("span.cl-button.cl-main", _("Go on"), " →", aria_hidden=True)
    picture = tag("div.cl-picture", aria_hidden=True)
    return tag("section.cl-panel.cl-tile", picture, words, go, id="cl-next", hidden=True)


def lessons(site: Site, pages: list[Notebook], begun: Mapping[int, int], of_class: Sequence[int]) -> Markup:
    """They are listed from the youngest up, though no age is shown."""
    unit = unit_of(site.course)
    numbers = {page.number for page in pages}
    by_age = {age: route.lessons for age, route in unit.routes_by_age().items() if numbers.intersection(route.lessons)}
    words = [_("Your next step"), _("Carry on with")]
    settings = {"byAge": by_age, "ofClass": of_class or None, "enough": ENOUGH, "words": words}
    ages = tag("div.cl-choices", (tag("button.cl-button", age, type="button", data_age=age) for age in by_age))
    tiles = (
        _tile(site, unit, page, begun) for page in sorted(pages, key=lambda page: (page.ages or (0,), page.number))
    )
    return tag(
        "section",
        tag("h2", _("Lessons")),
        bool(by_age) and not of_class and fold(_("How old are you?"), ages, id="cl-age"),
        tag("ol.cl-tiles", id="cl-route"),
        fold(_("Other lessons"), tag("ul.cl-tiles", tiles), id="cl-others", open=True),
        id="cl-lessons",
        data_routes=json.dumps(settings),
    )


def script() -> Markup:
    """It comes after all that it arranges."""
    return tag("script", Markup((HERE / "home.js").read_text(encoding="utf-8")))
