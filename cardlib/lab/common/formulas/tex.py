"""Rewriting the TeX that Jupyter reads into the part of it that latex2mathml reads rightly."""

import re

WORDS = r"\\(?:text(?:bf|it|rm)?|mbox)\s*\{(?:\\.|[^{}\\])*\}"
# It lacks these environments, or numbers their lines where Jupyter does not.
_STAND_INS = {
    "align|aligned|flalign|alignat|alignedat": (r"\begin{align*}", r"\end{align*}"),
    "gather|gathered|multline": (r"\begin{array}{c}", r"\end{array}"),
    "eqnarray": (r"\begin{array}{rcl}", r"\end{array}"),
    "equation|displaymath|math": ("", ""),
}
_SIGNS = {r"\not=": r"\neq ", r"\not<": r"\nless ", r"\not>": r"\ngtr ", r"\setminus": r"\smallsetminus"}
_SIGNS |= {r"\tag": r"\qquad\tag", r"\newline": r"\\"}
_NUMBERING = re.compile(r"\\(?:nonumber|notag)\b|\\label\{[^}]*\}|(?<=alignat\})\{\d+\}|(?<=alignat\*\})\{\d+\}")
_ROW_SPACING = re.compile(r"(?<=\\\\)\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
# In words it knows no escape, so each escaped sign passes through it as a private character.
_DISGUISES = {sign: chr(0xE000 + place) for place, sign in enumerate("%$&#_{}")}
UNDISGUISED = str.maketrans({disguise: sign for sign, disguise in _DISGUISES.items()})


def _with_braces(tex: str) -> str:
    r"""TeX takes one digit for an argument, as in `\binom52`, where latex2mathml would take the whole number."""
    tex = re.sub(r"(\\[dt]?(?:binom|frac))\s*(\d)\s*(\d)", r"\1{\2}{\3}", tex)
    tex = re.sub(r"(\\math(?:bb|cal))\s+(\w)", r"\1{\2}", tex)
    return re.sub(r"(\\(?:sqrt|bar|overline|dot))\s*(\d)", r"\1{\2}", tex)


def _in_known_environments(tex: str) -> str:
    tex = _ROW_SPACING.sub("", _NUMBERING.sub("", tex))
    for sign, known in _SIGNS.items():
        tex = tex.replace(sign, known)
    tex = re.sub(r"\*\{(\d)\}\{([lcr|]+)\}", lambda columns: int(columns[1]) * columns[2], tex)
    tex = re.sub(r"\\(ln|log|exp)(?![a-zA-Z])\s*(?=[0-9a-zA-Z])", r"\\\1\\,", tex)
    for names, ends in _STAND_INS.items():
        for command, stand_in in zip(("begin", "end"), ends, strict=True):
            tex = stand_in.join(re.split(rf"\\{command}\{{(?:{names})\*?\}}", tex))
    return tex


def _plain_words(found: re.Match[str]) -> str:
    r"""`\text{30\% if $x$}`, with its escapes disguised and its formula taken out."""
    command, _brace, words = found[0].removesuffix("}").partition("{")
    words = re.sub(r"\\([%$&#_{}])", lambda escape: _DISGUISES[escape[1]], words)
    pieces = re.sub(r"\\[ ,;]|~", " ", words).split("$")
    pieces[::2] = [f"{command}{{{piece}}}" if piece else "" for piece in pieces[::2]]
    return "{" + " ".join(pieces) + "}" if len(pieces) > 1 else pieces[0]


def rewritten(tex: str) -> str:
    """Raises if its braces do not pair up, or an array has unknown columns, as it would be misread."""
    unescaped = re.sub(r"\\.", "", tex, flags=re.DOTALL)
    if unescaped.count("{") != unescaped.count("}"):
        raise ValueError(tex)
    tex = _with_braces(_in_known_environments(re.sub(WORDS, _plain_words, tex)))
    if re.search(r"\\begin\{array\}(?!\s*\{[lcr |]+\})", tex):
        raise ValueError(tex)
    return tex
