"""The words around and in a typed number, in English and French: "about three quarters" becomes "3/4"."""

import re

from cardlib.errors import Unreadable
from cardlib.exercises.numbers.rules import Rule, rewrite
from cardlib.locale import _


def _numbered(words: str, start: int, step: int = 1) -> dict[str, int]:
    """Give each word the next number. Words joined by a slash share one."""
    return {word: start + step * at for at, same in enumerate(words.split()) for word in same.split("/")}


_SMALL = _numbered("zero/nought/none one two three four five six seven eight nine ten eleven twelve", 0)
_SMALL |= _numbered("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 13)
_SMALL |= _numbered("twenty thirty forty/fourty fifty sixty seventy eighty ninety", 20, 10)
_SMALL |= _numbered("aucun/aucune un/une deux trois quatre cinq six sept huit neuf dix", 0)
_SMALL |= _numbered("onze douze treize quatorze quinze seize", 11)
_SMALL |= _numbered("vingt trente quarante cinquante soixante septante huitante/octante nonante", 20, 10)
# The word after one of these must be worth less than its limit: "twenty-nine", "dix-neuf", "soixante-quinze".
_LIMIT_AFTER = {word: 10 for word, value in _SMALL.items() if value >= 20} | {"dix": 10, "soixante": 20, "huitante": 20}
# A scale is 100 or a power of 1,000. Any other multiplier, such as a dozen, needs a row in `_NUMBERS`.
_SCALES = {"hundred": 100, "cent": 100, "cents": 100, "thousand": 1000, "mille": 1000}
_SCALES |= {"million": 10**6, "millions": 10**6, "billion": 10**9, "milliard": 10**9, "milliards": 10**9}
_PARTS = _numbered("half/halve/demi/demie/moitie third/tier quarter/fourth/quart fifth sixth seventh eighth ninth", 2)
_PARTS |= _numbered("tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth", 10)
_PARTS |= _numbered("cinquieme sixieme septieme huitieme neuvieme dixieme onzieme douzieme treizieme quatorzieme", 5)
_PARTS |= {"quinzieme": 15, "seizieme": 16, "nineteenth": 19, "twentieth": 20, "vingtieme": 20}
_PARTS |= {"hundredth": 100, "centieme": 100, "thousandth": 1000, "millieme": 1000}
# Words that change no value. Any other is refused, since "4 quaters" or "under 4" is not 4.
_FILLERS = frozenset(
    """about around approx approximately roughly nearly almost exactly only just maybe i think it is its there are
    the my a an answer probability prob chance odd likely as more other each every per left average expected different
    possible possibility way outcome case order ordering arrangement combination pair choice card joker ace king queen
    jack heart spade club diamond picture face book hand deck pack pile word ink colour color red yellow blue green
    orange purple pink brown grey gray black point pt turn round game match matche win draw go goe try trie flip steal
    deal move player pupil people person seat table class classe row column square match fit fitting one will would
    ms millisecond milliseconde new tricky dot stuck nouvelle piege bloquee rangee dealt drawn success succe
    path number value total extra blocked probably euro pound dollar gain profit you she he we they her his your their
    this that these those have has had hold held need needed must be can could should do does expect take make made get
    add added on for from by contain rise longer same
    environ env presque exactement seulement je pense que c est il y ca fait la le l les ma reponse resultat
    probabilite proba de d des en moyenne autre chaque par differente possibilite facon maniere issue ca ordre
    combinaison paire choi choix carte roi dame valet coeur pique trefle carreau figure carre main jeu jeux paquet
    tas mot encre couleur rouge jaune bleu bleue vert verte violet violette rose marron gri grise noir noire tour manche
    partie victoire tirage pioche essai vol donne coup joueur eleve personne place ligne colonne probable
    chemin disposition nombre valeur supplementaire probablement livre convient conviennent conviendra j ai as ont eu
    sont faut besoin dois doit peut peux ajouter vaut tu elle on me te lui mon mes ta ton tes sa son ses leur ce cette
    cela du dans pour chacun chacune contient contiennent fabriquer former recevoir retourne augmente meme""".split()  # noqa: SIM905
)
DETERMINER = "the|my|your|her|his|their|each|this|that|these|those|le|la|les|ma|mon|ta|ton|sa|son|ce|cette|chaque"
NUMBER_WORD = "|".join(sorted([*_SMALL, *_SCALES], key=len, reverse=True))
_PART_WORD = f"(?:{'|'.join(_PARTS)})s?"
_FOR_LATER_PASSES = r"c|p|e|x|r|and|et|choose|parmi|out|of|in|over|sur|recurring|repeating"
_ENGLISH_BOUND = r"at (?:least|most)|(?:more|less|fewer) than|or (?:more|less|fewer)|up to|minimum|maximum"
_FRENCH_BOUND = r"au (?:moins|plus)|(?<!fois )(?:plus|moins) (?:de|d|que)|ou (?:plus|moins)|a partir de"

_DECIMAL_MARK = "§"  # stands before each word after "point", so that "two five" is not taken for one whole number
_FILLER_MARK = "¤"  # stands where a filler word was, so that "4 cards 500" is refused and does not become 4 500


def in_figures(text: str) -> str:
    """Run the passes over the words of one form, in order: "3 chances in eight" → "3 ÷ 8"."""
    text = _without_elisions(text)
    _refuse_what_is_not_one_number(text)
    text = rewrite(text, _REMARKS)
    text = rewrite(text, _OPERATIONS)
    text = _with_zero_before_point(text)
    text = rewrite(text, _NUMBERS)
    text = " ".join(rewrite(text, _FILLER_WORDS).split())
    return rewrite(text, _SHARES_AND_PRODUCTS)


def _without_elisions(text: str) -> str:
    """Drop apostrophes, and a French "une" or "il y a" that is not the number 1: "j'ai 4" → "j ai 4"."""
    return re.sub(r"\b(?:une (?=proba)|c'(?=est)|il y a\b)|(?<=[a-z])'(?:s(?![a-z])|(?=[a-z]))", " ", text)


def _refuse_what_is_not_one_number(text: str) -> None:
    """`plus de 4` is not +4, `25% or more` is not 25%, and the `les deux` that means `both` is not 2."""
    if bound := re.search(rf"\b(?:{_ENGLISH_BOUND}|{_FRENCH_BOUND})\b|[<>≤≥⩽⩾]", text):
        raise Unreadable(_("With “{words}”, that could be many numbers. Give just one.", words=bound[0]))
    if unknown := re.search(rf"\bles deux\b|[{_DECIMAL_MARK}{_FILLER_MARK}]", text):
        raise _unknown_word(unknown[0])


def _with_zero_before_point(text: str) -> str:
    """Supply the missing whole part: "oh point five" → "zero point five"."""
    point = re.search(rf"\b(?:oh )?((?:point|virgule) (?:{NUMBER_WORD}|\d+)\b)", text)
    if not point or re.search(rf"(?:\d|\b(?:{NUMBER_WORD})) ?$", text[: point.start()]):
        return text
    return f"{text[: point.start()]}zero {text[point.start(1) :]}"


def _whole_number_in_digits(found: re.Match[str]) -> str:
    """Add up a run of number words. A run that is no number, such as "fifty-fifty", stays in words."""
    thousands, rest, last_scale = 0, 0, 10**12
    limit = 1000  # the next small word must be worth less than this
    for word in re.findall(rf"\b(?:{NUMBER_WORD})\b", found[0]):
        scale = _SCALES.get(word, 0)
        if scale == 100 and rest < 100:
            rest, limit = (rest or 1) * 100, 100
        elif 100 < scale < last_scale:
            thousands += (rest or 1) * scale
            rest, limit, last_scale = 0, 1000, scale
        elif word in _SMALL and _SMALL[word] < limit:
            rest += _SMALL[word]
            limit = _LIMIT_AFTER.get(word, 0)
        else:
            return found[0]
    return str(thousands + rest)


def _preposition_if_it_counts(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()], found.string[found.end() :]
    is_between_numbers = re.search(r"\d", before) and re.search(r"\d", after)  # "3 in the 8"
    is_share_of_something = found[0] == "of" and re.search(r"%|[/.,]\d", before)  # "1/2 of the cards"
    return found[0] if is_between_numbers or is_share_of_something else ""


def is_filler(word: str) -> bool:
    return word in _FILLERS or word.removesuffix("s") in _FILLERS


def _marked_if_filler(found: re.Match[str]) -> str:
    if re.fullmatch(_FOR_LATER_PASSES, found[0]):
        return found[0]
    if is_filler(found[0]):
        return _FILLER_MARK
    raise _unknown_word(found[0])


def _unknown_word(word: str) -> Unreadable:
    return Unreadable(_("I cannot read “{word}” as part of a number. Try 12, 3/8, 0.25 or 25%.", word=word[:20]))


_PLACES = r"s\.? ?f|d\.? ?p|sig\.? figs?|significant figures?|decimal places?"
_FRENCH_PLACES = r"(?:au (?:dix|cent|mill)ieme|a l[' ]unite)(?: pres)?|a 0[.,]0*1 pres"
_IN_ALL = r"in (?:all|total)|on average|altogether|en tout|au total|a peu pres|of (?:them|the time|\w+ing)"
_REMARKS = (
    Rule("0.42 (to 2 d.p.) → 0.42", rf"\(?(?:\b(?:to|a) )?\b\d ?(?:{_PLACES})\b\.?\)?", ""),
    Rule("7 rounded → 7", r"\b(?:rounded|to the nearest (?:whole number|tenth|hundredth|thousandth))\b", ""),
    Rule("0,42 arrondi au centieme → 0,42", rf"\b(?:arrondie?|{_FRENCH_PLACES})\b", ""),
    Rule("4 in total → 4", rf"\b(?:{_IN_ALL})\b", ""),
)

_EQUALS = r"\b(?:is )?equals?(?: to)?\b|\b(?:est )?egale?(?: a)?\b|\b(?:which|that) is\b"
_NO_FACTOR_FOLLOWS = r"(?= ?(?:$|[.=≈]|out |in |sur |as |more |de |prob))"
_OPERATIONS = (
    Rule("25 per cent → 25 %", r"(?<![a-z])(?:per ?cents?|pour ?cents?|percentage|pourcentage)\b", "%"),
    Rule("2/8 equals 1/4, or 25% → 2/8 = 1/4= 25%", rf"{_EQUALS}|,? ?\b(?:or|ou|so|soit|donc)\b", "="),
    Rule("3 divided by 8 → 3 ÷ 8", r"\b(?:divided by|divise par)\b", "÷"),
    Rule("3 squared → 3 ^2", r"\b(?:squared|au carre)\b", "^2"),
    Rule("twice as likely → 2 as likely", r"\btwice\b(?= ?(?:$|as\b|\.))", "2"),
    Rule("twice 400 → 2 × 400", r"\btwice\b", "2 ×"),
    Rule("3 factorial → 3!", r" factorial\b", "!"),
    Rule("0,3 periodique → 0,3 recurring", r"\bperiodique\b", "recurring"),
    Rule("3 times out of 8 → 3 out of 8", rf"(?<![a-z])(?:times?|fois(?: plus)?){_NO_FACTOR_FOLLOWS}", ""),
    Rule("3 times 8 → 3 × 8", r"(?<![a-z])(?:times|fois|multiplied by|multiplie par)(?![a-z])", "×"),
    Rule("4 cartes de plus → 4 cartes", r"\b(?:de|en) plus$", ""),
    Rule("2 plus 2 → 2 + 2", r"\bplus\b", "+"),
    Rule("5 take away 2 → 5 - 2", r"\b(?:minus|negative|take away|moins)\b", "-"),
    Rule("quatre-vingt-dix → huitante-dix", r"\bquatre[- ]vingts?\b", "huitante"),
)

_AND = rf"[- ](?:and|et)[- ](?!\w+[- ]{_PART_WORD}\b)"  # but not that of "one and one half"
_WHOLE_NUMBER = rf"\b(?:{NUMBER_WORD})(?:(?:{_AND}|[- ])(?:{NUMBER_WORD}))*\b"
_DIGITS_AND_SCALE = rf"(\d+(?:[.,]\d+)?) ?({'|'.join(_SCALES)})\b"
_SPOKEN_DECIMALS = rf"(?<=\w) (?:point|virgule)((?: (?:{NUMBER_WORD}|\d+)\b)+)"
_MARKED_DECIMALS = rf"{_DECIMAL_MARK}(\d(?:{_DECIMAL_MARK}\d)*|\d+)(?![\d{_DECIMAL_MARK}])"
_FRACTION = rf"(?:(\d+)[- ]?|\b)({'|'.join(_PARTS)})s?\b"
_NUMBERS = (
    Rule("a third → one third", rf"\b(?:an?|la) (?=(?:{_PART_WORD}|hundred|thousand|million)\b)", "one "),
    Rule("2.6 million → (2.6×1000000)", _DIGITS_AND_SCALE, lambda found: f"({found[1]}×{_SCALES[found[2]]})"),
    Rule("zero point two five → zero§two§five", _SPOKEN_DECIMALS, lambda found: found[1].replace(" ", _DECIMAL_MARK)),
    Rule("two hundred and six → 206", _WHOLE_NUMBER, _whole_number_in_digits),
    Rule("0§2§5 → 0.25", _MARKED_DECIMALS, lambda found: "." + found[1].replace(_DECIMAL_MARK, "")),
    Rule("3 quarters → 3/4", _FRACTION, lambda found: f"{found[1] or 1}/{_PARTS[found[2]]}"),
    Rule("1/2 de 20 → 1/2 of 20", r"(?<=[\d%]) de (?=\d)", " of "),
)

_SQUARED_UNIT = rf"(?<=[\d%)]) ?{_FILLER_MARK}[ {_FILLER_MARK}]*\^ ?(?:2|\(2\))(?![\d.,])"
_BETWEEN_NUMBERS = rf"(?<=[\d%!)])[ {_FILLER_MARK}]*{_FILLER_MARK} ?(?=(?:[cp]?\()?[\d√])"
_FILLER_WORDS = (
    Rule("3/8 chance of a heart → 3/8 chance a heart", r"\b(chance|probability) of\b(?=\D*$)", r"\1"),
    Rule("4 in my hand → 4 my hand", rf"\b(?:in|of|sur)(?= (?:{DETERMINER}|hand)\b)", _preposition_if_it_counts),
    Rule("5 books^2 → 5 ¤^2", r"[^\W\d_]+", _marked_if_filler),
    Rule("5 ¤^2 → 5 ¤", _SQUARED_UNIT, f" {_FILLER_MARK}"),
    Rule("¤ 4 ¤ 500 ¤ → 4 ¤ 500", f"(?P<kept>{_BETWEEN_NUMBERS})|{_FILLER_MARK}", lambda found: found["kept"] or " "),
)

_SHARES_AND_PRODUCTS = (
    Rule("22 of 52 → 22 in 52", r"^(\d+) of (\d+)$", r"\1 in \2"),
    Rule("50% of 20 → 50% × 20", r"(\d ?%|\d/\d+) of (?=[\d(])", r"\1 × "),
    Rule("1 in 4 × 10^5 → 1 in (4 × 10^5)", r"\b(in|out of|sur) ([\d.,]+ ?[×x] ?10 ?\^ ?\d+)", r"\1 (\2)"),
    Rule("3 in 8 → 3 ÷ 8", r"(?<![a-z])(?:out of|in|over|sur)(?![a-z])", "÷"),
    Rule("2 x 3 → 2 × 3", "x", "×"),
)
