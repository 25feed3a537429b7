r"""LaTeX that was pasted as an answer, in the signs of a calculator: `\frac{3}{8}` becomes `((3)/(8))`."""

import re

from cardlib.exercises.numbers.arithmetic import not_a_number

_FRACTIONS = ("frac", "dfrac", "tfrac", "cfrac")
_BINOMIALS = ("binom", "dbinom", "tbinom")
_STYLES = ("text", "textbf", "textrm", "mathrm", "mathbf", "mathbb", "operatorname", "boxed")
_SIGNS = {"times": "×", "cdot": "×", "div": "÷", "approx": "≈", "simeq": "≈", "sim": "≈", "ge": "≥", "geq": "≥"}
_SIGNS |= {"sigma": "σ", "mu": "μ", "dots": "…", "ldots": "…", "pounds": "£", "euro": "€", "%": "%", "$": "$"}
_SIGNS |= dict.fromkeys((",", ";", ":", " ", "quad"), " ")
_SIGNS |= dict.fromkeys(("!", "left", "right", "displaystyle", "(", ")", "[", "]"), "")


def without_latex(text: str) -> str:
    r"""Write out each command, and refuse any unknown one: "$\frac{3}{8} \approx 0{,}38$" → "((3)/(8)) ≈ 0,38"."""
    if between_dollars := re.fullmatch(r"\s*\$+([^$]+)\$+\s*", text):
        text = between_dollars[1]
    done, rest = "", text.replace("{,}", ",")
    while command := re.search(r"\\([a-zA-Z]+|.)", rest):
        done, rest = _with_command(done + rest[: command.start()], command[1], rest[command.end() :])
    return done + rest


def _with_command(done: str, name: str, rest: str) -> tuple[str, str]:
    """The text so far with one more command written out, and what is left after that command's arguments."""
    if name in _SIGNS:
        return done + _SIGNS[name], rest
    first, rest = _argument(rest)
    if name in _STYLES:
        return done + first, rest
    if name == "sqrt":
        return f"{done}√({first})", rest
    if name == "overline" and re.search(r"[.,]\d*$", done):  # digits that repeat
        return f"{done}({first})", rest
    second, rest = _argument(rest)
    if name in _BINOMIALS:
        return f"{done}C({first};{second})", rest
    if name in _FRACTIONS:
        return _with_fraction(done.rstrip(), first, second), rest
    raise not_a_number()


def _with_fraction(done: str, above: str, below: str) -> str:
    r"""After a whole number, a plain fraction is added: `1\frac{1}{2}` is one and a half."""
    whole = re.search(r"(?<![\d.,^/])\d+$", done)
    if whole and above.isdigit() and below.isdigit():
        return f"{done[: whole.start()]}({whole[0]}+{above}/{below})"
    return f"{done}(({above})/({below}))"


def _argument(rest: str) -> tuple[str, str]:
    r"""What stands in the next braces, or the next digit as in `\frac38`; and what follows."""
    rest = rest.lstrip()
    if rest[:1].isdigit():
        if re.match(r"\d[\d.,]{2}", rest):  # LaTeX takes only the 1 of "\sqrt 14.4", and its writer hardly did
            raise not_a_number()
        return rest[0], rest[1:]
    if not rest.startswith("{"):
        raise not_a_number()
    depth = 0
    for place, sign in enumerate(rest):
        depth += {"{": 1, "}": -1}.get(sign, 0)
        if depth == 0:
            return without_latex(rest[1:place]).strip(), rest[place + 1 :]
    raise not_a_number()
