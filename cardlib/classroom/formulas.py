"""A formula's TeX as MathML, which a browser shows with no script and which paper can set."""

import re

from latex2mathml.converter import convert
from markupsafe import Markup

from cardlib.art.markup import tag

# latex2mathml lacks these environments, or numbers their lines where Jupyter does not.
_STAND_INS = {
    "align|aligned|flalign|alignat|alignedat": (r"\begin{align*}", r"\end{align*}"),
    "gather|gathered|multline": (r"\begin{array}{c}", r"\end{array}"),
    "eqnarray": (r"\begin{array}{rcl}", r"\end{array}"),
    "equation|displaymath|math": ("", ""),
}
_NUMBERING = re.compile(r"\\(?:nonumber|notag)\b|\\label\{[^}]*\}|(?<=alignat\})\{\d+\}|(?<=alignat\*\})\{\d+\}")
_NOT_UNDERSTOOD = re.compile(r"<mi>(?:\\\w|&<)")  # it writes an unknown command or a stray & out as a letter


def _in_known_environments(tex: str) -> str:
    tex = _NUMBERING.sub("", tex).replace(r"\not=", r"\neq ")
    for names, ends in _STAND_INS.items():
        for command, stand_in in zip(("begin", "end"), ends, strict=True):
            tex = stand_in.join(re.split(rf"\\{command}\{{(?:{names})\*?\}}", tex))
    return tex


def formula(tex: str, display: bool) -> Markup:
    """One that cannot be set is shown as it was typed, since a part of it might say something else."""
    try:
        mathml = convert(_in_known_environments(tex), display="block" if display else "inline")
    except Exception:  # it has a class for each slip in a formula, and none for them all
        mathml = ""
    if not mathml or _NOT_UNDERSTOOD.search(mathml):
        return tag("code", tex, data_unset=True)
    maths = Markup(re.sub(r"(?<=<mtext>).*?(?=</mtext>)", lambda words: words[0].replace("<", "&lt;"), mathml))
    return tag("span.cl-formula", maths, tabindex=0) if display else maths  # keys can scroll a long one
