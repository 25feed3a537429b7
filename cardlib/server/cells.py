"""A notebook's prose and plain outputs as HTML, which needs no script to be read."""

import html
import re
from functools import lru_cache
from typing import Any

from latex2mathml.converter import convert
from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom.prose import prose
from cardlib.locale import language

WIDGET = "application/vnd.jupyter.widget-view+json"
UNRUN = {"exercise", "skip-execution"}  # the tags of a cell that a page neither shows nor runs
UNSEEN = {*UNRUN, "notebook-only", "plan"}  # tags that keep a cell off the page
_MATHS = re.compile(r'<(?P<tag>div|span) class="math">(?:\$\$|\\\()(?P<tex>.*?)(?:\$\$|\\\))</(?P=tag)>', re.DOTALL)


def _mathml(found: re.Match[str]) -> str:
    try:
        maths = Markup(convert(html.unescape(found["tex"]), display="block" if found["tag"] == "div" else "inline"))
    except Exception:  # it has a class for each slip in a formula, and none for them all
        return f"<code>{found['tex']}</code>"
    return tag("div.cl-formula", maths, tabindex=0) if found["tag"] == "div" else maths  # keys can scroll a long one


@lru_cache(maxsize=1000)
def _prose(text: str, _language: str) -> Markup:
    return Markup(_MATHS.sub(_mathml, str(prose(text))))


def prose_cell(text: str) -> Markup:
    return tag("div.cl-cell.cl-prose", _prose(text, language()))


def output_cell(output: dict[str, Any]) -> Markup:
    """For any output but a widget or an error."""
    data = {kind: "".join(value) for kind, value in output.get("data", {}).items() if "json" not in kind}
    if markup := data.get("text/html") or data.get("image/svg+xml"):
        return tag("div.cl-cell.cl-prose.cl-output", Markup(markup))
    if "image/png" in data and "text/markdown" not in data:
        words = output.get("metadata", {}).get("image/png", {}).get("alt", data.get("text/plain", ""))
        return tag("div.cl-cell.cl-prose", tag("img", src=f"data:image/png;base64,{data['image/png']}", alt=words))
    if text := data.get("text/markdown") or data.get("text/latex"):
        return prose_cell(text)
    return tag("div.cl-cell.cl-prose", tag("pre", "".join(output.get("text", "")) or data.get("text/plain", "")))
