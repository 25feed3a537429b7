"""The home page. It needs no kernel, so it is ready at once."""

from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import join, tag
from cardlib.course.course import FIRST_OWN
from cardlib.course.notebook import BrokenLesson, Notebook, holds_solutions
from cardlib.locale import _
from cardlib.server import home_lessons
from cardlib.server.pages import Site, frame
from cardlib.widgets.controls import fold

TOOLS = ("practice", "lab")
MORE_TOOLS = ("house-rules", "arena", "our-games", "workshop-1-bot", "dashboard")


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


def _tile(site: Site, page: Notebook) -> Markup:
    link = tag("a.cl-cover", home_lessons.bare_title(page), href=site.page(quote(page.path.name)))
    words = tag("div", tag("h3", link), tag("p.cl-soft", page.summary))
    return tag("li.cl-panel.cl-tile", words, id="cl-practice" if page.name == "practice" else None)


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
        bool(plans) and fold(_("Lesson plans, with the answers"), tag("ol.cl-plans", plans)),
    )


def home_page(
    site: Site,
    top: Markup | None = None,
    teacher: bool = False,
    problems: Iterable[BrokenLesson] = (),
    begun: Mapping[int, int] | None = None,
    bottom: Markup | None = None,
    route: Sequence[int] = (),
) -> Markup:
    """`top` stands above the games, and `bottom` under all the links. `route` is that of the pupil's class.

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
    more = [_tile(site, found[name]) for name in MORE_TOOLS if name in found]
    content = tag(
        "div.cl-home",
        tag("h1", _("What are the chances?")),
        tag("p.cl-lead", _("Play a card game. Make a guess. Then count, and see if you were right.")),
        top,
        (tag("p.cl-bad", str(problem), role="alert") for problem in problems),
        home_lessons.next_step(),
        tag("div.cl-columns", games),
        bool(lessons) and home_lessons.lessons(site, lessons, begun or {}, route),
        bool(tools) and [tag("h2", _("Explore")), tag("ul.cl-tiles", tools)],
        bool(more) and fold(_("More to explore, and Python"), tag("ul.cl-tiles", more)),
        teacher and _teachers_corner(site, private),
        bottom,
        bool(lessons) and home_lessons.script(),
        tag(
            "p.cl-soft.cl-credit",
            _("Books is by Judie C. Snelson. cardlib is not affiliated with the publisher of Color Addict."),
        ),
    )
    return frame(site, _("What are the chances?"), None, content)
