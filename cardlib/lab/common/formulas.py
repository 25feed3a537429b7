"""A formula's TeX as MathML, which a browser shows with no script and which paper can set."""

import html
import re
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from cardlib.art.markup import tag

# A price opens no formula, as in "$2 to win $5": it starts with a digit, and the next $ opens rather than closes.
INLINE = r"(?<![$\\])\$(?!\d[^$]*(?:\s\$|\$\d))(?P<math_inline_tex>.+?)(?<![$\\])\$"
# latex2mathml lacks these environments, or numbers their lines where Jupyter does not.
_STAND_INS = {
    "align|aligned|flalign|alignat|alignedat": (r"\begin{align*}", r"\end{align*}"),
    "gather|gathered|multline": (r"\begin{array}{c}", r"\end{array}"),
    "eqnarray": (r"\begin{array}{rcl}", r"\end{array}"),
    "equation|displaymath|math": ("", ""),
}
_NUMBERING = re.compile(r"\\(?:nonumber|notag)\b|\\label\{[^}]*\}|(?<=alignat\})\{\d+\}|(?<=alignat\*\})\{\d+\}")
_NOT_UNDERSTOOD = re.compile(r"\\\w+|&")  # it writes an unknown command or a stray & out as a letter
_BARS = ("\u2015", "\u00af", "\u203e")


def _with_braces(tex: str) -> str:
    r"""TeX takes one digit for an argument, as in `\binom52`, where latex2mathml would take the whole number."""
    tex = re.sub(r"(\\[dt]?(?:binom|frac))\s*(\d)\s*(\d)", r"\1{\2}{\3}", tex)
    return re.sub(r"(\\(?:sqrt|bar|overline))\s*(\d)", r"\1{\2}", tex)


def _in_known_environments(tex: str) -> str:
    tex = _NUMBERING.sub("", tex).replace(r"\not=", r"\neq ")
    for names, ends in _STAND_INS.items():
        for command, stand_in in zip(("begin", "end"), ends, strict=True):
            tex = stand_in.join(re.split(rf"\\{command}\{{(?:{names})\*?\}}", tex))
    return tex


def _mathml(tex: str, display: bool) -> str:
    """Raises for a formula that latex2mathml has not understood."""
    root = convert_to_element(_with_braces(_in_known_environments(tex)), display="block" if display else "inline")
    for element in root.iter():
        element.text = html.unescape(element.text or "")  # it leaves its own escapes in the text
        if element.tag == "mi" and _NOT_UNDERSTOOD.fullmatch(element.text):
            raise ValueError(element.text)
    for over in list(root.iter("mover")):
        if over[1].text in _BARS:  # a browser with no font for mathematics would bar only the middle of A ∪ B
            over.tag, over.attrib = "mrow", {"class": "cl-not"}
            del over[1]
    return ElementTree.tostring(root, encoding="unicode")


def formula(tex: str, display: bool) -> Markup:
    """One that cannot be set is shown as it was typed, since a part of it might say something else."""
    try:
        maths = Markup(_mathml(tex, display))
    except Exception:  # it has a class for each slip in a formula, and none for them all
        return tag("code", tex, data_unset=True)
    return tag("span.cl-formula", maths, tabindex=0) if display else maths  # keys can scroll a long one
