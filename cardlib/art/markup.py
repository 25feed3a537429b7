"""HTML and SVG elements in which every string stays text."""

import re
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup, escape

from cardlib.locale import _

_VOID = {"br", "hr", "img", "input", "link", "meta"}
_SPECIAL = re.compile("[&<>\"']").search


def _text(children: Iterable[Any]) -> str:
    """Plain strings are passed along, because making a `Markup` costs more than all the rest."""
    parts: list[str] = []
    for child in children:
        if type(child) is Markup:
            parts.append(child)
        elif child is not None and child is not False:
            parts.append(escape(child) if isinstance(child, str) or not isinstance(child, Iterable) else _text(child))
    return "".join(parts)


def join(*children: Any) -> Markup:
    """Children side by side. Lists are flattened, None and False are left out, and strings are escaped."""
    return Markup(_text(children))


def tag(name: str, /, *children: Any, **attributes: Any) -> Markup:
    """`tag("p.note", "Hello", aria_live="polite")` is `<p class="note" aria-live="polite">Hello</p>`.

    `class_` adds classes. An attribute that is None or False is left out, and True stands bare,
    except for `aria_` ones, where booleans are spelled out.
    """
    name, *classes = name.split(".")
    classes.append(attributes.pop("class_", None) or "")
    text = ""
    for key, value in {"class": " ".join(classes).strip() or None, **attributes}.items():
        if isinstance(value, bool) and key.startswith("aria_"):
            value = str(value).lower()
        if value is not None and value is not False:
            plain = type(value) in (int, float) or (type(value) is str and not _SPECIAL(value))
            written = value if plain else "" if value is True else str(escape(value))
            text += f' {key.rstrip("_").replace("_", "-")}="{written}"'
    if name in _VOID:
        return Markup(f"<{name}{text}>")
    return Markup(f"<{name}{text}>{_text(children)}</{name}>")


def fill(message: str, /, **pieces: Any) -> Markup:
    """Put markup into a translated sentence: `fill(_("It links by {colour}."), colour=chip("red"))`."""
    return escape(message).format(**pieces)


def as_output(drawing: Markup) -> str:
    """For `_repr_html_`. In a notebook that it does not trust yet, Jupyter drops styles and jumbles an SVG's words."""
    style = tag("style", Markup(".cl-drawn{display:block!important}.cl-undrawn{display:none}"))
    instead = tag("p.cl-undrawn", _("▶ Run this cell to see its picture."))
    return str(tag("div", style, tag("div.cl-drawn", drawing, hidden="hidden"), instead))


def table(head: Iterable[Any], rows: Iterable[Iterable[Any]], caption: Any = None) -> Markup:
    """Each row starts with its heading. `caption` is a whole element."""
    top = tag("thead", tag("tr", (tag("th", cell, scope="col") for cell in head)))
    body = (tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells)) for name, *cells in rows)
    return tag("table.cl-table", caption, top, tag("tbody", body))
