"""While a test runs, in any class, every page but the test's own is closed to all but the teacher."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, seating
from cardlib.locale import _
from cardlib.server import class_pages, pages
from cardlib.server.kernels import Visit


def closes(page: str) -> bool:
    """Whether a page is closed just now. `page` is a notebook's bare name, "home" or "rules"."""
    return page != assignments.PAGE and bool(assignments.running())


def end_visits(visits: Iterable[Visit]) -> None:
    """Take their kernels from the pages that are closed. Each then asks for itself again, and is told why."""
    closed = [visit for visit in visits if not visit.teacher and closes(Path(visit.path).stem)]
    for visit in closed:
        visit.end()
    if closed:
        seating.mind_tables_in_use()


def script() -> Markup:
    """For a page that may have no kernel to lose: it notices by itself that it has been closed."""
    return tag("script", Markup((pages.HERE / "closing.js").read_text(encoding="utf-8")))


def closed_page(site: pages.Site, file: str | None, way_in: Markup | None) -> Markup:
    """It stands in for a page until that opens again. `file` is that page's, and `way_in` leads to a class."""
    title = _("This page is closed while a test is running.")
    after = tag("p", _("It will come back by itself afterwards. Your work is saved."))
    door = tag("div.cl-felt.cl-door", class_pages.backs(), tag("h1", title), after)
    return pages.frame(site, title, file, join(tag("div.cl-closed", door, way_in), pages.waiting()))
