"""The screen's HTML, MathML and SVG as the nested lists that `show-node` in `layouts/common.typ` sets.

A node is a string, or a list of a tag and its children.
"""

import re
from html import unescape
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import join
from cardlib.classroom.links import links_in, relinked
from cardlib.locale import _
from cardlib.printing import photographs
from cardlib.printing.fonts import FAMILY

Node = Any

_SVG = "http://www.w3.org/2000/svg"
_TOKENS = re.compile(r"<svg\b.*?</svg>|<[^>]*>|[^<]+", re.DOTALL)
_VOID = {"br", "hr", "img", "input"}
# These can change what a plan says: 2<sup>5</sup> is not 25, and nor are a 2 and a 5 in blocks of their own.
_LOOKS = {"overline": "overline", "line-through": "s", "underline": "u", "super": "sup", "sub": "sub"}
_ALIKE = {"math": "maths", "del": "s", "strike": "s", "ins": "u", "h5": "h4", "h6": "h4", "center": "formula"}
_ALIKE |= dict.fromkeys(("div", "blockquote", "details", "summary", "dt", "dd", "figure", "figcaption", "hr"), "p")
_STRUCTURE = {"table", "thead", "tbody", "tr", "ul", "ol"}  # the space between their children means nothing


def picture(svg: str) -> Node:
    """["svg", its kind, its description, its source], with nothing left to a style sheet."""
    head = svg[: svg.index(">")]
    kind = re.search(r'class="cl-(card|swatch|device)\b', head)
    label = re.search(r'aria-label="([^"]*)"', head)
    bare = re.sub(r' (style|font-family|xmlns|width|height)="[^"]*"', "", head)
    body = re.sub(r"var\(--[\w-]+,([^)]*)\)", r"\1", svg[len(head) :])
    if not kind:  # a chart may draw a little past its edges, which a browser shows and a PDF would cut
        bare = re.sub(r'viewBox="([^"]*)"', lambda box: f'viewBox="{_widened(box[1])}"', bare)
    source = f'{bare} xmlns="{_SVG}" font-family="{FAMILY}"{body}'.replace(str(join(faces.FONT)), FAMILY)
    return ["svg", kind[1] if kind else "chart", unescape(label[1]) if label else None, source]


def _widened(box: str) -> str:
    x, y, width, height = map(float, box.split())
    return f"{x - 12:g} {y - 3:g} {width + 24:g} {height + 6:g}"


def _photograph(token: str) -> Node:
    words = re.search(r'\salt="([^"]+)"', token)
    label = unescape(words[1]) if words else None
    if svg := next((photographs.as_svg(link.address) for link in links_in(token)), None):
        return ["svg", "chart", label, svg]
    return ["em", _("A picture cannot be printed here."), f" ({label})" if label else ""]


def _kind(name: str, token: str) -> str:
    if ours := re.search(r'class="cl-(chip|maths|cards|choose|not|formula)\b', token):
        return ours[1]
    if name == "mfrac" and 'linethickness="0' in token:
        return "choose"
    if name == "mo" and "minsize=" in token:
        return "tall"
    if name == "mspace" and 'width="negative' in token:
        return "mrow"
    if name == "menclose":
        return "cancel" if "strike" in token else "boxed"
    if name == "mtd":  # with its alignment and the sides that have a line
        side = re.search(r'columnalign="(left|right)"', token)
        return " ".join(["mtd", side[1] if side else "center", *re.findall(r'data-rules="([^"]*)"', token)])
    if name in ("td", "th"):  # with the columns and the rows that it spans
        return f"{name} {_number('colspan', token)} {_number('rowspan', token)}"
    if name == "ol":
        return f"ol {_number('start', token)}"
    if look := re.search(r"(?:text-decoration(?:-line)?|vertical-align)\s*:\s*([\w-]+)", token):
        return _LOOKS.get(look[1], name)
    return _ALIKE.get(name, name)


def _number(attribute: str, token: str) -> int:
    found = re.search(rf"""\s{attribute}\s*=\s*["']?(\d{{1,3}})\b""", token)
    return int(found[1]) if found else 1


def node(*markup: Any) -> Node:
    """Markup keeps its tags, and any other string stays text."""
    open_nodes: list[list[Any]] = [["span"]]
    for token in _TOKENS.findall(str(join(*markup))):
        name = re.match(r"</?(\w*)", token)
        if not name:
            words = unescape(token if any(each[0] == "pre" for each in open_nodes) else re.sub(r"[ \n]+", " ", token))
            if words.strip() or open_nodes[-1][0].split()[0] not in _STRUCTURE:
                open_nodes[-1].append(words)
        elif name[1] == "svg":
            open_nodes[-1].append(picture(token))
        elif name[1] == "img" and not token.startswith("</"):
            open_nodes[-1].append(_photograph(token))
        elif name[1] == "input":  # in a list of tasks
            open_nodes[-1].append("[x] " if "checked" in token else "[ ] ")
        elif token.startswith("</"):
            if len(open_nodes) > 1 and name[1] not in _VOID:
                open_nodes.pop()
        elif name[1]:
            open_nodes[-1].append(child := [_kind(name[1], token)])
            if name[1] not in _VOID and not token.endswith("/>"):
                open_nodes.append(child)
    return open_nodes[0]


def page_node(markdown: str, folder: Path) -> Node:
    """A Markdown page, whose pictures are in `folder`."""
    from cardlib.lab.common.prose import prose  # slow to load, and only pages need it

    html = str(relinked(prose(markdown), folder, photographs.data_address))  # on Markup, re.sub would escape its tags
    return node(Markup(re.sub(r"(</(?:p|h\d|ul|ol|table|div)>)\n", r"\1", html)))
