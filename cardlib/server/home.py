"""The home page. It needs no kernel, so it is ready at once."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import join, tag
from cardlib.course.course import FIRST_OWN
from cardlib.course.notebook import BrokenLesson, Notebook, holds_solutions
from cardlib.locale import _
from cardlib.server.pages import Site, frame

TOOLS = ("lab", "house-rules", "practice", "arena", "our-games", "workshop-1-bot", "dashboard")
FROM_AGE = (7, 11, 13, 15)


def _game(site: Site, key: str, title: str, summary: str, cards: list[Markup]) -> Markup:
    return tag(
        "section.cl-felt.cl-game",
        tag("div.cl-fan", cards, aria_hidden=True),
        tag("h2", tag("a.cl-cover", title, href=site.page(f"{key}.ipynb?deal=1")), id=key),
        tag("p", summary),
        tag(
            "div.cl-row.cl-centred",
            tag("span.cl-button.cl-main", _("Play"), aria_hidden=True),
            tag("a.cl-button", _("Rules"), href=site.page(f"rules/{key}.md"), aria_describedby=key),
        ),
    )


def done(solved: object) -> str:
    return "✓ " + (_("Questions solved: {n}", n=solved) if solved else _("Begun"))


def _tile(site: Site, page: Notebook, begun: Mapping[int, int] | None = None) -> Markup:
    """With `begun` it is a lesson, under its age group's heading."""
    note = page.number in (begun or {}) and done((begun or {})[page.number])
    title = re.sub(r"^(\w+\s)?\d+\s?[.:·]\s*", "", page.title)
    return tag(
        "li.cl-panel.cl-tile",
        bool(page.number) and tag("span.cl-number", page.number),
        tag(
            "div",
            tag("h3" if begun is None else "h4", tag("a.cl-cover", title, href=site.page(quote(page.path.name)))),
            tag("p.cl-soft", page.summary),
            page.ages and tag("p.cl-ages", _("Ages {ages}", ages="{}–{}".format(*page.ages))),
            begun is not None and tag("p.cl-tile-done", note, data_lesson=page.number),
        ),
    )


def _by_age(site: Site, lessons: list[Notebook], begun: Mapping[int, int]) -> Markup:
    """A lesson goes under the youngest age that it suits."""
    groups: dict[int, list[Notebook]] = {age: [] for age in FROM_AGE}
    for page in lessons:
        groups[max(age for age in FROM_AGE if age <= max((page.ages or FROM_AGE)[0], FROM_AGE[0]))].append(page)
    return join(
        [
            tag("h3.cl-age-group", _("From age {n}", n=age)),
            tag("ul.cl-tiles", (_tile(site, page, begun) for page in pages)),
        ]
        for age, pages in groups.items()
        if pages
    )


def _is_a_teachers_own(site: Site, page: Notebook) -> bool:
    """An unnumbered notebook that they have added, unless it is one of solutions."""
    return not (site.course.is_stock(page) or page.name[0].isdigit() or holds_solutions(page.path))


def _teachers_corner(site: Site, private: list[Notebook]) -> Markup:
    plans = [
        tag("li", tag("a", page.title, href=site.page(f"teacher/{page.name}.md")), value=number)
        for number, page in site.course.entries().items()
    ]
    private.sort(key=lambda page: page.name != "teacher")
    heading = tag("h3", tag("a.cl-cover", _("Map of the unit"), href=site.page("teacher/map.md")))
    about = tag("p.cl-soft", _("Routes by age and by time, and where each standard is taught."))
    mapped = any(number < FIRST_OWN for number in site.course.entries())  # it is a map of cardlib's lessons
    unit_map = mapped and tag("li.cl-panel.cl-tile", tag("div", heading, about))
    return join(
        tag("h2", _("For teachers"), id="teachers"),
        tag("ul.cl-tiles", (_tile(site, page) for page in private), unit_map),
        bool(plans) and [tag("h3", _("Lesson plans, with the answers")), tag("ol.cl-plans", plans)],
    )


def home_page(
    site: Site,
    top: Markup | None = None,
    teacher: bool = False,
    problems: Iterable[BrokenLesson] = (),
    begun: Mapping[int, int] | None = None,
    bottom: Markup | None = None,
) -> Markup:
    """`top` stands above the games, and `bottom` under all the links.

    Only a teacher's page lists the teacher's notebooks and the lesson plans.
    """
    entries = site.course.entries()
    found = {name: page for name, page in site.course.notebooks().items() if not site.course.flaw(page, entries)}
    private = [found.pop(name) for name in list(found) if found[name].for_teachers]
    games = [
        _game(
            site,
            "color-addict",
            "Color Addict",
            _("Match a colour, as a word or as an ink, and be first to run out of cards."),
            [faces.word_card("blue", "red"), faces.word_card("red", "green"), faces.word_card("orange", "blue")],
        ),
        _game(
            site,
            "books",
            "Books",
            _("Collect four of a kind, turn a colour card, and steal what the others have laid."),
            [*(faces.playing_card("7", suit) for suit in "CDSH"), faces.colour_card("yellow")],
        ),
    ]
    lessons = [page for name, page in found.items() if name[0].isdigit()]
    tools = [_tile(site, found[name]) for name in TOOLS if name in found]
    tools += [_tile(site, page) for page in found.values() if _is_a_teachers_own(site, page)]
    content = tag(
        "div.cl-home",
        tag("h1", _("What are the chances?")),
        tag("p.cl-lead", _("Play a card game. Make a guess. Then count, and see if you were right.")),
        top,
        (tag("p.cl-bad", str(problem), role="alert") for problem in problems),
        tag("div.cl-columns", games),
        bool(lessons) and [tag("h2", _("Lessons")), _by_age(site, lessons, begun or {})],
        bool(tools) and [tag("h2", _("Explore")), tag("ul.cl-tiles", tools)],
        teacher and _teachers_corner(site, private),
        bottom,
        tag(
            "p.cl-soft.cl-credit",
            _("Books is by Judie C. Snelson. cardlib is not affiliated with the publisher of Color Addict."),
        ),
    )
    return frame(site, _("What are the chances?"), None, content)
