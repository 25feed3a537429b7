"""Links to the house rules' page."""

from collections.abc import Mapping

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.locale import _
from cardlib.widgets.controls import address

PAGE = "house-rules"
SETTINGS = ("hgame", "ha", "hb", "hseed")


def onward(query: Mapping[str, str]) -> Markup | None:
    """For another page whose address holds house rules: the way to those same rules."""
    if "hgame" not in query:
        return None
    settings = {name: query[name] for name in SETTINGS if name in query}
    return tag(
        "div.cl-note.cl-row",
        tag("p", _("This link holds house rules, which have a page of their own.")),
        tag("a.cl-button.cl-main", _("Open these house rules"), href=address(PAGE, **settings)),
        data_key="house-rules",
    )
