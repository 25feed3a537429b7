"""Signs and notations that pupils know from class or from a calculator. `reader.tidied` runs these passes in order."""

import re
import unicodedata

from cardlib.errors import Unreadable
from cardlib.exercises.numbers.rules import Rule, rewrite
from cardlib.locale import _

_RAISED, _LOWERED, _FRACTION_SIGN = "[⁰¹²³⁴⁵⁶⁷⁸⁹]", "[₀₁₂₃₄₅₆₇₈₉]", "[¼-¾⅐-⅞]"
_PLAIN_SIGNS = str.maketrans("−–—‐‑✕✖*·⋅∙⁄∕➗٫٬٪،’[]{}~≃≅→⇒", "-----××××××//÷.'%,'()()≈≈≈≈=")
_TENS = "ten|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|five"
_INDEX = r"\(?(\d+)\)?"  # raised or lowered, as in ^5 or _(2)
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"

_FUNCTION = rf"(?:p|pr|prob|proba|e|var|v|n|card|sd|std|sigma|[σμ])(?:\^2|_?\w)? ?{_BRACKETS}"  # P(A), σ(X)
_LETTER = r"(?:[σμ](?:_?\(?[a-z]\)?)?(?:\^2)?|[^\W\d]|ans|var|sigma)"  # n, σ², σ_X
_FORMULA = r"(?:n ?×? ?p(?: ?×? ?(?:q|\(1 ?- ?p\)))?)"  # np, npq, np(1 - p)
_ROOT = rf"√ ?(?:{_FUNCTION}|{_FORMULA}|\((?:{_FUNCTION}|{_FORMULA})\))"  # √Var(X)
_SYMBOL = rf"(?:{_FUNCTION}|{_FORMULA}|{_ROOT}|{_LETTER}) ?[=≈:]+ ?"
_ARTICLE = r"(?:(?:the|its|their|la|le|sa|son|leur) |l')?"
_ENGLISH_NAME = r"total|mean|median|variance|standard deviation|s\.?d\.?|expectation|expected value"
_FRENCH_NAME = r"mediane|esperance|ecart[- ]type"
_IS = r"(?: ?[=≈:]+ ?| (?:is|est de|est|vaut) | (?=\d))"
_STATISTIC = rf"{_ARTICLE}(?:{_ENGLISH_NAME}|{_FRENCH_NAME})(?: of x| de x| of the total| du total)?{_IS}"

RAISED_CHARACTERS = (
    # Only in 0·375, 2·05 and 37·5% is it certain that the dot does not mean "times".
    Rule("0·375 → 0.375", r"(?<=(?<![\d.,])0)[·⋅∙](?=\d)|(?<=\d)[·⋅∙](?=0\d|\d+ ?%)", "."),
    Rule("16^½ → 16^(½)", rf"(?<=\^){_FRACTION_SIGN}", r"(\g<0>)"),
    Rule("1½ → 1 ½", f"{_RAISED}+[⁄/]{_LOWERED}+|{_FRACTION_SIGN}", r" \g<0>"),
    Rule("10⁻² → 10^⁻²", f"[⁻⁺]?{_RAISED}+(?!{_RAISED}*[⁄/]{_LOWERED})", r"^\g<0>"),
)

_ROOT_WORD = r"(?:(?:math|np)\.)?sqrt|(?:square )?root(?: of)?|racine(?: carree?)?(?: de)?|rac"
ROOTS_AND_POWERS = (
    Rule("square root of 2 → √2", rf"(?<![a-z])(?:{_ROOT_WORD})(?![a-z]) ?", "√"),
    Rule("2 to the power of 3 → 2^3", r" ?\b(?:to the power(?: of)?|(?:a la )?puissance)\b ?", "^"),
)

_EXPONENT = r"e[-+]\d+(?![\d/])"  # the e of 1/6e-2 is a power of ten, and not the French ending of 1/6e
FRACTIONS = (
    Rule("3/8ths → 3/8", rf"(\d ?/ ?\d+) ?(?!{_EXPONENT})(?:st|nd|rd|th|i?eme|e)s?\b", r"\1"),
    Rule("3/16 / 1/2 → 3/16 ÷ 1/2", r"(\d/\d+) / (?=\d+/\d)", r"\1 ÷ "),
)

_PERMUTATION = r"(?<![a-z])(?:(?:math\.)?perm|permut|npr)(?![a-z])"
_COUNTING_NAMES = (
    Rule("ncr(5,2) → c(5,2)", r"(?<![a-z])(?:(?:math\.)?comb|combin|binom|ncr)(?![a-z])", "c"),
    Rule("npr(5,2) = a(5,2) → p(5,2) = p(5,2)", rf"{_PERMUTATION}|\ba(?=\(\d+ ?[,;] ?\d+\))", "p"),
)

PUNCTUATION = (
    Rule("answer: 2 + 2 => 4 → answer= 2 + 2 = 4", r"^([^\d:]*[a-z] ?):|=>", r"\1="),
    Rule("6.8 -> 7 → 6.8 ≈ 7", "->", "≈"),
    Rule("4 cards! → 4 cards", r"(?<=[a-z%]) ?!+$| ?\?+$", ""),
    Rule("0.33... → 0.33…", r" ?\.{3,}", "…"),
    Rule("about 0.4 → ≈ 0.4", r"\b(?:about|approx|roughly|environ)\b\.?", "≈"),
)


def with_plain_characters(text: str) -> str:
    """Leave lower case, the digits 0 to 9 and one sign for each operation: "Écart: ٣ * ½" → "ecart: 3 × 1/2"."""
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.replace("**", "^").translate(_PLAIN_SIGNS)
    visible = [character for character in text if unicodedata.category(character) != "Cf"]
    text = "".join(str(unicodedata.decimal(character, character)) for character in visible)
    return " ".join(without_accents(text).split())


def without_accents(text: str) -> str:
    """Strip lower-case letters only, since a dot over a digit means that it repeats: "cœur piégé" → "coeur piege"."""
    bare = re.sub(r"(?<=[a-z])[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("œ", "oe")


def without_labels(text: str) -> str:
    """Drop the names that come before the number: "σ(x) = √var(x) ≈ 3,79" → "3,79"."""
    while label := re.match(_STATISTIC, text) or re.match(_SYMBOL, text):
        if re.fullmatch(r"p ?\(\d+ ?[,;] ?\d+\) ?= ?(?![01]$)\d+", text):  # P(5,2) = 20 is working, and is checked
            break
        text = text[label.end() :]
    return text


def with_money_in_words(text: str) -> str:
    """Write any currency as a word, which keeps two amounts from running together: "1€50" → "1.50 euro"."""
    if re.search(rf"(?:\d|\b(?:{_TENS})) ?cents?\b", text):  # to the French, a "cent" is also a hundred
        raise Unreadable(_("Write that as a plain number, such as 0.50 or 500."))
    text = re.sub(r"(?<![\d.,])(\d+) ?(?:[£$€]|euros?|pounds?|dollars?) ?(\d\d)(?![\d.,/%])", r"\1.\2 euro", text)
    return " ".join(re.sub("[£$€]", " euro ", text).split())


def _with_indices_in_brackets(found: re.Match[str]) -> str:
    letter, among, taken = found.groups()
    if int(taken) > int(among):  # some countries write them the other way up
        return found[0]
    return f"{'c' if letter == 'c' else 'p'}({among},{taken})"


def with_plain_combinations(text: str) -> str:
    """Write combinations as c(n,k) and permutations as p(n,k): "c_5^2" → "c(5,2)"."""
    text = rewrite(text, _COUNTING_NAMES)
    if raised_first := re.match(rf"(?:\(\))?[\^_]{_INDEX} ?([cp])_?{_INDEX}", text):  # ⁵C₂
        return raised_first.expand(r"\2(\1,\3)") + text[raised_first.end() :]
    return re.sub(rf"(?<!\d )\b([ca])_?{_INDEX}\^{_INDEX}", _with_indices_in_brackets, text)
