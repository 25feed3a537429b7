"""A notebook's prose and plain outputs as HTML, which needs no script to be read."""

import json
from functools import lru_cache
from typing import Any

from markupsafe import Markup
from nbconvert.filters.ansi import ansi2html

from cardlib.art.markup import tag
from cardlib.lab.common.prose import prose
from cardlib.locale import language

WIDGET = "application/vnd.jupyter.widget-view+json"
LONG = 20_000  # characters in a cell
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
# What a page can show. Of an output's forms it takes the first here, as JupyterLab does.
FORMS = ("text/html", "text/markdown", "text/latex", "image/svg+xml", *PICTURES, "application/json", "text/plain")


def _prose(text: str, _language: str) -> Markup:
    return prose(text)


_short_prose, _long_prose = lru_cache(maxsize=1000)(_prose), lru_cache(maxsize=12)(_prose)


def prose_cell(text: str) -> Markup:
    """Few cells that hold a pasted photograph are remembered, or each edit of one would keep megabytes."""
    remembered = _long_prose if len(text) > LONG else _short_prose
    return tag("div.cl-cell.cl-prose", remembered(text, language()))


def _text_cell(text: str) -> Markup:
    return tag(
        "div.cl-cell.cl-prose", tag("pre", Markup(ansi2html(text)), class_="cl-coloured" if "\x1b[" in text else None)
    )


def _picture(output: dict[str, Any], form: str) -> Markup:
    about = output.get("metadata", {}).get(form, {})
    words = about.get("alt", "".join(output["data"].get("text/plain", "")))
    source = f"data:{form};base64,{''.join(output['data'][form])}"
    return tag("img", src=source, alt=words, width=about.get("width"), height=about.get("height"))


def output_cell(output: dict[str, Any]) -> Markup:
    """For any output but a widget or an error."""
    data = output.get("data", {})
    match form := next((form for form in FORMS if form in data), None):
        case None:
            return _text_cell("".join(output.get("text", "")))
        case "text/html" | "image/svg+xml":
            return tag("div.cl-cell.cl-prose.cl-output", Markup("".join(data[form])))
        case "text/markdown" | "text/latex":
            return prose_cell("".join(data[form]))
        case "application/json":
            return _text_cell(json.dumps(data[form], indent=2, ensure_ascii=False))
        case "text/plain":
            return _text_cell("".join(data[form]))
    return tag("div.cl-cell.cl-prose", _picture(output, form))
