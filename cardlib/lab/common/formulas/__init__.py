"""A formula's TeX as MathML, which a browser shows with no script and which paper can set."""

import html
import re
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.lab.common.formulas import rules
from cardlib.lab.common.formulas.tex import UNDISGUISED, WORDS, rewritten

# A price opens no formula, as in "$2 to win $5": it starts with a digit, and the next $ opens rather than closes.
INLINE = rf"(?<![$\\])\$(?!\d[^$]*(?:\s\$|\$\d))(?P<math_inline_tex>(?:(?>{WORDS})|(?!{WORDS}).)+?)(?<![$\\])\$"
_NOT_UNDERSTOOD = re.compile(r"\\\w|^&$|[⧸\ue100-\ue1ff]")  # it writes an unknown command or a stray & out as a letter
_RELATIONS = set("⩽⩾⟺⟹⊥")  # it takes these for letters, which get no space
_BARS = ("\u2015", "\u00af", "\u203e")


def _converted(tex: str, display: bool) -> ElementTree.Element:
    """Lines that are broken outside any environment become a table's rows, since browsers break none."""
    for wrapped in (tex, rf"\begin{{array}}{{c}}{tex}\end{{array}}"):
        root: ElementTree.Element = convert_to_element(wrapped, display="block" if display else "inline")
        if root.find(".//mspace[@linebreak]") is None:
            return root
    raise ValueError(tex)


def _make_small_marks_plain(root: ElementTree.Element) -> None:
    """Bars, primes, dots and decimal commas change what a formula says, so none may be missed or misread."""
    for over in list(root.iter("mover")):
        if over[1].text in _BARS:  # a browser with no font for mathematics would bar only the middle of A ∪ B
            over.tag, over.attrib = "mrow", {"class": "cl-not"}
            del over[1]
        elif over[1].text == "˙":
            over.attrib, over[1].tag, over[1].text = {}, "mtext", "•"
    for group in root.iter():
        for sign in group.findall("mo"):
            if sign.text == "." or (sign.text == "," and len(group) == 1):  # within a number, as in 1{,}5
                sign.tag = "mn"
    for power in root.iter("msup"):
        if power[1].text == "′":  # the sign is raised already
            power.tag = "mrow"


def _mathml(tex: str, display: bool) -> str:
    """Raises for a formula that latex2mathml has not understood."""
    root = _converted(rules.marked(rewritten(tex)), display)
    for table in list(root.iter("mtable")):
        rules.draw(table)
    for element in root.iter():
        text = html.unescape(element.text or "")  # it leaves its own escapes in the text
        if element.tag == "mo" and text in (r"\{", r"\}"):  # after \big
            text = text[1:]
        if _NOT_UNDERSTOOD.search(text):
            raise ValueError(text)
        if element.tag == "mi" and text in _RELATIONS:
            element.tag = "mo"
        element.text = text.translate(UNDISGUISED)
    _make_small_marks_plain(root)
    return ElementTree.tostring(root, encoding="unicode")


def formula(tex: str, display: bool) -> Markup:
    """One that cannot be set is shown as it was typed, since a part of it might say something else."""
    try:
        maths = Markup(_mathml(tex, display))
    except Exception:  # it has a class for each slip in a formula, and none for them all
        return tag("code", tex, data_unset=True)
    return tag("span.cl-formula", maths, tabindex=0) if display else maths  # keys can scroll a long one
