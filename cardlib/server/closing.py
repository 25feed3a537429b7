"""While a test runs, every page but its own is closed: to all on a laptop, and to its class at a public address."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, classes, pupils, seating
from cardlib.locale import _
from cardlib.server import class_pages, pages
from cardlib.server.kernels import Visit


def closes(page: str, device: str) -> bool:
    """Whether a page is closed to a browser just now. `page` is a notebook's bare name, "home" or "rules"."""
    if page == assignments.PAGE or not classes.sitting_tests():
        return False
    pupil = pupils.using(device)
    return classes.is_shut_by_test(pupil.class_id if pupil else None)


def _must_end(visit: Visit) -> bool:
    if visit.pupil and visit.pupil != getattr(pupils.using(visit.device), "id", None):
        return True
    return closes(Path(visit.path).stem, visit.device)


def end_visits(visits: Iterable[Visit]) -> None:
    """Take their kernels from the pages that are closed, or have lost their pupil. Each then asks for itself again."""
    closed = [visit for visit in visits if not visit.teacher and _must_end(visit)]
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
